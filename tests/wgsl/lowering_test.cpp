/// Runs each construct of the kernel subset as C++ and as WGSL, and compares every word that it can reach.
#include <algorithm>
#include <vector>

#include "language_cases.hpp"
#include "memory_cases.hpp"
#include "support/buffer.hpp"
#include "support/devices.hpp"

namespace cairn::core {
namespace {

using test::Buffer;

float small(u32 seed) { return float(scramble(seed) % 9u) - 4.0f; }
Vec3 small_vector(u32 seed) { return {small(seed), small(seed + 1000), small(seed + 2000)}; }

template <class T>
std::vector<T> make(u32 count, T (*item)(u32)) {
    std::vector<T> values(count);
    for (u32 i = 0; i < count; ++i) values[i] = item(i);
    return values;
}

Aligned aligned_record(u32 i) {
    const auto corner = [&](u32 k) { return Corner{small_vector(7 * i + k), i + k, -i32(k)}; };
    const Quat turn = {1.0f, 2.0f, 3.0f, 5.0f + small(i)};
    return {small_vector(i),    Tint::Green, {turn, conjugate(turn)}, {corner(1), corner(2), corner(3)}, i,
            small_vector(i + 1)};
}

struct Outcome {
    std::vector<u32> notes, counters, tally, floats, tints, aligned, packed;
};

/// Without each record's last word, which is padding.
template <class T>
std::vector<u32> words_before_padding(const Buffer<T>& buffer) {
    std::vector<u32> words = buffer.template read<u32>();
    for (std::size_t end = sizeof(T) / 4; end <= words.size(); end += sizeof(T) / 4) words[end - 1] = 0;
    return words;
}

using AddKernel = void (*)(Pass&, const Probe&);

Outcome run_on(DeviceKind kind, AddKernel add_kernel) {
    constexpr u32 n = Probe::items;
    const std::unique_ptr<Device> device = open_device({.kind = kind, .threads = 1});
    const Buffer<u32> notes(*device, std::size_t{n} * Notes::capacity);
    const Buffer counters(*device, make<Atomic>(n, [](u32 i) { return Atomic{scramble(i)}; }));
    const Buffer tally(*device, make<Tally>(n + 1, [](u32 i) {
        return Tally{{{i}, {1}, {2}, {none}}, {{3}, 4}, 5.0f};
    }));
    const Buffer floats(*device, make<float>(n, small));
    const Buffer tints(*device, make<Tint>(n, [](u32 i) { return Tint(i % 7); }));
    const Buffer aligned(*device, make<Aligned>(n, aligned_record));
    const Buffer packed(*device, make<Packed>(n, [](u32 i) {
        return Packed{scramble(i), small_vector(3 * i), {1, -2, 3}};
    }));

    const Settings settings = {false, true, Tint::Green, -9, {1.0f, 2.0f, 3.0f}, {10, 20, 30, 40}};
    Pass pass;
    add_kernel(pass, {notes.span(),
                      counters.span(),
                      tally.span(),
                      floats.span(),
                      tints.span(),
                      {aligned.span(), packed.span(), 2.0f},
                      settings});
    device->run(pass);
    return {notes.read(),      counters.read<u32>(),          words_before_padding(tally), floats.read<u32>(),
            tints.read<u32>(), words_before_padding(aligned), packed.read<u32>()};
}

void expect_same(const char* buffer, const std::vector<u32>& cpp, const std::vector<u32>& wgsl,
                 std::size_t item_words) {
    ASSERT_EQ(cpp.size(), wgsl.size());
    const auto [in_cpp, in_wgsl] = std::ranges::mismatch(cpp, wgsl);
    if (in_cpp == cpp.end()) return;
    const auto at = static_cast<std::size_t>(in_cpp - cpp.begin());
    ADD_FAILURE() << buffer << ", item " << at / item_words << ", word " << at % item_words << ": C++ gives "
                  << *in_cpp << " and WGSL " << *in_wgsl;
}

void compare(AddKernel add_kernel) {
    const DeviceInfo& webgpu = test::device_info(DeviceKind::WebGpu);
    if (!webgpu.available) GTEST_SKIP() << "webgpu: " << webgpu.description;
    const Outcome cpp = run_on(DeviceKind::Cpu, add_kernel);
    const Outcome wgsl = run_on(DeviceKind::WebGpu, add_kernel);
    ASSERT_TRUE(std::ranges::any_of(cpp.notes, [](u32 word) { return word != 0; }))
        << "the kernel noted nothing";
    expect_same("notes", cpp.notes, wgsl.notes, Notes::capacity);
    expect_same("counters", cpp.counters, wgsl.counters, 1);
    expect_same("tally", cpp.tally, wgsl.tally, sizeof(Tally) / 4);
    expect_same("floats", cpp.floats, wgsl.floats, 1);
    expect_same("tints", cpp.tints, wgsl.tints, 1);
    expect_same("aligned", cpp.aligned, wgsl.aligned, sizeof(Aligned) / 4);
    expect_same("packed", cpp.packed, wgsl.packed, sizeof(Packed) / 4);
}

/// Expects too few items, so that threads and groups must stride.
template <class Kernel>
void add(Pass& pass, const Probe& probe) {
    pass.for_each(2, Kernel{probe});
}

TEST(Lowering, Arithmetic) { compare(add<Each<Arithmetic>>); }
TEST(Lowering, Rounding) { compare(add<Each<Rounding>>); }
TEST(Lowering, Casts) { compare(add<Each<Casts>>); }
TEST(Lowering, Constants) { compare(add<Each<Constants>>); }
TEST(Lowering, SideEffects) { compare(add<Each<SideEffects>>); }
TEST(Lowering, ControlFlow) { compare(add<Each<ControlFlow>>); }
TEST(Lowering, ShortLoops) { compare(add<Each<ShortLoops>>); }
TEST(Lowering, Aggregates) { compare(add<Each<Aggregates>>); }
TEST(Lowering, Templates) { compare(add<Each<Templates>>); }
TEST(Lowering, Naming) { compare(add<Each<Naming>>); }
TEST(Lowering, LocalReferences) { compare(add<Each<LocalReferences>>); }
TEST(Lowering, BufferReferences) { compare(add<Each<BufferReferences>>); }
TEST(Lowering, WholeRecords) { compare(add<Each<WholeRecords>>); }
TEST(Lowering, RecordsInWords) { compare(add<Each<RecordsInWords>>); }
TEST(Lowering, Views) { compare(add<Each<Views>>); }
TEST(Lowering, Atomics) { compare(add<Each<Atomics>>); }
TEST(Lowering, SettledAtomics) { compare(add<Each<SettledAtomics>>); }
TEST(Lowering, GroupsWithSharedMemory) { compare(add<GroupSums>); }
TEST(Lowering, GroupsWithoutSharedMemory) { compare(add<GroupExchange>); }

}  // namespace
}  // namespace cairn::core
