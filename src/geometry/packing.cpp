#include "geometry/packing.hpp"

#include <array>
#include <cairn/error.hpp>
#include <cstring>
#include <string>

#include "geometry/cooked.hpp"
#include "geometry/hull_layout.hpp"
#include "geometry/inside.hpp"
#include "geometry/refusal.hpp"

namespace cairn::core {
namespace {

// Beyond these, the squares and products that collision forms leave a float's range.
constexpr float smallest_size = 1e-9f;
constexpr float largest_size = 1e9f;

[[noreturn]] void reject(const char* name, const char* rule, float value) {
    refuse(std::string(name) + " must be " + rule + ", got " + text_of(value));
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
    if (hull.empty()) throw Error(ErrorCode::InvalidArgument, "convex shape has an empty hull");
}

template <class Handle>
const auto& cooked_or_refuse(const Handle& handle) {
    if (handle.empty()) refuse("the shape has an empty mesh, height field or voxel grid");
    return *cooked_of(handle);
}

Vec3 to_kernel(const cairn::Vec3& v) { return {v.x, v.y, v.z}; }

Shape pack(const cairn::Sphere& sphere) {
    const float radius = positive("sphere radius", sphere.radius);
    return ball_of(radius);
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

/// A sheet has no thickness of its own, so it is given this share of its reach.
constexpr float sheet_thickness_share = 0.025f;

Shape pack_triangles(const Vec3& scale, float reach, float half_thickness) {
    return {scale, ShapeKind::Mesh, 0, reach, reach, max(half_thickness, sheet_thickness_share * reach)};
}

Shape pack(const cairn::Mesh& mesh) {
    const CookedMesh& cooked = cooked_or_refuse(mesh.mesh);
    const Vec3 scale = {positive("mesh scale x", mesh.scale.x), positive("mesh scale y", mesh.scale.y),
                        positive("mesh scale z", mesh.scale.z)};
    const float to_corner = length(scale * max(abs(cooked.bounds.low), abs(cooked.bounds.high)));
    const float reach = positive("mesh's scaled size", min(to_corner, largest(scale) * cooked.reach));
    return pack_triangles(scale, reach, smallest(scale) * cooked.half_thickness);
}

Shape pack(const cairn::Terrain& terrain) {
    const CookedField& cooked = cooked_or_refuse(terrain.field);
    const Vec3 scale = {positive("terrain scale x", terrain.scale.x),
                        positive("terrain scale y", terrain.scale.y),
                        positive("terrain scale z", terrain.scale.z)};
    const Vec3 corner = scale * max(abs(cooked.bounds.low), abs(cooked.bounds.high));
    const float half_thickness = min(0.5f * scale.y * cooked.desc.thickness, min(corner.x, corner.z));
    return pack_triangles(scale, positive("terrain's scaled size", length(corner)), half_thickness);
}

Shape pack(const cairn::Voxels& voxels) {
    const CookedVoxels& cooked = cooked_or_refuse(voxels.grid);
    const Vec3 scale = {positive("voxels' scale x", voxels.scale.x),
                        positive("voxels' scale y", voxels.scale.y),
                        positive("voxels' scale z", voxels.scale.z)};
    const float reach = positive("voxels' scaled size", length(scale * cooked.layout.size.corner()));
    return pack_triangles(scale, reach, 0.5f * smallest(scale));
}

CombineMode check_combine(const char* name, Combine mode) {
    if (u32(mode) > u32(Combine::Any)) refuse(std::string(name) + " is not a Combine mode");
    return CombineMode(mode);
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

std::vector<GeometryCell> pack_voxels(const CookedVoxels& grid, std::span<const u32> mixed_bricks) {
    std::vector<u32> table;
    table.reserve(grid.bricks.size());
    auto first_cell = mixed_bricks.begin();
    for (const CookedVoxels::Brick& brick : grid.bricks)
        table.push_back(brick.mixed ? mixed_brick + *first_cell++ : brick.value);
    std::vector<GeometryCell> cells = grid.head;
    cells.resize(cells.size() + divide_up(u32(table.size()), 4));
    std::memcpy(&cells[grid.head.size()], table.data(), table.size() * sizeof(u32));
    return cells;
}

}  // namespace

Shape make_shape(const cairn::Shape& shape, u32 first_cell) {
    Shape packed = std::visit([](const auto& described) { return pack(described); }, shape);
    if (packed.kind == ShapeKind::Hull || packed.kind == ShapeKind::Mesh) packed.data = first_cell;
    return packed;
}

const void* geometry_key(const cairn::Shape& shape) {
    if (const auto* convex = std::get_if<Convex>(&shape)) return convex->hull.vertices().data();
    if (const auto* mesh = std::get_if<Mesh>(&shape)) return cooked_of(mesh->mesh);
    if (const auto* terrain = std::get_if<Terrain>(&shape)) return cooked_of(terrain->field);
    if (const auto* voxels = std::get_if<Voxels>(&shape)) return cooked_of(voxels->grid);
    return nullptr;
}

std::vector<GeometryCell> pack_geometry(const cairn::Shape& shape, std::span<const u32> parts) {
    if (const auto* convex = std::get_if<Convex>(&shape)) return pack_hull(convex->hull);
    if (const auto* mesh = std::get_if<Mesh>(&shape)) return cooked_or_refuse(mesh->mesh).cells;
    if (const auto* terrain = std::get_if<Terrain>(&shape)) return cooked_or_refuse(terrain->field).cells;
    if (const auto* voxels = std::get_if<Voxels>(&shape))
        return pack_voxels(cooked_or_refuse(voxels->grid), parts);
    return {};
}

std::vector<GeometryPart> geometry_parts(const cairn::Shape& shape) {
    std::vector<GeometryPart> parts;
    if (const auto* voxels = std::get_if<Voxels>(&shape)) {
        for (const CookedVoxels::Brick& brick : cooked_or_refuse(voxels->grid).bricks) {
            if (brick.mixed) parts.push_back({brick.mixed, std::as_bytes(std::span(brick.mixed->values))});
        }
    }
    return parts;
}

std::span<const Material> material_table(const cairn::Shape& shape) {
    if (const auto* mesh = std::get_if<Mesh>(&shape)) return cooked_or_refuse(mesh->mesh).options.materials;
    if (const auto* terrain = std::get_if<Terrain>(&shape))
        return cooked_or_refuse(terrain->field).desc.materials;
    if (const auto* voxels = std::get_if<Voxels>(&shape)) return cooked_or_refuse(voxels->grid).materials;
    return {};
}

Surface surface_of(const Material& material) {
    constexpr float max_coefficient = 1e6f;
    const float friction = check_range("friction", material.friction, 0, max_coefficient);
    return {
        .static_friction =
            check_range("static_friction", material.static_friction.value_or(friction), 0, max_coefficient),
        .friction = friction,
        .restitution = check_range("restitution", material.restitution, 0, 1),
        .rolling_resistance =
            check_range("rolling_resistance", material.rolling_resistance, 0, max_coefficient),
        .friction_combine = check_combine("friction_combine", material.friction_combine),
        .restitution_combine = check_combine("restitution_combine", material.restitution_combine),
    };
}

}  // namespace cairn::core
