#include <gtest/gtest.h>

#include <algorithm>
#include <cairn/error.hpp>

#include "hull_checks.hpp"

namespace cairn::test {
namespace {

constexpr HullOptions largest{.max_vertices = 255};

template <class Check>
void for_seeds(std::uint32_t count, Check check) {
    for (std::uint32_t seed = 0; seed < count && !testing::Test::HasFailure(); ++seed) {
        SCOPED_TRACE("seed " + std::to_string(seed));
        Dice dice(seed);
        check(dice);
    }
}

void expect_counts(const Hull& hull, int vertices, int faces) {
    EXPECT_EQ(int(hull.vertices().size()), vertices);
    EXPECT_EQ(int(hull.faces().size()), faces);
}

void expect_refused(const Cloud& cloud, const std::string& reason, const HullOptions& options = {}) {
    try {
        const Hull hull(cloud, options);
        ADD_FAILURE() << "accepted, though " << reason;
    } catch (const Error& error) {
        EXPECT_EQ(error.code(), ErrorCode::InvalidArgument);
        EXPECT_NE(std::string(error.what()).find(reason), std::string::npos) << error.what();
    }
}

TEST(Hull, RandomCloudsMatchQhull) {
    for_seeds(100, [](Dice& dice) {
        const bool round = dice.below(2) == 0;
        const Cloud cloud =
            cloud_of(4 + dice.below(1000), [&](int) { return round ? dice.in_ball() : dice.in_cube(); });
        const Hull hull(cloud, largest);
        expect_complete(hull, cloud);
        const Cloud expected = reference_hull(cloud).vertices;
        for (const Vec3 vertex : hull.vertices()) EXPECT_EQ(std::ranges::count(expected, vertex), 1);
    });
}

TEST(Hull, EveryPointOnASphereIsAVertex) {
    for_seeds(20, [](Dice& dice) {
        const Cloud cloud = cloud_of(4 + dice.below(100), [&](int) { return dice.on_sphere(); });
        const Hull hull(cloud, largest);
        expect_complete(hull, cloud);
        EXPECT_TRUE(std::ranges::is_permutation(hull.vertices(), reference_hull(cloud).vertices));
    });
}

TEST(Hull, AGridIsABoxAtAnyScaleAndOffset) {
    for_seeds(200, [](Dice& dice) {
        const double size = std::pow(10, dice.between(-9, 7)), distance = std::pow(10, dice.between(-1, 4));
        const Cloud points = shuffled(grid(2 + dice.below(9)), dice);
        const Quat rotation = dice.below(4) == 0 ? Quat{} : dice.rotation();
        const Cloud cloud =
            placed(points, size * Vector{1, 2, 3}, rotation, size * distance * dice.on_sphere());
        const Hull hull(cloud, {.max_vertices = 8});
        expect_complete(hull, cloud);
        expect_counts(hull, 8, 6);
    });
}

TEST(Hull, NoiseOfAnySizeLeavesAGoodMesh) {
    for_seeds(300, [](Dice& dice) {
        const Cloud clean = dice.below(2) == 0 ? grid(6) : frustum(3 + dice.below(30), 5, dice.below(2));
        const double noise = std::pow(10, dice.between(-8, -2));
        const Cloud cloud = placed(jittered(clean, noise, dice), {1, 1, 1}, dice.rotation());
        expect_complete(Hull(cloud, largest), cloud);
    });
}

TEST(Hull, CylindersAndConesKeepWholeFacesWithinAnExactBudget) {
    for_seeds(60, [](Dice& dice) {
        const int segments = 3 + dice.below(125);
        const double top = 0.5 * dice.below(3);
        const int vertices = top == 0 ? segments + 1 : 2 * segments;
        const Cloud points = shuffled(frustum(segments, 2 + dice.below(12), top), dice);
        const Cloud cloud = placed(points, {1, dice.between(0.05, 20), 1}, dice.rotation(), dice.in_cube());
        const Hull hull(cloud, {.max_vertices = std::uint32_t(vertices)});
        expect_complete(hull, cloud);
        expect_counts(hull, vertices, segments + (top == 0 ? 1 : 2));
    });
}

TEST(Hull, SliversAndNeedlesKeepTheirVolume) {
    for_seeds(200, [](Dice& dice) {
        const double thin = std::pow(10, dice.between(-5, -1));
        const bool round = dice.below(2) == 0;
        const Cloud points = cloud_of(200, [&](int) { return round ? dice.on_sphere() : dice.in_cube(); });
        const Cloud cloud = placed(points, {1, thin, dice.below(2) == 0 ? thin : 1}, dice.rotation());
        expect_complete(Hull(cloud, largest), cloud);
    });
}

TEST(Hull, FewPointsOnASmallLatticeAreWrappedOrRefused) {
    int wrapped = 0;
    for_seeds(1500, [&](Dice& dice) {
        const Cloud cloud = cloud_of(4 + dice.below(20), [&](int) {
            return Vector{double(dice.below(3)), double(dice.below(3)), double(dice.below(4))};
        });
        const auto edge = [&](Vec3 point) { return widen(point) - widen(cloud.front()); };
        bool solid = false;
        for (const Vec3 a : cloud) {
            for (const Vec3 b : cloud) {
                for (const Vec3 c : cloud) solid |= dot(edge(a), cross(edge(b), edge(c))) != 0;
            }
        }
        if (!solid) return expect_refused(cloud, "the points");
        const Hull hull(cloud);
        expect_complete(hull, cloud);
        EXPECT_TRUE(std::ranges::is_permutation(hull.vertices(), reference_hull(cloud).vertices));
        ++wrapped;
    });
    EXPECT_GT(wrapped, 1000);
}

TEST(Hull, ABudgetIsSpentWhereItAddsMost) {
    Dice dice(1);
    const Cloud cloud = cloud_of(100'000, [&](int) { return dice.on_sphere(); });
    double volume_before = 0;
    for (const std::uint32_t budget : {4u, 5u, 8u, 32u, 64u, 255u}) {
        const Hull hull(cloud, {.max_vertices = budget});
        EXPECT_EQ(hull.vertices().size(), budget);
        expect_well_formed(hull, cloud);
        // For large n, the best n points lose 5.4 / n of a ball, and n random ones 12 / n.
        EXPECT_LT(1 - volume_of(hull) / (4 * pi / 3), 8.0 / budget);
        EXPECT_GT(volume_of(hull), volume_before);
        volume_before = volume_of(hull);
    }
}

TEST(Hull, DenseCurvesStayWithinTheirBudget) {
    Dice dice(2);
    for (const double top : {0.0, 1.0}) {
        const Cloud cloud = placed(frustum(20'000, 5, top), {1, 1, 1}, dice.rotation());
        const Hull hull(cloud, largest);
        expect_well_formed(hull, cloud);
        EXPECT_LE(hull.vertices().size(), 255u);
        EXPECT_NEAR(volume_of(hull) / (top == 0 ? 2 * pi / 3 : 2 * pi), 1, 2e-3);
    }
}

TEST(Hull, ACubeWithRepeatedCornersAndPointsOnItsFacesIsACube) {
    for_seeds(30, [](Dice& dice) {
        const Cloud corners = grid(2);
        Cloud cloud = cloud_of(1400, [&](int i) {
            if (i < 400) return 0.5 * widen(corners[std::size_t(i % 8)]) + 1e-7 * dice.in_cube();
            const Vector p = dice.in_cube();
            return p / (2 * std::max({std::abs(p.x), std::abs(p.y), std::abs(p.z)}));
        });
        cloud = shuffled(cloud, dice);
        const Hull hull(cloud);
        expect_complete(hull, cloud);
        expect_counts(hull, 8, 6);
        EXPECT_NEAR(volume_of(hull), 1, 1e-5);
    });
}

TEST(Hull, DegenerateCloudsAreRefusedWithTheReason) {
    Dice dice(3);
    const Cloud cube = grid(4);
    for (int count = 0; count < 4; ++count)
        expect_refused({cube.begin(), cube.begin() + count}, "at least 4 points");
    expect_refused(Cloud(9, {1, 2, 3}), "coincide");
    expect_refused(placed(cube, {1, 1, 1}, {}, {1e7, 0, 0}), "distance from the origin");
    for (const Quat rotation : {Quat{}, dice.rotation(), dice.rotation()}) {
        expect_refused(placed(cube, {1, 0, 0}, rotation, {3, 2, 1}), "on a line");
        expect_refused(placed(cube, {1, 0, 1}, rotation, {3, 2, 1}), "in a plane");
        expect_refused(placed(cube, {1, 1e-8, 1}, rotation), "in a plane");
    }
    expect_refused(placed(cube, {1e-23, 1e-23, 1e-23}), "too small");
    expect_refused(placed(cube, {1e30, 1e30, 1e30}), "too far");
    for (const float bad : {std::numeric_limits<float>::quiet_NaN(), infinity, -infinity}) {
        Cloud cloud = cube;
        cloud[17].y = bad;
        expect_refused(cloud, "point 17 is not finite");
    }
    expect_refused(cube, "max_vertices", {.max_vertices = 3});
    expect_refused(cube, "max_vertices", {.max_vertices = 256});
}

TEST(Hull, CopiesOutliveTheOriginal) {
    Hull hull(grid(2));
    const Hull copy = hull;
    hull = {};
    EXPECT_TRUE(hull.empty());
    expect_counts(hull, 0, 0);
    expect_counts(copy, 8, 6);
}

}  // namespace
}  // namespace cairn::test
