#include "io/gltf/shapes.hpp"

namespace cairn::gltf {
namespace {

Box read_box(const Value& box, Notices& notices) {
    note_unknown(box, {"size"}, notices);
    const Vec3 size = box["size"].vector({1, 1, 1});
    for (const Value& side : box["size"].elements()) (void)side.positive(1);
    return {{size.x / 2, size.y / 2, size.z / 2}};
}

Sphere read_sphere(const Value& sphere, Notices& notices) {
    note_unknown(sphere, {"radius"}, notices);
    return {narrow(sphere["radius"].positive(0.5))};
}

/// Capsules and cylinders have the same fields. Older files give one `radius` for both ends.
template <class Round>
Round read_ends(const Value& json, bool omi, Notices& notices) {
    note_unknown(json, {"height", "radius", "radiusBottom", "radiusTop"}, notices);
    const double radius = json["radius"].positive(omi ? 0.5 : 0.25);
    const double bottom = json["radiusBottom"].non_negative(radius),
                 top = json["radiusTop"].non_negative(radius);
    if (bottom == 0 && top == 0) json.fail("needs a radius above zero at one end at least");
    Round shape{.radius = narrow(bottom)};
    if (top != bottom) shape.top_radius = narrow(top);
    return shape;
}

Cylinder read_cylinder(const Value& json, bool omi, Notices& notices) {
    auto cylinder = read_ends<Cylinder>(json, omi, notices);
    cylinder.height = narrow(json["height"].positive(omi ? 2 : 0.5));
    return cylinder;
}

/// Blender writes a ball-like capsule with no height.
Capsule read_capsule(const Value& json, bool omi, Notices& notices) {
    auto capsule = read_ends<Capsule>(json, omi, notices);
    const bool one_radius = json["radius"] && !json["radiusBottom"] && !json["radiusTop"];
    if (omi && one_radius) {
        // In OMI's older spelling the height includes the caps.
        const double between = json["height"].positive(2) - 2 * json["radius"].number();
        if (between < -1e-6 * capsule.radius)
            notices.add(NoticeKind::Assumed, json.pointer(),
                        "the capsule is shorter than its caps, so it is a ball");
        capsule.height = narrow(std::max(between, 0.0));
        return capsule;
    }
    if (one_radius)
        notices.add(NoticeKind::Assumed, json.pointer(),
                    "with one radius, the height is taken to leave out the caps");
    capsule.height = narrow(json["height"].non_negative(omi ? 1 : 0.5));
    return capsule;
}

Plane read_plane(const Value& plane, Notices& notices) {
    note_unknown(plane, {"sizeX", "sizeZ", "doubleSided"}, notices);
    return {.half_x = narrow(plane["sizeX"].positive(infinity) / 2),
            .half_z = narrow(plane["sizeZ"].positive(infinity) / 2),
            .two_sided = plane["doubleSided"].boolean(false)};
}

std::optional<Shape> read_implicit_shape(const Value& shape, bool omi, Notices& notices) {
    const std::string& type = shape["type"].text();
    std::optional<Shape> result;
    if (type == "sphere") result = read_sphere(shape[type], notices);
    if (type == "box") result = read_box(shape[type], notices);
    if (type == "capsule") result = read_capsule(shape[type], omi, notices);
    if (type == "cylinder") result = read_cylinder(shape[type], omi, notices);
    if (type == "plane") result = read_plane(shape[type], notices);
    for (const char* other : {"sphere", "box", "capsule", "cylinder", "plane"}) {
        if (result && other != type && shape[other]) shape[other].fail("contradicts the type, " + type);
    }
    return result;
}

/// OMI and the older drafts list meshes among their shapes.
std::optional<FromMesh> read_mesh_shape(Reading& in, const Value& shape) {
    const std::string& type = shape["type"].text();
    if (type != "convex" && type != "trimesh" && type != "mesh") return {};
    note_unknown(shape[type], {"mesh"}, in.notices);
    const bool hull = type == "convex" || in.spelling.physics_of(shape)["convexHull"].boolean(false);
    return FromMesh{static_cast<std::uint32_t>(shape[type]["mesh"].index_into(in.document["meshes"])),
                    hull ? Fit::Hull : Fit::Triangles};
}

}  // namespace

std::vector<std::optional<ColliderGeometry>> read_shapes(Reading& in, SceneDesc& scene) {
    const bool omi = in.spelling.shape_extension == "OMI_physics_shape";
    std::vector<std::optional<ColliderGeometry>> geometries;
    for (const Value& json : in.spelling.shapes.elements()) {
        std::optional<ColliderGeometry>& geometry = geometries.emplace_back();
        const std::optional<Shape> shape = read_implicit_shape(json, omi, in.notices);
        if (shape) {
            geometry = SharedShape{static_cast<std::uint32_t>(scene.shapes.size())};
        } else if (const std::optional<FromMesh> mesh = read_mesh_shape(in, json)) {
            geometry = *mesh;
        }
        if (geometry) note_unknown(json, {"type", json["type"].text()}, in.notices);
        scene.shapes.push_back(shape.value_or(Sphere{}));
    }
    return geometries;
}

}  // namespace cairn::gltf
