/// Colliders, with their materials and densities.
#include <pxr/usd/usdGeom/points.h>
#include <pxr/usd/usdPhysics/massAPI.h>
#include <pxr/usd/usdPhysics/materialAPI.h>
#include <pxr/usd/usdPhysics/meshCollisionAPI.h>

#include "geometry/cooking/solid.hpp"
#include "io/usd/physics.hpp"
#include "io/usd/shapes.hpp"
#include "scene/checks.hpp"
#include "scene/hulls.hpp"
#include "scene/soup.hpp"

namespace cairn::usd {
namespace {

/// A mesh that fills this much of its hull needs no decomposition.
constexpr double convex_share = 0.99;
/// Half of PhysX's, which would take seconds to cook.
constexpr int usual_sdf_resolution = 128;

bool is_convex(const SceneMesh& mesh) {
    const core::scene::Soup soup = core::scene::soup_of(mesh, {});
    if (soup.indices.empty()) return true;
    std::vector<Vector> points(soup.points.size());
    std::ranges::transform(soup.points, points.begin(), [](Vec3 point) { return widen(point); });
    const core::scene::Wrapping hull = core::scene::wrap(points);
    const TriangleMesh surface = soup.cook();
    return !hull.flat && surface.is_closed() &&
           core::cooking::solid_of(Mesh{surface}).mass >=
               convex_share * core::cooking::solid_of(hull.fitted.shape).mass;
}

class ColliderReader {
public:
    ColliderReader(Reading& in, Meshes& meshes) : in_(in), meshes_(meshes) {}

    void read(const UsdPhysicsShapeDesc& desc) {
        prim_ = in_.prim(desc.primPath);
        const UsdPhysicsMaterialAPI material = material_of(prim_);
        // OpenUSD does not know PhysX's schemas, so only this list has them.
        const TfTokenVector& schemas = prim_.GetPrimTypeInfo().GetAppliedAPISchemas();
        common_ = {.density = density(material),
                   .trigger = std::ranges::count(schemas, TfToken("PhysxTriggerAPI")) > 0};
        if (material) common_.material = index_of(material);

        if (const UsdGeomMesh mesh(prim_); mesh) return add_mesh(mesh);
        if (const UsdGeomPoints points(prim_); points) return add_spheres(points);
        const SimpleShape simple = simple_shape(in_, prim_).value();
        const bool is_plane = std::holds_alternative<Plane>(simple.shape);
        add_shape(is_plane ? Plane{} : simple.shape, is_plane ? "Plane" : simple.identity,
                  {.rotation = simple.rotation});
    }

private:
    UsdPhysicsMaterialAPI material_of(const UsdPrim& prim) {
        return UsdPhysicsMaterialAPI(bindings_.material_of(prim, TfToken("physics")).GetPrim());
    }

    /// That of the nearest prim at or above the collider that has one, else its material's, else water's.
    float density(const UsdPhysicsMaterialAPI& material) {
        const auto usable = [&](const UsdAttribute& attribute) {
            const auto value = in_.get<double>(attribute);
            if (value >= 0 && std::isfinite(value)) return value;
            in_.note(NoticeKind::Assumed, attribute.GetPrimPath(),
                     "its density is impossible, and is left out");
            return 0.0;
        };
        double given = 0;
        for (UsdPrim prim = prim_; given == 0 && prim; prim = prim.GetParent()) {
            if (const UsdPhysicsMassAPI mass(prim); mass) given = usable(mass.GetDensityAttr());
        }
        if (given == 0 && material) given = usable(material.GetDensityAttr());
        return given == 0 ? NodeCollider{}.density : narrow(given * in_.units.density());
    }

    Combine combine_mode(const UsdPrim& material, const char* attribute) {
        const TfToken mode = in_.extension<TfToken>(material, {attribute}).value_or(TfToken());
        return mode == "min"        ? Combine::Minimum
               : mode == "max"      ? Combine::Maximum
               : mode == "multiply" ? Combine::Multiply
                                    : Combine::Any;
    }

    std::uint32_t index_of(const UsdPhysicsMaterialAPI& api) {
        const auto [place, is_new] =
            materials_.try_emplace(api.GetPath(), std::uint32_t(in_.scene.materials.size()));
        if (!is_new) return place->second;
        // Many files give only the dynamic friction, and the static is then zero.
        const auto sliding = in_.get<float>(api.GetDynamicFrictionAttr());
        const Material material{
            .friction = sliding,
            .static_friction = std::max(in_.get<float>(api.GetStaticFrictionAttr()), sliding),
            .restitution = in_.get<float>(api.GetRestitutionAttr()),
            .friction_combine = combine_mode(api.GetPrim(), "physxMaterial:frictionCombineMode"),
            .restitution_combine = combine_mode(api.GetPrim(), "physxMaterial:restitutionCombineMode")};
        about_prim(api.GetPath(), [&] { core::scene::check_material(material); });
        in_.scene.materials.push_back(material);
        return place->second;
    }

    void add(const ColliderGeometry& geometry, const Pose& pose = {}) {
        NodeCollider collider = common_;
        collider.geometry = geometry;
        collider.pose = pose;
        core::scene::check_collider(collider);
        in_.scene.nodes[in_.nodes.at(prim_.GetPath())].colliders.push_back(collider);
    }

    void leave_out(const std::string& fault) {
        in_.note(NoticeKind::Unsupported, prim_.GetPath(), "the collider is left out: " + fault);
    }

    void add_shape(const Shape& shape, const std::string& identity, const Pose& pose = {}) {
        if (const std::string fault = fault_of(shape); !fault.empty()) return leave_out(fault);
        const auto [place, is_new] = shapes_.try_emplace(identity, std::uint32_t(in_.scene.shapes.size()));
        if (is_new) in_.scene.shapes.push_back(shape);
        add(SharedShape{place->second}, pose);
    }

    void add_spheres(const UsdGeomPoints& prim) {
        const auto centers = in_.get<VtVec3fArray>(prim.GetPointsAttr());
        const auto widths = in_.get<VtFloatArray>(prim.GetWidthsAttr());
        if (centers.empty() || (widths.size() != 1 && widths.size() != centers.size()))
            return leave_out("it needs points, and a width for all or for each");
        for (std::size_t i = 0; i < centers.size(); ++i) {
            const float radius = narrow(in_.units.length * widths[i % widths.size()] / 2);
            add_shape(Sphere{radius}, TfStringify(radius),
                      {narrow(in_.units.length * to_vector(centers[i]))});
        }
    }

    void add_mesh(const UsdGeomMesh& prim) {
        const std::optional<std::uint32_t> mesh = meshes_.mesh_of(prim_);
        if (!mesh) return;
        const Fit fit = fit_of(*mesh);
        if (fit == Fit::Triangles && in_.scene.meshes[*mesh]->primitives[0].indices.empty())
            return leave_out("its mesh has no faces");

        std::vector<UsdGeomSubset> subsets = UsdGeomSubset::GetGeomSubsets(prim, UsdGeomTokens->face);
        std::erase_if(subsets, [&](const UsdGeomSubset& subset) {
            const UsdPhysicsMaterialAPI material = material_of(subset.GetPrim());
            return !material || index_of(material) == common_.material;
        });
        if (!subsets.empty() && fit == Fit::Triangles) return add_patchwork(prim, subsets);
        if (!subsets.empty()) {
            in_.note(NoticeKind::Approximated, prim_.GetPath(),
                     "only triangles can have materials of their own, so all of it has the mesh's");
        }
        if (approximation() == "sdf" && add_sdf(*mesh)) return;
        add(FromMesh{*mesh, fit});
    }

    /// PhysX's own approximation. Returns false, with a notice, for a mesh that cannot have one.
    bool add_sdf(std::uint32_t mesh) {
        const int asked =
            in_.extension<int>(prim_, {"physxSDFMeshCollision:sdfResolution"}).value_or(usual_sdf_resolution);
        const std::string identity = "sdf " + std::to_string(mesh) + " " + std::to_string(asked);
        if (const auto known = shapes_.find(identity); known != shapes_.end()) {
            add(SharedShape{known->second});
            return true;
        }
        core::scene::Soup soup = core::scene::soup_of(*in_.scene.meshes[mesh], {});
        soup.options.sdf_resolution = std::uint32_t(asked);
        try {
            add_shape(Mesh{soup.cook()}, identity);
            return true;
        } catch (const Error& error) {
            in_.note(
                NoticeKind::Approximated, prim_.GetPath(),
                std::string("in place of \"sdf\", the mesh collides as its own triangles: ") + error.what());
            return false;
        }
    }

    TfToken approximation() {
        const UsdPhysicsMeshCollisionAPI api(prim_);
        return api ? in_.get(api.GetApproximationAttr(), UsdPhysicsTokens->none) : UsdPhysicsTokens->none;
    }

    /// Triangles with a material for each subset.
    void add_patchwork(const UsdGeomMesh& prim, const std::vector<UsdGeomSubset>& subsets) {
        const Triangles triangles = triangles_of(in_, prim, subsets).value();
        core::scene::Soup soup{.points = triangles.points};
        for (const UsdGeomSubset& subset : subsets)
            soup.options.materials.push_back(in_.scene.materials.at(index_of(material_of(subset.GetPrim()))));
        soup.options.materials.push_back(common_.material ? in_.scene.materials[*common_.material]
                                                          : Material{});
        for (const Corner& corner : triangles.corners) {
            if (soup.indices.size() % 3 == 0)
                soup.options.triangle_materials.push_back(std::uint8_t(triangles.subset_of[corner.face]));
            soup.indices.push_back(std::uint32_t(corner.point));
        }
        add_shape(Mesh{soup.cook()}, prim_.GetPath().GetString());
    }

    Fit fit_of(std::uint32_t mesh) {
        const auto& tokens = *UsdPhysicsTokens;
        const TfToken asked = approximation();
        if (asked == tokens.convexHull) return Fit::Hull;
        if (asked == tokens.boundingCube) return Fit::Box;
        if (asked == tokens.boundingSphere) return Fit::Sphere;
        if (asked == tokens.none || asked == tokens.meshSimplification || asked == "sdf")
            return Fit::Triangles;
        if (asked == tokens.convexDecomposition) {
            if (!convex_.contains(mesh)) convex_[mesh] = is_convex(*in_.scene.meshes[mesh]);
            if (convex_[mesh]) return Fit::Hull;
        }
        in_.note(NoticeKind::Approximated, prim_.GetPath(),
                 "in place of " + core::scene::in_quotes(asked.GetString()) +
                     ", the mesh collides as its own triangles" +
                     (asked == tokens.convexDecomposition ? ", unless the scene is decomposed" : ""));
        return Fit::Triangles;
    }

    Reading& in_;
    Meshes& meshes_;
    Bindings bindings_;
    ByPath<std::uint32_t> materials_;
    std::map<std::string, std::uint32_t> shapes_;
    std::map<std::uint32_t, bool> convex_;

    // The prim that is being read, and what its colliders share.
    UsdPrim prim_;
    NodeCollider common_;
};

}  // namespace

void read_colliders(Reading& in, const Parsed& parsed, Meshes& meshes) {
    ColliderReader reader(in, meshes);
    for (const UsdPhysicsShapeDesc& desc : parsed.shapes)
        about_prim(desc.primPath, [&] { reader.read(desc); });
}

}  // namespace cairn::usd
