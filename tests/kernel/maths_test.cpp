#include <gtest/gtest.h>

#include <cmath>
#include <limits>
#include <random>

#include "kernel/transform.hpp"

namespace cairn::core {
namespace {

class Maths : public testing::Test {
protected:
    Vec3 any_vector(float reach) {
        std::uniform_real_distribution within(-reach, reach);
        return {within(random_), within(random_), within(random_)};
    }

private:
    std::mt19937 random_{3};
};

TEST_F(Maths, SineAndCosineMatchTheLibraryOverSeveralTurns) {
    for (int i = -20'000; i <= 20'000; ++i) {
        const float angle = 1e-3f * float(i);
        const SinCos result = sin_cos(angle);
        ASSERT_NEAR(result.sin, std::sin(double{angle}), 2e-7) << angle;
        ASSERT_NEAR(result.cos, std::cos(double{angle}), 2e-7) << angle;
    }
}

TEST_F(Maths, SineAndCosineStayFiniteOnAnyAngle) {
    for (const float angle : {1e10f, -3e38f, std::numeric_limits<float>::infinity(), std::nanf("")}) {
        EXPECT_TRUE(is_finite(sin_cos(angle).sin) && is_finite(sin_cos(angle).cos)) << angle;
    }
}

TEST_F(Maths, RotationFollowsRodriguesFormula) {
    for (const float reach : {0.01f, 0.03f, 3.0f}) {
        for (int i = 0; i < 200; ++i) {
            const Vec3 turn = any_vector(reach);
            const Vec3 v = any_vector(1.0f);
            const float angle = length(turn);
            const Vec3 axis = (1.0f / angle) * turn;
            const Vec3 expected = std::cos(angle) * v + std::sin(angle) * cross(axis, v) +
                                  ((1.0f - std::cos(angle)) * dot(axis, v)) * axis;

            ASSERT_LT(length(rotate(rotation_by(turn), v) - expected), 2e-6f);
            ASSERT_LT(length(matrix_of(rotation_by(turn)) * v - expected), 2e-6f);
        }
    }
}

TEST_F(Maths, TransformsComposeAndInvert) {
    for (int i = 0; i < 200; ++i) {
        const Transform a = {rotation_by(any_vector(3.0f)), any_vector(1.0f)};
        const Transform b = {rotation_by(any_vector(3.0f)), any_vector(1.0f)};
        const Vec3 point = any_vector(1.0f);

        ASSERT_LT(length((a * b) * point - a * (b * point)), 5e-6f);
        ASSERT_LT(length(inverse(a) * (a * point) - point), 5e-6f);
    }
}

TEST_F(Maths, PerpendicularIsAUnitVectorAtRightAngles) {
    for (int i = 0; i < 1000; ++i) {
        const Vec3 n = normalize_or(any_vector(1.0f), {0.0f, 1.0f, 0.0f});
        ASSERT_NEAR(dot(perpendicular(n), n), 0.0f, 1e-6f);
        ASSERT_NEAR(length(perpendicular(n)), 1.0f, 1e-6f);
    }
}

}  // namespace
}  // namespace cairn::core
