#include "staging.hpp"

namespace cairn::test {
namespace {

CAIRN_STAGE_SUITE(Properties);

TEST_P(Properties, PointersMayLeaveOutTheirExtension) {
    SceneDesc desc;
    add(desc, free_at({}));
    Scene scene = open(desc);
    scene.set("/nodes/0/extensions/KHR_physics_rigid_bodies/motion/mass", 7);
    EXPECT_EQ(scene.get("/nodes/0/motion/mass"), std::vector{7.0});
    EXPECT_EQ(scene.property("/extensions/KHR_implicit_shapes/shapes/0/box/size")->type,
              PropertyType::Float3);
    EXPECT_FALSE(scene.property("/nodes/0/globalMatrix")->writable);
    for (const char* pointer :
         {"", "/", "nodes/0/scale", "/nodes/1/scale", "/nodes/00/scale", "/nodes/-1/scale", "/nodes/{}/scale",
          "/nodes/4294967296/scale", "/nodes/0/scale/", "/nodes/0/parent", "/shapes/0/sphere/radius",
          "/nodes/0/extensions/ACME/motion/mass", "/extensions", "/nodes/0/weights"}) {
        EXPECT_FALSE(scene.property(pointer)) << pointer;
        EXPECT_TRUE(refuses("no property", [&] { (void)scene.get(pointer); }));
    }
}

TEST_P(Properties, BadValuesNameThePointerAndTheCause) {
    SceneDesc desc;
    add(desc, free_at({}));
    Scene scene = open(desc);
    EXPECT_TRUE(refuses("/nodes/0/motion/mass", [&] { scene.set("/nodes/0/motion/mass", -1); }));
    EXPECT_TRUE(refuses("takes 3 numbers", [&] { scene.set("/nodes/0/scale", 1); }));
    EXPECT_TRUE(refuses("read-only", [&] { scene.set("/nodes.length", 1); }));
    EXPECT_TRUE(refuses("NaN", [&] { scene.set("/nodes/0/visible", NAN); }));
    EXPECT_TRUE(refuses("above zero", [&] { set(scene, "/shapes/0/box/size", {1, -1, 1}); }));
}

TEST_P(Properties, MassAndInertiaSetTheResponseToAnImpulse) {
    SceneDesc desc{.settings = weightless};
    add(desc, free_at({}));
    Scene scene = open(desc);
    EXPECT_NEAR(scene.get("/nodes/0/motion/mass")[0], 1000, 0.01);
    EXPECT_NEAR(get_vec3(scene, "/nodes/0/motion/inertiaDiagonal").x, 1000 / 6.0, 0.01);

    scene.set("/nodes/0/motion/mass", 4);
    set(scene, "/nodes/0/motion/inertiaDiagonal", {0, 2, 8});  // zero stands for infinite
    set(scene, "/nodes/0/motion/centerOfMass", {0, -1, 0});
    scene.world().apply_impulse(*scene.body(0), {8, 0, 8}, {});
    EXPECT_TRUE(is_near(velocity_of(scene, 0), {2, 0, 2}, 1e-5f));
    EXPECT_TRUE(is_near(state_of(scene, 0).velocity.angular, {0, 0, -1}, 1e-5f));
}

TEST_P(Properties, VelocitiesAreLiveAndInTheNodesAxes) {
    SceneDesc desc;
    add(desc, {.transform = {.rotation = turn(z_axis, pi / 2)}, .body = NodeBody{}});
    Scene scene = open(desc);
    scene.set("/nodes/0/motion/gravityFactor", 0.5);
    set(scene, "/nodes/0/motion/linearVelocity", {5, 1, 0});
    set(scene, "/nodes/0/motion/angularVelocity", {2, 0, 0});
    EXPECT_TRUE(is_near(velocity_of(scene, 0), {-1, 5, 0}, 1e-5f));
    take_steps(scene, 30);
    EXPECT_NEAR(get_vec3(scene, "/nodes/0/motion/linearVelocity").x, 5 - g / 4, 1e-3);
    EXPECT_TRUE(is_near(state_of(scene, 0).velocity.angular, {0, 2, 0}, 1e-3f));
    EXPECT_NEAR(scene.get("/nodes/0/globalMatrix")[13], 2.5 - g / 16, 0.01);
}

TEST_P(Properties, AKinematicBodyCoasts) {
    SceneDesc desc;
    add(desc, free_at({}));
    Scene scene = open(desc);
    take_steps(scene, 12);
    scene.set("/nodes/0/motion/isKinematic", 1);
    take_steps(scene, 12);
    EXPECT_NEAR(velocity_of(scene, 0).y, -g / 5, 1e-3);
    scene.set("/nodes/0/motion/isKinematic", 0);
    take_steps(scene, 12);
    EXPECT_NEAR(velocity_of(scene, 0).y, -2 * g / 5, 1e-3);
}

TEST_P(Properties, ASharedShapeChangesAllItsUsersAtTheirOwnScales) {
    SceneDesc desc;
    const NodeIndex small = add(desc, free_at({0, 1, 0}), ball(1));
    NodeDesc twice = desc.nodes[small];
    twice.transform = {{6, 2, 0}, {}, {2, 2, 2}};
    const NodeIndex large = desc.add_node(twice);
    add_ground(desc);
    Scene scene = open(desc);
    scene.set("/shapes/0/sphere/radius", 0.75);
    take_steps(scene, 40);
    EXPECT_NEAR(place_of(scene, small).y, 0.75, 0.01);
    EXPECT_NEAR(place_of(scene, large).y, 1.5, 0.01);
    EXPECT_NEAR(scene.get("/nodes/1/motion/mass")[0], 1000 * 4 * pi / 3 * 1.5 * 1.5 * 1.5, 1);
}

TEST_P(Properties, ACylinderTapersIntoACone) {
    SceneDesc desc;
    add(desc, free_at({}), collider(Cylinder{.radius = 1, .height = 1}));
    Scene scene = open(desc);
    scene.set("/shapes/0/cylinder/radiusTop", 0);
    scene.set("/shapes/0/cylinder/height", 3);
    EXPECT_NEAR(scene.get("/nodes/0/motion/mass")[0], 1000 * pi, 0.1);
    EXPECT_TRUE(is_near(get_vec3(scene, "/nodes/0/motion/centerOfMass"), {0, -0.75f, 0}, 1e-5f));
}

TEST_P(Properties, FrictionSetsTheRateOfSlowing) {
    SceneDesc desc;
    add_ground(desc);
    const NodeIndex puck =
        add(desc, free_at({0, 0.1f, 0}, {}, {.linear_velocity = {8, 0, 0}}), box({1, 0.2f, 1}));
    Scene scene = open(desc);
    take_steps(scene, 10);
    const float before = velocity_of(scene, puck).x;
    scene.set("/physicsMaterials/0/dynamicFriction", 0.1);
    take_steps(scene, 30);
    EXPECT_NEAR(before - velocity_of(scene, puck).x, (0.1 + 0.5) / 2 * g / 2, 0.02);
    EXPECT_EQ(scene.get("/physicsMaterials/0/staticFriction")[0], 0.5);
}

TEST_P(Properties, ALimitAndItsStiffnessSetWhereALoadHangs) {
    SceneDesc desc;
    const NodeIndex hook = desc.add_node({});
    const NodeIndex load = add(desc, free_at({}, {}, {.mass = {.mass = 2}, .linear_damping = 8}));
    desc.joint_rules.emplace_back(ComposedJoint{.limits = {{.axes = {.y = true}, .limit = locked}}});
    desc.nodes[hook].joints.push_back({.connected = load});
    Scene scene = open(desc);
    scene.set("/physicsJoints/0/limits/0/min", -0.2);
    take_steps(scene, 30);
    EXPECT_NEAR(place_of(scene, load).y, -0.2, 0.002);
    scene.set("/physicsJoints/0/limits/0/stiffness", 100);
    take_steps(scene, 90);
    EXPECT_NEAR(place_of(scene, load).y, -0.2 - 2 * g / 100, 0.01);
    EXPECT_TRUE(refuses("limit", [&] { scene.set("/physicsJoints/0/limits/0/max", -1); }));
}

TEST_P(Properties, JointedBodiesCollideOnceAsked) {
    SceneDesc desc;
    const NodeIndex ground = add_ground(desc), crate = add(desc, free_at({0, 0.5f, 0}));
    desc.add_joint(crate, ground, RopeJoint{50});
    Scene apart = open(desc), colliding = open(desc);
    colliding.set(pointer_to(crate, "joint/enableCollision"), 1);
    take_steps(apart, 30);
    take_steps(colliding, 30);
    EXPECT_NEAR(velocity_of(apart, crate).y, -g / 2, 1e-3);
    EXPECT_NEAR(place_of(colliding, crate).y, 0.5, 0.01);
}

TEST_P(Properties, HidingANodeHidesItsBranchAndLeavesItSolid) {
    SceneDesc desc;
    const NodeIndex ground = add_ground(desc), decal = desc.add_node({.parent = ground});
    const NodeIndex crate = add(desc, free_at({0, 0.5f, 0}));
    Scene scene = open(desc);
    scene.set("/nodes/0/extensions/KHR_node_visibility/visible", 0);
    take_steps(scene, 20);
    EXPECT_FALSE(scene.attachments()[decal].visible);
    EXPECT_TRUE(scene.attachments()[crate].visible);
    EXPECT_NEAR(place_of(scene, crate).y, 0.5, 0.01);
}

}  // namespace
}  // namespace cairn::test
