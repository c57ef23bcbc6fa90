#include "checks.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>
#include <random>

#include "support/buffer.hpp"

namespace cairn::core {

using test::Buffer;

namespace {

template <class Kernel>
void run_on_host(const Kernel& kernel) {
    for (u32 i = 0; i < kernel.size(); ++i) kernel(i);
}

}  // namespace

std::vector<u32> random_words(std::size_t count, u32 seed) {
    std::mt19937 random(seed);
    std::vector<u32> words(count);
    for (u32& word : words) word = u32(random());
    return words;
}

void expect_dispatches_in_order(Device& device, u32 count, bool as_program) {
    constexpr u32 rounds = 20;
    constexpr u32 runs = 3;
    std::vector<u32> a = random_words(count, count);
    std::vector<u32> b(count);
    const Buffer<u32> device_a(device, a);
    const Buffer<u32> device_b(device, b);

    Pass pass;
    for (u32 round = 0; round < rounds; ++round) {
        pass.for_each(count, Mirror{device_a.span(), device_b.span(), count});
        // An empty dispatch must still keep its neighbours apart.
        if (round % 2 == 0) pass.for_each(0, Stir{device_a.span(), 0, 0});
        pass.for_each(count, Mirror{device_b.span(), device_a.span(), count});
        pass.for_each(1, Stir{device_a.span(), 1, round});
    }
    const std::unique_ptr<Program> program = as_program ? device.compile(pass) : nullptr;
    for (u32 run = 0; run < runs; ++run) as_program ? program->run() : device.run(pass);

    for (u32 round = 0; round < runs * rounds; ++round) {
        run_on_host(Mirror{{a.data()}, {b.data()}, count});
        run_on_host(Mirror{{b.data()}, {a.data()}, count});
        run_on_host(Stir{{a.data()}, 1, round % rounds});
    }
    EXPECT_EQ(device_a.read(), a) << count << " items";
}

void expect_sorts(Device& device, const std::vector<u32>& keys) {
    const u32 count = u32(keys.size());
    // One more row, which would sort to the front and must stay where it is.
    std::vector<u32> padded_keys = keys;
    padded_keys.push_back(0);
    std::vector<u32> rows(count + 1);
    std::iota(rows.begin(), rows.end(), 0);
    const Buffer<u32> device_keys(device, padded_keys);
    const Buffer<u32> device_rows(device, rows);

    device.sort(device_keys.span(), device_rows.span(), count);

    std::stable_sort(rows.begin(), rows.end() - 1, [&](u32 a, u32 b) { return keys[a] < keys[b]; });
    std::sort(padded_keys.begin(), padded_keys.end() - 1);
    EXPECT_EQ(device_keys.read(), padded_keys) << count << " keys";
    EXPECT_EQ(device_rows.read(), rows) << count << " keys";
}

void expect_pushes_particles(Device& device, u32 count) {
    std::mt19937 random(count);
    std::uniform_real_distribution real(0.5f, 2.0f);
    std::vector<Particle<float>> particles(count + 1);
    for (Particle<float>& particle : particles) {
        particle = {{real(random), real(random), real(random)},
                    5,
                    {real(random), 0.0f, 1.0f},
                    random() % 4 == 0 ? 0.0f : real(random)};
    }
    const Buffer<Particle<float>> buffer(device, particles);
    Pass pass;
    pass.for_each(divide_up(count, device.lanes()), PushParticles<float>{buffer.span(), count});
    device.run(pass);

    run_on_host(PushParticles<float>{{particles.data()}, count});
    const std::vector<Particle<float>> pushed = buffer.read();
    for (u32 i = 0; i <= count; ++i) {
        ASSERT_EQ(pushed[i].pushes, i < count && particles[i].inverse_mass > 0.0f ? 6 : 5) << i;
        ASSERT_LT(length(pushed[i].velocity - particles[i].velocity), 1e-5f) << i;
    }
    if (device.info().kind != DeviceKind::WebGpu) {
        EXPECT_EQ(bits_of(pushed), bits_of(particles));
    }
}

std::vector<Calculation> make_calculations(u32 count) {
    std::mt19937 random(count);
    std::vector<Calculation> calculations(count);
    for (Calculation& calculation : calculations) {
        calculation.a = std::uniform_real_distribution(-7.0f, 7.0f)(random);
        calculation.b = std::uniform_real_distribution(0.5f, 4.0f)(random);
    }
    return calculations;
}

std::vector<Calculation> calculate_on_host(std::vector<Calculation> calculations) {
    run_on_host(Calculate{{calculations.data()}, u32(calculations.size())});
    return calculations;
}

std::vector<Calculation> calculate_on(Device& device, const std::vector<Calculation>& calculations) {
    const u32 count = u32(calculations.size());
    const Buffer<Calculation> buffer(device, calculations);
    Pass pass;
    pass.for_each(count, Calculate{buffer.span(), count});
    device.run(pass);
    return buffer.read();
}

}  // namespace cairn::core
