/// What docs/queries.md promises, case by case.
#include <algorithm>
#include <cmath>

#include "cube_mesh.hpp"
#include "world/fixture.hpp"

namespace cairn::test {
namespace {

CAIRN_WORLD_SUITE(Querying);

constexpr Vec3 right = {1, 0, 0};
constexpr Vec3 up = {0, 1, 0};
constexpr Vec3 down = {0, -1, 0};

Convex hull_cube() { return {Hull(cube_mesh(1).vertices())}; }

/// The hit, or one that no expectation fits.
template <class Q>
Hit closest(Queries& queries, const Q& query, const QueryFilter& filter = {}) {
    return queries.closest(query, filter).value_or(Hit{.distance = infinity});
}

std::vector<Body> bodies_of(const std::vector<Hit>& hits) {
    std::vector<Body> bodies;
    bodies.reserve(hits.size());
    for (const Hit& hit : hits) bodies.push_back(hit.body);
    return bodies;
}

TEST_P(Querying, ARayFromInsideMeetsTheFarSurface) {
    World world = make_world();
    Queries queries(world);
    float z = 0;
    for (const Shape& shape : std::vector<Shape>{Sphere{1}, Capsule{1, 1}, Cylinder{1, 1}, Box{{1, 1, 1}},
                                                 hull_cube(), Mesh{cube_mesh(2)}}) {
        SCOPED_TRACE(shape.index());
        z += 5;
        const Body body = add_static(world, collider(shape), {0, 0, z});
        const Hit hit = closest(queries, Ray{{0, 0, z}, right});
        EXPECT_EQ(hit.body, body);
        EXPECT_EQ(hit.collider, world.colliders(body)[0]);
        EXPECT_TRUE(hit.inside);
        EXPECT_NEAR(hit.distance, 1, 1e-6);
        EXPECT_TRUE(is_near(hit.normal, right, 1e-6f));
        EXPECT_FALSE(queries.any(Ray{{0, 0, z}, right, 0.99f}));
        EXPECT_FALSE(closest(queries, Ray{{-3, 0, z}, right}).inside);
    }
}

TEST_P(Querying, NoRaySlipsThroughAVertexOrEdge) {
    constexpr unsigned samples = 33;
    std::vector<Vec3> vertices;
    std::vector<std::uint32_t> indices;
    for (unsigned i = 0; i < samples * samples; ++i) {
        const unsigned row = i / samples;
        vertices.push_back({float(i % samples) - 16, 0, float(row) - 16});
        if (i % samples == 0 || row == 0) continue;
        indices.insert(indices.end(), {i, i - samples - 1, i - 1, i, i - samples, i - samples - 1});
    }
    std::vector<Ray> rays;
    for (int x = -31; x <= 31; ++x) {
        for (int z = -31; z <= 31; ++z) rays.push_back({{0.15f * float(x), 10, 0.15f * float(z)}, down});
    }
    const Vec3 scale = {0.3f, 1, 0.3f};
    const HeightField field({samples, samples, std::vector<float>(vertices.size())});
    for (const Shape& shape : std::vector<Shape>{Mesh{{vertices, indices}, scale}, Terrain{field, scale}}) {
        World world = make_world();
        add_static(world, collider(shape));
        for (const std::optional<Hit>& answer : Queries(world).closest(rays)) {
            const Hit hit = answer.value_or(Hit{});
            ASSERT_NEAR(hit.distance, 10, 1e-4);
            ASSERT_TRUE(is_near(hit.normal, up, 1e-6f));
            ASSERT_TRUE(hit.triangle && !hit.inside);
        }
    }
}

TEST_P(Querying, RaysAlongTheAxesAndSidesOfRoundShapes) {
    World world = make_world();
    Queries queries(world);
    add_static(world, collider(Cylinder{1, 2, 0}));
    add_static(world, collider(Cylinder{0.01f, 200}), {10, 0, 0});
    add_static(world, collider(Capsule{1, 1, 3}), {20, 0, 0});
    EXPECT_NEAR(closest(queries, Ray{{0, 5, 0}, down}).distance, 4, 1e-3);
    EXPECT_NEAR(closest(queries, Ray{{0.5f, 5, 0}, down}).distance, 5, 1e-5);
    EXPECT_NEAR(closest(queries, Ray{{0, -5, 0}, up}).distance, 4, 1e-5);
    EXPECT_NEAR(closest(queries, Ray{{-1, 2, 0}, {1, -2, 0}}).point.y, 0.5f, 1e-5);
    EXPECT_FALSE(queries.any(Ray{{0, 2, 0}, {1, -2, 0}, 5}));
    EXPECT_FALSE(queries.any(Ray{{0, 1, 0.5f}, {1, -2, 0}}));
    EXPECT_NEAR(closest(queries, Ray{{10.009f, 500, 0}, down}).distance, 400, 1e-4);
    EXPECT_FALSE(queries.any(Ray{{10.011f, 500, 0}, down}));
    EXPECT_NEAR(closest(queries, Ray{{-990, 95, 0}, right}).distance, 999.99, 2e-4);
    EXPECT_NEAR(closest(queries, Ray{{20, -5, 0}, up}).distance, 2.5, 1e-5);
}

TEST_P(Querying, PlanesHaveTheSidesThatBodiesMeet) {
    World world = make_world();
    Queries queries(world);
    const Body ground = add_static(world, collider(Plane{}));
    const Body one_sided = add_static(world, collider(Plane{1, 1}), {0, 1, 0});
    const Body two_sided = add_static(world, collider(Plane{.two_sided = true}), {0, 2, 0});
    const auto expect_order = [&](const auto& query, const std::vector<Body>& bodies) {
        EXPECT_EQ(bodies_of(queries.all(query)), bodies);
    };
    expect_order(Ray{{0, 5, 0}, down}, {two_sided, one_sided, ground});
    expect_order(Ray{{2, 5, 0}, down}, {two_sided, ground});
    expect_order(Ray{{0, -5, 0}, up}, {ground, two_sided});
    expect_order(Ray{{0, -5, 0}, down}, {});
    expect_order(Ray{{0, 0.5f, 0}, right}, {});
    expect_order(ShapeCast{Sphere{0.1f}, {{0, 5, 0}}, down}, {two_sided, one_sided, ground});
    expect_order(ShapeCast{Sphere{0.1f}, {{0, 0.5f, 0}}, up}, {two_sided});
    expect_order(ShapeCast{Box{{0.1f, 0.1f, 0.1f}}, {{0, 0.5f, 0}}, right}, {});
    EXPECT_TRUE(closest(queries, Ray{{0, -5, 0}, up}).inside);
    EXPECT_EQ(closest(queries, Ray{{0, 1.5f, 0}, up}).normal, down);
    EXPECT_NEAR(closest(queries, ShapeCast{Box{}, {{0, 3.5f, 0}}, {1000, -1, 0}}).distance, 1000, 0.11);
    EXPECT_NEAR(closest(queries, PointQuery{{1e4f, -7, 0}}).distance, -7, 1e-5);
}

TEST_P(Querying, ACastFromTouchingHitsOnlyWhatItMovesInto) {
    World world = make_world();
    Queries queries(world);
    for (const Shape& floor :
         std::vector<Shape>{Box{{500, 0.5f, 500}}, Mesh{cube_mesh(50), {500, 0.5f, 500}}}) {
        SCOPED_TRACE(floor.index());
        const Body body = add_static(world, collider(floor), {0, -0.5f, 0});
        for (const float gap : {0.001f, 0.0f}) {
            const Pose start = {{19.3f, 0.5f + gap, -7}};
            EXPECT_FALSE(queries.any(ShapeCast{Box{}, start, up, 1}));
            EXPECT_FALSE(queries.any(ShapeCast{Box{}, start, right, 1}));
            const Hit hit = closest(queries, ShapeCast{Box{}, start, down, 1});
            EXPECT_TRUE(hit.distance <= gap && hit.distance >= gap - 1e-4f && !hit.inside) << hit.distance;
            EXPECT_TRUE(is_near(hit.normal, up, 1e-5f));
        }
        const Hit stuck = closest(queries, ShapeCast{Box{}, {{3, 0.4f, 7}}, up, 1});
        EXPECT_TRUE(stuck.inside && stuck.distance == 0);
        EXPECT_TRUE(is_near(stuck.normal, up, 1e-5f));

        std::vector<ShapeCast> drops;
        for (int x = 0; x < 10; ++x) {
            for (int z = 0; z < 10; ++z)
                drops.push_back({Sphere{}, {{110.7f * float(x) - 499, 3, 109.9f * float(z) - 495}}, down});
        }
        for (const std::optional<Hit>& hit : queries.closest(drops)) {
            EXPECT_NEAR(hit.value_or(Hit{}).distance, 2.5, 2e-4);
            EXPECT_TRUE(is_near(hit.value_or(Hit{}).normal, up, 1e-3f));
        }
        world.remove_body(body);
    }
}

TEST_P(Querying, EditsAreSeenWithoutAStep) {
    World world = make_world();
    Queries queries(world);
    const Ray ray = {{0, 10, 0}, down};
    EXPECT_FALSE(queries.any(ray));
    const Body body = world.add_body({.colliders = {ball(1)}});
    EXPECT_NEAR(closest(queries, ray).distance, 9, 1e-5);
    world.set_pose(body, {{0, -50, 0}});
    EXPECT_NEAR(closest(queries, ray).distance, 59, 1e-5);
    world.set_shape(world.colliders(body)[0], Sphere{2});
    EXPECT_NEAR(closest(queries, ray).distance, 58, 1e-5);
    world.set_enabled(body, false);
    EXPECT_FALSE(queries.any(ray));
    world.set_enabled(body, true);
    const Collider added = world.add_collider(body, moved(cube(1), {0, 20, 0}));
    EXPECT_EQ(closest(queries, ray).collider, added);
    world.remove_collider(added);
    run(world, 1);
    EXPECT_NEAR(closest(queries, ray).point.y, position(world, body).y + 2, 1e-4);
    world.remove_body(body);
    EXPECT_FALSE(queries.any(ray));
}

TEST_P(Querying, FiltersListsAndTriggersChooseWhatIsSeen) {
    World world = make_world();
    Queries queries(world);
    constexpr std::uint64_t high_bit = std::uint64_t{1} << 63u;
    const Body plain = add_static(world, {.shape = Box{}}, {2, 0, 0});
    const Body special = add_static(world, {.shape = Box{}, .filter = {.membership = high_bit}}, {4, 0, 0});
    const Body aloof = add_static(world, {.shape = Box{}, .filter = {.mask = 0}}, {6, 0, 0});
    const Body trigger = add_static(world, {.shape = Box{}, .trigger = true}, {8, 0, 0});
    const auto expect_seen = [&](const QueryFilter& filter, const std::vector<Body>& bodies,
                                 Body ignore = {}) {
        EXPECT_EQ(bodies_of(queries.all(Ray{{}, right, 20, ignore}, filter)), bodies);
        EXPECT_EQ(bodies_of(queries.all(ShapeCast{Sphere{}, {}, right, 20, ignore}, filter)), bodies);
        EXPECT_EQ(bodies_of(queries.all(ShapeQuery{Sphere{20}, {}, 0, ignore}, filter)), bodies);
        EXPECT_EQ(bodies_of(queries.all(PointQuery{{}, 20, ignore}, filter)), bodies);
    };
    expect_seen({}, {plain, special, aloof});
    expect_seen({}, {plain, aloof}, special);
    expect_seen({.triggers = true}, {plain, special, aloof, trigger});
    expect_seen({.mask = high_bit}, {special});
    expect_seen({.mask = 1}, {plain, aloof});
    expect_seen({.collides_like = Filter{}}, {plain, special});
    expect_seen({.exclude = {aloof, plain}}, {special});
    expect_seen({.include = {{trigger, aloof, plain}}}, {plain, aloof});
    expect_seen({.include = {{aloof, plain}}, .exclude = {plain}}, {aloof});
    expect_seen({.include = std::vector<Body>{}}, {});
}

TEST_P(Querying, AllHitsComeBackInOrderHoweverMany) {
    World world = make_world();
    std::vector<BodyDesc> descs(sized(300, 3000, 3000), {.motion = Motion::Static, .colliders = {cube(1)}});
    for (std::size_t i = 0; i < descs.size(); ++i) descs[i].position.x = float(2 + 2 * (i * 7 % 100));
    std::vector<Body> bodies = world.add_bodies(descs);
    std::ranges::stable_sort(bodies, {}, [&](Body body) { return descs[body.index - 1].position.x; });
    Queries queries(world);
    const auto lists = queries.all(std::vector<Ray>{{{}, right}, {{}, up}, {{0, 0.1f, 0}, right}});
    EXPECT_EQ(bodies_of(lists[0]), bodies);
    EXPECT_TRUE(lists[1].empty());
    EXPECT_EQ(bodies_of(lists[2]), bodies);
    EXPECT_EQ(closest(queries, Ray{{}, right}).body, bodies[0]);
    EXPECT_TRUE(queries.all(std::vector<Ray>{}).empty());
}

TEST_P(Querying, ABatchOfRaysIsCastAgainFromAnotherFrame) {
    World world = make_world();
    Queries queries(world);
    const Body floor = add_floor(world);
    const Body carrier = add_static(world, cube(1), {0, 5, 0});
    RayBatch batch(queries,
                   std::vector<Ray>{{{}, right}, {{}, right, infinity, carrier}, {{}, {-1, 0, 0}, 0.1f}});
    EXPECT_TRUE(fails(ErrorCode::InvalidArgument, "not been cast", [&] { std::ignore = batch.hits(); }));
    batch.cast({{0, 5, 0}, {0, 0, -1, 1}});
    EXPECT_TRUE(queries.any(Ray{{0, 9, 0}, down}));
    world.remove_body(floor);
    world.step(dt);
    add_floor(world);
    const auto hits = batch.hits();
    ASSERT_EQ(hits.size(), 3u);
    EXPECT_EQ(hits[0].value_or(Hit{}).body, carrier);
    EXPECT_EQ(hits[1].value_or(Hit{}).body, floor);
    EXPECT_NEAR(hits[1].value_or(Hit{}).distance, 5, 1e-5);
    EXPECT_FALSE(hits[2]);
    batch.cast({{-3, 5, 0}});
    EXPECT_NEAR(batch.hits(0, 1)[0].value_or(Hit{}).distance, 2.5, 1e-5);
    EXPECT_FALSE(batch.hits(1, 1)[0]);
    EXPECT_TRUE(fails(ErrorCode::InvalidArgument, "3 rays", [&] { std::ignore = batch.hits(2, 2); }));
    world.remove_body(carrier);
    EXPECT_TRUE(fails(ErrorCode::StaleHandle, "removed", [&] { batch.cast(); }));
}

TEST_P(Querying, DistancesKeepTheirPrecisionFarFromTheOrigin) {
    // Floats lie 8 mm apart there, and the body moves by 1 mm.
    World world = make_world(weightless);
    world.add_body({.position = {1e5f, 0, 0}, .linear_velocity = {0.06f, 0, 0}, .colliders = {ball(0.5f)}});
    world.step(dt);
    Queries queries(world);
    const Vec3 origin = {1e5f - 2, 0, 0};
    EXPECT_NEAR(closest(queries, Ray{origin, right}).distance, 1.501, 1e-5);
    EXPECT_NEAR(closest(queries, PointQuery{origin}).distance, 1.501, 1e-5);
    EXPECT_NEAR(closest(queries, ShapeCast{Box{}, {origin}, right}).distance, 1.00095, 6e-5);
}

TEST_P(Querying, QueriesChangeNoLaterResult) {
    const auto hash_after = [](bool asking) {
        World world = make_world();
        Queries queries(world);
        add_floor(world);
        for (int step = 0; step < 40; ++step) {
            const Vec3 at = {0.3f * float(step % 5), 1 + 1.2f * float(step), 0};
            const Body body =
                world.add_body({.position = at,
                                .linear_velocity = {0, -20, 0},
                                .colliders = {collider(Convex{hull_cube().hull, {0.5f, 0.5f, 0.5f}})}});
            if (asking) {
                EXPECT_TRUE(queries.any(ShapeCast{hull_cube(), {{0, 99, 0}}, down}));
                EXPECT_FALSE(queries.all(Ray{at, down}).empty());
            }
            if (step % 4 == 0) world.remove_body(body);
            world.step(dt);
        }
        EXPECT_TRUE(is_valid(world));
        return world.hash();
    };
    EXPECT_EQ(hash_after(true), hash_after(false));
}

TEST_P(Querying, BadQueriesAreRefusedWithTheirCause) {
    World world = make_world();
    Queries queries(world);
    add_floor(world);
    const Body gone = add_static(world, cube(1));
    world.remove_body(gone);
    const auto refused = [&](std::string_view cause, const auto& query, const QueryFilter& filter = {},
                             ErrorCode code = ErrorCode::InvalidArgument) {
        return fails(code, cause, [&] { std::ignore = queries.any(query, filter); });
    };
    const Ray good = {up, down};
    EXPECT_TRUE(refused("direction", Ray{}));
    EXPECT_TRUE(refused("direction", Ray{{}, {infinity, 0, 0}}));
    EXPECT_TRUE(refused("origin", Ray{{NAN, 0, 0}, up}));
    EXPECT_TRUE(refused("max distance", Ray{{}, up, -1}));
    EXPECT_TRUE(refused("max distance", PointQuery{{}, NAN}));
    EXPECT_TRUE(refused("query 1 of the batch", std::vector{good, Ray{}}));
    EXPECT_TRUE(refused("sphere radius", ShapeCast{Sphere{0}, {}, up}));
    EXPECT_TRUE(refused("start", ShapeCast{Sphere{}, {{}, {0, 0, 0, 0}}, up}));
    EXPECT_TRUE(refused("empty", ShapeQuery{Convex{}}));
    EXPECT_TRUE(refused("convex", ShapeQuery{Plane{}}));
    EXPECT_TRUE(refused("convex", ShapeQuery{Mesh{cube_mesh(1)}}));
    EXPECT_TRUE(refused("not both", good, {.collides_like = Filter{}, .mask = 1}));
    EXPECT_TRUE(refused("removed", good, {.exclude = {gone}}, ErrorCode::StaleHandle));
    EXPECT_TRUE(refused("removed", Ray{{}, up, 1, gone}, {}, ErrorCode::StaleHandle));
    EXPECT_TRUE(queries.any(good));
    EXPECT_TRUE(queries.any(Ray{{0, 1e15f, 0}, {0, -1e-30f, 0}}));
}

}  // namespace
}  // namespace cairn::test
