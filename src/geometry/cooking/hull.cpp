/// From points to a `Hull`: snap them to a lattice, find the corners that matter, wrap those, merge faces.
/// Tolerances only ever choose points and join faces; the mesh itself comes from exact arithmetic.
#include <algorithm>
#include <cairn/error.hpp>
#include <cairn/hull.hpp>
#include <limits>
#include <string>

#include "geometry/cooking/merge_faces.hpp"
#include "geometry/cooking/prominence.hpp"
#include "geometry/cooking/quickhull.hpp"

namespace cairn::core::cooking {
namespace {

/// Between these sizes, a volume fits a float.
constexpr double smallest_width = 1e-12, largest_coordinate = 1e12;

/// How far a face may be from flat: the larger of these shares of the hull's thickness and of its distance
/// from the origin. The second covers the rounding of the input.
constexpr double flatness_per_thickness = 5e-5;
constexpr double flatness_per_distance = 2 * double(std::numeric_limits<float>::epsilon());

/// In multiples of the flatness: how far a corner must stand out, and how thick a hull must be.
constexpr double least_prominence = 2, least_thickness = 8;

[[noreturn]] void reject(const std::string& reason) {
    throw Error(ErrorCode::InvalidArgument, "cannot build a hull: " + reason);
}

void check_input(std::span<const cairn::Vec3> points, const HullOptions& options) {
    if (options.max_vertices < 4 || options.max_vertices > 255) {
        reject("max_vertices must be from 4 to 255, not " + std::to_string(options.max_vertices));
    }
    if (points.size() < 4) reject("it needs at least 4 points, not " + std::to_string(points.size()));
    if (points.size() > std::numeric_limits<std::uint32_t>::max()) reject("there are too many points");
    for (std::size_t i = 0; i < points.size(); ++i) {
        for (const double coordinate : {points[i].x, points[i].y, points[i].z}) {
            if (std::abs(coordinate) <= largest_coordinate) continue;
            reject(
                "point " + std::to_string(i) +
                (std::isfinite(coordinate) ? " is too far from the origin (over 1e12)" : " is not finite"));
        }
    }
}

struct Cloud {
    std::vector<LatticePoint> points;
    double rounding = 0;  ///< The flatness that floats allow here, in lattice steps.
};

Cloud snap_to_lattice(std::span<const cairn::Vec3> points) {
    Vector low = widen(points.front()), high = low;
    double reach_squared = 0;
    for (const cairn::Vec3& point : points) {
        const Vector p = widen(point);
        low = {std::min(low.x, p.x), std::min(low.y, p.y), std::min(low.z, p.z)};
        high = {std::max(high.x, p.x), std::max(high.y, p.y), std::max(high.z, p.z)};
        reach_squared = std::max(reach_squared, length_squared(p));
    }
    const double width = std::max({high.x - low.x, high.y - low.y, high.z - low.z});
    if (width == 0) reject("the points all coincide");
    if (width < smallest_width) reject("the cloud of points is too small (under 1e-12 wide)");

    // Scaling by a power of two rounds nothing, so points on a grid stay exactly in their planes.
    int exponent = 0;
    std::frexp(width, &exponent);
    const double scale = std::ldexp(1.0, lattice_bits - exponent);

    Cloud cloud{.points = {}, .rounding = flatness_per_distance * std::sqrt(reach_squared) * scale};
    cloud.points.reserve(points.size());
    for (std::uint32_t i = 0; i < points.size(); ++i) {
        const Vector p = scale * (widen(points[i]) - low);
        cloud.points.push_back({std::int32_t(p.x), std::int32_t(p.y), std::int32_t(p.z), i});
    }
    return cloud;
}

Simplex solid_simplex(std::span<const LatticePoint> points, double least_size) {
    const Simplex simplex = find_simplex(points);
    const char* const precision = ", to the precision of floats at their distance from the origin";
    if (simplex.length <= least_size) reject(std::string("the points all coincide") + precision);
    if (simplex.width <= least_size) reject(std::string("the points lie on a line") + precision);
    if (simplex.thickness <= least_size) reject(std::string("the points lie in a plane") + precision);
    return simplex;
}

TriangleHull wrap(std::span<const LatticePoint> points, std::uint32_t max_vertices) {
    return quickhull(points, solid_simplex(points, 0), max_vertices);
}

/// The points that stand out from the rest: all of them, or more than the budget needs.
std::vector<LatticePoint> find_corners(std::span<const LatticePoint> points, const Simplex& simplex,
                                       std::uint32_t budget, double prominence) {
    // Quickhull also takes points that end up within edges and faces, so it gets room to spare.
    const std::uint32_t room = 2 * budget + 32;
    constexpr int max_rounds = 8;

    TriangleHull rough = quickhull(points, simplex, room);
    for (int round = 1;; ++round) {
        std::vector<LatticePoint> corners = prominent_vertices(rough.vertices, prominence);
        const std::size_t count = corners.size();
        if (count >= budget || round == max_rounds) return corners;

        // If noise used that room up, true corners may be among the points left out.
        for (const LatticePoint& point : rough.left_out) {
            if (stands_out(point, std::span(corners).first(count), prominence)) corners.push_back(point);
        }
        if (corners.size() == count) return corners;
        rough = wrap(corners, room);
    }
}

HullFace make_face(Polygon polygon, std::span<const cairn::Vec3> vertices) {
    const cairn::Vec3 normal = narrow(polygon.normal);
    double offset = std::numeric_limits<double>::lowest();
    for (const std::uint32_t corner : polygon.corners) {
        offset = std::max(offset, dot(widen(normal), widen(vertices[corner])));
    }
    return {normal, float(offset), std::move(polygon.corners)};
}

}  // namespace
}  // namespace cairn::core::cooking

cairn::Hull::Hull(std::span<const Vec3> points, const HullOptions& options) {
    using namespace core::cooking;
    check_input(points, options);

    const Cloud cloud = snap_to_lattice(points);
    const Simplex simplex = solid_simplex(cloud.points, least_thickness * cloud.rounding);
    const double flatness = std::max(cloud.rounding, flatness_per_thickness * simplex.thickness);
    const TriangleHull hull =
        wrap(find_corners(cloud.points, simplex, options.max_vertices, least_prominence * flatness),
             options.max_vertices);

    Mesh mesh;
    for (const LatticePoint& vertex : hull.vertices) mesh.vertices.push_back(points[vertex.source]);
    for (Polygon& polygon : merge_faces(hull, flatness)) {
        mesh.faces.push_back(make_face(std::move(polygon), mesh.vertices));
    }
    cooked_ = std::make_shared<const Mesh>(std::move(mesh));
}
