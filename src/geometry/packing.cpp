#include "geometry/packing.hpp"

#include <array>
#include <cairn/error.hpp>
#include <locale>
#include <sstream>
#include <string>

#include "geometry/hull_layout.hpp"

namespace cairn::core {
namespace {

// Beyond these, the squares and products that collision forms leave a float's range.
constexpr float smallest_size = 1e-9f;
constexpr float largest_size = 1e9f;

[[noreturn]] void reject(const char* name, const char* rule, float value) {
    std::ostringstream message;
    message.imbue(std::locale::classic());
    message << name << " must be " << rule << ", got " << value;
    throw Error(ErrorCode::InvalidArgument, message.str());
}

float positive(const char* name, float value) {
    if (!(value > 0)) reject(name, "above zero", value);
    if (value < smallest_size) reject(name, "at least 1e-9", value);
    if (value > largest_size) reject(name, "at most 1e9", value);
    return value;
}

float zero_or_positive(const char* name, float value) {
    if (!(value >= 0)) reject(name, "zero or more", value);
    if (value > largest_size) reject(name, "at most 1e9", value);
    return value;
}

void require_vertices(const cairn::Hull& hull) {
    if (hull.empty()) throw Error(ErrorCode::InvalidArgument, "convex shape has an empty or released hull");
}

Vec3 to_kernel(const cairn::Vec3& v) { return {v.x, v.y, v.z}; }

GeometryCell cell_of(const Vec3& v, float w) {
    return {bits_of(v.x), bits_of(v.y), bits_of(v.z), bits_of(w)};
}

Shape pack(const cairn::Sphere& sphere) {
    const float radius = positive("sphere radius", sphere.radius);
    return {{radius, 0, radius}, ShapeKind::Sphere, 0, 0, radius, radius};
}

Shape pack(const cairn::Box& box) {
    const Vec3 half = {positive("box half extent x", box.half_extents.x),
                       positive("box half extent y", box.half_extents.y),
                       positive("box half extent z", box.half_extents.z)};
    return {half, ShapeKind::Box, 0, length(half), length(half), smallest(half)};
}

Shape pack(const cairn::Capsule& capsule) {
    const float bottom =
        capsule.top_radius ? zero_or_positive("capsule radius", capsule.radius) : capsule.radius;
    const float top =
        capsule.top_radius ? zero_or_positive("capsule top radius", *capsule.top_radius) : bottom;
    const float radius = positive("capsule radius", max(bottom, top));
    const float half = 0.5f * zero_or_positive("capsule height", capsule.height);
    if (half == 0) return pack(cairn::Sphere{radius});
    const ShapeKind kind = bottom == top ? ShapeKind::Capsule : ShapeKind::TaperedCapsule;
    return {{bottom, half, top}, kind, 0, half, half + radius, radius};
}

Shape pack(const cairn::Cylinder& cylinder) {
    const float bottom =
        cylinder.top_radius ? zero_or_positive("cylinder radius", cylinder.radius) : cylinder.radius;
    const float top =
        cylinder.top_radius ? zero_or_positive("cylinder top radius", *cylinder.top_radius) : bottom;
    const float radius = positive("cylinder radius", max(bottom, top));
    const float half = 0.5f * positive("cylinder height", cylinder.height);
    const float reach = sqrt(radius * radius + half * half);
    // A cone may be narrowest from its side to the far rim.
    const float taper = bottom - top;
    const float across_side = radius * 2 * half / sqrt(4 * half * half + taper * taper);
    return {{bottom, half, top}, ShapeKind::Cylinder, 0, reach, reach, min(half, across_side)};
}

Shape pack(const cairn::Plane& plane) {
    const Vec3 half = {plane.half_x == infinity ? huge : positive("plane half_x", plane.half_x), 0,
                       plane.half_z == infinity ? huge : positive("plane half_z", plane.half_z)};
    const float reach = min(length(half), huge);
    return {half, ShapeKind::Plane, plane.two_sided ? 1u : 0u, reach, reach, huge};
}

Shape pack(const cairn::Convex& convex) {
    require_vertices(convex.hull);
    const Vec3 scale = {positive("convex scale x", convex.scale.x),
                        positive("convex scale y", convex.scale.y),
                        positive("convex scale z", convex.scale.z)};
    float reach = 0;
    for (const cairn::Vec3& vertex : convex.hull.vertices())
        reach = max(reach, length(scale * to_kernel(vertex)));
    positive("convex shape's scaled size", reach);

    float width = huge;
    for (const HullFace& face : convex.hull.faces()) {
        const Vec3 normal = to_kernel(face.normal);
        float lowest = face.offset;
        for (const cairn::Vec3& vertex : convex.hull.vertices())
            lowest = min(lowest, dot(normal, to_kernel(vertex)));
        width = min(width, (face.offset - lowest) /
                               length(Vec3{normal.x / scale.x, normal.y / scale.y, normal.z / scale.z}));
    }
    return {scale, ShapeKind::Hull, 0, reach, reach, 0.5f * width};
}

}  // namespace

Shape make_shape(const cairn::Shape& shape, u32 hull_first_cell) {
    Shape packed = std::visit([](const auto& described) { return pack(described); }, shape);
    if (packed.kind == ShapeKind::Hull) packed.data = hull_first_cell;
    return packed;
}

std::vector<GeometryCell> pack_hull(const cairn::Hull& hull) {
    require_vertices(hull);
    const HullLayout layout = {0, u32(hull.vertices().size()), u32(hull.faces().size())};
    std::vector<GeometryCell> cells(layout.face_cell(layout.face_count));
    cells[0] = {layout.vertex_count, layout.face_count, 0, 0};

    Vec3 sum = {};
    for (u32 i = 0; i < layout.vertex_count; ++i) {
        cells[layout.vertex_cell(i)] = cell_of(to_kernel(hull.vertices()[i]), 0);
        sum += to_kernel(hull.vertices()[i]);
    }
    cells[1] = cell_of((1.0f / float(layout.vertex_count)) * sum, 0);

    for (u32 i = 0; i < layout.face_count; ++i) {
        const HullFace& face = hull.faces()[i];
        const u32 corner_count = u32(face.corners.size());
        cells[layout.face_cell(i)] = cell_of(to_kernel(face.normal), face.offset);
        cells[layout.face_cell(i) + 1] = {u32(cells.size()), corner_count, 0, 0};
        for (u32 first = 0; first < corner_count; first += corners_per_cell) {
            std::array<u32, 4> words = {};
            for (u32 k = 0; k < min(corners_per_cell, corner_count - first); ++k) {
                words[k / 4] |= face.corners[first + k] << (8 * (k % 4));
            }
            cells.push_back({words[0], words[1], words[2], words[3]});
        }
    }
    return cells;
}

}  // namespace cairn::core
