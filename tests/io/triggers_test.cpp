#include "io/fixture.hpp"

namespace cairn::test {
namespace {

class GltfTriggers : public GltfTest {
protected:
    GltfTriggers() { add("/extensions/@shapes/shapes", "{'type': 'box', 'box': {}}"); }

    const std::string volume = "'trigger': {'geometry': {'shape': 0}}";
};

TEST_F(GltfTriggers, OneIsAStaticBodyOrRidesOnItsMover) {
    add_node("'name': 'gate'", volume);
    add_node("'children': [2]", "'motion': {}, " + shape("sphere"));
    add_node("'translation': [0, 2, 0]", volume);
    const Imported scene = load();
    ASSERT_EQ(scene.body_nodes, (std::vector<std::uint32_t>{0, 1}));
    EXPECT_EQ(scene.bodies[0].motion, Motion::Static);
    EXPECT_TRUE(scene.bodies[0].colliders.at(0).trigger);
    EXPECT_FALSE(scene.bodies[1].colliders.at(0).trigger);
    const ColliderDesc& rider = scene.bodies[1].colliders.at(1);
    EXPECT_TRUE(rider.trigger);
    EXPECT_EQ(rider.trigger_group, 2u);
    EXPECT_TRUE(near(rider.position, {0, 2, 0}));
    EXPECT_EQ(scene.bodies[0].colliders[0].trigger_group, scene.desc.find("gate"));
    EXPECT_TRUE(scene.notices.empty());
}

TEST_F(GltfTriggers, ACompoundIsOneGroupOnOneBodyAndLendsItsFilter) {
    set("/extensions/@physics/collisionFilters", "[{'collideWithSystems': []}]");
    add_node("'translation': [1, 0, 0]", volume);
    add_node("'children': [0]", "'trigger': {'nodes': [0]}");
    add_node("", volume);
    add_node("", volume);
    add_node("'children': [1, 2, 3]", "'trigger': {'nodes': [1, 2], 'collisionFilter': 0}");
    const Imported scene = load();
    ASSERT_EQ(scene.body_nodes, (std::vector<std::uint32_t>{3, 4}));
    EXPECT_NE(scene.bodies[0].colliders.at(0).filter.mask, 0u);
    ASSERT_EQ(scene.bodies[1].colliders.size(), 2u);
    for (const ColliderDesc& part : scene.bodies[1].colliders) {
        EXPECT_EQ(part.trigger_group, 4u);
        EXPECT_EQ(part.filter.mask, 0u);
    }
    EXPECT_TRUE(near(scene.bodies[1].colliders[0].position, {1, 0, 0}));
}

TEST_F(GltfTriggers, ACompoundsPartsAreTriggersBelowIt) {
    add_node("'children': [1]", "'trigger': {'nodes': [0]}");
    add_node("");
    add_node("", volume);
    for (const char* part : {"0", "1", "2"}) {
        set("/nodes/0/extensions/@physics/trigger/nodes/0", part);
        EXPECT_TRUE(mentions(fault(), "trigger/nodes/0 must name a descendant"));
    }
}

}  // namespace
}  // namespace cairn::test
