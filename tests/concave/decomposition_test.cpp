/// Convex decomposition. Bodies that are made of its hulls run in hollow_test.cpp.
#include "solids.hpp"

namespace cairn::test {
namespace {

/// An L of two arms, each 1 m thick, which overlap in its corner.
BoxSoup crossed_arms() {
    return BoxSoup().add({0, 0, 0}, {3, 1, 1}).add({0.01f, 0.01f, 0.01f}, {0.99f, 3, 0.99f});
}

bool covers(const Colliders& colliders, Vec3 point) {
    World world({.device = {.kind = DeviceKind::Cpu, .threads = 1}});
    world.add_body({.motion = Motion::Static, .colliders = colliders});
    return Queries(world).any(ShapeQuery{.shape = Sphere{0.01f}, .pose = {point}});
}

void expect_an_l(const Colliders& hulls, Vec3 scale = {1, 1, 1}) {
    for (const Vec3 inside : {Vec3{2.8f, 0.5f, 0.5f}, Vec3{0.5f, 2.8f, 0.5f}, Vec3{0.5f, 0.5f, 0.5f}})
        EXPECT_TRUE(covers(hulls, times(scale, inside))) << inside;
    EXPECT_FALSE(covers(hulls, times(scale, {1.4f, 1.4f, 0.5f})));
}

constexpr DecomposeOptions coarse = {.concavity = 0.1f, .max_vertices = 16};

TEST(Decomposition, AnOpenMeshThatCutsThroughItselfIsWrappedFirst) {
    SKIP_WITHOUT_COACD();
    BoxSoup soup = crossed_arms();
    soup.indices.resize(soup.indices.size() - 3);
    const std::vector<Hull> hulls = decompose(soup.cook(0), coarse);
    EXPECT_TRUE(covers(colliders_of(hulls), {2.8f, 0.5f, 0.5f}));
    EXPECT_FALSE(covers(colliders_of(hulls), {1.4f, 1.4f, 0.5f}));
    for (const Hull& hull : hulls) EXPECT_LE(hull.vertices().size(), 16u);
}

TEST(Decomposition, ASceneKeepsItsHullsInItsFile) {
    SKIP_WITHOUT_COACD();
    const BoxSoup soup = crossed_arms();
    SceneDesc scene;
    scene.meshes.push_back(
        std::make_shared<const SceneMesh>(SceneMesh{"L", {{soup.vertices, soup.indices}}}));
    scene.add_node({.mesh = 0, .body = NodeBody{}, .colliders = {{.geometry = FromMesh{0}, .density = 500}}});
    const NodeIndex parent = scene.add_node({.body = NodeBody{}, .colliders = {{.geometry = FromNode{}}}});
    scene.add_node({.parent = parent, .transform = {.scale = {2, 1, 1}}, .mesh = 0});
    scene.add_node({.mesh = 0, .colliders = {{.geometry = FromMesh{0}}}});
    decompose(scene, coarse);

    const std::vector<BodyDesc> bodies = resolve(load_gltf(to_glb(scene).bytes)).bodies;
    ASSERT_EQ(bodies.size(), 3u);
    expect_an_l(bodies[0].colliders);
    expect_an_l(bodies[1].colliders, {2, 1, 1});
    for (const ColliderDesc& collider : bodies[0].colliders) {
        EXPECT_TRUE(std::holds_alternative<Convex>(collider.shape));
        EXPECT_EQ(collider.density, 500);
    }
    EXPECT_TRUE(std::holds_alternative<Mesh>(bodies[2].colliders.at(0).shape))
        << "scenery keeps its triangles";
}

TEST(Decomposition, AMeshWithMaterialsIsLeftWithANotice) {
    const BoxSoup soup = crossed_arms();
    const MeshOptions options = {{Material{}}, std::vector<std::uint8_t>(soup.indices.size() / 3)};
    SceneDesc scene;
    scene.shapes.emplace_back(Mesh{TriangleMesh(soup.vertices, soup.indices, options)});
    scene.add_node({.body = NodeBody{}, .colliders = {{.geometry = SharedShape{0}}}});
    decompose(scene);
    EXPECT_EQ(scene.shapes.size(), 1u);
    ASSERT_EQ(scene.notices.size(), 1u);
    EXPECT_NE(scene.notices[0].message.find("materials"), std::string::npos);
}

TEST(Decomposition, BadOptionsAndAMissingProgramAreNamed) {
    const TriangleMesh mesh = crossed_arms().cook(0);
    const auto call = [&](const DecomposeOptions& options) {
        return [&mesh, options] { (void)decompose(mesh, options); };
    };
    EXPECT_TRUE(fails(ErrorCode::InvalidArgument, "concavity", call({.concavity = 0})));
    EXPECT_TRUE(fails(ErrorCode::InvalidArgument, "max_hulls", call({.max_hulls = 0})));
    EXPECT_TRUE(fails(ErrorCode::InvalidArgument, "max_vertices", call({.max_vertices = 3})));
    EXPECT_TRUE(
        fails(ErrorCode::InvalidArgument, "the mesh is empty", [] { (void)decompose(TriangleMesh()); }));
    ::setenv("CAIRN_IMPORTERS", testing::TempDir().c_str(), 1);
    EXPECT_TRUE(fails(ErrorCode::InvalidFile, "scripts/setup decompose", call({})));
    ::unsetenv("CAIRN_IMPORTERS");
}

}  // namespace
}  // namespace cairn::test
