/// Very small, very large and very distant bodies.
#include <algorithm>

#include "fixture.hpp"

namespace cairn::test {
namespace {

CAIRN_WORLD_SUITE(Scale);

/// Sliders, a stack and a drifter. Their place is given, and read, in the application's own space.
class Outpost {
public:
    Outpost(World& world, Vec3d place) : world_(world), place_(place) {
        const Vec3 base = -1 * world.translation_from(place);
        add_floor(world, standard, base);
        top_ = add_stack(world, 5, 1, base + Vec3{0.123f, 0, 0}).back();
        drifter_ = world.add_body({.position = base + 20 * y_axis,
                                   .linear_velocity = {0.01f, 0, 0},
                                   .colliders = {cube(1)},
                                   .gravity_scale = 0});
        for (const float angle : {0.0f, 15.0f, 30.0f, 45.0f, 70.0f}) {
            const Body body = world.add_body({.position = base + Vec3{5, 0.05f, angle / 5},
                                              .linear_velocity = 5 * heading(angle * degree),
                                              .colliders = {box({0.4f, 0.1f, 0.4f})},
                                              .mass = 2});
            sliders_.push_back({body, where(body), angle * degree});
        }
    }

    /// After 10 s.
    void expect_as_good_as(const Outpost& home) const {
        std::vector<float> distances;
        for (const auto& [body, start, angle] : sliders_) {
            SCOPED_TRACE(angle / degree);
            const Vec3 travel = where(body) - start;
            distances.push_back(dot(travel, heading(angle)));
            EXPECT_NEAR(distances.back(), 2.548, 0.02 * 2.548);
            EXPECT_NEAR(dot(travel, heading(angle + 90 * degree)), 0, 0.005);
            EXPECT_LT(angle_of(world_.pose(body).rotation), 0.5 * degree);
        }
        EXPECT_LT(std::ranges::max(distances) / std::ranges::min(distances), 1.005);
        EXPECT_TRUE(is_near(where(top_), home.where(home.top_), 0.005f));
        EXPECT_TRUE(is_near(where(drifter_), {0.1f, 20, 0}, 0.002f));
    }

private:
    struct Slider {
        Body body;
        Vec3 start;
        float angle;
    };

    [[nodiscard]] Vec3 where(Body body) const {
        return position(world_, body) + world_.translation_from(place_);
    }

    World& world_;
    Vec3d place_;
    Body top_, drifter_;
    std::vector<Slider> sliders_;
};

TEST_P(Scale, FarFromOrigin) {
    World world = make_world(sleepless);
    const Outpost home(world, {}), far(world, {1e4, 0, 1e4});
    run(world, 10);
    far.expect_as_good_as(home);
}

TEST_P(Scale, FarFromOriginAtAThousandKilometers) {
    World world = make_world(sleepless);
    const Outpost home(world, {});
    // The origin follows a camera, which comes near and then keeps moving, also while the boxes slide.
    world.shift_origin({999'000, 0, 999'000});
    const Outpost far(world, {1e6, 0, 1e6});
    for (int quarter = 0; quarter < 40; ++quarter) {
        run(world, 0.25f);
        world.shift_origin({25, 0, 25});
    }
    ASSERT_EQ(world.origin(), (Vec3d{1e6, 0, 1e6}));

    World alone({.device = {.kind = DeviceKind::Cpu}, .settings = sleepless});
    const Outpost reference(alone, {});
    run(alone, 10);
    far.expect_as_good_as(reference);
    // What was left behind has kept its precision too, though floats out there are 6 cm apart.
    world.shift_origin({-1e6f, 0, -1e6f});
    home.expect_as_good_as(reference);
    EXPECT_TRUE(is_valid(world));
}

TEST_P(Scale, TinyCubesStackAndLand) {
    World world = make_world({.length_scale = 0.01f});
    add_static(world, box({2, 0.1f, 2}), {0, -0.05f, 0});
    const Body top = add_stack(world, 5, 0.01f, {}, {.mass = 0.001f}).back();
    const Body dropped =
        world.add_body({.position = {0.05f, 0.105f, 0}, .colliders = {cube(0.01f)}, .mass = 0.001f});
    run(world, 10);
    EXPECT_NEAR(position(world, top).y, 0.045, 0.0005);
    EXPECT_NEAR(position(world, dropped).y, 0.005, 0.00025);
    EXPECT_EQ(world.stats().awake_bodies, 0u);
}

TEST_P(Scale, HugeCubesStack) {
    World world = make_world({.length_scale = 100});
    add_static(world, box({2000, 100, 2000}), {0, -50, 0});
    const Body top = add_stack(world, 5, 100, {}, {.mass = 1e9f}).back();
    run(world, 10);
    EXPECT_NEAR(position(world, top).y, 450, 0.5);
    EXPECT_EQ(world.stats().awake_bodies, 0u);
}

TEST_P(Scale, ACentimeterToAKilometerInOneWorld) {
    World world = make_world();
    add_static(world, box({4000, 100, 4000}), {0, -50, 0});
    const float sizes[] = {1000, 100, 10, 1, 0.1f, 0.01f};
    std::vector<Body> tower, row;
    float height = 0;
    for (const float size : sizes) {
        tower.push_back(add_stack(world, 1, size, {0, height, 0}).front());
        row.push_back(add_stack(world, 1, size, {500 + size, 0.01f, 0}).front());
        height += size;
    }
    run(world, 3, [&](float time) { EXPECT_TRUE(time > 0.1f || is_valid(world)); });
    for (std::size_t i = 0; i < tower.size(); ++i) {
        SCOPED_TRACE(sizes[i]);
        const float base = i == 0 ? 0 : position(world, tower[i - 1]).y + sizes[i - 1] / 2;
        EXPECT_NEAR(position(world, tower[i]).y - base, sizes[i] / 2, 0.001);
        EXPECT_NEAR(position(world, row[i]).y, sizes[i] / 2, 0.001);
    }
    EXPECT_EQ(world.stats().awake_bodies, 0u);
    EXPECT_TRUE(is_valid(world));
}

}  // namespace
}  // namespace cairn::test
