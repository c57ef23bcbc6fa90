/// Visual slots, with their matrices and bounds.
#include "renderer.hpp"

namespace cairn::test {
namespace {

CAIRN_WORLD_SUITE(Visuals);

/// Stretches, shears and moves.
constexpr Mat4 skewed = {2, 0, 0, 0, 0.5f, 1, 0, 0, 0, 0, -3, 0, 4, 5, 6, 1};

bool encloses(const RenderBounds& box, Vec3 point) {
    const Vec3 below = box.low - point, above = point - box.high;
    return std::max({below.x, below.y, below.z, above.x, above.y, above.z}) <= 1e-4f;
}

TEST_P(Visuals, EachBodyHasTheSlotOfItsIndexUntilOthersAreChosen) {
    World world = make_world(weightless);
    const Body a = add_drifter(world), b = add_drifter(world, {0, 3, 0});
    const Frame plain = frame_of(world, {.matrices = true, .bounds = true});
    EXPECT_EQ(plain.poses.visuals_per_world, plain.poses.poses_per_world);
    EXPECT_EQ(plain.visual_bodies[0], no_body);
    EXPECT_EQ(plain.visual_bodies[b.index], b.index);
    EXPECT_TRUE(is_near(transformed(plain.matrices[b.index], x_axis), {1, 3, 0}, 1e-6f));
    EXPECT_TRUE(encloses(plain.bounds[b.index], {0, 3.5f, 0}));
    EXPECT_FALSE(encloses(plain.bounds[b.index], {0, 4, 0}));

    const Visual chosen[] = {{b}, {}, {a}, {b}};
    world.set_visuals(chosen);
    EXPECT_EQ(frame_of(world).visual_bodies, (std::vector{b.index, no_body, a.index, b.index}));
    world.set_visuals({});
    EXPECT_EQ(frame_of(world).visual_bodies, plain.visual_bodies);
}

TEST_P(Visuals, AStaticBodysBoundsHoldTheCollidersThatItGains) {
    World world = make_world();
    const Body wall = add_static(world, cube(1));
    world.publish();
    world.add_collider(wall, moved(cube(1), {10, 0, 0}));
    EXPECT_TRUE(encloses(frame_of(world, {.bounds = true}).bounds[wall.index], {10.5f, 0.5f, 0.5f}));
}

TEST_P(Visuals, OneSlotChangesInPlaceAndANewOneStartsAnEpoch) {
    World world = make_world(weightless);
    const Body a = add_drifter(world), b = add_drifter(world);
    world.set_visual(1, {a});
    const Frame first = frame_of(world);
    EXPECT_EQ(first.visual_bodies, (std::vector{no_body, a.index}));

    world.set_visual(0, {b});
    const Frame changed = frame_of(world);
    EXPECT_EQ(changed.visual_bodies, (std::vector{b.index, a.index}));
    EXPECT_EQ(changed.poses.epoch, first.poses.epoch);
    EXPECT_NE(changed.poses.revision, first.poses.revision);

    world.set_visual(99, {b});
    const Frame longer = frame_of(world);
    EXPECT_NE(longer.poses.epoch, first.poses.epoch);
    EXPECT_EQ(std::ranges::count(longer.visual_bodies, no_body), 97);
    EXPECT_EQ(longer.visual_bodies.at(99), b.index);
}

TEST_P(Visuals, ASlotEmptiesWithItsBodyAndIsNotInherited) {
    World world = make_world(weightless);
    const Body old = add_drifter(world);
    world.set_visual(0, {.body = old, .high = {1, 1, 1}});
    const Checkpoint before = world.checkpoint();
    world.remove_body(old);
    world.step(dt);
    ASSERT_EQ(add_drifter(world).index, old.index);

    const Frame frame = frame_of(world, {.matrices = true, .bounds = true});
    EXPECT_EQ(frame.visual_bodies[0], no_body);
    EXPECT_EQ(frame.matrices[0], Mat4{});
    EXPECT_EQ(frame.bounds[0].flags, 0u);
    world.restore(before);
    EXPECT_EQ(frame_of(world).visual_bodies[0], old.index);
}

TEST_P(Visuals, MatricesLieBetweenThePoses) {
    World world = make_world(weightless);
    const Body body = world.add_body(
        {.linear_velocity = {1 / dt, 0, 0}, .angular_velocity = {0, 6, 0}, .colliders = {ball(0.5f)}});
    world.set_visual(0, {body, skewed});
    world.publish();
    world.step(dt);
    for (const float alpha : {0.0f, 0.25f, 0.5f, 1.0f}) {
        const Mat4 matrix = frame_of(world, {.matrices = true, .alpha = alpha}).matrices.at(0);
        const Quat rotation = turn(y_axis, alpha * 6 * dt);
        for (const Vec3 point : {Vec3{}, x_axis, y_axis, z_axis}) {
            const Vec3 expected = alpha * x_axis + rotate(rotation, transformed(skewed, point));
            EXPECT_TRUE(is_near(transformed(matrix, point), expected, 1e-3f)) << "at " << alpha;
        }
        EXPECT_EQ((std::array{matrix[3], matrix[7], matrix[11], matrix[15]}),
                  (std::array{0.f, 0.f, 0.f, 1.f}));
    }
}

TEST_P(Visuals, BoundsHoldTheVisualAllThroughAFastTurn) {
    World world = make_world(weightless);
    const Body body = world.add_body({.rotation = turn(z_axis, -1.4f),
                                      .linear_velocity = {0, 0, 30},
                                      .angular_velocity = {0, 0, 60},
                                      .colliders = {ball(0.5f)}});
    const Visual visual = {body, skewed, {-1, -0.1f, 0}, {0.2f, 0.1f, 0.3f}};
    world.set_visual(0, visual);
    const auto corners = [&](float alpha) {
        const Mat4 matrix = frame_of(world, {.matrices = true, .bounds = true, .alpha = alpha}).matrices[0];
        std::vector<Vec3> points;
        for (const float x : {visual.low.x, visual.high.x})
            for (const float y : {visual.low.y, visual.high.y})
                for (const float z : {visual.low.z, visual.high.z})
                    points.push_back(transformed(matrix, {x, y, z}));
        return points;
    };

    const RenderBounds at_rest = frame_of(world, {.bounds = true}).bounds.at(0);
    const std::vector<Vec3> resting = corners(1);
    EXPECT_NEAR(at_rest.high.x, std::ranges::max(resting, {}, &Vec3::x).x, 1e-4);
    EXPECT_NEAR(at_rest.low.y, std::ranges::min(resting, {}, &Vec3::y).y, 1e-4);

    world.step(dt);
    const RenderBounds swept = frame_of(world, {.bounds = true}).bounds.at(0);
    for (int tenth = 0; tenth <= 10; ++tenth) {
        for (const Vec3 corner : corners(float(tenth) / 10)) EXPECT_TRUE(encloses(swept, corner)) << tenth;
    }
}

TEST_P(Visuals, BadOnesAreRefusedAndChangeNothing) {
    World world = make_world(), other = make_world();
    const Body body = add_drifter(world), gone = add_drifter(world);
    world.remove_body(gone);
    world.set_visual(0, {body});
    const auto refuses = [&](ErrorCode code, std::string_view cause, const Visual& bad) {
        const Visual visuals[] = {{}, bad};
        EXPECT_TRUE(fails(code, cause, [&] { world.set_visual(0, bad); }));
        EXPECT_TRUE(fails(code, "visual 1", [&] { world.set_visuals(visuals); }));
    };
    const Mat4 by_rows = {1, 0, 0, 7, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    Mat4 endless = identity_matrix;
    endless[12] = infinity;
    refuses(ErrorCode::StaleHandle, "removed", {gone});
    refuses(ErrorCode::StaleHandle, "another world", {add_drifter(other)});
    refuses(ErrorCode::InvalidArgument, "by columns", {body, by_rows});
    refuses(ErrorCode::InvalidArgument, "matrix", {body, endless});
    refuses(ErrorCode::InvalidArgument, "low corner", {.body = body, .low = {1, 0, 0}});
    EXPECT_TRUE(fails(ErrorCode::InvalidArgument, "at most", [&] { world.set_visual(no_body, {body}); }));
    EXPECT_EQ(frame_of(world).visual_bodies, std::vector{body.index});
}

}  // namespace
}  // namespace cairn::test
