/// Adding, changing, reading and publishing deformables.
#include <algorithm>

#include "rigs.hpp"

namespace cairn::test {
namespace {

CAIRN_WORLD_SUITE(DeformableEdits);

DeformableDesc small_cloth() { return {.form = Cloth{DeformableMesh::sheet(1, 2, 3, 4)}}; }

TEST_P(DeformableEdits, ItStartsAtItsPoseAndVelocity) {
    World world = make_world();
    const auto mesh = DeformableMesh::line({1, 0, 0}, {3, 0, 0}, 50);
    const Quat rotation = turn(y_axis, 1);
    const Deformable rope = world.add_deformable({.form = Rope{.mesh = mesh, .density = 2}},
                                                 {{0, 5, 0}, rotation}, {{1, 0, 0}, {0, 0, 2}});
    const DeformableState state = world.state(rope);
    EXPECT_NEAR(state.mass, 4, 1e-5f);
    EXPECT_TRUE(is_near(state.velocity, x_axis, 1e-5f));
    for (std::size_t i = 0; i <= 50; ++i) {
        EXPECT_TRUE(is_near(state.positions[i], rotate(rotation, mesh.vertices()[i]) + 5 * y_axis, 1e-5f));
        EXPECT_TRUE(is_near(state.velocities[i],
                            x_axis + cross(2 * z_axis, state.positions[i] - state.center_of_mass), 1e-5f));
    }
    EXPECT_TRUE(is_near(rotate(state.rotations.at(49), x_axis), rotate(rotation, x_axis), 1e-5f));
}

TEST_P(DeformableEdits, EditsApplyInOrder) {
    World world = make_world(weightless);
    const Body hand = world.add_body({.motion = Motion::Kinematic});
    const Deformable first = world.add_deformable({.form = Cloth{DeformableMesh::sheet(1, 1, 20, 20)}});
    world.attach(first, Vertices{440});
    world.remove_deformable(first);
    const Deformable cloth = world.add_deformable(small_cloth());
    EXPECT_EQ(cloth.index, first.index);
    EXPECT_FALSE(world.contains(first));

    world.set_vertex_positions(cloth, std::array{Vec3{-0.5f, 0.1f, -1}}, Vertices{0});
    world.attach(cloth, Vertices{1, 0}, hand);
    world.detach(cloth, Vertices{1});
    world.set_pose(hand, {{0, 0.1f, 0}});
    world.step(dt);
    const DeformableState state = world.state(cloth);
    EXPECT_TRUE(is_near(state.positions[0], {-0.5f, 0.2f, -1}, 1e-5f));
    ASSERT_EQ(state.held.size(), 1u);
    EXPECT_EQ(state.held[0].body, hand);
}

TEST_P(DeformableEdits, SleepersFallOnceItNoLongerBearsThem) {
    SKIP_ON_SOFTWARE();
    const auto mesh = DeformableMesh::sheet(1, 1, 4, 4);
    const Vertices all = vertices_where(mesh, [](Vec3 /*v*/) { return true; });
    World world = make_world();
    const Deformable shelf = world.add_deformable(
        {.form = SoftBody{DeformableMesh::block({1, 0.2f, 1}, 4, 1, 4), {.young_modulus = 1e6f}}},
        {{0, -0.105f, 0}});
    world.attach(shelf, Vertices{0, 4, 40, 44});
    const Deformable hook = world.add_deformable({.form = Cloth{mesh}}, {{5, 0, 0}});
    const Body crate =
        world.add_body({.position = {0.25f, 0.1f, 0}, .colliders = {cube(0.2f)}, .mass = 1.0f});
    const Body lamp = world.add_body({.position = {5, -2, 0}, .colliders = {ball(0.2f)}, .mass = 0.1f});
    const Deformable doily =
        world.add_deformable({.form = Cloth{DeformableMesh::sheet(0.2f, 0.2f, 2, 2)}}, {{-0.3f, 0.005f, 0}});
    world.attach(hook, all);
    world.attach(hook, Vertices{12}, lamp);
    run(world, 5);
    ASSERT_EQ(count_awake(world, std::array{crate, lamp}), 0);
    ASSERT_FALSE(world.state(doily).awake);

    world.detach(hook, Vertices{12});
    run(world, 0.5f);
    EXPECT_LT(position(world, lamp).y, -3);
    EXPECT_FALSE(world.state(crate).awake);

    DeformableDesc ghost = world.description(shelf);
    ghost.filter.mask = 0;
    world.set_description(shelf, ghost);
    run(world, 0.5f);
    EXPECT_LT(position(world, crate).y, -1);
    EXPECT_LT(world.state(doily).center_of_mass.y, -0.5f);
}

TEST_P(DeformableEdits, AHoldEndsWithItsBody) {
    World world = make_world();
    const Deformable cloth = world.add_deformable(small_cloth());
    const Body hook = world.add_body({.motion = Motion::Static});
    const Vertices all =
        vertices_where(std::get<Cloth>(small_cloth().form).mesh, [](Vec3 /*v*/) { return true; });
    world.attach(cloth, all, hook);
    run(world, 0.6f);
    ASSERT_FALSE(world.state(cloth).awake);
    world.remove_body(hook);
    world.step(dt);
    ASSERT_EQ(world.add_body({.motion = Motion::Static}).index, hook.index);
    run(world, 0.1f);
    EXPECT_TRUE(world.state(cloth).held.empty());
    EXPECT_LT(world.state(cloth).center_of_mass.y, -0.05f);
}

TEST_P(DeformableEdits, PinsFollowTheOriginAndTheirVertices) {
    World world = make_world();
    const Deformable cloth = world.add_deformable(small_cloth());
    world.attach(cloth, Vertices{0, 3});
    world.shift_origin({10, 0, 0});
    world.set_vertex_positions(cloth, std::array{Vec3{-9.6f, 0, -1}}, Vertices{3});
    run(world, 0.1f);
    EXPECT_TRUE(is_near(world.state(cloth).positions[0], {-10.5f, 0, -1}, 1e-5f));
    EXPECT_TRUE(is_near(world.state(cloth).positions[3], {-9.6f, 0, -1}, 1e-5f));
}

TEST_P(DeformableEdits, ANewDescriptionTakesEffect) {
    World world = make_world();
    const Deformable cloth = world.add_deformable(small_cloth());
    DeformableDesc desc = in_vacuum(small_cloth());
    desc.gravity_scale = -1;
    std::get<Cloth>(desc.form).density = 3;
    world.set_description(cloth, desc);
    world.step(dt);
    EXPECT_EQ(world.description(cloth).gravity_scale, -1);
    EXPECT_NEAR(world.state(cloth).mass, 6, 1e-5f);
    EXPECT_NEAR(world.state(cloth).velocity.y, g * dt, 1e-4f);
}

TEST_P(DeformableEdits, BadCallsAreRefusedAndChangeNothing) {
    World world = make_world();
    const Deformable cloth = world.add_deformable(small_cloth()), stale = world.add_deformable(small_cloth());
    world.remove_deformable(stale);
    const std::vector<std::byte> before = world.snapshot().bytes();
    const auto refused = [&](std::string_view cause, const std::function<void()>& call) {
        EXPECT_TRUE(fails(ErrorCode::InvalidArgument, cause, call));
    };
    const auto not_added = [&](std::string_view cause, const DeformableDesc& desc) {
        refused(cause, [&] { world.add_deformable(desc); });
    };

    const auto block = DeformableMesh::block({1, 1, 1}, 1, 1, 1), sheet = DeformableMesh::sheet(1, 1, 1, 1);
    not_added("mesh is empty", {});
    not_added("poisson ratio must be from 0 to less than 0.5, got 0.5",
              {.form = SoftBody{block, {1e5f, 0.5f}}});
    not_added("young modulus", {.form = SoftBody{block, {0}}});
    not_added("mesh of tetrahedra", {.form = SoftBody{sheet}});
    not_added("mesh of segments", {.form = Rope{sheet}});
    not_added("density", {.form = Cloth{.mesh = sheet, .density = 0}});
    not_added("bending", {.form = Cloth{.mesh = sheet, .bending = std::nanf("")}});
    not_added("substeps", {.form = Cloth{sheet}, .substeps = 0u});
    not_added("wind", {.form = Cloth{sheet}, .wind = {infinity, 0, 0}});
    refused("pose", [&] { world.add_deformable(small_cloth(), {{}, {0, 0, 0, 0}}); });
    refused("mesh cannot change", [&] { world.set_description(cloth, {.form = Cloth{sheet}}); });
    refused("no vertex 20 in a mesh of 20", [&] { world.attach(cloth, Vertices{1, 20}); });
    refused("vertex 1 is named twice", [&] { world.detach(cloth, Vertices{1, 2, 1}); });
    refused("1 values for 20", [&] { world.set_vertex_velocities(cloth, std::array{x_axis}); });
    refused("position 1", [&] {
        world.set_vertex_positions(cloth, std::array{x_axis, Vec3{infinity}}, Vertices{0, 1});
    });
    EXPECT_TRUE(fails(ErrorCode::StaleHandle, "deformable", [&] { std::ignore = world.state(stale); }));
    EXPECT_EQ(world.snapshot().bytes(), before);
}

TEST_P(DeformableEdits, ACapOnMemoryRefusesItWhole) {
    World world = make_world({}, {.max_bytes = 400'000});
    EXPECT_TRUE(fails(ErrorCode::OutOfMemory, "vertices",
                      [&] { world.add_deformable({.form = Cloth{DeformableMesh::sheet(1, 1, 60, 60)}}); }));
    EXPECT_TRUE(world.deformables().empty());
    world.add_deformable(small_cloth());
    world.step(dt);
    EXPECT_LT(world.state(world.deformables()[0]).velocity.y, -0.1f);
}

TEST_P(DeformableEdits, WhatIsPublishedIsWhatIsRead) {
    World world = make_world();
    EXPECT_EQ(world.publish().vertices.size, 0u);
    const Deformable gone = world.add_deformable(small_cloth(), {{0, 9, 0}});
    world.add_deformable({.form = Rope{DeformableMesh::line({}, x_axis, 9)}, .substeps = 8u}, {{0, 2, 0}});
    world.add_deformable({.form = SoftBody{DeformableMesh::block({1, 1, 1}, 2, 2, 2)}});
    world.step(dt);
    world.remove_deformable(gone);
    const std::uint64_t downloads = world.transfers().readbacks;
    EXPECT_EQ(world.publish().device, kind());
    EXPECT_EQ(world.transfers().readbacks, downloads);

    const RenderPoses poses = world.publish({.on_host = true});
    const std::span vertices(static_cast<const RenderVertex*>(poses.vertices.data), poses.vertices_per_world);
    const std::span indices(static_cast<const std::uint32_t*>(poses.indices.data), poses.indices_per_world);
    EXPECT_EQ(vertices[0].deformable, no_body);
    std::size_t drawn = 0;
    for (const Deformable deformable : world.deformables()) {
        const DeformableSurface surface = world.surface(deformable);
        const SurfaceRange range = world.surface_range(deformable);
        ASSERT_EQ(range.vertex_count, surface.positions.size());
        for (std::uint32_t i = 0; i < range.vertex_count; ++i) {
            const RenderVertex& vertex = vertices[range.first_vertex + i];
            EXPECT_TRUE(vertex.position == surface.positions[i] && vertex.normal == surface.normals[i] &&
                        vertex.deformable == deformable.index);
            EXPECT_GT(dot(vertex.normal, vertex.position - world.state(deformable).center_of_mass), 0);
        }
        for (std::uint32_t i = 0; i < range.index_count; ++i)
            EXPECT_EQ(indices[range.first_index + i], range.first_vertex + surface.indices[i]);
        drawn += range.index_count;
    }
    EXPECT_EQ(std::size_t(std::ranges::count(indices, 0)), indices.size() - drawn);
}

}  // namespace
}  // namespace cairn::test
