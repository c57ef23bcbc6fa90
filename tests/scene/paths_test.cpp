#include "fixture.hpp"

namespace cairn::test {
namespace {

SceneDesc garage() {
    return {.nodes = {{"garage"},
                      {"car", 0},
                      {"wheel", 1},
                      {"wheel", 1},
                      {"bike", 0},
                      {"wheel", 4},
                      {"car"},
                      {"in/out"}}};
}

TEST(Paths, ANameAPartialPathOrAWholeOneFindsANode) {
    const SceneDesc desc = garage();
    EXPECT_EQ(desc.find("bike"), 4);
    EXPECT_EQ(desc.find("bike/wheel"), 5);
    EXPECT_EQ(desc.find("/car"), 6);
    EXPECT_EQ(desc.find("/garage/car/wheel[1]"), 3);
    EXPECT_EQ(desc.find("in/out"), 7);
    EXPECT_EQ(desc.find_all("wheel"), (std::vector<NodeIndex>{2, 3, 5}));
    for (const char* path : {"", "/", "/bike", "garage/wheel", "wheel[2]", "car/", "wheel[99999999999]"})
        EXPECT_TRUE(desc.find_all(path).empty()) << path;
}

TEST(Paths, NoneOrSeveralIsAnError) {
    EXPECT_TRUE(refused([] { (void)garage().find("boat"); }, "no node has the path \"boat\""));
    EXPECT_TRUE(refused([] { (void)garage().find("wheel"); },
                        "3 nodes match \"wheel\", such as \"/garage/car/wheel[0]\""));
}

TEST(Paths, EveryNodeHasAPathWhateverItsName) {
    const std::array names{"", "a", "a", "a/b", "a[0]", "[1]", "\\", "a\\", "/", "é ü", "]"};
    Dice dice;
    SceneDesc desc;
    for (NodeIndex node = 0; node < 300; ++node) {
        desc.add_node({names.at(std::size_t(dice.between(0, names.size())))});
        if (node % 10 > 0) desc.nodes[node].parent = NodeIndex(dice.between(0, float(node)));
    }
    for (NodeIndex node = 0; node < 300; ++node) ASSERT_EQ(desc.find(desc.path_of(node)), node);
}

}  // namespace
}  // namespace cairn::test
