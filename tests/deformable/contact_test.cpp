/// Deformables against colliders, and their sleep.
#include "rigs.hpp"

namespace cairn::test {
namespace {

CAIRN_WORLD_SUITE(DeformableContacts);

struct Ground {
    const char* name;
    Shape shape;
    Pose pose{};
};

/// Each has a level top through the origin, or is so large a round shape that it nearly has.
std::vector<Ground> every_ground() {
    std::vector<Vec3> corners;
    corners.reserve(8);
    for (int i = 0; i < 8; ++i)
        corners.push_back(
            {(i & 1) != 0 ? 3.0f : -3.0f, (i & 2) != 0 ? 0.0f : -1.0f, (i & 4) != 0 ? 3.0f : -3.0f});
    const Vertices sides = {0, 1, 5, 0, 5, 4, 2, 6, 7, 2, 7, 3, 0, 2, 3, 0, 3, 1,
                            4, 5, 7, 4, 7, 6, 0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5};
    const std::array all = {VoxelEdit{{}, {24, 2, 24}, 1}};
    return {
        {"plane", Plane{}},
        {"sheet", Plane{3, 3, true}},
        {"box", Box{{3, 0.5f, 3}}, {{0, -0.5f, 0}}},
        {"sphere", Sphere{60}, {{0, -60, 0}}},
        {"capsule", Capsule{60, 10}, {{0, -60, 0}, turn(z_axis, pi / 2)}},
        {"cylinder", Cylinder{3, 1, 4}, {{0, -0.5f, 0}}},
        {"hull", Convex{Hull(corners), {1, 2, 1}}},
        {"mesh", Mesh{TriangleMesh(corners, sides)}},
        {"open mesh", Mesh{TriangleMesh(corners, std::span(sides).subspan(6, 6))}},
        {"field", Mesh{TriangleMesh(corners, sides, {.sdf_resolution = 16})}},
        {"terrain", Terrain{HeightField({25, 25, std::vector<float>(625)}), {0.25f, 1, 0.25f}}},
        {"voxels",
         Voxels{VoxelGrid(VoxelGridDesc{{24, 2, 24}}).edited(all), {0.25f, 0.25f, 0.25f}},
         {{-3, -0.5f, -3}}},
    };
}

/// Gravity leans, which makes the ground a slope.
TEST_P(DeformableContacts, FrictionIsCoulombsOnEveryCollider) {
    for (const Ground& ground : every_ground()) {
        World world = make_world({.gravity = {0.4f * g, -g, 0}, .sleep = false});
        add_static(world, collider(ground.shape, {.friction = 1, .friction_combine = Combine::Multiply}),
                   ground.pose.position, ground.pose.rotation);
        const auto add = [&](float friction, float z) {
            return world.add_deformable(in_vacuum({.form = Cloth{DeformableMesh::sheet(0.1f, 0.1f, 2, 2)},
                                                   .friction = friction,
                                                   .substeps = software() ? 4u : 16u}),
                                        {{0, 0.005f, z}});
        };
        const Deformable sticks = add(0.45f, 0.1f), slides = add(0.2f, -0.1f);
        run(world, 0.3f);
        EXPECT_NEAR(world.state(sticks).center_of_mass.x, 0, 2e-4f) << ground.name;
        EXPECT_NEAR(world.state(slides).velocity.x / (0.3f * 0.2f * g), 1, 0.02f) << ground.name;
        EXPECT_NEAR(world.state(slides).center_of_mass.y, 0.005f, 1e-3f) << ground.name;
    }
}

TEST_P(DeformableContacts, NothingFallsThroughAtSpeed) {
    SKIP_ON_SOFTWARE();
    for (const Ground& ground : every_ground()) {
        World world = make_world(sleepless);
        add_static(world, collider(ground.shape), ground.pose.position, ground.pose.rotation);
        const Deformable cloth =
            world.add_deformable(in_vacuum({.form = Cloth{DeformableMesh::sheet(0.5f, 0.5f, 5, 5)}}),
                                 {{0, 1, 0}, turn(x_axis, 0.4f)}, {{0, -40, 0}});
        run(world, 0.3f);
        EXPECT_GT(lowest(world.state(cloth)), -0.02f) << ground.name;
    }
}

TEST_P(DeformableContacts, AGrooveInOneMeshHoldsARope) {
    SKIP_ON_SOFTWARE();
    const std::vector<Vec3> points = {{-1, 0, 0}, {1, 0, 0}, {-1, 1, 1}, {1, 1, 1}, {-1, 1, -1}, {1, 1, -1}};
    World world = make_world();
    add_static(world,
               collider(Mesh{TriangleMesh(points, Vertices{0, 1, 3, 0, 3, 2, 0, 1, 5, 0, 5, 4})}, slippery));
    const Deformable rope = world.add_deformable(
        {.form = Rope{DeformableMesh::line({-0.5f, 1, 0.3f}, {0.5f, 1, 0.3f}, 10)}, .linear_damping = 1});
    run(world, 4);
    EXPECT_TRUE(is_near(world.state(rope).center_of_mass, {0, 0.015f * std::sqrt(2.0f), 0}, 1e-3f));
}

TEST_P(DeformableContacts, SmallThingsDoNotSlipBetweenVertices) {
    SKIP_ON_SOFTWARE();
    World world = make_world(sleepless);
    const auto mesh = DeformableMesh::sheet(1, 1, 3, 3);
    const Deformable net = world.add_deformable({.form = Cloth{mesh}});
    world.attach(net,
                 vertices_where(mesh, [](Vec3 v) { return std::max(std::abs(v.x), std::abs(v.z)) > 0.49f; }));
    const Body marble = world.add_body({.position = {0.05f, 0.5f, -0.08f}, .colliders = {ball(0.03f)}});
    const Body die = world.add_body(
        {.position = {-0.06f, 0.4f, 0.08f}, .rotation = turn({1, 0, 1}, 1), .colliders = {cube(0.05f)}});
    add_static(world, collider(Capsule{0.01f, 1}), {5, 0, 0}, turn(x_axis, pi / 2));
    const Deformable rope = world.add_deformable(
        {.form = Rope{DeformableMesh::line({4.5f, 0.2f, 0}, {5.5f, 0.2f, 0}, 5)}, .linear_damping = 3});
    run(world, 3);
    EXPECT_NEAR(position(world, marble).y, 0.02f, 0.02f);
    EXPECT_NEAR(position(world, die).y, 0.02f, 0.02f);
    const DeformableState state = world.state(rope);
    EXPECT_NEAR(0.5f * (state.positions[2].y + state.positions[3].y), 0.025f, 5e-3f);
}

TEST_P(DeformableContacts, AFastBallIsCaught) {
    SKIP_ON_SOFTWARE();
    World world = make_world({.gravity = {}});
    const Deformable cloth =
        world.add_deformable(in_vacuum({.form = Cloth{DeformableMesh::sheet(1, 1, 16, 16)}}));
    run(world, 1);
    ASSERT_FALSE(world.state(cloth).awake);
    const Body shot = world.add_body(
        {.position = {0, 2, 0}, .linear_velocity = {0, -30, 0}, .colliders = {ball(0.1f)}, .mass = 0.4f});
    run(world, 0.5f);
    // Together they would go at 20 m/s, unless it slides off first.
    EXPECT_LT(world.state(cloth).velocity.y, -15);
    EXPECT_NEAR(0.4f * world.velocity(shot).linear.y + 0.2f * world.state(cloth).velocity.y, -12, 0.012f);
}

TEST_P(DeformableContacts, ATautSheetStopsATennisBall) {
    SKIP_ON_SOFTWARE();
    const auto mesh = DeformableMesh::sheet(1, 1, 20, 20);
    for (const float x : {0.01f, 0.023f, 0.036f, 0.049f}) {
        World world = make_world();
        world.attach(world.add_deformable({.form = Cloth{mesh}}), vertices_where(mesh, [](Vec3 v) {
                         return std::max(std::abs(v.x), std::abs(v.z)) > 0.49f;
                     }));
        const Body shot = world.add_body({.position = {x, 0.3f + x, 0.02f},
                                          .linear_velocity = {0, -5, 0},
                                          .colliders = {ball(0.033f)},
                                          .mass = 0.058f});
        run(world, 0.25f);
        EXPECT_GT(position(world, shot).y, -0.2f) << x;
    }
}

TEST_P(DeformableContacts, NoLoadPressesAClothThroughTheFloor) {
    SKIP_ON_SOFTWARE();
    World world = make_world();
    const std::array<Vec3, 3> corners = {{{-9, 0, -9}, {0, 0, 9}, {9, 0, -9}}};
    add_static(world, collider(Mesh{TriangleMesh(corners, std::array{0u, 1u, 2u})}));
    const Deformable cloth =
        world.add_deformable({.form = Cloth{DeformableMesh::sheet(0.3f, 0.3f, 8, 8)}}, {{0, 0.005f, 0}});
    world.add_body({.position = {0, 0.4f, 0}, .colliders = {cube(0.4f)}});
    run(world, 2);
    EXPECT_NEAR(lowest(world.state(cloth)), 0.005f, 1e-3f);
    EXPECT_FALSE(world.state(cloth).awake);
}

TEST_P(DeformableContacts, BeltsAndKinematicBodiesCarryThem) {
    SKIP_ON_SOFTWARE();
    World world = make_world();
    ColliderDesc belt = box({4, 0.2f, 1});
    belt.surface_velocity = {0.5f, 0, 0};
    add_static(world, belt, {0, -0.1f, 0});
    world.add_body({.motion = Motion::Kinematic,
                    .position = {0, -0.1f, 3},
                    .linear_velocity = {0.03f, 0.3f, 0},
                    .colliders = {box({4, 0.2f, 1})}});
    const DeformableDesc block = {.form = SoftBody{DeformableMesh::block({0.3f, 0.1f, 0.3f}, 3, 1, 3)}};
    const Deformable on_belt = world.add_deformable(block, {{0, 0.055f, 0}}),
                     on_lift = world.add_deformable(block, {{0, 0.055f, 3}});
    run(world, 2);
    EXPECT_TRUE(is_near(world.state(on_belt).velocity, {0.5f, 0, 0}, 2e-3f));
    EXPECT_TRUE(is_near(world.state(on_lift).velocity, {0.03f, 0.3f, 0}, 2e-3f));
}

TEST_P(DeformableContacts, ABodyStaysOnATiltedSoftBody) {
    SKIP_ON_SOFTWARE();
    for (const float mass : {0.05f, 2.0f, 100.0f}) {
        World world = make_world({.gravity = {0.3f * g, -g, 0}, .sleep = false});
        add_floor(world);
        world.add_deformable({.form = SoftBody{DeformableMesh::block({1, 0.2f, 1}, 10, 2, 10), {5e5f, 0.3f}}},
                             {{0, 0.105f, 0}});
        const Body tile = world.add_body(
            {.position = {0, 0.23f, 0}, .colliders = {box({0.45f, 0.04f, 0.45f})}, .mass = mass});
        run(world, 1);
        const Vec3 before = position(world, tile);
        run(world, 2);
        EXPECT_TRUE(is_near(position(world, tile), before, 1e-3f)) << mass;
        EXPECT_NEAR(before.y, 0.23f, 6e-3f) << mass;
    }
}

TEST_P(DeformableContacts, FiltersAndTriggersLetThemPass) {
    SKIP_ON_SOFTWARE();
    World world = make_world();
    ColliderDesc other = box({2, 0.1f, 2}), trigger = other;
    other.filter.membership = 2;
    trigger.trigger = true;
    add_static(world, other);
    add_static(world, trigger, {0, -0.3f, 0});
    add_floor(world, standard, {0, -1, 0});
    const Deformable cloth = world.add_deformable(
        {.form = Cloth{DeformableMesh::sheet(1, 1, 3, 3)}, .filter = {.mask = ~std::uint64_t{2}}},
        {{0, 0.2f, 0}});
    run(world, 2);
    EXPECT_NEAR(world.state(cloth).center_of_mass.y, -0.995f, 1e-3f);
}

/// A gripper's fingers squeeze a block and lift it. The lift's drive then bears the whole weight.
TEST_P(DeformableContacts, AnArticulationPicksOneUp) {
    SKIP_ON_SOFTWARE();
    World world = make_world(sleepless);
    add_floor(world);
    const Deformable block =
        world.add_deformable({.form = SoftBody{DeformableMesh::block({0.1f, 0.1f, 0.1f}, 3, 3, 3),
                                               soft_material(SoftPreset::Silicone)},
                              .substeps = 32u},
                             {{0, 0.055f, 0}});
    const Body palm =
        world.add_body({.position = {0, 0.2f, 0}, .colliders = {box({0.2f, 0.02f, 0.1f})}, .mass = 1.0f});
    const Joint lift = world.add_joint({.type = SliderJoint{.drive = {.stiffness = 2000, .damping = 200}},
                                        .b = palm,
                                        .anchor = Pose{{0, 0.2f, 0}, turn(z_axis, pi / 2)}});
    for (const float side : {-1.0f, 1.0f}) {
        const Vec3 place = {0.07f * side, 0.08f, 0};
        const Body finger = world.add_body(
            {.position = place, .colliders = {box({0.02f, 0.12f, 0.14f}, {.friction = 1})}, .mass = 0.05f});
        world.add_joint(
            {.type = SliderJoint{.drive = {.stiffness = 600, .damping = 60, .position = -0.05f * side}},
             .a = palm,
             .b = finger,
             .anchor = Pose{place}});
    }
    world.add_articulation({.root = palm});
    run(world, 0.5f);
    world.set_drive(lift, {.stiffness = 500, .damping = 200, .position = 0.2f});
    run(world, 0.5f);
    const float below_palm = position(world, palm).y - world.state(block).center_of_mass.y;
    run(world, 2.5f);
    const float rise = position(world, palm).y - 0.2f;
    EXPECT_NEAR(500 * (0.2f - rise) / ((1.1f + world.state(block).mass) * g), 1, 0.02f);
    EXPECT_NEAR(position(world, palm).y - world.state(block).center_of_mass.y, below_palm, 5e-4f);
}

struct Bed {
    Body floor, crate;
    Deformable mattress, blanket;
};

Bed make_sleeping_bed(World& world) {
    const Bed bed = {
        add_floor(world), world.add_body({.position = {0.25f, 0.33f, 0}, .colliders = {cube(0.2f)}}),
        world.add_deformable({.form = SoftBody{DeformableMesh::block({1, 0.2f, 0.6f}, 5, 1, 3)}},
                             {{0, 0.105f, 0}}),
        world.add_deformable({.form = Cloth{DeformableMesh::sheet(0.3f, 0.3f, 3, 3)}}, {{-0.25f, 0.23f, 0}})};
    run(world, 2.5f);
    return bed;
}

TEST_P(DeformableContacts, TheySleepAndWakeWithWhatTheyTouch) {
    SKIP_ON_SOFTWARE();
    World world = make_world();
    const Bed bed = make_sleeping_bed(world);
    const auto all_asleep = [&] {
        return !world.state(bed.mattress).awake && !world.state(bed.blanket).awake &&
               world.stats().awake_bodies == 0;
    };
    ASSERT_TRUE(all_asleep());
    const std::vector<Vec3> before = world.state(bed.blanket).positions;
    world.add_body({.position = {9, 3, 0}, .colliders = {ball(0.1f)}});
    run(world, 0.5f);
    EXPECT_EQ(world.state(bed.blanket).positions, before);
    world.remove_body(world.bodies().back());
    world.shift_origin({3, 0, 0});
    run(world, 0.1f);
    ASSERT_TRUE(all_asleep());

    const Checkpoint asleep = world.checkpoint();
    const auto drop_after = [&](const std::function<void()>& edit) {
        world.restore(asleep);
        edit();
        run(world, 0.3f);
        return std::min(0.315f - position(world, bed.crate).y,
                        0.215f - world.state(bed.blanket).center_of_mass.y);
    };
    EXPECT_GT(drop_after([&] { world.remove_body(bed.floor); }), 0.15f);
    EXPECT_GT(drop_after([&] { world.set_pose(bed.floor, {{0, -0.7f, 0}}); }), 0.1f);
    EXPECT_GT(drop_after([&] { world.remove_deformable(bed.mattress); }), 0.15f);
    EXPECT_GT(drop_after([&] {
                  world.set_shape(world.colliders(bed.floor)[0], Box{{100, 0.3f, 100}});
              }),
              0.1f);
    drop_after([&] { world.apply_impulse(bed.crate, {0, -10, 0}); });
    EXPECT_TRUE(world.state(bed.mattress).awake);
    run(world, 3);
    EXPECT_TRUE(all_asleep());
}

}  // namespace
}  // namespace cairn::test
