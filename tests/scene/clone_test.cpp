#include "fixture.hpp"

namespace cairn::test {
namespace {

TEST(Clones, AnAssemblyMovesAsItsOriginalDoes) {
    SceneDesc desc;
    desc.add_node({.name = "hook"});
    for (const NodeIndex above : {0u, 1u}) {
        const NodeIndex link = add_solid(desc, {.shape = Sphere{0.2f}},
                                         {.parent = above, .transform = {{1, 0, 0}}, .body = NodeBody{}});
        desc.add_joint(above, link, DistanceJoint{});
    }
    const Transform elsewhere{{0, 2, 10}, around({0, 1, 0}, 1)};
    const NodeIndex copy = desc.clone(0, {}, elsewhere);
    EXPECT_EQ(desc.path_of(copy), "/hook[1]");
    EXPECT_EQ(desc.shapes.size(), 2);

    Trial trial(desc);
    trial.run(1);
    const Vec3 tip = trial.world.pose(trial.body(2)).position;
    EXPECT_LT(length(tip), 2.01f);
    EXPECT_GT(length(tip - Vec3{2, 0, 0}), 1);
    EXPECT_TRUE(near(trial.world.pose(trial.body(copy + 2)).position,
                     Pose{elsewhere.translation, elsewhere.rotation} * tip, 1e-3f));
}

TEST(Clones, ReferencesInsideFollowAndThoseOutsideStay) {
    SceneDesc desc{.skins = {{.joints = {0, 2}}}};
    desc.add_node({});
    desc.add_node({.skin = 0,
                   .colliders = {{FromNode{.node = 2}}, {FromNode{.node = 0}}},
                   .compound_trigger = CompoundTrigger{{2}},
                   .joints = {{.connected = 0}, {.connected = 2}}});
    desc.add_node({.parent = 1});
    ASSERT_EQ(desc.clone(1, 2, {}), 3);  // Even below itself.

    const NodeDesc& copy = desc.nodes[3];
    EXPECT_EQ(copy.parent, 2);
    EXPECT_EQ(desc.nodes.at(4).parent, 3);
    EXPECT_EQ(desc.skins.at(copy.skin.value()).joints, (std::vector<NodeIndex>{0, 4}));
    EXPECT_EQ(std::get<FromNode>(copy.colliders[0].geometry).node, 4);
    EXPECT_EQ(std::get<FromNode>(copy.colliders[1].geometry).node, 0);
    EXPECT_EQ(copy.compound_trigger.value().parts, std::vector<NodeIndex>{4});
    EXPECT_EQ(copy.joints[0].connected, 0);
    EXPECT_EQ(copy.joints[1].connected, 4);
}

TEST(Clones, TheRootsTracksMoveItAboutItsNewPlace) {
    SceneDesc desc{.nodes = {{.transform = {{1, 0, 0}}}, {.parent = 0}}};
    const Quat tilt = around({1, 0, 0}, pi / 2);
    desc.animations = {
        {.tracks = {{.pointer = "/nodes/0/translation", .times = {1}, .values = {3, 0, 0}},
                    {.pointer = "/nodes/0/rotation", .times = {1}, .values = {tilt.x, 0, 0, tilt.w}},
                    {.pointer = "/nodes/1/scale", .times = {1}, .values = {2, 2, 2}}}}};
    desc.clone(0, {}, {{0, 5, 0}, around({0, 1, 0}, pi / 2)});

    const std::vector<Track>& tracks = desc.animations[0].tracks;
    ASSERT_EQ(tracks.size(), 6);
    const std::vector<float>&place = tracks[3].values, &turn = tracks[4].values;
    EXPECT_TRUE(near({place[0], place[1], place[2]}, {0, 5, -2}));
    EXPECT_TRUE(near(rotate({turn[0], turn[1], turn[2], turn[3]}, {0, 1, 0}), {1, 0, 0}));
    EXPECT_EQ(tracks[5].pointer, "/nodes/3/scale");
    EXPECT_EQ(tracks[5].values, tracks[2].values);
}

TEST(Clones, ARefusalChangesNothing) {
    SceneDesc desc{.nodes = {{}}};
    EXPECT_TRUE(refused([&] { desc.clone(1, {}, {}); }, "there is no node 1"));
    EXPECT_TRUE(refused([&] { desc.clone(0, 1, {}); }, "there is no node 1"));
    EXPECT_TRUE(refused([&] { desc.clone(0, {}, {{infinity, 0, 0}}); }, "translation"));
    EXPECT_EQ(desc.nodes.size(), 1);
}

}  // namespace
}  // namespace cairn::test
