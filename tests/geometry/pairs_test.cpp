/// Every pair of shapes in seeded random poses, against the reference.
#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "reference.hpp"
#include "samples.hpp"
#include "support/devices.hpp"

namespace cairn::test {
namespace {

struct Trial {
    Shape a, b;
    Pose b_in_a;
    double small, large;  // The sizes asked for.
    bool deep;

    [[nodiscard]] Solid solid_a() const { return Solid(a, {}, 20 * large); }
    [[nodiscard]] Solid solid_b() const { return Solid(b, b_in_a, 20 * large); }
    [[nodiscard]] double rounding() const { return 2e-5 * large + 1e-6 * norm(point_of(b_in_a.position)); }
    /// Twice the length within which the kernels may call a tie. Deep overlaps of curves are approximate.
    [[nodiscard]] double tolerance() const {
        return std::min(1e-3, 8e-3 * small) + rounding() + (deep ? 0.02 * small : 0);
    }
};

/// Poses two shapes at random, then moves them to a chosen distance: mostly about touching, sometimes deep.
Trial make_trial(Family family_a, float size_a, Family family_b, float size_b, unsigned seed) {
    Random random(seed);
    const float small = std::min(size_a, size_b);
    const float large = std::max(size_a, size_b);
    Trial trial = {random_shape(family_a, size_a, random),
                   random_shape(family_b, size_b, random),
                   {},
                   small,
                   large,
                   random.below(5) == 0};

    // From afar, corners and edges meet; from within, faces do.
    Vec3& position = trial.b_in_a.position;
    position = random.within(random.below(3) == 0 ? 3 * large : large);
    trial.b_in_a.rotation = random.rotation();
    const unsigned alignment = random.below(8);
    if (alignment <= 1) position.x = 0;
    if (alignment == 0) position.z = 0;

    double distance = random.below(4) == 0 ? 0 : random.between(-0.3f, 1.3f) * std::min(margin, 0.2f * small);
    if (trial.deep) distance = -random.between(0, 0.6f) * small;
    if (random.below(10) == 0) distance = random.between(0.5f, 20) * margin;
    const Separation now = signed_distance(trial.solid_a(), trial.solid_b());
    const Point moved = point_of(position) + (distance - now.distance) * now.normal;
    position = {float(moved.x), float(moved.y), float(moved.z)};
    if (trial.deep && alignment == 2 && size_a == size_b) position = {};
    return trial;
}

bool is_angular(const Shape& shape) {
    return std::holds_alternative<Box>(shape) || std::holds_alternative<Plane>(shape);
}

void check_miss(const Trial& trial, const core::Manifold& manifold, double distance) {
    EXPECT_GE(manifold.gap, 0);
    EXPECT_LE(manifold.gap, std::max(distance, 0.0) + trial.rounding());
    // Only past the edge of a box may shapes be near, or graze, without a point.
    const double graze = std::min(0.1 * margin, 0.05 * trial.small);
    EXPECT_GE(distance, (is_angular(trial.a) || is_angular(trial.b) ? -graze : margin) - trial.tolerance());
}

void check_contact(const Trial& trial, const core::Manifold& manifold, double distance) {
    const Solid a = trial.solid_a();
    const Solid b = trial.solid_b();
    const Point normal = point_of(manifold.normal);
    const double tolerance = trial.tolerance();
    const double along = separation_along(a, b, normal);
    EXPECT_NEAR(norm(normal), 1, 2e-6);
    // Boxes that are apart take the best of their 15 axes, which a corner's nearest direction may beat.
    if (distance <= 0 || !is_angular(trial.a) || !is_angular(trial.b)) {
        EXPECT_GE(along, distance - tolerance) << "a better normal exists";
        EXPECT_NEAR(least_separation(manifold), std::max(distance, along), tolerance);
    } else {
        EXPECT_GE(least_separation(manifold), along - tolerance);
    }

    std::set<core::u32> features;
    for (unsigned i = 0; i < manifold.count; ++i) {
        const core::ManifoldPoint& point = manifold.points[i];
        EXPECT_LT(point.separation, margin);
        EXPECT_TRUE(features.insert(point.feature).second);
        // Sides that lie along each other share one normal, which misses each curve a little. A point that
        // hovers may lie within a round end, by no more than it hovers.
        const double outside = tolerance + (trial.deep ? 0.1 : 0.01) * trial.small;
        const double inside = outside + point.separation - distance;
        const Point on_a = point_of(point.position);
        for (const double level : {a.level(on_a), b.level(on_a + point.separation * normal)}) {
            EXPECT_LE(level, outside) << "point " << i;
            EXPECT_GE(level, -inside) << "point " << i;
        }
    }
}

/// Returns whether the shapes touched.
bool check(const Trial& trial) {
    const double distance = signed_distance(trial.solid_a(), trial.solid_b()).distance;
    const core::Manifold manifold = collide(trial.a, trial.b, trial.b_in_a);
    if (manifold.count == 0) {
        check_miss(trial, manifold, distance);
    } else {
        check_contact(trial, manifold, distance);
    }
    return manifold.count != 0;
}

void check_many(Family a, float size_a, Family b, float size_b, unsigned count) {
    if (large_tests_wanted()) count *= 30;
    unsigned touching = 0;
    for (unsigned i = 0; i < count && !testing::Test::HasFailure(); ++i) {
        const unsigned seed = 100'000 * (8 * unsigned(a) + unsigned(b)) + i;
        SCOPED_TRACE("seed " + std::to_string(seed) + ", sizes " + std::to_string(size_a) + " and " +
                     std::to_string(size_b));
        Trial trial = make_trial(a, size_a, b, size_b, seed);
        touching += check(trial) ? 1 : 0;

        SCOPED_TRACE("swapped");
        std::swap(trial.a, trial.b);
        trial.b_in_a = inverse_of(trial.b_in_a);
        check(trial);
    }
    EXPECT_TRUE(touching > count / 4 || testing::Test::HasFailure()) << "too few trials touched";
}

using FamilyPair = std::pair<Family, Family>;

std::vector<FamilyPair> family_pairs() {
    std::vector<FamilyPair> pairs;
    for (const Family a : families) {
        for (const Family b : families) {
            if (a <= b && a != Family::Plane) pairs.emplace_back(a, b);
        }
    }
    return pairs;
}

class ShapePairs : public testing::TestWithParam<FamilyPair> {};

INSTANTIATE_TEST_SUITE_P(, ShapePairs, testing::ValuesIn(family_pairs()), [](const auto& pair) {
    return name_of(pair.param.first) + name_of(pair.param.second);
});

TEST_P(ShapePairs, MatchTheReferenceInEitherOrder) {
    check_many(GetParam().first, 1, GetParam().second, 1, 60);
}

TEST_P(ShapePairs, MatchTheReferenceFromOneCentimetreToOneKilometre) {
    for (const float size_a : {0.01f, 500.0f}) {
        for (const float size_b : {0.01f, 500.0f})
            check_many(GetParam().first, size_a, GetParam().second, size_b, 10);
    }
}

}  // namespace
}  // namespace cairn::test
