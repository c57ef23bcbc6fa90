#include "io/gltf/implicit_shapes.hpp"

namespace cairn::gltf {
namespace {

Box read_box(const Value& box) {
    const Value size = box["size"];
    const Vector full = read_vector(size, {1, 1, 1});
    for (const Value& side : size.elements()) (void)side.positive(1);
    return {narrow(0.5 * full)};
}

/// Capsules and cylinders have the same fields. Blender writes a ball-like capsule with no height.
template <class Round>
Round read_round(const Value& json) {
    const double bottom = json["radiusBottom"].non_negative(0.25), top = json["radiusTop"].non_negative(0.25);
    if (bottom == 0 && top == 0) json.fail("needs a radius above zero at one end at least");
    const Value height = json["height"];
    Round shape{
        .radius = narrow(bottom),
        .height = narrow(std::is_same_v<Round, Capsule> ? height.non_negative(0.5) : height.positive(0.5))};
    if (top != bottom) shape.top_radius = narrow(top);
    return shape;
}

Plane read_plane(const Value& plane) {
    return {.half_x = narrow(plane["sizeX"].positive(infinity) / 2),
            .half_z = narrow(plane["sizeZ"].positive(infinity) / 2),
            .two_sided = plane["doubleSided"].boolean(false)};
}

bool nearly_equal(double a, double b) { return std::abs(a - b) <= scale_tolerance * std::max(a, b); }

bool is_uniform(const Matrix& m) {
    return is_plain_scale(m) && nearly_equal(m.x.x, m.y.y) && nearly_equal(m.x.x, m.z.z);
}

template <class Round>
Round scaled(Round shape, double across, double along) {
    shape.radius = narrow(shape.radius * across);
    shape.height = narrow(shape.height * along);
    if (shape.top_radius) shape.top_radius = narrow(*shape.top_radius * across);
    return shape;
}

/// Unit vectors in the XZ plane, 4 · 2^halvings of them. Bisection needs only square roots, which round
/// alike on every platform; sin and cos do not.
std::vector<Vector> circle(int halvings) {
    std::vector<Vector> points{{1, 0, 0}, {0, 0, 1}, {-1, 0, 0}, {0, 0, -1}};
    for (int round = 0; round < halvings; ++round) {
        std::vector<Vector> finer;
        for (std::size_t i = 0; i < points.size(); ++i) {
            const Vector between = points[i] + points[(i + 1) % points.size()];
            finer.insert(finer.end(), {points[i], (1 / length(between)) * between});
        }
        points = finer;
    }
    return points;
}

/// A globe with 16 meridians and 7 parallels.
void add_ball(std::vector<Vector>& points, double y, double radius) {
    const std::vector<Vector> ring = circle(2);
    for (const Vector latitude : ring) {
        if (latitude.x < 0) continue;
        for (const Vector out : ring) {
            points.push_back(radius * latitude.x * out + Vector{0, y + radius * latitude.z, 0});
        }
    }
}

void add_disc(std::vector<Vector>& points, double y, double radius) {
    for (const Vector out : circle(3)) points.push_back(radius * out + Vector{0, y, 0});
}

struct Stretcher {
    const Matrix& stretch;

    FittedShape operator()(const Sphere& sphere) const {
        if (is_uniform(stretch)) return {.shape = Sphere{narrow(sphere.radius * stretch.x.x)}};
        std::vector<Vector> points;
        add_ball(points, 0, sphere.radius);
        return approximate("sphere", points);
    }

    FittedShape operator()(const Box& box) const {
        const Vector half = widen(box.half_extents);
        if (is_plain_scale(stretch)) return {.shape = Box{narrow(diagonal(stretch) * half)}};
        return wrap(transformed(stretch, box_corners(-1 * half, half))).fitted;
    }

    FittedShape operator()(const Capsule& capsule) const {
        if (is_uniform(stretch)) return {.shape = scaled(capsule, stretch.x.x, stretch.y.y)};
        std::vector<Vector> points;
        add_ball(points, -capsule.height / 2, capsule.radius);
        add_ball(points, capsule.height / 2, capsule.top_radius.value_or(capsule.radius));
        return approximate("capsule", points);
    }

    FittedShape operator()(const Cylinder& cylinder) const {
        if (is_plain_scale(stretch) && nearly_equal(stretch.x.x, stretch.z.z)) {
            return {.shape = scaled(cylinder, stretch.x.x, stretch.y.y)};
        }
        std::vector<Vector> points;
        add_disc(points, -cylinder.height / 2, cylinder.radius);
        add_disc(points, cylinder.height / 2, cylinder.top_radius.value_or(cylinder.radius));
        return approximate("cylinder", points);
    }

    FittedShape operator()(Plane plane) const {
        const bool bounded = plane.half_x != infinity || plane.half_z != infinity;
        if (plane.half_x != infinity) plane.half_x = narrow(plane.half_x * stretch.x.x);
        if (plane.half_z != infinity) plane.half_z = narrow(plane.half_z * stretch.z.z);
        FittedShape fitted{.shape = plane};
        if (bounded && std::abs(stretch.z.x) > scale_tolerance * stretch.z.z) {
            fitted.warnings = {"the plane is sheared, so a rectangle of the same area stands in"};
        }
        return fitted;
    }

    [[nodiscard]] FittedShape approximate(const std::string& kind, const std::vector<Vector>& points) const {
        FittedShape fitted = wrap(transformed(stretch, points)).fitted;
        fitted.warnings.push_back("the " + kind + " is scaled unevenly, so a convex hull approximates it");
        return fitted;
    }
};

}  // namespace

std::optional<ImplicitShape> read_implicit_shape(const Value& shape) {
    const std::string& type = shape["type"].text();
    std::optional<ImplicitShape> result;
    if (type == "sphere") result = Sphere{narrow(shape[type]["radius"].positive(0.5))};
    if (type == "box") result = read_box(shape[type]);
    if (type == "capsule") result = read_round<Capsule>(shape[type]);
    if (type == "cylinder") result = read_round<Cylinder>(shape[type]);
    if (type == "plane") result = read_plane(shape[type]);
    for (const char* other : {"sphere", "box", "capsule", "cylinder", "plane"}) {
        if (result && other != type && shape[other]) shape[other].fail("contradicts the type, " + type);
    }
    return result;
}

FittedShape stretch_shape(const ImplicitShape& shape, const Matrix& stretch) {
    return std::visit(Stretcher{stretch}, shape);
}

}  // namespace cairn::gltf
