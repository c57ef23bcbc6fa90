#include "io/usd/shapes.hpp"

#include <pxr/usd/usdGeom/capsule.h>
#include <pxr/usd/usdGeom/capsule_1.h>
#include <pxr/usd/usdGeom/cone.h>
#include <pxr/usd/usdGeom/cube.h>
#include <pxr/usd/usdGeom/cylinder.h>
#include <pxr/usd/usdGeom/cylinder_1.h>
#include <pxr/usd/usdGeom/plane.h>
#include <pxr/usd/usdGeom/sphere.h>

#include "scene/checks.hpp"

namespace cairn::usd {

std::optional<SimpleShape> simple_shape(const Reading& in, const UsdPrim& prim) {
    const auto& tokens = *UsdGeomTokens;
    const TfToken axis = in.get(prim.GetAttribute(tokens.axis), tokens.y);
    SimpleShape made{.identity = prim.GetTypeName().GetString() + axis.GetString()};
    const auto size = [&](const TfToken& name) {
        const float metres = narrow(in.units.length * std::abs(in.get<double>(prim.GetAttribute(name))));
        made.identity.append(" ").append(TfStringify(metres));
        return metres;
    };

    if (prim.IsA<UsdGeomSphere>()) {
        made.shape = Sphere{size(tokens.radius)};
        return made;
    }
    if (prim.IsA<UsdGeomCube>()) {
        const float half = size(tokens.size) / 2;
        made.shape = Box{{half, half, half}};
        return made;
    }

    constexpr float quarter = std::numbers::sqrt2_v<float> / 2;
    if (axis == tokens.x) made.rotation = {0, 0, -quarter, quarter};
    if (axis == tokens.z) made.rotation = {quarter, 0, 0, quarter};
    if (prim.IsA<UsdGeomCapsule>()) {
        made.shape = Capsule{size(tokens.radius), size(tokens.height)};
    } else if (prim.IsA<UsdGeomCapsule_1>()) {
        made.shape = Capsule{size(tokens.radiusBottom), size(tokens.height), size(tokens.radiusTop)};
    } else if (prim.IsA<UsdGeomCylinder>()) {
        made.shape = Cylinder{size(tokens.radius), size(tokens.height)};
    } else if (prim.IsA<UsdGeomCylinder_1>()) {
        made.shape = Cylinder{size(tokens.radiusBottom), size(tokens.height), size(tokens.radiusTop)};
    } else if (prim.IsA<UsdGeomCone>()) {
        made.shape = Cylinder{size(tokens.radius), size(tokens.height), 0.0f};
    } else if (prim.IsA<UsdGeomPlane>()) {
        // Facing X, its width lies along Z; otherwise along X.
        const float half_width = size(tokens.width) / 2, half_length = size(tokens.length) / 2;
        made.shape = axis == tokens.x ? Plane{half_length, half_width} : Plane{half_width, half_length};
    } else {
        return std::nullopt;
    }
    return made;
}

std::string fault_of(const Shape& shape) {
    try {
        core::scene::check_shape(shape);
        return "";
    } catch (const Error& error) {
        return error.what();
    }
}

}  // namespace cairn::usd
