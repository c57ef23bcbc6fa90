#include <algorithm>
#include <functional>
#include <random>

#include "io/fixture.hpp"

namespace cairn::test {
namespace {

bool collide(const Filter& a, const Filter& b) { return (a.membership & b.mask) && (b.membership & a.mask); }

std::string names(const std::vector<int>& systems) {
    std::string list;
    for (const int system : systems) list += (list.empty() ? "'s" : ", 's") + std::to_string(system) + "'";
    return "[" + list + "]";
}

class GltfFilters : public GltfTest {
protected:
    void add_filter(const std::string& members) {
        const std::string index = add("/extensions/@physics/collisionFilters", "{" + members + "}");
        add_node("", shape("box", "{}", "'collisionFilter': " + index));
    }

    void add_filter(const std::vector<int>& systems, bool inclusive, const std::vector<int>& listed) {
        add_filter("'collisionSystems': " + names(systems) +
                   (inclusive ? ", 'collideWithSystems': " : ", 'notCollideWithSystems': ") + names(listed));
    }

    void expect_pairs(const std::function<bool(int, int)>& expected) {
        const std::vector<BodyDesc> bodies = load().bodies;
        ASSERT_GT(bodies.size(), 1u);
        for (int a = 0; a < std::ssize(bodies); ++a) {
            for (int b = 0; b <= a; ++b) {
                ASSERT_EQ(collide(bodies[a].colliders.at(0).filter, bodies[b].colliders.at(0).filter),
                          expected(a, b))
                    << a << " and " << b;
            }
        }
    }
};

TEST_F(GltfFilters, AnyOverlapIsEnoughButBothSidesMustAgree) {
    add_filter("'collisionSystems': ['red', 'blue']");
    add_filter("'collisionSystems': ['red'], 'collideWithSystems': ['red']");
    add_filter("'collisionSystems': ['blue'], 'notCollideWithSystems': ['blue']");
    add_filter("'collisionSystems': ['red'], 'collideWithSystems': []");
    add_node("", shape("box"));
    const std::string table[] = {"x", "xx", "x..", "....", "xxx.x"};
    expect_pairs([&](int a, int b) { return table[a][b] == 'x'; });

    // A collider that the application adds is treated like one of the file's with no filter.
    for (int i = 0; i < 5; ++i) {
        EXPECT_EQ(collide(load().bodies[i].colliders[0].filter, Filter{}), table[4][i] == 'x');
    }
}

TEST_F(GltfFilters, RandomFiltersGiveExactlyThePairsThatTheirNamesSay) {
    std::mt19937 random(1);
    for (const auto& [filter_count, system_count] : {std::pair{150, 63}, {64, 400}, {30, 5}}) {
        erase("/nodes");
        erase("/extensions");
        std::vector<std::vector<int>> systems(filter_count), listed(filter_count);
        for (int i = 0; i < filter_count; ++i) {
            for (int n = 0; n <= i % 4; ++n) systems[i].push_back(static_cast<int>(random() % system_count));
            for (int n = 0; n < system_count / 2; ++n)
                listed[i].push_back(static_cast<int>(random() % system_count));
            add_filter(systems[i], i % 3 != 0, listed[i]);
        }
        const auto accepts = [&](int a, int b) {
            return std::any_of(systems[b].begin(), systems[b].end(), [&](int system) {
                return (std::count(listed[a].begin(), listed[a].end(), system) > 0) == (a % 3 != 0);
            });
        };
        expect_pairs([&](int a, int b) { return accepts(a, b) && accepts(b, a); });
    }
}

TEST_F(GltfFilters, HundredsOfSystemsThatSkipOnlyThemselvesFit) {
    for (int i = 0; i < 300; ++i) add_filter({i}, false, {i});
    expect_pairs([](int a, int b) { return a != b; });
}

TEST_F(GltfFilters, SixtyFourIsolatedSystemsFitAndOneMoreIsRefused) {
    for (int i = 0; i < 64; ++i) add_filter({i}, true, {i});
    expect_pairs([](int a, int b) { return a == b; });
    add_filter({64}, true, {64});
    EXPECT_TRUE(mentions(fault(), "/extensions/@physics/collisionFilters has 65 different filters"));
}

}  // namespace
}  // namespace cairn::test
