/// Times of impact, against distances in double precision along the same motions.
#include <algorithm>

#include "cube_mesh.hpp"
#include "geometry/reference.hpp"
#include "geometry/samples.hpp"
#include "support/buffer.hpp"
#include "support/devices.hpp"
#include "sweep_kernel.hpp"

namespace cairn::test {
namespace {

constexpr float gap_target = 0.004f;
constexpr float tolerance = 0.0005f;

struct Mover {
    Shape shape{};
    Pose start{};
    Vec3 shift{}, spin{};
    Vec3 arm{};  ///< From the pivot to the shape's origin.

    [[nodiscard]] Solid at(double t) const {
        const double angle = t * norm(point_of(spin));
        const Point axis = angle > 0 ? unit(point_of(spin)) : Point{1, 0, 0};
        const Point r = point_of(arm);
        const Point swing =
            std::sin(angle) * cross(axis, r) + (1 - std::cos(angle)) * cross(axis, cross(axis, r));
        const Point p = point_of(start.position) + t * point_of(shift) + swing;
        const Quat turned = turn({float(axis.x), float(axis.y), float(axis.z)}, float(angle));
        return Solid(shape, {{float(p.x), float(p.y), float(p.z)}, compose(turned, start.rotation)}, 30);
    }

    [[nodiscard]] core::Trajectory trajectory() const {
        const core::Transform pose = to_transform(start);
        return {pose,
                pose.position - core::Vec3{arm.x, arm.y, arm.z},
                {shift.x, shift.y, shift.z},
                {spin.x, spin.y, spin.z}};
    }
};

struct Encounter {
    Mover a, b;
    [[nodiscard]] double distance(double t) const { return signed_distance(a.at(t), b.at(t)).distance; }

    /// Whether one starts about level with a side of the other, and so may be let slide.
    [[nodiscard]] bool starts_level() const {
        const Solid first = a.at(0);
        const Solid second = b.at(0);
        for (const Solid* solid : {&first, &second}) {
            for (const Point& axis : solid->axes()) {
                for (const double sign : {-1, 1}) {
                    if (std::abs(separation_along(first, second, sign * axis)) < 0.01) return true;
                }
            }
        }
        return false;
    }
};

class Sweeps : public OnEveryDevice {
protected:
    std::vector<core::SweepOutcome> sweep(const std::vector<Encounter>& encounters,
                                          float target = gap_target) {
        Packer packer;
        std::vector<core::SweepTrial> trials;
        trials.reserve(encounters.size());
        for (const auto& [a, b] : encounters) {
            trials.push_back({packer.pack(a.shape), packer.pack(b.shape), a.trajectory(), b.trajectory(),
                              target, tolerance});
        }
        const Buffer input(device(), trials);
        const Buffer cells(device(), packer.cells);
        const Buffer<core::SweepOutcome> output(device(), trials.size());
        const auto count = core::u32(trials.size());
        core::Pass pass;
        pass.for_each(count, core::SweepTrials{input.span(), cells.span(), output.span(), count});
        device().run(pass);
        return output.read();
    }
};
CAIRN_TEST_ON_EVERY_DEVICE(Sweeps);

/// Of every pair of families.
std::vector<Encounter> random_encounters(unsigned seed) {
    Random random(seed);
    std::vector<Encounter> encounters;
    for (int round = 0; round < 4; ++round) {
        for (const Family first : families) {
            for (const Family second : families) {
                if (first == Family::Plane && second == Family::Plane) continue;
                const Vec3 from = random.within(2.5f);
                const Vec3 to = random.within(0.8f);
                const Mover a = {random_shape(first, random.between(0.2f, 0.8f), random),
                                 {from, random.rotation()},
                                 {2 * (to.x - from.x), 2 * (to.y - from.y), 2 * (to.z - from.z)},
                                 random.within(round % 3 == 0 ? 0 : 3),
                                 random.within(0.2f)};
                const Mover b = {random_shape(second, random.between(0.3f, 1), random),
                                 {{}, random.rotation()},
                                 random.within(0.3f),
                                 random.within(round % 2 == 0 ? 0 : 1),
                                 random.within(0.2f)};
                encounters.push_back({a, b});
            }
        }
    }
    return encounters;
}

void check_outcomes(const std::vector<Encounter>& encounters, const std::vector<core::SweepOutcome>& outcomes,
                    double target) {
    int hits = 0;
    int misses = 0;
    int early = 0;
    for (std::size_t i = 0; i < encounters.size(); ++i) {
        SCOPED_TRACE(i);
        const Encounter& encounter = encounters[i];
        const core::SweepOutcome& outcome = outcomes[i];
        const double at_start = encounter.distance(0);
        if (at_start > 0) {
            EXPECT_NEAR(outcome.separation_at_start, at_start, 5e-5);
        } else {
            EXPECT_LE(outcome.separation_at_start, 0);
        }
        ASSERT_EQ(outcome.started_within != 0, at_start <= target + tolerance);
        if (outcome.started_within != 0 || (target > 0 && encounter.starts_level())) continue;
        for (int k = 1; k <= 8; ++k) EXPECT_GT(encounter.distance(outcome.time * k / 8.0), target - 5e-5);
        ++(outcome.hit != 0 ? hits : misses);
        if (outcome.hit == 0) continue;
        const Solid a = encounter.a.at(outcome.time);
        const Solid b = encounter.b.at(outcome.time);
        EXPECT_NEAR(encounter.distance(outcome.time), outcome.separation, 5e-5);
        if (outcome.separation > target + tolerance) ++early;
        EXPECT_NEAR(separation_along(a, b, point_of(outcome.normal)), outcome.separation, 2e-4);
        EXPECT_NEAR(b.level(point_of(outcome.point)), 0, 2e-4);
    }
    EXPECT_GT(hits, 80);
    EXPECT_GT(misses, 10);
    // The rounds can run out where a turning face wipes past an edge.
    EXPECT_LE(early, hits / 50);
}

TEST_P(Sweeps, StopAtTheTargetAndNeverAfterIt) {
    const auto encounters = random_encounters(11);
    check_outcomes(encounters, sweep(encounters), gap_target);
}

TEST_P(Sweeps, FindWhenAnOverlapReachesADepth) {
    const auto encounters = random_encounters(13);
    check_outcomes(encounters, sweep(encounters, -0.008f), -0.008);
}

TEST_P(Sweeps, WhatSlidesRollsOrJustMissesIsNeverDeep) {
    const Mover floor = {Box{{500, 0.5f, 500}}, {{0, -0.5f, 0}}};
    const Mover tile = {Box{{0.1f, 0.1f, 0.1f}}, {{3, -0.1f, 0}}};
    const Pose resting = {{0, 0.4996f, 0}};
    const Pose lying = {resting.position, turn({1, 0, 0}, 1.5707964f)};
    std::vector<Encounter> encounters;
    for (const float speed : {4.0f, 50.0f, 700.0f}) {
        const Vec3 shift = {speed, 0, 0};
        const Vec3 roll = {0, 0, -2 * speed};
        const Mover ball = {Sphere{}, resting, shift, roll};
        for (const Mover& ground : {floor, tile}) {
            encounters.push_back({{Box{}, resting, shift, {0, speed, 0}}, ground});
            encounters.push_back({ball, ground});
            encounters.push_back({{Cylinder{}, lying, shift, roll, {0, 0, 0.7f}}, ground});
            encounters.push_back({{Capsule{}, lying, shift, roll}, ground});
        }
        encounters.push_back({ball, {Sphere{0.6f}, {{2, 0.4996f, 1.1f}}, {}, {speed, speed, 0}}});
    }
    // A wheel that is a little out of true.
    encounters.push_back({{Cylinder{}, lying, {5, 0, 0}, {0.002f, 0, -10}}, floor});
    encounters.push_back({{Cylinder{}, lying, {5, 0, 0}, {0.002f, 0, -10}}, tile});
    for (const float depth : {0.001f, 0.025f}) {
        const auto outcomes = sweep(encounters, -depth);
        for (std::size_t i = 0; i < outcomes.size(); ++i) EXPECT_FALSE(outcomes[i].hit) << i << ' ' << depth;
    }
}

TEST_P(Sweeps, CentimetreBulletsStopAtAKilometreWall) {
    Random random(12);
    std::vector<Encounter> encounters;
    for (int i = 0; i < 350; ++i) {
        const Vec3 from = {random.between(-490, 490), random.between(0.1f, 3), random.between(-490, 490)};
        const Mover bullet = {random_shape(families[i % 7], 0.01f, random),
                              {from, random.rotation()},
                              {random.between(-3, 3), -4, random.between(-3, 3)},
                              random.within(i % 2 == 0 ? 0 : 10)};
        encounters.push_back({bullet, {Box{{500, 0.005f, 500}}}});
    }
    const auto outcomes = sweep(encounters);
    for (std::size_t i = 0; i < encounters.size(); ++i) {
        SCOPED_TRACE(i);
        ASSERT_TRUE(outcomes[i].hit);
        const double height = -encounters[i].a.at(outcomes[i].time).extent({0, -1, 0}) - 0.005;
        EXPECT_NEAR(height, gap_target + tolerance / 2, tolerance / 2 + 1e-5);
        EXPECT_NEAR(outcomes[i].normal.y, -1, 1e-6);
    }
}

TEST_P(Sweeps, ShapesThatStartCloseHitOnlyIfTheyApproach) {
    const Mover floor = {Box{{500, 0.5f, 500}}, {{0, -0.5f, 0}}};
    const Mover next_tile = {Box{{1, 0.5f, 1}}, {{103, -0.5f, 7}}};
    const Quat on_its_side = turn({1, 0, 0}, 1.5707964f);
    for (const float gap : {0.002f, 0.0f, -0.002f}) {
        SCOPED_TRACE(gap);
        const Pose resting = {{100, 0.5f + gap, 7}};
        const auto outcomes = sweep({
            {{Box{}, resting, {0, -5, 0}}, floor},
            {{Box{}, resting, {}, {0, 0, 1}}, floor},
            {{Box{}, resting, {0, 5, 0}}, floor},
            {{Box{}, resting, {5, 0, 2}, {0, 3, 0}}, floor},
            {{Sphere{}, resting, {5, 0, 0}, {0, 0, -10}}, floor},
            {{Cylinder{}, {resting.position, on_its_side}, {0.5f, 0, 0}, {0, 0, -1}}, floor},
            {{Box{}, resting, {5, 0, 0}}, next_tile},
        });
        for (std::size_t i = 0; i < outcomes.size(); ++i) {
            EXPECT_EQ(outcomes[i].hit != 0, i < 2) << i;
            EXPECT_EQ(outcomes[i].started_within != 0, i < 6) << i;
        }
        EXPECT_LE(5 * outcomes[0].time, 2 * tolerance);
    }
}

TEST_P(Sweeps, ABatHitsABallAheadOfIt) {
    const Mover bat = {Box{{1, 0.025f, 0.025f}}, {}, {}, {0, 2, 0}};
    const auto outcomes =
        sweep({{bat, {Sphere{0.03f}, {{0, 0, -0.8f}}}}, {bat, {Sphere{0.03f}, {{0, 0, -1.04f}}}}});
    ASSERT_TRUE(outcomes[0].hit);
    EXPECT_NEAR(0.8 * std::cos(2 * outcomes[0].time), 0.055 + gap_target + tolerance / 2,
                tolerance / 2 + 1e-5);
    EXPECT_FALSE(outcomes[1].hit);
}

/// Level, of so many cells by so many, and centred.
Shape sheet(unsigned cells, float cell_width) {
    return Terrain{
        HeightField({cells + 1, cells + 1, std::vector<float>(std::size_t{cells + 1} * (cells + 1))}),
        {cell_width, 1, cell_width}};
}

TEST_P(Sweeps, AMeshIsHitWhenTheBoxThatItWrapsIs) {
    Random random(14);
    std::vector<Encounter> solids;
    std::vector<Encounter> meshes;
    for (unsigned i = 0; i < (software() ? 90u : 240u); ++i) {
        const Vec3 half = {random.between(0.2f, 0.8f), random.between(0.2f, 0.8f),
                           random.between(0.2f, 0.8f)};
        const Vec3 to = random.within(1.2f);
        const Vec3 other_half = {0.3f, 0.5f, 0.2f};
        const bool both = i % 9 == 8;
        Mover a = {both ? Box{other_half} : random_shape(families[i % 9], random.between(0.1f, 1), random),
                   {{3, 3, 3}, i % 9 == 7 ? turn({1, 0, -1}, -2.2f) : random.rotation()},
                   {2 * (to.x - 3), 2 * (to.y - 3), 2 * (to.z - 3)},
                   random.within(i % 2 == 0 || (both && software()) ? 0 : 1.5f),
                   random.within(0.2f)};
        Mover b = {
            Box{half}, {{}, random.rotation()}, random.within(0.3f), random.within(i % 4 < 2 ? 0 : 0.5f)};
        if (software() && std::holds_alternative<Convex>(a.shape)) a.shape = Convex{cube_hull(0.4f)};
        if (Encounter{a, b}.starts_level() || Encounter{a, b}.distance(0) < 0.1) continue;
        solids.push_back(i % 5 < 3 ? Encounter{a, b} : Encounter{b, a});
        if (both) a.shape = Mesh{cube_mesh(1), other_half};
        b.shape = Mesh{cube_mesh(software() ? 1 : i % 2 + 1), half};
        meshes.push_back(i % 5 < 3 ? Encounter{a, b} : Encounter{b, a});
    }
    // One at a time, as lavapipe ends all loops once neighbouring threads have made 65,535 rounds together.
    std::vector<core::SweepOutcome> outcomes;
    outcomes.reserve(meshes.size());
    for (const Encounter& encounter : meshes) outcomes.push_back(sweep({encounter})[0]);
    int hits = 0;
    for (std::size_t i = 0; i < solids.size(); ++i) {
        SCOPED_TRACE(testing::Message() << i << ": shapes " << meshes[i].a.shape.index() << " and "
                                        << meshes[i].b.shape.index());
        const core::SweepOutcome& outcome = outcomes[i];
        EXPECT_NEAR(outcome.separation_at_start, solids[i].distance(0), 1e-4);
        for (int k = 1; k <= 6; ++k) EXPECT_GT(solids[i].distance(outcome.time * k / 6.0), gap_target - 5e-5);
        if (outcome.hit == 0) continue;
        ++hits;
        EXPECT_NEAR(solids[i].distance(outcome.time), gap_target, 2 * tolerance);
        EXPECT_NEAR(solids[i].b.at(outcome.time).level(point_of(outcome.point)), 0, 2e-4);
        EXPECT_EQ(outcome.triangle != core::none, std::holds_alternative<Mesh>(meshes[i].b.shape));
    }
    EXPECT_GT(hits, solids.size() / 3);
    EXPECT_LT(hits, solids.size());
}

TEST_P(Sweeps, NothingGoesThroughASheetWithoutGettingDeep) {
    Random random(15);
    const Shape fine = software() ? sheet(8, 1.2f) : sheet(64, 0.15f);
    std::vector<Encounter> encounters;
    for (unsigned i = 0; i < 32; ++i) {
        const Shape shape = i % 8 == 7 ? Mesh{cube_mesh(software() ? 1 : 3), {0.1f, 0.1f, 0.1f}}
                                       : random_shape(families[i % 8], 0.2f, random);
        const Mover bullet = {
            shape, {{-3, 2, -3}, random.rotation()}, {random.between(4, 8), -4, 6}, random.within(3)};
        const Shape walls[] = {fine, sheet(1, 100), Box{{5, 1e-4f, 5}}, Plane{.two_sided = true}};
        encounters.push_back({bullet, {walls[i / 8]}});
    }
    for (const core::SweepOutcome& outcome : sweep(encounters, -0.005f)) {
        EXPECT_TRUE(outcome.hit);
        EXPECT_NEAR(outcome.time, 0.47, 0.08);
        EXPECT_LT(outcome.separation, 0);
    }
}

TEST_P(Sweeps, WhatSlidesOverAMeshHitsNoSeam) {
    const Pose resting = {{-7, 0.4996f, -2}};
    const Vec3 shift = {14, 0, 4};
    const Mover ground = {software() ? sheet(8, 2.5f) : sheet(40, 0.5f)};
    const std::vector<Encounter> encounters = {
        {{Box{}, resting, shift, {0, 3, 0}}, ground},
        {{Sphere{}, resting, shift, {8, 0, -28}}, ground},
        {{Cylinder{}, {resting.position, turn({1, 0, 0}, 1.5707964f)}, {14, 0, 0}, {0, 0, -28}}, ground},
        {{Mesh{cube_mesh(1), {0.5f, 0.5f, 0.5f}}, resting, {3, 0, 1}}, ground},
        {{Mesh{cube_mesh(1), {0.5f, 0.5f, 0.5f}}, resting, shift}, {Box{{1, 1, 1}}, {{0, -1, 0}}}},
    };
    for (const float target : {-0.1f, -0.002f, 0.002f}) {
        const auto outcomes = sweep(encounters, target);
        for (std::size_t i = 0; i < outcomes.size(); ++i) {
            EXPECT_FALSE(outcomes[i].hit) << i << ' ' << target;
            EXPECT_EQ(outcomes[i].separation_at_start <= 0, i < 4) << i;
        }
    }
}

TEST(SweepBudget, RunningOutOfPairsCountsAsAHit) {
    Packer packer;
    const core::Shape ball = packer.pack(Sphere{}), ground = packer.pack(sheet(40, 0.5f));
    const auto hits = [&](float drop, core::u32 most_pairs) {
        const Mover rolling = {{}, {{-7, 0.4996f, -2}}, {14, -drop, 4}};
        const core::Approach approach = {0.002f, tolerance, 1, false, core::max_advances, most_pairs};
        const core::Geometry geometry = {packer.cells.data()};
        return find_impact(ball, rolling.trajectory(), ground, Mover{}.trajectory(), approach, geometry).hit;
    };
    // The sheet has 3,200 triangles, of which the ball rolls over more than 56.
    EXPECT_FALSE(hits(0, 3200));
    EXPECT_TRUE(hits(0.1f, 3200));
    EXPECT_TRUE(hits(0, 56));
}

}  // namespace
}  // namespace cairn::test
