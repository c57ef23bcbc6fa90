/// What the tests of `World` share. Sizes are full extents, and friction is 0.5 unless a test says otherwise.
#pragma once

#include <cairn/cairn.hpp>
#include <functional>
#include <string_view>

#include "support/devices.hpp"
#include "vectors.hpp"

namespace cairn::test {

constexpr float g = 9.81f;
constexpr float dt = 1.0f / 60;
constexpr Settings sleepless{.sleep = false};
constexpr Settings weightless{.gravity = {}, .sleep = false};
constexpr Material standard{.friction = 0.5f};
constexpr Material slippery{.friction = 0, .friction_combine = Combine::Minimum};

class WorldTest : public OnEveryDevice {
protected:
    static World make_world(const Settings& settings = {}, const MemoryOptions& memory = {}) {
        return World({.device = options(), .settings = settings, .memory = memory});
    }

    /// Chooses a size of scene for this device.
    static int sized(int on_software, int usual, int large) {
        return software() ? on_software : large_tests_wanted() ? large : usual;
    }

    /// Expects one hash of a run with the least buffers on this device, and of others on the CPU's threads
    /// and lanes.
    static void expect_one_hash(
        const std::function<std::uint64_t(const DeviceOptions&, const MemoryOptions&)>& hash);
};

/// Declares a suite of tests that run on every device.
// NOLINTBEGIN(bugprone-macro-parentheses): a class's name cannot have them.
#define CAIRN_WORLD_SUITE(Suite)       \
    class Suite : public WorldTest {}; \
    CAIRN_TEST_ON_EVERY_DEVICE(Suite)
// NOLINTEND(bugprone-macro-parentheses)

#define SKIP_ON_SOFTWARE() \
    if (software()) GTEST_SKIP() << "too slow on a software adapter"

ColliderDesc collider(const Shape& shape, const Material& material = standard);
ColliderDesc box(Vec3 size, const Material& material = standard);
ColliderDesc cube(float size, const Material& material = standard);
ColliderDesc ball(float radius, const Material& material = standard);
ColliderDesc moved(ColliderDesc desc, Vec3 position, Quat rotation = {});
/// Colliders made so pass through each other, which lets many trials share a world.
ColliderDesc aloof(ColliderDesc desc);

Body add_static(World& world, const ColliderDesc& desc, Vec3 position = {}, Quat rotation = {});
/// A 200 × 1 × 200 box, with the middle of its top at `top`.
Body add_floor(World& world, const Material& material = standard, Vec3 top = {}, Quat rotation = {});
/// Copies of a cube, from the bottom up, the first standing on `base`.
std::vector<Body> add_stack(World& world, int count, float size, Vec3 base = {}, BodyDesc desc = {});

void run(World& world, float seconds);
/// Calls `after_step` with the time so far.
void run(World& world, float seconds, const std::function<void(float)>& after_step);

Vec3 position(const World& world, Body body);
float speed(const World& world, Body body);
int count_awake(const World& world, std::span<const Body> bodies);
/// The sum of the normal forces on a body's contacts.
float force_on(const World& world, Body body);
/// About the body's centre of mass.
Vec3 spin_momentum(const World& world, Body body);
float kinetic_energy(const World& world, Body body);

testing::AssertionResult is_near(Vec3 actual, Vec3 expected, float tolerance);
testing::AssertionResult is_valid(const World& world);
/// Whether a call throws an `Error` with this code, and with `cause` in its message. Letter case is ignored,
/// and an underscore counts as a space.
testing::AssertionResult fails(ErrorCode code, std::string_view cause, const std::function<void()>& call);

}  // namespace cairn::test
