#include "scene/scaled_shapes.hpp"

#include "geometry/inside.hpp"
#include "scene/mesh_shape.hpp"

namespace cairn::core::scene {
namespace {

/// An animated size makes a new stand-in at every step.
constexpr std::size_t most_stand_ins = 1024;

template <class Round>
Round resized(Round shape, double across, double along) {
    shape.radius = narrow(shape.radius * across);
    shape.height = narrow(shape.height * along);
    if (shape.top_radius) shape.top_radius = narrow(*shape.top_radius * across);
    return shape;
}

/// Unit vectors in the XZ plane, 4 · 2^halvings of them. Bisection needs only square roots, which round
/// alike on every platform; sin and cos do not.
std::vector<Vector> bisected_circle(int halvings) {
    std::vector<Vector> points{{1, 0, 0}, {0, 0, 1}, {-1, 0, 0}, {0, 0, -1}};
    for (int round = 0; round < halvings; ++round) {
        std::vector<Vector> finer;
        for (std::size_t i = 0; i < points.size(); ++i)
            finer.insert(finer.end(), {points[i], normalize(points[i] + points[(i + 1) % points.size()])});
        points = finer;
    }
    return points;
}

/// A globe with 16 meridians and 7 parallels.
void add_ball(Soup& soup, double y, double radius) {
    const std::vector<Vector> ring = bisected_circle(2);
    for (const Vector latitude : ring) {
        if (latitude.x < 0) continue;
        for (const Vector out : ring)
            soup.points.push_back(narrow(radius * latitude.x * out + Vector{0, y + radius * latitude.z, 0}));
    }
}

void add_disc(Soup& soup, double y, double radius) {
    for (const Vector out : bisected_circle(3)) soup.points.push_back(narrow(radius * out + Vector{0, y, 0}));
}

class Scaler {
public:
    Scaler(const Placement& node, ShapeCache& cache)
        : stretch_(node.stretch), mirrored_(node.stretch * scaling(node.mirror)), cache_(cache) {}

    FittedShape operator()(const Sphere& sphere) const {
        const double r = sphere.radius;
        if (is_uniform_scale(stretch_)) return {.shape = Sphere{narrow(r * stretch_.x.x)}};
        const MeshShape& ball = stand_in({ball_kind}, [](Soup& soup) { add_ball(soup, 0, 1); });
        return rounded("sphere", ball.hull(stretch_ * scaling({r, r, r})));
    }

    FittedShape operator()(const Box& box) const {
        const Vector half = widen(box.half_extents);
        if (is_plain_scale(stretch_)) return {.shape = Box{narrow(times(diagonal(stretch_), half))}};
        const auto corners = [](Soup& soup) {
            soup.points = narrow(Extents{{-1, -1, -1}, {1, 1, 1}}.corners());
        };
        return stand_in({cube_kind}, corners).hull(stretch_ * scaling(half));
    }

    FittedShape operator()(const Capsule& capsule) const {
        if (is_uniform_scale(stretch_)) return {.shape = resized(capsule, stretch_.x.x, stretch_.y.y)};
        return rounded("capsule", two_ended(capsule_kind, capsule, add_ball));
    }

    FittedShape operator()(const Cylinder& cylinder) const {
        if (is_plain_scale(stretch_) && same_factor(stretch_.x.x, stretch_.z.z))
            return {.shape = resized(cylinder, stretch_.x.x, stretch_.y.y)};
        return rounded("cylinder", two_ended(cylinder_kind, cylinder, add_disc));
    }

    FittedShape operator()(Plane plane) const {
        const bool bounded = plane.half_x != infinity || plane.half_z != infinity;
        if (plane.half_x != infinity) plane.half_x = narrow(plane.half_x * stretch_.x.x);
        if (plane.half_z != infinity) plane.half_z = narrow(plane.half_z * stretch_.z.z);
        if (!bounded || std::abs(stretch_.z.x) <= scale_tolerance * stretch_.z.z) return {.shape = plane};
        return {.shape = plane,
                .distortion = "the plane is sheared",
                .remedy = "a rectangle of the same area stands in"};
    }

    FittedShape operator()(const Convex& convex) const {
        if (is_plain_scale(mirrored_)) return {.shape = Convex{convex.hull, multiplied(convex.scale)}};
        const std::span<const Vec3> vertices = convex.hull.vertices();
        const auto points = [&] { return Soup{.points = {vertices.begin(), vertices.end()}}; };
        return copy_of(vertices.data(), convex, points).hull(mirrored_ * scaling(widen(convex.scale)));
    }

    FittedShape operator()(const Mesh& shape) const {
        const TriangleMesh& mesh = shape.mesh;
        if (is_plain_scale(mirrored_)) return {.shape = Mesh{mesh, multiplied(shape.scale)}};
        const auto triangles = [&] {
            Soup soup{.options = mesh.options()};
            soup.add(mesh.vertices(), mesh.indices());
            return soup;
        };
        return copy_of(cooked_of(mesh), shape, triangles).triangles(mirrored_ * scaling(widen(shape.scale)));
    }

    FittedShape operator()(const Terrain& terrain) const {
        if (is_plain_scale(mirrored_)) return {.shape = Terrain{terrain.field, multiplied(terrain.scale)}};
        FittedShape fitted = copy_of(cooked_of(terrain.field), terrain, [&] {
                                 return soup_of(terrain.field);
                             }).triangles(mirrored_ * scaling(widen(terrain.scale)));
        fitted.distortion = "the height field is mirrored, sheared or flattened";
        fitted.remedy = "its triangles stand in, with no thickness beneath them";
        return fitted;
    }

    FittedShape operator()(const Voxels& voxels) const {
        if (is_plain_scale(mirrored_)) return {.shape = Voxels{voxels.grid, multiplied(voxels.scale)}};
        FittedShape fitted = copy_of(cooked_of(voxels.grid), voxels, [&] {
                                 return soup_of(voxels.grid);
                             }).triangles(mirrored_ * scaling(widen(voxels.scale)));
        fitted.distortion = "the voxels are mirrored, sheared or flattened";
        fitted.remedy = "their triangles stand in, and cannot be edited";
        return fitted;
    }

private:
    static constexpr float ball_kind = 0, cube_kind = 1, capsule_kind = 2, cylinder_kind = 3;

    [[nodiscard]] Vec3 multiplied(Vec3 scale) const {
        return narrow(times(diagonal(stretch_), widen(scale)));
    }

    static FittedShape rounded(const std::string& kind, FittedShape fitted) {
        if (!fitted.distortion.empty())
            fitted.approximations.push_back(fitted.distortion + ", so " + fitted.remedy);
        fitted.distortion = "the " + kind + " is scaled unevenly";
        fitted.remedy = "a convex hull approximates it";
        return fitted;
    }

    template <class Round, class AddEnd>
    FittedShape two_ended(float kind, const Round& shape, const AddEnd& add_end) const {
        const float top = shape.top_radius.value_or(shape.radius);
        const auto ends = [&](Soup& soup) {
            add_end(soup, -shape.height / 2, shape.radius);
            add_end(soup, shape.height / 2, top);
        };
        return stand_in({kind, shape.radius, top, shape.height}, ends).hull(stretch_);
    }

    template <class Fill>
    const MeshShape& stand_in(const std::array<float, 4>& key, const Fill& fill) const {
        if (cache_.analytic.size() > most_stand_ins) cache_.analytic.clear();
        ShapeCache::Entry& entry = cache_.analytic[key];
        if (!entry) {
            Soup soup;
            fill(soup);
            entry = std::make_shared<MeshShape>(std::move(soup));
        }
        return *entry;
    }

    template <class Make>
    const MeshShape& copy_of(const void* geometry, const Shape& shape, const Make& make) const {
        if (cache_.handles.size() > most_stand_ins) cache_.handles.clear();
        auto& [keeper, entry] = cache_.handles[geometry];
        if (!entry) {
            keeper = shape;
            entry = std::make_shared<MeshShape>(make());
        }
        return *entry;
    }

    Matrix stretch_, mirrored_;
    ShapeCache& cache_;
};

}  // namespace

FittedShape scale_shape(const Shape& shape, const Placement& node, ShapeCache& cache) {
    return std::visit(Scaler(node, cache), shape);
}

}  // namespace cairn::core::scene
