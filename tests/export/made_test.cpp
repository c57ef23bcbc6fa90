/// Scenes that were made in code, and so have no file to start from.
#include <random>

#include "export/fixture.hpp"
#include "scenes/scene.hpp"

namespace cairn::test {
namespace {

using Made = Export;

const std::vector<Vec3> wedge{{0, 0, 0}, {1, 0, 0}, {0, 0.5f, 0}, {0, 0, 0.8f}};
const std::vector<std::uint32_t> wedge_faces{0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3};

std::uint32_t add_mesh(SceneDesc& desc, Primitive surface) {
    desc.meshes.push_back(std::make_shared<const SceneMesh>(SceneMesh{.primitives = {std::move(surface)}}));
    return std::uint32_t(desc.meshes.size() - 1);
}

TEST_F(Made, AThrownBallFliesOnAsMechanicsSays) {
    SceneDesc desc;
    const NodeIndex parent = desc.add_node({.transform = {{1, 2, 3}, turn(z_axis, pi / 2), {2, 2, 2}}});
    const NodeIndex ball =
        add_body(desc, {}, {}, {.linear_velocity = {4, -3, 0}, .angular_velocity = {1, 0, 0}});
    desc.nodes[ball].parent = parent;
    Scene first(desc, on_cpu);
    run(first, 30);

    Scene second(through_file(first.current()), on_cpu);
    EXPECT_TRUE(notices.empty());
    run(second, 30);
    const BodyState state = second.world().state(*second.body(ball));
    EXPECT_LT(distance(state.pose.position, {4, 2 + 4 - 9.81f / 2, 3}), 0.03f);
    EXPECT_LT(distance(state.velocity.linear, {3, 4 - 9.81f, 0}), 1e-3f);
    EXPECT_LT(distance(state.velocity.angular, {0, 1, 0}), 1e-4f);
}

TEST_F(Made, EveryKindOfShapeMovesAlike) {
    SceneDesc desc;
    const HeightField field({.columns = 3,
                             .rows = 3,
                             .heights = {0.2f, 0, 0.1f, 0, -0.2f, 0, 0.3f, 0, 0},
                             .materials = {{.friction = 0.1f}, {.restitution = 0.5f}},
                             .cells = {0, 1, HeightFieldDesc::hole, 1}});
    desc.add_collider(desc.add_node({}), {.shape = Terrain{field, {20, 1, 20}}, .position = {0, 0, 10}});
    const std::vector<Shape> shapes{Sphere{0.3f},
                                    Box{{0.2f, 0.3f, 0.4f}},
                                    Capsule{0.2f, 0.5f, 0.3f},
                                    Capsule{0.3f, 0},
                                    Cylinder{0.4f, 0.6f, 0.0f},
                                    Convex{Hull(wedge), {1, 2, 1}},
                                    Mesh{TriangleMesh(wedge, wedge_faces), {0.5f, 1, 1}}};
    for (float x = -9; const Shape& shape : shapes) {
        const NodeIndex node =
            add_body(desc, {x += 2.5f, 1, 0}, {.shape = shape, .rotation = turn(x_axis, 0.3f)});
        desc.add_collider(node, {.shape = Sphere{0.1f}, .position = {0, 0.7f, 0}, .density = 3000});
    }
    const SceneDesc again = through_file(desc, "shapes.gltf");
    EXPECT_TRUE(noticed("glTF has no density"));
    EXPECT_LT(divergence(desc, again, 45), 1e-3f);
    const ResolvedScene resolved = resolve(again);
    EXPECT_EQ(std::get<Terrain>(resolved.bodies[0].colliders.at(0).shape).field.description().cells,
              field.description().cells);

    const json first = json_in(folder / "shapes.gltf");
    EXPECT_EQ(json_in(save(again, "shapes.gltf")), first) << "saving again must not grow the file";
}

TEST_F(Made, EveryTypeOfJointMovesAlike) {
    const Drive motor{.damping = infinity, .velocity = 2, .max_force = 900, .rated_speed = 5};
    SixAxisJoint odd{.distance = {.limit = {.high = 0.5f}},
                     .distance_axes = {true, true, false},
                     .twist = Coordinate::AroundZ};
    odd.cone.limit.high = 0.4f;
    odd.linear[2].drive = {.stiffness = 30, .damping = 2, .per_mass = true};
    const std::vector<JointRules> types{
        FixedJoint{},
        HingeJoint{.limit = {-0.3f, 2}, .drive = motor},
        SliderJoint{.limit = {-0.1f, 0.2f, 5000, 30}, .drive = {.effort = 400}},
        BallJoint{.cone = 0.5f, .twist = {-0.1f, 0.1f}},
        DistanceJoint{.limit = {0.1f, 0.3f}},
        RopeJoint{0.4f},
        SpringJoint{0.2f, 9000, 50},
        odd,
        ComposedJoint{.drives = {{Coordinate::Distance, {.stiffness = 8000}}, {Coordinate::AroundY, motor}}}};
    SceneDesc desc{.joint_rules = types};
    const NodeIndex hook = desc.add_node({});
    for (std::uint32_t rules = 0; rules < types.size(); ++rules) {
        const NodeIndex body =
            add_body(desc, {0.2f, 0, 0.6f}, {.filter = {.mask = 0}}, {.angular_velocity = {1, 2, 3}});
        const NodeIndex frame = desc.add_node({.parent = body, .transform = {{-0.2f, 0, -0.6f}}});
        desc.nodes[hook].joints.push_back({.connected = frame, .rules = rules});
    }
    EXPECT_LT(divergence(desc, through_file(desc), 60), 1e-4f);
    EXPECT_TRUE(noticed("glTF has no effort"));

    const json joints = json_in(saved.back())["extensions"][physics]["physicsJoints"];
    EXPECT_EQ(joints[0], R"({"limits": [{"linearAxes": [0, 1, 2], "min": 0, "max": 0},
                                        {"angularAxes": [0, 1, 2], "min": 0, "max": 0}]})"_json);
    EXPECT_EQ(
        joints[6]["limits"],
        R"([{"linearAxes": [0, 1, 2], "min": 0.2, "max": 0.2, "stiffness": 9000, "damping": 50}])"_json);
}

TEST_F(Made, WhatGltfLacksIsKeptInExtrasAndNamed) {
    SceneDesc desc = grounded();
    desc.settings.gravity = {1, -3, 0};
    desc.nodes[0].colliders[0].surface_velocity = {0, 0, 2};
    add_body(desc, {0, 0.5f, 0}, {.material = {.rolling_resistance = 0.1f}}, {.linear_damping = 0.4f});
    add_body(desc, {3, 1, 0}, {.shape = Box{}, .density = 20}, {.lock_translation = {.x = true}});
    add_body(desc, {6, 2, 0}, {}, {.enabled = false});
    add_body(desc, {9, 2, 0}, {},
             {.angular_velocity = {1, 1, 0}, .mass = {infinity, Vec3{}, Vec3{infinity, 2, 3}}});
    const NodeIndex post = add_body(desc, {0, 4, 0}, {}, {.motion = Motion::Static});
    desc.nodes[post].parent = 1;
    const NodeIndex hook = desc.add_node({.transform = {{-4, 3, 0}}});
    desc.add_joint(hook, add_body(desc, {-4, 3, 0}, {}), FixedJoint{});
    desc.nodes[hook].joints[0].break_force = 10;

    Scene scene(desc, on_cpu);
    EXPECT_LT(divergence(desc, through_file(desc), 60), 1e-5f);
    for (const char* name : {"gravity", "surfaceVelocity", "rollingResistance", "linearDamping",
                             "lockTranslation", "breakForce"})
        EXPECT_TRUE(noticed(std::string("glTF has no ") + name));
    const json nodes = json_in(saved.back())["nodes"];
    EXPECT_NEAR(nodes[2]["extensions"][physics]["motion"]["mass"].get<float>(), 20, 1e-4);
    EXPECT_EQ(nodes[4]["extensions"][physics]["motion"]["inertiaDiagonal"], json({0, 2, 3}));

    run(scene, 10);
    const SceneDesc broken = through_file(scene.current(), "broken.gltf");
    EXPECT_FALSE(json_in(saved.back())["nodes"][hook]["extensions"][physics].contains("joint"));
    EXPECT_FALSE(broken.nodes[hook].joints.at(0).enabled);
}

TEST_F(Made, RandomMasksLetTheSamePairsCollide) {
    std::mt19937 random(5);
    const auto bits = [&] { return std::uint64_t(random() % 8) << (random() % 2 == 0 ? 0 : 61); };
    for (int round = 0; round < 20; ++round) {
        SceneDesc desc;
        if (round % 2 == 0) desc.default_filter = {bits(), bits()};
        for (int i = 0; i < 6; ++i) add_body(desc, {}, {.filter = {bits(), i % 2 == 0 ? bits() : ~bits()}});
        desc.nodes[0].colliders[0].filter = desc.nodes[1].colliders[0].filter = std::nullopt;
        const auto pairs = [](const SceneDesc& scene) {
            std::vector<bool> collide;
            const std::vector<BodyDesc> bodies = resolve(scene).bodies;
            for (const BodyDesc& first : bodies) {
                for (const BodyDesc& second : bodies) {
                    const Filter a = first.colliders[0].filter, b = second.colliders[0].filter;
                    collide.push_back((a.membership & b.mask) != 0 && (b.membership & a.mask) != 0);
                }
            }
            return collide;
        };
        EXPECT_EQ(pairs(through_file(desc, std::to_string(round) + ".glb")), pairs(desc)) << round;
    }
}

TEST_F(Made, TriggersOfOneNodeStayOneCompound) {
    SceneDesc desc{.shapes = {Sphere{}}, .filters = {{.membership = 2, .mask = 2}}};
    const NodeCollider ball{.geometry = SharedShape{0}, .trigger = true};
    NodeCollider aside = ball;
    aside.pose.position = {2, 0, 0};
    desc.add_node({.colliders = {ball, aside}, .compound_trigger = CompoundTrigger{{1, 2}, 0}});
    desc.add_node({.parent = 0, .transform = {{0, 3, 0}}, .colliders = {ball}});
    desc.add_node({.parent = 0, .compound_trigger = CompoundTrigger{}});

    const ResolvedScene resolved = resolve(through_file(desc));
    ASSERT_EQ(resolved.bodies.size(), 1u);
    ASSERT_EQ(resolved.bodies[0].colliders.size(), 3u);
    Vec3 sum;
    for (const ColliderDesc& collider : resolved.bodies[0].colliders) {
        EXPECT_TRUE(collider.trigger);
        EXPECT_EQ(collider.trigger_group, 0u);
        EXPECT_EQ(collider.filter.membership & 1, 0u);
        sum = sum + collider.position;
    }
    EXPECT_EQ(sum, (Vec3{2, 3, 0}));
}

TEST_F(Made, InferredCollidersAreSpelledOut) {
    SceneDesc desc = grounded();
    const std::uint32_t cube = add_mesh(desc, tessellate(Box{})), ball = add_mesh(desc, tessellate(Sphere{}));
    const std::uint32_t rock =
        add_mesh(desc, {.positions = wedge, .indices = wedge_faces, .morph_targets = {wedge}});
    const NodeIndex top = desc.add_node({.transform = {{0, 1.5f, 0}, turn(x_axis, 0.2f), {1, 2, 1}},
                                         .mesh = cube,
                                         .body = NodeBody{},
                                         .colliders = {{}}});
    desc.add_node(
        {.parent = top, .transform = {{1, 0, 0}, turn(z_axis, 0.4f)}, .mesh = rock, .weights = {0.5f}});
    desc.add_node({.transform = {{4, 1, 0}}, .mesh = ball, .body = NodeBody{}, .colliders = {{}}});
    desc.add_node(
        {.transform = {{8, 1, 0}}, .body = NodeBody{}, .colliders = {{FromNode{top, Fit::Hull, true}}}});
    desc.add_node({.transform = {{-5, 1, 0}},
                   .body = NodeBody{},
                   .colliders = {{FromNode{top, Fit::Box}, {{0, 0.1f, 0}}}}});

    const SceneDesc again = through_file(desc);
    EXPECT_LT(divergence(desc, again, 40), 1e-3f);
    EXPECT_TRUE(std::holds_alternative<Sphere>(resolve(again).bodies[2].colliders.at(0).shape));
}

TEST_F(Made, MeshesSkinsAndAppearancesComeBack) {
    SceneDesc desc;
    desc.appearances.push_back(
        {.name = "glass \"é\"", .color = {0.1f, 0.2f, 0.3f, 0.4f}, .transparency = Transparency::Blend});
    Primitive surface{.positions = wedge,
                      .indices = wedge_faces,
                      .normals = std::vector<Vec3>(4, {0, 2, 0}),
                      .colors = std::vector<Color>(4, {1, 0.5f, 0, 1}),
                      .morph_targets = {wedge},
                      .appearance = 0};
    for (int vertex = 0; vertex < 4; ++vertex)
        surface.influences.insert(surface.influences.end(), {{0, 1}, {1, 1}, {0, 2}, {1, 0}, {1, 0}});
    desc.skins.push_back({{1, 2}, {identity_matrix, identity_matrix}});
    desc.add_node({.name = "bad \xFF", .mesh = add_mesh(desc, surface), .skin = 0, .weights = {0.25f}});
    desc.add_node({});
    desc.add_node({.visible = false});
    desc.add_node({.parent = 1, .active = false, .mesh = add_mesh(desc, {})});

    const SceneDesc again = through_file(desc);
    EXPECT_TRUE(noticed("not UTF-8"));
    EXPECT_TRUE(noticed("it is inactive"));
    EXPECT_EQ(again.appearances.at(0).name, desc.appearances[0].name);
    EXPECT_EQ(again.appearances[0].color, desc.appearances[0].color);
    EXPECT_EQ(again.appearances[0].metallic, 0);
    const Primitive& read = again.meshes.at(0)->primitives.at(0);
    EXPECT_EQ(read.positions, wedge);
    EXPECT_EQ(read.morph_targets, surface.morph_targets);
    EXPECT_EQ(read.colors, surface.colors);
    EXPECT_EQ(read.normals.at(0), y_axis);
    EXPECT_EQ(read.influences.at(0).weight, 0.75f);
    EXPECT_EQ(again.nodes[0].skin, 0u);
    EXPECT_EQ(again.nodes[0].weights, std::vector{0.25f});
    EXPECT_FALSE(again.nodes[2].visible);
    EXPECT_FALSE(again.nodes[3].active);
}

TEST_F(Made, AnimationsGoOnFromWhereTheyWere) {
    SceneDesc desc = grounded();
    add_body(desc, {9, 0.1f, 0}, {.shape = Convex{Hull(wedge)}}, {.motion = Motion::Kinematic});
    const NodeIndex lift = add_body(desc, {}, {.shape = Box{}}, {.motion = Motion::Kinematic});
    add_body(desc, {4, 0.5f, 0}, {});
    add_body(desc, {-4, 5, 0}, {});
    desc.animations.push_back(
        {.name = "idle", .tracks = {{"/nodes/1/translation", Interpolation::Step, {0}, {5, 5, 5}}}});
    desc.animations.push_back(
        {.tracks = {{"/nodes/2/translation",
                     Interpolation::CubicSpline,
                     {0, 1},
                     {0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 3, 0, 0, 0, 0}},
                    {"/shapes/3/sphere/radius", Interpolation::Linear, {0, 1}, {0.5f, 0.7f}},
                    {"/nodes/4/motion/isKinematic", Interpolation::Step, {0, 0.6f}, {1, 0}},
                    {"/nodes/4/visible", Interpolation::Step, {0, 0.2f, 0.2f}, {1, 1, 0}}},
         .autoplay = true,
         .playback = {.speed = 0.8}});
    Scene first(desc, on_cpu);
    run(first, 20);
    Scene second(through_file(first.current()), on_cpu);
    EXPECT_TRUE(noticed("playback"));
    run(first, 40);
    run(second, 40);
    EXPECT_LT(difference(first.world_matrices(), second.world_matrices()), 5e-3f);
    EXPECT_NEAR(second.transform(lift).translation.y, 1 + 2 * (3 * 0.64f - 2 * 0.512f), 1e-4);
    EXPECT_NEAR(second.transform(3).translation.y, 0.66f, 0.02f);
    EXPECT_LT(second.transform(4).translation.y, 4.9f);
    EXPECT_FALSE(second.description().nodes[4].visible);
}

TEST_F(Made, BuiltInScenesGoOnAsTheirWorldsDo) {
    for (const std::string name : {"shapes", "cradle", "pool", "pile:50"}) {
        const scenes::Scene built = scenes::make_scene(name);
        World world({.device = on_cpu.device, .settings = built.settings});
        const std::vector<Body> bodies = world.add_bodies(built.bodies);
        world.add_joints(built.joints, bodies);
        SceneOptions options = on_cpu;
        options.dt = built.dt;
        const SceneDesc described = describe(world);
        Scene scene(through_file(described, name + ".glb"), options);
        EXPECT_LE(described.meshes.size(), bodies.size() * 3);
        EXPECT_FALSE(described.meshes.empty());

        for (int step = 0; step < 20; ++step) world.step(float(built.dt));
        run(scene, 20);
        const std::vector<Mat4> matrices = scene.world_matrices();
        for (std::size_t i = 0; i < bodies.size(); ++i)
            EXPECT_LT(distance(position_in(matrices[i]), world.state(bodies[i]).pose.position), 1e-3f)
                << name << ' ' << i;
    }
}

}  // namespace
}  // namespace cairn::test
