#include <cairn/scene.hpp>

#include "io/fixture.hpp"

namespace cairn::test {
namespace {

class GltfAnimations : public GltfTest {
protected:
    /// Node 0 is a slab whose top is at 0, and node 1 a ball that rests on it.
    GltfAnimations() {
        add_node("'translation': [0, -0.5, 0]", shape("box", "{'size': [8, 1, 8]}"));
        add_node("'translation': [0, 0.5, 0]", "'motion': {}, " + shape("sphere"));
    }

    /// Where the ball is after some seconds.
    Vec3 ball_after(int seconds) {
        Scene scene(load().desc, {.device = {.kind = DeviceKind::Cpu}});
        for (int step = 0; step < 60 * seconds; ++step) scene.step();
        EXPECT_TRUE(scene.notices().empty()) << to_string(scene.notices()[0]);
        return scene.transform(1).translation;
    }
};

TEST_F(GltfAnimations, ARisingColliderLiftsABall) {
    add_channel("'node': 0, 'path': 'translation'", {0, 2}, {0, -0.5f, 0, 0, 0.5f, 0});
    EXPECT_TRUE(near(ball_after(1), {0, 1, 0}, 0.02f));
}

TEST_F(GltfAnimations, SoDoesAGrowingOne) {
    add_channel("'node': 0, 'path': 'scale'", {0, 1}, {1, 1, 1, 1, 2, 1});
    EXPECT_TRUE(near(ball_after(2), {0, 1, 0}, 0.02f));
}

TEST_F(GltfAnimations, APointerResizesAShape) {
    add_channel("/extensions/@shapes/shapes/1/sphere/radius", {0, 1}, {0.5f, 0.75f});
    EXPECT_TRUE(near(ball_after(2), {0, 0.75f, 0}, 0.02f));
}

TEST_F(GltfAnimations, APointerTurnsGravityRound) {
    add_channel("/nodes/1/extensions/@physics/motion/gravityFactor", {0, 1}, {1, -1});
    set("/animations/0/samplers/0/interpolation", "'STEP'");
    EXPECT_TRUE(near(ball_after(2), {0, 0.5f + 9.81f / 2, 0}, 0.25f));  // A step is 0.16 m by then.
}

TEST_F(GltfAnimations, APointerSteersADrive) {
    set("/extensions/@physics/physicsJoints/0/drives/0",
        "{'type': 'linear', 'mode': 'acceleration', 'axis': 1, 'stiffness': 10000, 'damping': 200}");
    add_node("", "'joint': {'connectedNode': 1, 'joint': 0}");
    add_channel("/extensions/@physics/physicsJoints/0/drives/0/positionTarget", {0, 1}, {0.5f, 2});
    EXPECT_TRUE(near(ball_after(2), {0, 2, 0}, 0.02f));
}

TEST_F(GltfAnimations, OfTwoThatMoveOneThingOnlyTheFirstPlays) {
    add_channel("'node': 0, 'path': 'scale'", {0}, {1, 1, 1}, 0);
    add_channel("/nodes/0/scale", {0}, {2, 2, 2}, 1);
    add_channel("/nodes/1/scale", {0}, {2, 2, 2}, 2);
    const Imported scene = load();
    const std::vector<Animation>& animations = scene.desc.animations;
    EXPECT_TRUE(animations.at(0).autoplay && !animations.at(1).autoplay && animations.at(2).autoplay);
    EXPECT_TRUE(warns(scene, "/animations/1: an earlier animation"));
}

TEST_F(GltfAnimations, AChannelOnTheLookIsLeftOutWithANotice) {
    set("/materials", "[{}]");
    add_channel("/materials/0/alphaCutoff", {0, 1}, {0, 1});
    const Imported scene = load();
    EXPECT_TRUE(scene.desc.animations.at(0).tracks.empty());
    EXPECT_TRUE(warns(scene, "/animations/0/channels/0/target: only nodes"));
}

TEST_F(GltfAnimations, FaultsAreLocated) {
    const auto fault_with = [&](const std::string& target, const std::vector<float>& times,
                                const std::vector<float>& values) {
        erase("/animations");
        add_channel(target, times, values);
        return fault();
    };
    EXPECT_TRUE(mentions(fault_with("/nodes/0/scale", {1, 0}, {1, 1, 1, 1, 1, 1}),
                         "/animations/0/samplers/0/input has times"));
    EXPECT_TRUE(mentions(fault_with("/nodes/0/rotation", {0}, {0, 0, 0, 0}),
                         "/animations/0/samplers/0/output holds zero"));
    EXPECT_TRUE(mentions(fault_with("/nodes/0/rotation", {0}, {1, 1, 1}), "/type is 'VEC3', not VEC4"));
    EXPECT_TRUE(mentions(fault_with("/nodes/2/scale", {0}, {1, 1, 1}), "but the length of /nodes is 2"));
    EXPECT_EQ(fault_with("/nodes/1/scale", {0}, {1, 1, 1}), "");
    set("/animations/0/samplers/0/interpolation", "'CUBICSPLINE'");
    EXPECT_TRUE(mentions(fault(), "output has 1 elements, but its keys need 3"));
}

}  // namespace
}  // namespace cairn::test
