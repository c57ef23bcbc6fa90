#include "geometry/cooking/mass.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cairn/error.hpp>

#include "clouds.hpp"

namespace cairn::test {
namespace {

using core::body_mass;

bool holds(const Sphere& sphere, Vector p) { return length(p) <= sphere.radius; }
bool holds(const Plane&, Vector) { return false; }
bool holds(const Mesh&, Vector) { return false; }
bool holds(const Terrain&, Vector) { return false; }
bool holds(const Voxels&, Vector) { return false; }
bool holds(const Box& box, Vector p) {
    const Vec3 half = box.half_extents;
    return std::abs(p.x) <= half.x && std::abs(p.y) <= half.y && std::abs(p.z) <= half.z;
}
bool holds(const Cylinder& cylinder, Vector p) {
    const double up = p.y / cylinder.height + 0.5, top = cylinder.top_radius.value_or(cylinder.radius);
    return up >= 0 && up <= 1 && length(Vector{p.x, 0, p.z}) <= std::lerp(double(cylinder.radius), top, up);
}
/// The hull of two spheres is the union of those between them. |p − c(t)|² − r(t)² is quadratic in t.
bool holds(const Capsule& capsule, Vector p) {
    const double height = capsule.height, radius = capsule.radius;
    const double taper = capsule.top_radius.value_or(capsule.radius) - radius, y = p.y + height / 2;
    const auto within = [&](double t) {
        return length(Vector{p.x, y - t * height, p.z}) <= radius + t * taper;
    };
    const double curvature = height * height - taper * taper;
    return within(0) || within(1) ||
           (curvature > 0 && within(std::clamp((y * height + radius * taper) / curvature, 0.0, 1.0)));
}
bool holds(const Convex& convex, Vector p) {
    const Vector unscaled{p.x / convex.scale.x, p.y / convex.scale.y, p.z / convex.scale.z};
    return std::ranges::all_of(convex.hull.faces(), [&](const HullFace& face) {
        return dot(widen(face.normal), unscaled) <= face.offset;
    });
}

struct Particle {
    Vector position;
    double mass = 0;
};

/// Cuts colliders of at most 1 m in radius into particles, at the points of a low-discrepancy sequence.
std::vector<Particle> particles_of(const BodyDesc& body) {
    constexpr int samples = 400'000;
    constexpr double root = 1.2207440846057596;  // x⁴ = x + 1
    std::vector<Particle> particles;
    for (const ColliderDesc& collider : body.colliders) {
        const Rotation rotation = widen(collider.rotation);
        for (int i = 0; i < samples; ++i) {
            const auto wrapped = [&](double step) { return 2 * (i * step - std::floor(i * step)) - 1; };
            const Vector p{wrapped(1 / root), wrapped(1 / (root * root)), wrapped(1 / (root * root * root))};
            if (!std::visit([&](const auto& shape) { return holds(shape, p); }, collider.shape)) continue;
            particles.push_back(
                {widen(collider.position) + rotate(rotation, p), 8.0 * collider.density / samples});
        }
    }
    return particles;
}

/// The angular momentum of a spin about an axis, which tests a whole column of the inertia tensor.
Vector momentum_of(const MassProperties& properties, Vector spin) {
    const Rotation axes = widen(properties.inertia_rotation);
    const Vector local = rotate(Rotation{-1 * axes.axis, axes.w}, spin), moments = widen(properties.inertia);
    return rotate(axes, Vector{moments.x * local.x, moments.y * local.y, moments.z * local.z});
}

void expect_matches_integration(const BodyDesc& body) {
    const std::vector<Particle> particles = particles_of(body);
    double mass = 0;
    Vector moment;
    for (const Particle& particle : particles) {
        mass += particle.mass;
        moment = moment + particle.mass * particle.position;
    }
    const Vector center = body.center_of_mass ? widen(*body.center_of_mass) : moment / mass;
    const double scale = body.mass ? *body.mass / mass : 1;

    const MassProperties properties = body_mass(body);
    EXPECT_NEAR(properties.mass / (scale * mass), 1, 2e-3);
    EXPECT_LT(length(widen(properties.center_of_mass) - center), 2e-3);
    for (const Vector spin : {Vector{1, 0, 0}, Vector{0, 1, 0}, Vector{0, 0, 1}}) {
        Vector momentum;
        for (const Particle& particle : particles) {
            const Vector arm = particle.position - center;
            momentum = momentum + (scale * particle.mass) * cross(arm, cross(spin, arm));
        }
        EXPECT_LT(length(momentum_of(properties, spin) - momentum), 4e-3 * length(momentum));
    }
}

std::vector<Shape> every_shape(Dice& dice) {
    const Hull hull(cloud_of(30, [&](int) { return 0.7 * dice.in_cube() + Vector{0.1, 0, -0.1}; }));
    return {Sphere{0.9f},
            Box{{0.9f, 0.5f, 0.7f}},
            Capsule{0.5f, 0.9f},
            Capsule{0.8f, 0},
            Capsule{0.6f, 0.8f, 0.2f},
            Capsule{0, 0.8f, 0.6f},
            Capsule{0.8f, 0.3f, 0.2f},
            Capsule{0.2f, 0.3f, 0.8f},
            Cylinder{0.6f, 1.8f},
            Cylinder{0.9f, 1.5f, 0.4f},
            Cylinder{0.9f, 1.9f, 0.0f},
            Cylinder{0, 1.2f, 1.0f},
            Convex{hull},
            Convex{hull, {0.7f, 1.3f, 1.1f}}};
}

ColliderDesc anywhere(const Shape& shape, Dice& dice) {
    return {shape, narrow(dice.in_cube()), dice.rotation(), float(dice.between(100, 3000))};
}

TEST(Mass, EveryShapeMatchesIntegration) {
    Dice dice(1);
    for (const Shape& shape : every_shape(dice)) {
        SCOPED_TRACE("shape kind " + std::to_string(shape.index()));
        expect_matches_integration({.colliders = {anywhere(shape, dice)}});
    }
}

TEST(Mass, CompoundsMatchIntegrationWithAnyMassAndCenter) {
    Dice dice(2);
    const std::vector<Shape> shapes = every_shape(dice);
    for (int i = 0; i < 8; ++i) {
        BodyDesc body{.colliders = {anywhere(Plane{}, dice), {.density = 0}}};
        for (int part = 0; part <= i / 2; ++part) {
            body.colliders.push_back(anywhere(shapes[std::size_t(dice.below(int(shapes.size())))], dice));
        }
        if (i % 2 == 1) body.center_of_mass = narrow(dice.in_cube());
        if (i % 3 == 1) body.mass = 7;
        expect_matches_integration(body);
    }
}

TEST(Mass, ACapsuleAndAConeMatchTheTextbook) {
    const MassProperties cone = body_mass({.colliders = {{.shape = Cylinder{2, 3, 0.0f}, .density = 1}}});
    EXPECT_FLOAT_EQ(cone.mass, float(4 * pi));
    EXPECT_FLOAT_EQ(cone.center_of_mass.y, -0.75f);
    EXPECT_FLOAT_EQ(cone.inertia.y, cone.mass * 3 * 4 / 10);
    EXPECT_FLOAT_EQ(cone.inertia.x, cone.mass * (3.0f * 4 / 20 + 3.0f * 9 / 80));

    const MassProperties capsule = body_mass({.colliders = {{.shape = Capsule{1, 2}, .density = 1}}});
    const double tube = 2 * pi, caps = 4 * pi / 3;
    EXPECT_FLOAT_EQ(capsule.mass, float(tube + caps));
    EXPECT_EQ(capsule.center_of_mass, Vec3{});
    EXPECT_FLOAT_EQ(capsule.inertia.y, float(tube / 2 + caps * 0.4));
    EXPECT_FLOAT_EQ(capsule.inertia.x, float(tube * 7 / 12 + caps * (0.4 + 1 + 0.75)));
}

TEST(Mass, SpheresAndCubesAreExactlyIsotropicHoweverTurned) {
    Dice dice(3);
    for (int i = 0; i < 200; ++i) {
        const Hull cube(placed(grid(2), {0.3, 0.3, 0.3}, dice.rotation()));
        for (const Shape& shape :
             {Shape{Sphere{0.3f}}, Shape{Box{{0.3f, 0.3f, 0.3f}}}, Shape{Convex{cube}}}) {
            const MassProperties properties = body_mass({.colliders = {anywhere(shape, dice)}, .mass = 3});
            ASSERT_EQ(properties.inertia.x, properties.inertia.y);
            ASSERT_EQ(properties.inertia.x, properties.inertia.z);
            ASSERT_EQ(properties.inertia_rotation, Quat{});
        }
    }
}

TEST(Mass, ADiagonalInertiaKeepsTheBodysAxes) {
    const MassProperties turned =
        body_mass({.colliders = {{.shape = Box{{1, 2, 3}}, .rotation = {0, 0, 1, 1}}}, .mass = 3});
    EXPECT_EQ(turned.inertia_rotation, Quat{});
    EXPECT_EQ(turned.inertia, (Vec3{10, 13, 5}));
}

TEST(Mass, AThinRodKeepsItsLeastMomentHoweverTurned) {
    Dice dice(4);
    const MassProperties rod = body_mass({.colliders = {anywhere(Cylinder{1e-6f, 1000}, dice)}, .mass = 2});
    EXPECT_FLOAT_EQ(rod.inertia.y, 1e-12f);
}

TEST(Mass, ABodyWithoutMassIsAUnitCube) {
    for (const BodyDesc& body :
         {BodyDesc{}, BodyDesc{.colliders = {{.shape = Plane{}}, {.position = {1, 2, 3}, .density = 0}}}}) {
        const MassProperties properties = body_mass(body);
        EXPECT_EQ(properties.mass, 1);
        EXPECT_EQ(properties.center_of_mass, Vec3{});
        EXPECT_EQ(properties.inertia, (Vec3{1.0f / 6, 1.0f / 6, 1.0f / 6}));
    }
    EXPECT_EQ(body_mass({.mass = 12, .center_of_mass = Vec3{1, 0, 0}}).inertia, (Vec3{2, 2, 2}));
    EXPECT_EQ(body_mass({.mass = infinity}).inertia.x, 1.0f / 6);
}

TEST(Mass, ExplicitValuesAreKeptEvenIfInfinite) {
    const MassProperties given = body_mass({.colliders = {{}},
                                            .mass = infinity,
                                            .center_of_mass = Vec3{1, 2, 3},
                                            .inertia = Vec3{4, infinity, 5},
                                            .inertia_rotation = {0, 3, 0, 4}});
    EXPECT_EQ(given.mass, infinity);
    EXPECT_EQ(given.center_of_mass, (Vec3{1, 2, 3}));
    EXPECT_EQ(given.inertia, (Vec3{4, infinity, 5}));
    EXPECT_EQ(given.inertia_rotation, (Quat{0, 0.6f, 0, 0.8f}));
    EXPECT_EQ(body_mass({.colliders = {{}}, .mass = infinity}).inertia,
              body_mass({.colliders = {{}}}).inertia);
}

TEST(Mass, ResultsBeyondAFloatAreRefused) {
    const std::pair<BodyDesc, std::string> cases[] = {
        {{.colliders = {{.shape = Sphere{1e13f}}}}, "mass is too large"},
        {{.colliders = {{.shape = Sphere{1e-15f}}}}, "mass is too small"},
        {{.colliders = {{.shape = Sphere{1e8f}}}}, "inertia is too large"},
        {{.colliders = {{.shape = Sphere{1e-9f}}}}, "inertia is too small"},
        {{.colliders = {{}}, .center_of_mass = Vec3{1e30f, 0, 0}}, "inertia is too large"},
        {{.mass = 1e-40f}, "mass is too small"},
        {{.inertia = Vec3{1, 1e-40f, 1}}, "inertia is too small"},
    };
    for (const auto& [body, reason] : cases) {
        try {
            (void)body_mass(body);
            ADD_FAILURE() << "accepted, though the " << reason;
        } catch (const Error& error) {
            EXPECT_EQ(error.code(), ErrorCode::InvalidArgument);
            EXPECT_NE(std::string(error.what()).find(reason), std::string::npos) << error.what();
        }
    }
}

}  // namespace
}  // namespace cairn::test
