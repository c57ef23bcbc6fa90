#include "shapes.hpp"

#include <algorithm>

namespace cairn::test {
namespace {

/// A prism with six sides, which narrows towards both ends.
Hull barrel() {
    std::vector<Vec3> points;
    for (int side = 0; side < 6; ++side) {
        const Vec3 out = heading(float(side) * 60 * degree);
        points.insert(points.end(), {0.7f * out - y_axis, out, 0.7f * out + y_axis});
    }
    return Hull(points);
}

}  // namespace

const std::vector<NamedShape>& solid_shapes() {
    static const std::vector<NamedShape> shapes = {
        {"sphere", Sphere{0.5f}},
        {"box", Box{{0.5f, 0.3f, 0.4f}}},
        {"capsule", Capsule{0.25f, 0.5f}},
        {"tapered capsule", Capsule{0.35f, 0.5f, 0.2f}},
        {"cylinder", Cylinder{0.4f, 0.8f}},
        {"frustum", Cylinder{0.5f, 0.7f, 0.3f}},
        {"cone", Cylinder{0.5f, 0.9f, 0.0f}},
        {"hull", Convex{barrel(), {0.5f, 0.4f, 0.45f}}},
    };
    return shapes;
}

Shape scaled(Shape shape, float factor) {
    const auto scale_ends = [&](auto& round) {
        round.radius *= factor;
        round.height *= factor;
        if (round.top_radius) *round.top_radius *= factor;
    };
    if (auto* sphere = std::get_if<Sphere>(&shape)) sphere->radius *= factor;
    if (auto* block = std::get_if<Box>(&shape)) block->half_extents = factor * block->half_extents;
    if (auto* capsule = std::get_if<Capsule>(&shape)) scale_ends(*capsule);
    if (auto* cylinder = std::get_if<Cylinder>(&shape)) scale_ends(*cylinder);
    if (auto* convex = std::get_if<Convex>(&shape)) convex->scale = factor * convex->scale;
    return shape;
}

std::vector<Vec3> cube_corners(float size) {
    std::vector<Vec3> corners;
    corners.reserve(8);
    for (int i = 0; i < 8; ++i)
        corners.push_back(size * Vec3{i & 1 ? 0.5f : -0.5f, i & 2 ? 0.5f : -0.5f, i & 4 ? 0.5f : -0.5f});
    return corners;
}

Mesh sheet_mesh(float size, std::uint32_t cells) {
    std::vector<Vec3> vertices;
    std::vector<std::uint32_t> indices;
    for (std::uint32_t row = 0; row <= cells; ++row) {
        for (std::uint32_t column = 0; column <= cells; ++column) {
            const auto here = std::uint32_t(vertices.size()), next_row = here + cells + 1;
            vertices.push_back(
                size * Vec3{float(column) / float(cells) - 0.5f, 0, float(row) / float(cells) - 0.5f});
            if (row < cells && column < cells)
                indices.insert(indices.end(), {here, next_row, next_row + 1, here, next_row + 1, here + 1});
        }
    }
    return {TriangleMesh(vertices, indices)};
}

float extent(const Shape& shape, Vec3 direction) {
    const auto [x, y, z] = direction;
    const auto of_two_ends = [&](const auto& round, float share_of_radius) {
        const float half = direction.y * round.height / 2;
        return std::max(share_of_radius * round.radius - half,
                        share_of_radius * round.top_radius.value_or(round.radius) + half);
    };
    if (const auto* sphere = std::get_if<Sphere>(&shape)) return sphere->radius;
    if (const auto* block = std::get_if<Box>(&shape))
        return dot(block->half_extents, {std::abs(x), std::abs(y), std::abs(z)});
    if (const auto* capsule = std::get_if<Capsule>(&shape)) return of_two_ends(*capsule, 1);
    if (const auto* cylinder = std::get_if<Cylinder>(&shape)) return of_two_ends(*cylinder, std::hypot(x, z));
    const auto& convex = std::get<Convex>(shape);
    float farthest = -infinity;
    for (const Vec3 vertex : convex.hull.vertices())
        farthest = std::max(farthest, dot(times(convex.scale, vertex), direction));
    return farthest;
}

void add_pen(World& world, float half_width) {
    add_floor(world);
    for (const Vec3 out : {x_axis, z_axis, -1 * x_axis, -1 * z_axis}) {
        add_static(world, collider(Plane{}), half_width * out, turn(cross(out, y_axis), 90 * degree));
    }
}

BodyDesc Dice::body(Vec3 position) {
    const Material material{.friction = between(0.2f, 0.8f),
                            .static_friction = 0.9f,
                            .restitution = one_in(4) ? between(0, 0.8f) : 0,
                            .rolling_resistance = one_in(4) ? 0 : 0.1f};
    BodyDesc desc{.position = position,
                  .rotation = rotation(),
                  .linear_velocity = vector(2),
                  .angular_velocity = vector(5),
                  .colliders = {collider(shape(), material)},
                  .angular_damping = one_in(2) ? 0.5f : 0};
    if (one_in(6)) desc.colliders.push_back(moved(collider(shape()), {0.3f, 0, 0}, turn(z_axis, 1)));
    return desc;
}

}  // namespace cairn::test
