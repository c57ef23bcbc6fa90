#include <algorithm>
#include <cairn/visuals.hpp>
#include <numbers>

#include "geometry/refusal.hpp"
#include "scene/checks.hpp"
#include "scene/soup.hpp"

namespace cairn::core::scene {
namespace {

constexpr double quarter_turn = std::numbers::pi / 2;

std::uint32_t add_vertex(Primitive& surface, Vector position, Vector normal) {
    surface.positions.push_back(narrow(position));
    surface.normals.push_back(narrow(normal));
    return static_cast<std::uint32_t>(surface.positions.size() - 1);
}

/// A convex one, with its corners anticlockwise.
void add_polygon(Primitive& surface, const std::vector<Vector>& corners) {
    Vector area;
    for (std::size_t i = 2; i < corners.size(); ++i)
        area = area + cross(corners[i - 1] - corners[0], corners[i] - corners[0]);
    const auto first = static_cast<std::uint32_t>(surface.positions.size());
    for (const Vector corner : corners) {
        const std::uint32_t vertex = add_vertex(surface, corner, normalize(area));
        if (vertex >= first + 2) surface.indices.insert(surface.indices.end(), {first, vertex - 1, vertex});
    }
}

/// Smooth, but for creases: a corner takes its triangle's normal if its vertex's is over 30° from that.
Primitive shaded(std::span<const Vec3> points, std::span<const std::uint32_t> indices, Vec3 scale) {
    const auto position = [&](std::size_t corner) {
        return times(widen(scale), widen(points[indices[corner]]));
    };
    const auto area = [&](std::size_t corner) {
        const std::size_t first = corner - corner % 3;
        return cross(position(first + 1) - position(first), position(first + 2) - position(first));
    };
    std::vector<Vector> sums(points.size());
    for (std::size_t corner = 0; corner < indices.size(); ++corner)
        sums[indices[corner]] = sums[indices[corner]] + area(corner);

    Primitive surface;
    std::vector<std::optional<std::uint32_t>> smooth(points.size());
    for (std::size_t corner = 0; corner < indices.size(); ++corner) {
        const Vector own = area(corner), shared = sums[indices[corner]];
        if (length(own) == 0) continue;
        if (dot(own, shared) <= std::numbers::sqrt3 / 2 * length(own) * length(shared)) {
            surface.indices.push_back(add_vertex(surface, position(corner), normalize(own)));
            continue;
        }
        std::optional<std::uint32_t>& vertex = smooth[indices[corner]];
        if (!vertex) vertex = add_vertex(surface, position(corner), normalize(shared));
        surface.indices.push_back(*vertex);
    }
    return surface;
}

/// A circle about the Y axis, whose normals rise above the horizontal by `latitude`.
struct Parallel {
    double radius, y, latitude;
};

class Tessellator {
public:
    Tessellator(std::uint32_t segments, float reach) : segments_(segments), reach_(reach) {}

    Primitive operator()(const Sphere& sphere) const { return ball(0, sphere.radius); }

    Primitive operator()(const Box& box) const {
        const Vector half = widen(box.half_extents);
        const std::array<Vector, 3> axes{{{half.x, 0, 0}, {0, half.y, 0}, {0, 0, half.z}}};
        Primitive surface;
        for (std::size_t i = 0; i < 3; ++i) {
            for (const double side : {1.0, -1.0})
                add_rectangle(surface, side * axes[i], side * axes[(i + 1) % 3], axes[(i + 2) % 3]);
        }
        return surface;
    }

    /// The side touches both spheres at one latitude φ, with sin φ = (bottom - top) / height.
    Primitive operator()(const Capsule& capsule) const {
        const double bottom = capsule.radius, top = capsule.top_radius.value_or(capsule.radius);
        const double half = capsule.height / 2.0;
        if (std::abs(bottom - top) >= capsule.height)
            return bottom > top ? ball(-half, bottom) : ball(half, top);
        const double side = std::asin((bottom - top) / capsule.height);
        std::vector<Parallel> outline;
        add_arc(outline, -half, bottom, -quarter_turn, side);
        add_arc(outline, half, top, side, quarter_turn);
        return turned(outline);
    }

    Primitive operator()(const Cylinder& cylinder) const {
        const double bottom = cylinder.radius, top = cylinder.top_radius.value_or(cylinder.radius);
        const double half = cylinder.height / 2.0, side = std::atan2(bottom - top, 2 * half);
        std::vector<Parallel> outline{{bottom, -half, side}, {top, half, side}};
        if (bottom > 0)
            outline.insert(outline.begin(), {{0, -half, -quarter_turn}, {bottom, -half, -quarter_turn}});
        if (top > 0) outline.insert(outline.end(), {{top, half, quarter_turn}, {0, half, quarter_turn}});
        return turned(outline);
    }

    Primitive operator()(const Plane& plane) const {
        const Vector x{plane.half_x == infinity ? reach_ : plane.half_x, 0, 0};
        const Vector z{0, 0, plane.half_z == infinity ? reach_ : plane.half_z};
        Primitive surface;
        add_rectangle(surface, {}, z, x);
        if (plane.two_sided) add_rectangle(surface, {}, x, z);
        return surface;
    }

    Primitive operator()(const Convex& convex) const {
        Primitive surface;
        for (const HullFace& face : convex.hull.faces()) {
            std::vector<Vector> corners;
            corners.reserve(face.corners.size());
            for (const std::uint32_t corner : face.corners)
                corners.push_back(times(widen(convex.scale), widen(convex.hull.vertices()[corner])));
            add_polygon(surface, corners);
        }
        return surface;
    }

    Primitive operator()(const Mesh& shape) const {
        return shaded(shape.mesh.vertices(), shape.mesh.indices(), shape.scale);
    }

    Primitive operator()(const Terrain& terrain) const {
        const Soup soup = soup_of(terrain.field);
        return shaded(soup.points, soup.indices, terrain.scale);
    }

    Primitive operator()(const Voxels& voxels) const {
        const Soup soup = soup_of(voxels.grid);
        return shaded(soup.points, soup.indices, voxels.scale);
    }

private:
    /// It faces along u × v.
    static void add_rectangle(Primitive& surface, Vector center, Vector u, Vector v) {
        add_polygon(surface, {center - u - v, center + u - v, center + u + v, center - u + v});
    }

    [[nodiscard]] Primitive ball(double y, double radius) const {
        std::vector<Parallel> outline;
        add_arc(outline, y, radius, -quarter_turn, quarter_turn);
        return turned(outline);
    }

    void add_arc(std::vector<Parallel>& outline, double y, double radius, double from, double to) const {
        if (radius == 0) return outline.push_back({0, y, from == -quarter_turn ? to : from});
        const int steps = std::max(1, int(std::ceil((to - from) / (4 * quarter_turn) * segments_ - 1e-9)));
        for (int step = 0; step <= steps; ++step) {
            const double latitude = step == steps ? to : from + (to - from) * step / steps;
            const bool pole = std::abs(latitude) == quarter_turn;
            outline.push_back(
                {pole ? 0 : radius * std::cos(latitude), y + radius * std::sin(latitude), latitude});
        }
    }

    /// Sweeps an outline, which runs upwards, about the Y axis. Two parallels in one place make a crease.
    [[nodiscard]] Primitive turned(const std::vector<Parallel>& outline) const {
        Primitive surface;
        for (std::uint32_t row = 0; row < outline.size(); ++row) {
            const auto [radius, y, latitude] = outline[row];
            const bool joined = row > 0 && (outline[row - 1].radius != radius || outline[row - 1].y != y);
            for (std::uint32_t step = 0; step < segments_; ++step) {
                const double angle = 4 * quarter_turn * step / segments_;
                const Vector out{std::cos(angle), 0, -std::sin(angle)};
                const std::uint32_t here =
                    add_vertex(surface, radius * out + Vector{0, y, 0},
                               std::cos(latitude) * out + Vector{0, std::sin(latitude), 0});
                const std::uint32_t next = row * segments_ + (step + 1) % segments_;
                if (joined && outline[row - 1].radius > 0)
                    surface.indices.insert(surface.indices.end(), {here - segments_, next - segments_, next});
                if (joined && radius > 0)
                    surface.indices.insert(surface.indices.end(), {here - segments_, next, here});
            }
        }
        return surface;
    }

    std::uint32_t segments_;
    float reach_;
};

}  // namespace
}  // namespace cairn::core::scene

cairn::Primitive cairn::tessellate(const Shape& shape, std::uint32_t segments, float reach) {
    core::scene::check_shape(shape);
    if (segments < 3 || segments > 1024)
        core::refuse("segments must be from 3 to 1024, got " + std::to_string(segments));
    core::check_range("reach", reach, 1e-9f, 1e9f);
    return std::visit(core::scene::Tessellator(segments, reach), shape);
}
