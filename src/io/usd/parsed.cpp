#include "io/usd/parsed.hpp"

#include <pxr/usd/usdPhysics/parseUtils.h>

namespace cairn::usd {
namespace {

/// The parser's report on the objects of one type.
struct Report {
    TfSpan<const SdfPath> paths;
    /// It points to an array of a derived type, whose size it does not know.
    TfSpan<const UsdPhysicsObjectDesc> descs;

    template <class Desc, class Item>
    void add_to(std::vector<Item>& list) const {
        for (std::size_t i = 0; i < paths.size(); ++i) {
            Desc desc = static_cast<const Desc*>(descs.data())[i];
            desc.primPath = paths[i];
            if constexpr (std::is_base_of_v<UsdPhysicsJointDesc, Desc>) {
                list.push_back(std::make_shared<Desc>(std::move(desc)));
            } else {
                list.push_back(std::move(desc));
            }
        }
    }
};

void keep_report(UsdPhysicsObjectType type, const Report& report, Parsed& all) {
    using Type = UsdPhysicsObjectType;
    switch (type) {
        case Type::Scene:
            return report.add_to<UsdPhysicsSceneDesc>(all.scenes);
        case Type::RigidBody:
            return report.add_to<UsdPhysicsRigidBodyDesc>(all.bodies);
        case Type::SphereShape:
            return report.add_to<UsdPhysicsSphereShapeDesc>(all.shapes);
        case Type::CubeShape:
            return report.add_to<UsdPhysicsCubeShapeDesc>(all.shapes);
        case Type::CapsuleShape:
            return report.add_to<UsdPhysicsCapsuleShapeDesc>(all.shapes);
        case Type::Capsule1Shape:
            return report.add_to<UsdPhysicsCapsule1ShapeDesc>(all.shapes);
        case Type::CylinderShape:
            return report.add_to<UsdPhysicsCylinderShapeDesc>(all.shapes);
        case Type::Cylinder1Shape:
            return report.add_to<UsdPhysicsCylinder1ShapeDesc>(all.shapes);
        case Type::ConeShape:
            return report.add_to<UsdPhysicsConeShapeDesc>(all.shapes);
        case Type::MeshShape:
            return report.add_to<UsdPhysicsMeshShapeDesc>(all.shapes);
        case Type::PlaneShape:
            return report.add_to<UsdPhysicsPlaneShapeDesc>(all.shapes);
        case Type::SpherePointsShape:
            return report.add_to<UsdPhysicsSpherePointsShapeDesc>(all.shapes);
        case Type::FixedJoint:
            return report.add_to<UsdPhysicsFixedJointDesc>(all.joints);
        case Type::RevoluteJoint:
            return report.add_to<UsdPhysicsRevoluteJointDesc>(all.joints);
        case Type::PrismaticJoint:
            return report.add_to<UsdPhysicsPrismaticJointDesc>(all.joints);
        case Type::SphericalJoint:
            return report.add_to<UsdPhysicsSphericalJointDesc>(all.joints);
        case Type::DistanceJoint:
            return report.add_to<UsdPhysicsDistanceJointDesc>(all.joints);
        case Type::D6Joint:
            return report.add_to<UsdPhysicsD6JointDesc>(all.joints);
        case Type::Articulation:
            return report.add_to<UsdPhysicsArticulationDesc>(all.articulations);
        case Type::CollisionGroup:
            return report.add_to<UsdPhysicsCollisionGroupDesc>(all.groups);
        // Materials are read where they are bound, since the parser misses those that a collider inherits.
        default:
            return;
    }
}

}  // namespace

Parsed parse_physics(const Reading& in, const std::vector<UsdPrim>& prims) {
    Parsed all;
    const auto keep = [&](UsdPhysicsObjectType type, TfSpan<const SdfPath> paths,
                          TfSpan<const UsdPhysicsObjectDesc> descs, const VtValue& /*user_data*/) {
        keep_report(type, {paths, descs}, all);
    };
    const SdfPathVector excluded(in.prototypes.begin(), in.prototypes.end());
    if (!LoadUsdPhysicsFromRange(in.stage, {SdfPath::AbsoluteRootPath()}, keep, VtValue(), &excluded))
        throw Error(ErrorCode::InvalidFile, "OpenUSD cannot parse its physics");

    ByPath<std::size_t> places;
    for (const UsdPrim& prim : prims) places.emplace(prim.GetPath(), places.size());
    std::ranges::sort(all.shapes, {}, [&](const auto& shape) { return places.at(shape.primPath); });
    std::ranges::sort(all.joints, {}, [&](const auto& joint) { return places.at(joint->primPath); });
    return all;
}

}  // namespace cairn::usd
