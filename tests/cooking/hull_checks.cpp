#include "hull_checks.hpp"

#include <gtest/gtest.h>
#include <libqhull_r/qhull_ra.h>

#include <algorithm>
#include <set>

namespace cairn::test {
namespace {

double height_above(const HullFace& face, Vec3 point) {
    return dot(widen(face.normal), widen(point)) - face.offset;
}

void expect_closed(const Hull& hull) {
    std::set<std::pair<std::uint32_t, std::uint32_t>> edges;
    std::vector<int> faces_at(hull.vertices().size());
    for (const HullFace& face : hull.faces()) {
        ASSERT_GE(face.corners.size(), 3u);
        std::uint32_t from = face.corners.back();
        for (const std::uint32_t to : face.corners) {
            ASSERT_TRUE(edges.emplace(from, to).second) << "two faces run along an edge in one direction";
            ++faces_at.at(to);
            from = to;
        }
    }
    for (const auto& [from, to] : edges) ASSERT_TRUE(edges.contains({to, from})) << "an edge has one face";
    EXPECT_GE(std::ranges::min(faces_at), 3);
    EXPECT_EQ(hull.vertices().size() + hull.faces().size(), edges.size() / 2 + 2) << "V − E + F = 2";
}

void expect_flat_and_convex(const HullFace& face, std::span<const Vec3> vertices, double flatness) {
    ASSERT_NEAR(length(widen(face.normal)), 1, 2e-7);
    const auto corner = [&](std::size_t i) { return widen(vertices[face.corners[i % face.corners.size()]]); };
    for (std::size_t i = 0; i < face.corners.size(); ++i) {
        ASSERT_GE(height_above(face, vertices[face.corners[i]]), -flatness);
        ASSERT_GT(dot(cross(corner(i + 1) - corner(i), corner(i + 2) - corner(i + 1)), widen(face.normal)),
                  0);
    }
    for (const Vec3 vertex : vertices) ASSERT_LE(height_above(face, vertex), flatness);
}

}  // namespace

ReferenceHull reference_hull(const Cloud& cloud) {
    std::vector<double> coordinates;
    for (const Vec3 point : cloud) {
        const Vector p = widen(point) - widen(cloud.front());
        coordinates.insert(coordinates.end(), {p.x, p.y, p.z});
    }
    const auto state = std::make_unique<qhT>();
    qhT* const qh = state.get();
    qh_zero(qh, stderr);
    char command[] = "qhull Pp";
    ReferenceHull result;
    if (qh_new_qhull(qh, 3, int(cloud.size()), coordinates.data(), False, command, nullptr, stderr) == 0) {
        qh_getarea(qh, qh->facet_list);
        result.volume = qh->totvol;
        result.area = qh->totarea;
        for (const vertexT* vertex = qh->vertex_list; vertex->next; vertex = vertex->next) {
            result.vertices.push_back(cloud[std::size_t(qh_pointid(qh, vertex->point))]);
        }
    } else {
        ADD_FAILURE() << "Qhull refused the cloud";
    }
    int blocks = 0, bytes = 0;
    qh_freeqhull(qh, False);
    qh_memfreeshort(qh, &blocks, &bytes);
    return result;
}

double volume_of(const Hull& hull) {
    double volume = 0;
    for (const HullFace& face : hull.faces()) {
        const auto corner = [&](std::size_t i) {
            return widen(hull.vertices()[face.corners[i]]) - widen(hull.vertices().front());
        };
        for (std::size_t i = 2; i < face.corners.size(); ++i)
            volume += dot(corner(0), cross(corner(i - 1), corner(i))) / 6;
    }
    return volume;
}

double flatness_of(const Cloud& cloud, const Hull& hull) {
    double reach = 0, thickness = 1e300;
    for (const Vec3 point : cloud) reach = std::max(reach, length(widen(point)));
    for (const HullFace& face : hull.faces()) {
        double low = 0, high = 0;
        for (const Vec3 point : cloud) {
            low = std::min(low, height_above(face, point));
            high = std::max(high, height_above(face, point));
        }
        thickness = std::min(thickness, high - low);
    }
    return 1e-4 * thickness + 4e-7 * reach;
}

void expect_well_formed(const Hull& hull, const Cloud& cloud) {
    ASSERT_NO_FATAL_FAILURE(expect_closed(hull));
    const double flatness = flatness_of(cloud, hull);
    for (const HullFace& face : hull.faces()) {
        ASSERT_NO_FATAL_FAILURE(expect_flat_and_convex(face, hull.vertices(), flatness));
    }
    for (const Vec3 vertex : hull.vertices()) ASSERT_NE(std::ranges::find(cloud, vertex), cloud.end());
}

void expect_complete(const Hull& hull, const Cloud& cloud) {
    ASSERT_NO_FATAL_FAILURE(expect_well_formed(hull, cloud));
    const double tolerance = 2 * flatness_of(cloud, hull);
    double outside = 0;
    for (const HullFace& face : hull.faces()) {
        for (const Vec3 point : cloud) outside = std::max(outside, height_above(face, point));
    }
    EXPECT_LE(outside, tolerance);
    const ReferenceHull reference = reference_hull(cloud);
    EXPECT_LE(volume_of(hull), reference.volume * (1 + 1e-9));
    EXPECT_GE(volume_of(hull), reference.volume - reference.area * tolerance / 2);
}

}  // namespace cairn::test
