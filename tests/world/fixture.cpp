#include "fixture.hpp"

#include <algorithm>
#include <cctype>

namespace cairn::test {
namespace {

std::string as_words(std::string_view text) {
    std::string words;
    for (const unsigned char letter : text) words += letter == '_' ? ' ' : char(std::tolower(letter));
    return words;
}

}  // namespace

ColliderDesc collider(const Shape& shape, const Material& material) {
    return {.shape = shape, .material = material};
}
ColliderDesc box(Vec3 size, const Material& material) { return collider(Box{0.5f * size}, material); }
ColliderDesc cube(float size, const Material& material) { return box({size, size, size}, material); }
ColliderDesc ball(float radius, const Material& material) { return collider(Sphere{radius}, material); }

ColliderDesc moved(ColliderDesc desc, Vec3 position, Quat rotation) {
    desc.position = position;
    desc.rotation = rotation;
    return desc;
}

ColliderDesc aloof(ColliderDesc desc) {
    desc.filter = {.membership = 2, .mask = 1};
    return desc;
}

Body add_static(World& world, const ColliderDesc& desc, Vec3 position, Quat rotation) {
    return world.add_body(
        {.motion = Motion::Static, .position = position, .rotation = rotation, .colliders = {desc}});
}

Body add_floor(World& world, const Material& material, Vec3 top, Quat rotation) {
    return add_static(world, moved(box({200, 1, 200}, material), {0, -0.5f, 0}), top, rotation);
}

std::vector<Body> add_stack(World& world, int count, float size, Vec3 base, BodyDesc desc) {
    desc.colliders = {cube(size)};
    std::vector<Body> stack;
    for (int i = 0; i < count; ++i) {
        desc.position = base + (size * (float(i) + 0.5f)) * y_axis;
        stack.push_back(world.add_body(desc));
    }
    return stack;
}

void run(World& world, float seconds) {
    run(world, seconds, [](float) {});
}

void run(World& world, float seconds, const std::function<void(float)>& after_step) {
    for (long step = 1; step <= std::lround(seconds / dt); ++step) {
        world.step(dt);
        after_step(float(step) * dt);
    }
}

Vec3 position(const World& world, Body body) { return world.pose(body).position; }
float speed(const World& world, Body body) { return length(world.velocity(body).linear); }

int count_awake(const World& world, std::span<const Body> bodies) {
    return int(std::ranges::count_if(world.states(bodies), &BodyState::awake));
}

float force_on(const World& world, Body body) {
    float force = 0;
    for (const Contact& contact : world.contacts()) {
        if (contact.body_a == body || contact.body_b == body) force += contact.normal_force;
    }
    return force;
}

Vec3 spin_momentum(const World& world, Body body) {
    const BodyState state = world.state(body);
    const MassProperties mass = world.mass_properties(body);
    const Vec3 spin =
        rotate(inverse(mass.inertia_rotation), rotate(inverse(state.pose.rotation), state.velocity.angular));
    return rotate(state.pose.rotation, rotate(mass.inertia_rotation, times(mass.inertia, spin)));
}

float kinetic_energy(const World& world, Body body) {
    const auto [linear, angular] = world.velocity(body);
    return (world.mass_properties(body).mass * dot(linear, linear) +
            dot(angular, spin_momentum(world, body))) /
           2;
}

testing::AssertionResult is_near(Vec3 actual, Vec3 expected, float tolerance) {
    if (distance(actual, expected) <= tolerance) return testing::AssertionSuccess();
    return testing::AssertionFailure() << actual << " is " << distance(actual, expected) << " from "
                                       << expected << ", more than " << tolerance;
}

testing::AssertionResult is_valid(const World& world) {
    const std::vector<std::string> faults = world.validate();
    if (faults.empty()) return testing::AssertionSuccess();
    return testing::AssertionFailure() << faults.size() << " faults, the first: " << faults.front();
}

testing::AssertionResult fails(ErrorCode code, std::string_view cause, const std::function<void()>& call) {
    try {
        call();
    } catch (const Error& error) {
        if (error.code() != code) {
            return testing::AssertionFailure() << "code " << int(error.code()) << " for: " << error.what();
        }
        if (as_words(error.what()).find(as_words(cause)) != std::string::npos)
            return testing::AssertionSuccess();
        return testing::AssertionFailure() << '"' << cause << "\" is not in: " << error.what();
    }
    return testing::AssertionFailure() << "no error about " << cause;
}

void WorldTest::expect_one_hash(
    const std::function<std::uint64_t(const DeviceOptions&, const MemoryOptions&)>& hash) {
    const std::uint64_t grown = hash(options(), {.pairs = 1, .contacts = 1});
    if (kind() == DeviceKind::WebGpu) {
        EXPECT_EQ(grown, hash(options(), {}));
        return;
    }
    for (const std::uint32_t lanes : {1, 4, 8})
        EXPECT_EQ(grown, hash({.kind = DeviceKind::Cpu, .threads = lanes == 4 ? 3u : 1u, .lanes = lanes}, {}))
            << lanes;
}

}  // namespace cairn::test
