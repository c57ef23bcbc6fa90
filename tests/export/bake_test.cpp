#include "export/sources.hpp"

namespace cairn::test {
namespace {

using Bake = FromSource;

const Track& track_of(const SceneDesc& baked, const std::string& pointer) {
    const std::vector<Track>& tracks = baked.animations.at(0).tracks;
    return tracks.at(std::size_t(std::ranges::find(tracks, pointer, &Track::pointer) - tracks.begin()));
}

SceneDesc baked(const SceneDesc& desc, const BakeOptions& options) {
    Scene scene(desc, on_cpu);
    return bake(scene, options);
}

TEST_F(Bake, AClothFallsByMorphTargets) {
    Scene scene(grounded(), on_cpu);
    scene.world().add_deformable(
        {.form = Cloth{DeformableMesh::sheet(1, 1, 2, 2)}, .linear_damping = 0, .air_density = 0},
        {{0, 20, 0}});
    const SceneDesc file = through_file(bake(scene, {.steps = 60, .every = 20}));

    const Primitive& cloth = file.meshes.at(*file.nodes.back().mesh)->primitives.at(0);
    EXPECT_TRUE(file.appearances.at(*cloth.appearance).double_sided);
    const Track& turns = track_of(file, "/nodes/" + std::to_string(file.nodes.size() - 1) + "/weights");
    ASSERT_EQ(std::tuple(turns.times.size(), cloth.morph_targets.size()), std::tuple(4u, 3u));
    for (std::size_t key = 0; key < 4; ++key) {
        float height = cloth.positions[4].y;
        for (std::size_t target = 0; target < 3; ++target)
            height += turns.values[3 * key + target] * cloth.morph_targets[target][4].y;
        EXPECT_NEAR(height, 20 - 9.81 * turns.times[key] * turns.times[key] / 2, 0.03);
    }

    const SceneDesc still = describe(scene.world());
    EXPECT_NEAR(still.meshes.back()->primitives.at(0).positions.at(4).y, 20 - 9.81 / 2, 0.03);
    EXPECT_NE(still.notices.back().message.find("only their surfaces"), std::string::npos);
}

TEST_F(Bake, TrianglesThatTearShrinkToNothing) {
    Scene scene(grounded(), on_cpu);
    World& world = scene.world();
    const Deformable cloth = world.add_deformable(
        {.form = Cloth{.mesh = DeformableMesh::sheet(1, 1, 4, 1), .strength = 5}}, {{0, 20, 0}});
    world.attach(cloth, std::array{0u, 5u});
    world.attach(cloth, std::array{4u, 9u}, world.add_body({.position = {0.5f, 20, 0}, .mass = 50.0f}));
    const SceneDesc file = through_file(bake(scene, {.steps = 60, .every = 30}));

    const Primitive& drawn = file.meshes.back()->primitives.at(0);
    const auto last_place = [&](std::size_t corner) {
        const Vec3 start = drawn.positions[drawn.indices[corner]],
                   move = drawn.morph_targets.back()[drawn.indices[corner]];
        return Vec3{start.x + move.x, start.y + move.y, start.z + move.z};
    };
    std::vector<std::uint32_t> gone;
    for (std::size_t triangle = 0; triangle < 8; ++triangle) {
        const Vec3 a = last_place(3 * triangle), b = last_place(3 * triangle + 1);
        if (std::hypot(a.x - b.x, a.y - b.y, a.z - b.z) < 1e-4f) gone.push_back(std::uint32_t(triangle));
    }
    EXPECT_FALSE(gone.empty());
    EXPECT_EQ(gone, world.state(cloth).torn);
}

TEST_F(Bake, TheKeysOfAFallFollowItsParabola) {
    SceneDesc desc = grounded();
    add_body(desc, {0, 20, 0}, {}, {.linear_velocity = {2, 0, 0}});
    const SceneDesc file = through_file(baked(desc, {.steps = 62, .every = 4}));

    ASSERT_EQ(file.animations.at(0).tracks.size(), 1u);
    const Track& fall = track_of(file, "/nodes/1/translation");
    ASSERT_EQ(fall.times.size(), 17u);
    EXPECT_FLOAT_EQ(fall.times.back(), 62.0f / 60);
    for (std::size_t key = 0; key < fall.times.size(); ++key) {
        const float t = fall.times[key];
        EXPECT_NEAR(fall.values[3 * key], 2 * t, 1e-4);
        EXPECT_NEAR(fall.values[3 * key + 1], 20 - 9.81 * t * t / 2, 0.03);
    }
    EXPECT_TRUE(file.nodes[0].mesh && file.nodes[1].mesh) << "colliders stand in for missing meshes";
    EXPECT_EQ(json_in(saved.back()).dump().find("extensions"), std::string::npos);
}

TEST_F(Bake, ABodyAtRestTakesNoKeysAndASpinNeverTurnsBack) {
    SceneDesc desc = grounded();
    add_body(desc, {0, 0.6f, 0}, {.shape = Box{}});
    add_body(desc, {5, 3, 0}, {}, {.motion = Motion::Kinematic, .angular_velocity = {0, 9, 0}});
    const SceneDesc result = baked(desc, {.steps = 300});
    EXPECT_LT(track_of(result, "/nodes/1/translation").times.size(), 80u);
    EXPECT_FLOAT_EQ(track_of(result, "/nodes/1/translation").times.back(), 5);
    const std::vector<float>& q = track_of(result, "/nodes/2/rotation").values;
    ASSERT_EQ(q.size(), 4u * 301);
    for (std::size_t i = 4; i < q.size(); i += 4) EXPECT_GT(q[i + 1] * q[i - 3] + q[i + 3] * q[i - 1], 0.99f);
}

TEST_F(Bake, NestedMirroredAndUnevenlyScaledBodiesPlayAsTheyMoved) {
    SceneDesc desc = grounded();
    const NodeBody spinning{.angular_velocity = {1, 2, 3}};
    const NodeIndex outer = add_body(desc, {0, 2, 0}, {.shape = Box{}}, spinning);
    desc.nodes[outer].transform.scale = {-1, 1, 1};
    desc.nodes[add_body(desc, {3, 0, 0}, {.shape = Box{}}, spinning)].parent = outer;
    const NodeIndex uneven = desc.add_node({.transform = {{8, 3, 0}, {}, {1, 2, 1}}});
    desc.nodes[add_body(desc, {}, {.shape = Box{}}, spinning)].parent = uneven;
    const NodeIndex sheared = add_body(desc, {0, 0, 4}, {.shape = Box{}}, spinning);
    desc.nodes[sheared].parent = uneven;
    desc.nodes[sheared].transform.rotation = turn(z_axis, 0.6f);

    EXPECT_LT(divergence(desc, through_file(baked(desc, {.steps = 90})), 90), 1e-4f);
}

TEST_F(Bake, TheSourcesLooksStayAndItsPhysicsGoes) {
    const SceneDesc desc = load();
    EXPECT_LT(divergence(desc, through_file(baked(desc, {.steps = 40})), 40), 1e-5f);
    EXPECT_TRUE(noticed("channels that the scene did not hold"));
    const json after = json_in(saved.back());
    EXPECT_EQ(after["extensionsUsed"], json({"KHR_lights_punctual", "ACME_tags"}));
    EXPECT_FALSE(after.contains("extensionsRequired"));
    for (const char* list : {"cameras", "materials", "meshes", "scenes", "extras"})
        EXPECT_EQ(after[list], source[list]);
    EXPECT_EQ(after["animations"].size(), 1u);
}

TEST_F(Bake, RefusesWhatItCannotRecord) {
    SceneDesc desc = grounded();
    add_body(desc, {0, 2, 0}, {});
    Scene scene(desc, on_cpu);
    EXPECT_THROW((void)bake(scene, {.every = 0}), Error);
    EXPECT_EQ(scene.time(), 0);
    EXPECT_TRUE(through_file(bake(scene, {.steps = 0})).animations.empty());
}

}  // namespace
}  // namespace cairn::test
