/// The kernels' geometry, on the host, against brute force over all triangles.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <random>
#include <set>

#include "geometry/collide_mesh.hpp"
#include "geometry/cooking/precise.hpp"
#include "geometry/mesh_ray.hpp"
#include "geometry/packing.hpp"
#include "samples.hpp"

namespace cairn::core {
namespace {

using test::Soup;

constexpr float margin = 0.02f;

struct Sample {
    const char* name;
    cairn::Shape shape;
    std::vector<Triangle> triangles;
};

Sample sample(const char* name, const cairn::Shape& shape, const Soup& soup, const Vec3& scale = splat(1)) {
    Sample result = {name, shape, {}};
    const auto corner = [&](std::size_t i) {
        const cairn::Vec3 v = soup.vertices[soup.indices[i]];
        return scale * Vec3{v.x, v.y, v.z};
    };
    for (std::size_t i = 0; i < soup.indices.size(); i += 3)
        result.triangles.push_back({corner(i), corner(i + 1), corner(i + 2)});
    return result;
}

Sample sample(const char* name, const Soup& soup, const Vec3& scale = splat(1)) {
    return sample(name, soup.shape({scale.x, scale.y, scale.z}), soup, scale);
}

std::vector<Sample> samples() {
    HeightFieldDesc holed = test::field_desc(21, 0.3f, test::hills);
    holed.cells.resize(std::size_t(21) * 21);
    for (std::size_t i = 0; i < holed.cells.size(); i += 17) holed.cells[i] = HeightFieldDesc::hole;
    const Terrain field = {HeightField(holed), {0.3f, 1.2f, 0.25f}};
    return {sample("field", field, test::soup_of(field)),
            sample("hills", test::grid_soup(12, 0.5f, test::hills)),
            sample("slivers", test::with_slivers(test::grid_soup(8, 0.7f, test::hills))),
            sample("ring", test::ring_soup(1.5f, 0.5f), {1.2f, 1, 0.8f}),
            sample("box", test::box_soup({3, 1, 2}, 3))};
}

bool has_area(const Triangle& t) { return length(cross(t.b - t.a, t.c - t.a)) > 1e-6f; }

class MeshGeometry : public testing::Test {
protected:
    Shape pack(const cairn::Shape& shape) {
        const Shape packed = make_shape(shape, u32(cells_.size()));
        const std::vector<GeometryCell> added = pack_geometry(shape);
        cells_.insert(cells_.end(), added.begin(), added.end());
        return packed;
    }
    Geometry geometry() { return {cells_.data()}; }

    float between(float low, float high) { return low + (high - low) * float(engine_() >> 8u) / 0x1p24f; }
    Vec3 within(float half) { return {between(-half, half), between(-half, half), between(-half, half)}; }
    Quat rotation() { return normalize({between(-1, 1), between(-1, 1), between(-1, 1), between(-1, 1)}); }

    MeshManifolds collide(const Shape& a, const Shape& b, const Transform& b_in_a) {
        MeshManifolds found = {};
        collide_mesh(a, b, b_in_a, margin, geometry(), found);
        return found;
    }

    /// Of any triangle to any of the convex pieces.
    Proximity nearest(const std::vector<Triangle>& triangles, const std::vector<PlacedShape>& pieces) {
        Proximity best = {{0, 1, 0}, huge, {}};
        for (const Triangle& triangle : triangles) {
            for (const PlacedShape& piece : pieces) {
                Proximity near = core_distance(place_triangle(triangle), piece, best.normal,
                                               best.separation + piece.skin, 1e-6f, geometry())
                                     .proximity;
                near.separation -= piece.skin;
                if (near.separation < best.separation && has_area(triangle)) best = near;
            }
        }
        return best;
    }

    /// How far the triangle that is deepest in a piece would have to move to leave it. No way out is shorter.
    float deepest_overlap(const std::vector<Triangle>& triangles, const std::vector<PlacedShape>& pieces) {
        float deepest = 0;
        for (const Triangle& triangle : triangles) {
            for (const PlacedShape& piece : pieces) {
                const PlacedShape placed = place_triangle(triangle);
                const GjkResult start =
                    core_distance(placed, piece, {0, 1, 0}, piece.skin + 1e-3f, 1e-6f, geometry());
                const Proximity near = start.overlapping
                                           ? core_penetration(placed, piece, start, 1e-6f, geometry())
                                           : start.proximity;
                deepest = max(deepest, piece.skin - near.separation);
            }
        }
        return deepest;
    }

    std::vector<PlacedShape> pieces_of(const Sample& guest, const Shape& shape, const Transform& pose) {
        if (guest.triangles.empty())
            return {place_shape(shape, matrix_of(pose.rotation), pose.position, geometry())};
        std::vector<PlacedShape> pieces;
        pieces.reserve(guest.triangles.size());
        for (const Triangle& t : guest.triangles)
            pieces.push_back(place_triangle({pose * t.a, pose * t.b, pose * t.c}));
        return pieces;
    }

private:
    std::vector<GeometryCell> cells_ = std::vector<GeometryCell>(3);
    std::mt19937 engine_{1};  // NOLINT(cert-msc32-c, cert-msc51-cpp)
};

TEST_F(MeshGeometry, WalksFindExactlyTheTrianglesInABox) {
    for (const Sample& mesh : samples()) {
        const Shape shape = pack(mesh.shape);
        std::size_t total = 0;
        for (int trial = 0; trial < 500; ++trial) {
            const Vec3 center = Vec3{1, 0.2f, 1} * within(3.5f),
                       half = abs(within(trial % 4 == 0 ? 4.0f : 0.4f)) * Vec3{1, 0.2f, 1};
            const Aabb box = {center - half, center + half};
            std::multiset<u32> expected, found;
            for (u32 i = 0; i < mesh.triangles.size(); ++i) {
                if (has_area(mesh.triangles[i]) && overlaps(triangle_bounds(mesh.triangles[i]), box))
                    expected.insert(i);
            }
            for (TriangleWalk walk = start_triangle_walk(shape, box, geometry());
                 next_triangle(walk, geometry());) {
                if (has_area(walk.triangle)) found.insert(user_triangle(walk.mesh, walk.index, geometry()));
            }
            ASSERT_EQ(found, expected) << mesh.name << ", trial " << trial;
            total += found.size();
        }
        EXPECT_GT(total, 1000u) << mesh.name;
    }
}

/// By Cramer's rule, in double precision.
double ray_distance(const Triangle& t, const Vec3& origin, const Vec3& direction) {
    const auto wide = [](const Vec3& v) { return cooking::Vector{v.x, v.y, v.z}; };
    const cooking::Vector ab = wide(t.b) - wide(t.a), ac = wide(t.c) - wide(t.a),
                          from = wide(origin) - wide(t.a), d = wide(direction);
    const double volume = dot(ab, cross(d, ac));
    const double u = dot(from, cross(d, ac)) / volume, v = dot(d, cross(from, ab)) / volume,
                 along = dot(ac, cross(from, ab)) / volume;
    return has_area(t) && u >= 0 && v >= 0 && u + v <= 1 && along >= 0 ? along : double(huge);
}

TEST_F(MeshGeometry, RaysFindTheNearestTriangle) {
    for (const Sample& mesh : samples()) {
        const Shape shape = pack(mesh.shape);
        int hits = 0;
        for (u32 trial = 0; trial < 2000; ++trial) {
            SCOPED_TRACE(std::string(mesh.name) + ", trial " + std::to_string(trial));
            const Vec3 origin = Vec3{1, 0.3f, 1} * within(4);
            const Vec3 direction = trial % 5 == 0 ? along_axis(trial % 3, sign_of(between(-1, 1)))
                                                  : normalize_or(within(1.5f) - origin, {});
            const float limit = between(1, 10);
            double expected = huge;
            for (const Triangle& t : mesh.triangles)
                expected = std::min(expected, ray_distance(t, origin, direction));

            const MeshRayHit hit = cast_ray_mesh(shape, origin, direction, limit, false, geometry());
            ASSERT_EQ(hit.triangle != none, expected <= limit);
            ASSERT_EQ(cast_ray_mesh(shape, origin, direction, limit, true, geometry()).triangle != none,
                      expected <= limit);
            if (hit.triangle == none) continue;
            ++hits;
            const Triangle& t = mesh.triangles.at(hit.triangle);
            ASSERT_NEAR(hit.distance, expected, 1e-4);
            ASSERT_NEAR(ray_distance(t, origin, direction), expected, 1e-4);
            const Vec3 front = normalize_or(cross(t.b - t.a, t.c - t.a), {});
            ASSERT_EQ(hit.back, dot(front, direction) > 0);
            ASSERT_GT(dot(hit.normal, hit.back ? -front : front), 0.999f);
        }
        EXPECT_GT(hits, 500) << mesh.name;
    }
}

TEST_F(MeshGeometry, RaysDoNotSlipThroughEdgesOrVertices) {
    const Terrain field = test::terrain(test::field_desc(32, 0.37f), 0.37f);
    for (const Shape& shape : {pack(field), pack(test::soup_of(field).shape())}) {
        for (int x = -31; x <= 31; ++x) {
            for (int z = -31; z <= 31; ++z) {
                const Vec3 target = {0.37f * (0.5f * float(x)), 0, 0.37f * (0.5f * float(z))};
                const MeshRayHit hit =
                    cast_ray_mesh(shape, target + Vec3{0, 10, 0}, {0, -1, 0}, 20, false, geometry());
                ASSERT_NEAR(hit.distance, 10, 1e-4) << x << ", " << z;
                ASSERT_NEAR(hit.normal.y, 1, 1e-6);
                const Vec3 slant = normalize_or(within(1) - Vec3{0, 1.1f, 0}, {});
                ASSERT_NEAR(
                    cast_ray_mesh(shape, target - 10.0f * slant, slant, 20, false, geometry()).distance, 10,
                    1e-4)
                    << x << ", " << z;
            }
        }
    }
}

std::vector<Sample> guests() {
    const std::vector<cairn::Vec3> points = {{0.4f, 0, 0},     {-0.3f, 0.1f, 0.2f}, {0, 0.4f, 0},
                                             {0, -0.3f, 0.1f}, {0.1f, 0, -0.4f},    {0, 0.1f, 0.4f}};
    return {{"sphere", Sphere{0.3f}, {}},           {"capsule", Capsule{0.15f, 0.8f}, {}},
            {"box", Box{{0.5f, 0.1f, 0.3f}}, {}},   {"tapered capsule", Capsule{0.3f, 0.6f, 0.1f}, {}},
            {"cylinder", Cylinder{0.3f, 0.5f}, {}}, {"cone", Cylinder{0.3f, 0.7f, 0.0f}, {}},
            {"hull", Convex{Hull(points)}, {}},     sample("mesh", test::box_soup({0.8f, 0.3f, 0.5f}))};
}

float least_separation(const MeshManifolds& found) {
    float least = huge;
    for (u32 slot = 0; slot < found.count; ++slot) {
        for (u32 k = 0; k < found.manifolds[slot].count; ++k)
            least = min(least, found.manifolds[slot].points[k].separation);
    }
    return least;
}

/// Each guest is lowered until it all but touches, and then pressed in by a known depth.
TEST_F(MeshGeometry, ContactsHaveTheDepthThatBruteForceFinds) {
    constexpr float depth = 0.006f;
    for (const Sample& mesh : samples()) {
        const Shape a = pack(mesh.shape);
        for (const Sample& guest : guests()) {
            const Shape b = pack(guest.shape);
            for (int trial = 0; trial < 100; ++trial) {
                SCOPED_TRACE(std::string(guest.name) + " on " + mesh.name + ", trial " +
                             std::to_string(trial));
                Transform pose = {rotation(), Vec3{1, 0, 1} * within(2) + Vec3{0, 1.3f, 0}};
                Proximity near = nearest(mesh.triangles, pieces_of(guest, b, pose));
                EXPECT_LE(collide(a, b, pose).gap, near.separation + 1e-4f);
                pose.position -= (near.separation - 1e-3f) * near.normal;
                EXPECT_GT(least_separation(collide(a, b, pose)), -1e-3f);

                pose.position -= (depth + 1e-3f) * near.normal;
                const MeshManifolds found = collide(a, b, pose);
                EXPECT_GT(least_separation(found), -depth - 2e-3f);
                EXPECT_LT(least_separation(found),
                          2e-3f - deepest_overlap(mesh.triangles, pieces_of(guest, b, pose)));
                for (u32 slot = 0; slot < found.count; ++slot) {
                    const Manifold& manifold = found.manifolds[slot];
                    EXPECT_NEAR(length(manifold.normal), 1, 1e-4);
                    for (u32 k = 0; k < manifold.count; ++k) {
                        const PlacedShape point =
                            place_shape(make_shape(Sphere{1e-6f}, 0), matrix_of(no_rotation()),
                                        manifold.points[k].position, geometry());
                        EXPECT_LT(nearest(mesh.triangles, {point}).separation, 0.03f);
                    }
                }
            }
        }
    }
}

TEST_F(MeshGeometry, AFlatMeshHasOneNormalAtAnyDepth) {
    const Soup grid = test::grid_soup(16, 0.25f);
    const Terrain fine = test::terrain(test::field_desc(100, 0.04f), 0.04f);
    for (const Sample& mesh :
         {sample("grid", grid), sample("slivers", test::with_slivers(grid)), Sample{"field", fine, {}}}) {
        const Shape a = pack(mesh.shape);
        for (const Sample& guest : guests()) {
            const Shape b = pack(guest.shape);
            for (int trial = 0; trial < 200; ++trial) {
                SCOPED_TRACE(std::string(guest.name) + " on " + mesh.name + ", trial " +
                             std::to_string(trial));
                Transform pose = {trial % 4 == 0 ? no_rotation() : rotation(),
                                  trial % 8 == 0 ? Vec3{} : within(1)};
                float lowest = huge;
                for (const PlacedShape& piece : pieces_of(guest, b, pose))
                    lowest = min(lowest, support(piece, {0, -1, 0}, geometry()).y - piece.skin);
                const bool deep = trial % 3 == 0 && mesh.name != std::string("slivers");
                const float separation = deep ? between(-0.05f, 0) : between(-0.0015f, 0.015f);
                pose.position.y += separation - lowest;
                const MeshManifolds found = collide(a, b, pose);
                for (u32 slot = 0; slot < found.count; ++slot)
                    EXPECT_GT(found.manifolds[slot].normal.y, 0.99999f) << separation;
                EXPECT_GT(least_separation(found), separation - 6e-4f);
                // Of a deep overlap, small triangles see only a part at a time.
                EXPECT_LT(least_separation(found), (deep ? 0.2f : 1.0f) * separation + 6e-4f);
            }
        }
    }
}

TEST_F(MeshGeometry, AMeshLiesFlatOnSliversWhoseNormalsAreRounding) {
    const Quat tilt = rotation();
    Soup soup = test::with_slivers(test::grid_soup(60, 0.5f));
    for (cairn::Vec3& vertex : soup.vertices) {
        const Vec3 turned = rotate(tilt, {vertex.x, vertex.y, vertex.z});
        vertex = {turned.x, turned.y, turned.z};
    }
    const Shape a = pack(soup.shape()), b = pack(test::box_soup({0.5f, 0.5f, 0.5f}).shape());
    for (int trial = 0; trial < 2000; ++trial) {
        SCOPED_TRACE("trial " + std::to_string(trial));
        const Vec3 place = {between(-14, 14), trial % 2 == 0 ? 0.25f : 0.2498f, between(-14, 14)};
        const MeshManifolds found = collide(a, b, {tilt, rotate(tilt, place)});
        ASSERT_EQ(found.count, 1u) << place.y;
        ASSERT_EQ(found.manifolds[0].count, 4u) << place.y;
        ASSERT_LT(length(found.manifolds[0].normal - rotate(tilt, {0, 1, 0})), 1e-3f) << place.y;
    }
}

TEST_F(MeshGeometry, ManyNormalsMergeAndStillHoldFromAllSides) {
    // A ball in a funnel of 40 sides touches them all.
    Soup funnel;
    const auto rim = [](int i) {
        return cairn::Vec3{2 * std::cos(float(i) * pi / 20), 2, 2 * std::sin(float(i) * pi / 20)};
    };
    for (int i = 0; i < 40; ++i) funnel.add({}, rim(i), rim((i + 1) % 40));
    const MeshManifolds found =
        collide(pack(funnel.shape()), pack(Sphere{0.5f}), {no_rotation(), {0, 0.707f, 0}});
    ASSERT_EQ(found.count, max_mesh_manifolds);
    for (int i = 0; i < 40; ++i) {
        float opposition = 0;
        for (const Manifold& manifold : found.manifolds)
            opposition = max(opposition, -dot(manifold.normal, {rim(i).x / 2, 0, rim(i).z / 2}));
        EXPECT_GT(opposition, 0.4f) << "side " << i;
    }
}

}  // namespace
}  // namespace cairn::core
