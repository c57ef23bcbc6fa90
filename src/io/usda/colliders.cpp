/// Colliders, their materials, and their filters as groups.
#include <algorithm>

#include "io/usda/meshes.hpp"
#include "scene/record/identity.hpp"
#include "scene/soup.hpp"

namespace cairn::usda {
namespace {

/// How far an infinite plane is drawn. It collides without end.
constexpr float drawn_plane_size = 200;

/// Null for the average, which is USD's own.
const char* physx_name(Combine mode) {
    return mode == Combine::Minimum    ? "min"
           : mode == Combine::Maximum  ? "max"
           : mode == Combine::Multiply ? "multiply"
                                       : nullptr;
}

class ColliderWriter {
public:
    explicit ColliderWriter(Draft& draft)
        : draft_(draft),
          shared_(draft),
          hidden_(std::ranges::any_of(draft.scene.nodes,
                                      [](const NodeDesc& node) { return node.mesh.has_value(); })) {}

    void run() {
        const ResolvedScene& resolved = draft_.resolved;
        for (const BodyDesc& body : resolved.bodies) {
            for (const ColliderDesc& collider : body.colliders) {
                if (!collider.trigger) shared_.count_use(core::scene::shared_geometry(collider.shape));
            }
        }
        for (std::size_t i = 0; i < resolved.bodies.size(); ++i) {
            body_ = draft_.nodes[resolved.body_nodes[i]].prim;
            for (std::size_t k = 0; k < resolved.bodies[i].colliders.size(); ++k) {
                node_ = resolved.collider_nodes[i][k];
                collider_ = &resolved.bodies[i].colliders[k];
                draft_.lose_if(collider_->trigger, node_, "triggers");
                if (!collider_->trigger) write(resolved.bodies[i].enabled);
            }
        }
        write_groups();
    }

    void operator()(const Sphere& sphere) {
        start("def Sphere", {sphere.radius, sphere.radius, sphere.radius})
            .set("double radius", sphere.radius);
    }

    void operator()(const Box& box) {
        Prim& prim = start("def Cube", {0.5f, 0.5f, 0.5f});
        prim.set("double size", 1.0f);
        prim.add_operation("float3", "scale", narrow(2 * widen(box.half_extents)));
    }

    void operator()(const Capsule& capsule) {
        const float top = capsule.top_radius.value_or(capsule.radius);
        write_round(top == capsule.radius ? "def Capsule" : "def Capsule_1", capsule.radius, top,
                    capsule.height, std::max(top, capsule.radius));
    }

    void operator()(const Cylinder& cylinder) {
        const float top = cylinder.top_radius.value_or(cylinder.radius);
        if (top == 0) return write_round("def Cone", cylinder.radius, cylinder.radius, cylinder.height, 0);
        write_round(top == cylinder.radius ? "def Cylinder" : "def Cylinder_1", cylinder.radius, top,
                    cylinder.height, 0);
    }

    void operator()(const Plane& plane) {
        const float x = plane.half_x, z = plane.half_z;
        if (x != infinity && z != infinity) {
            if (!plane.two_sided)
                approximate("USD's planes have no end, so it is a rectangle with two sides");
            write_faces(start_mesh("none", {1, 1, 1}), {{-x, 0, -z}, {-x, 0, z}, {x, 0, z}, {x, 0, -z}},
                        {0, 1, 2, 0, 2, 3});
            return;
        }
        if (plane.two_sided || x != z) approximate("USD's planes have one side and no end");
        Prim& prim = start("def Plane", {drawn_plane_size / 2, 0, drawn_plane_size / 2});
        prim.set_token("uniform token axis", "Y");
        prim.set("double width", drawn_plane_size);
        prim.set("double length", drawn_plane_size);
    }

    void operator()(const Convex& convex) {
        Prim* home = home_of(start_mesh("convexHull", convex.scale), "hull");
        if (!home) return;
        std::vector<std::uint32_t> corners, counts;
        for (const HullFace& face : convex.hull.faces()) {
            for (const std::uint32_t corner : face.corners) corners.push_back(corner);
            counts.push_back(std::uint32_t(face.corners.size()));
        }
        write_faces(*home, {convex.hull.vertices().begin(), convex.hull.vertices().end()}, corners, counts);
    }

    void operator()(const Mesh& shape) {
        const TriangleMesh& mesh = shape.mesh;
        const std::uint32_t resolution = mesh.options().sdf_resolution;
        Prim& prim = start_mesh(resolution != 0 ? "sdf" : "none", shape.scale);
        if (resolution != 0) {
            draft_.note_physx(node_, "distance fields");
            prim.apply("PhysxSDFMeshCollisionAPI");
            prim.set("uniform int physxSDFMeshCollision:sdfResolution", resolution);
        }
        if (Prim* home = home_of(prim, "triangles")) {
            write_faces(*home, {mesh.vertices().begin(), mesh.vertices().end()},
                        {mesh.indices().begin(), mesh.indices().end()});
            write_subsets(*home, mesh.options());
        }
    }

    void operator()(const Terrain& terrain) {
        approximate("USD Physics has no height fields, so it is triangles with no thickness");
        write_grid(terrain.field, terrain.scale, "terrain");
    }

    void operator()(const Voxels& voxels) {
        approximate("USD Physics has no voxels, so it is the triangles of their faces");
        write_grid(voxels.grid, voxels.scale, "voxels");
    }

private:
    void write_grid(const auto& grid, Vec3 scale, const char* name) {
        if (Prim* home = home_of(start_mesh("none", scale), name)) {
            const core::scene::Soup soup = core::scene::soup_of(grid);
            write_faces(*home, soup.points, soup.indices);
            write_subsets(*home, soup.options);
        }
    }

    struct Group {
        Filter filter;
        std::vector<const Prim*> members{};
        Prim* prim = nullptr;
    };

    void write(bool enabled) {
        const ColliderDesc& collider = *collider_;
        std::visit(*this, collider.shape);
        bind(*prim_, collider.material);
        if (!enabled) prim_->set("bool physics:collisionEnabled", "false");
        if (hidden_) prim_->set_token("uniform token purpose", "guide");

        const Filter filter = collider.filter;
        const auto same = [&](const Group& group) {
            return group.filter.membership == filter.membership && group.filter.mask == filter.mask;
        };
        const auto group = std::ranges::find_if(groups_, same);
        (group == groups_.end() ? groups_.emplace_back(Group{filter}) : *group).members.push_back(prim_);

        const Reports& reports = collider.reports;
        draft_.lose_if(collider.surface_velocity != Vec3{}, node_, "surface velocity");
        draft_.lose_if(reports.touch || reports.persist || reports.impact_speed != infinity, node_,
                       "reports of contacts");
    }

    Prim& start(const char* kind, std::optional<Vec3> half_extents) {
        const std::string_view name =
            draft_.nodes[node_].prim ? std::string_view() : draft_.scene.nodes[node_].name;
        prim_ = &body_->add(kind, name, "collider");
        prim_->apply("PhysicsCollisionAPI");
        add_pose(*prim_, {collider_->position, collider_->rotation});
        if (half_extents)
            prim_->set("float3[] extent", std::vector{narrow(-1 * widen(*half_extents)), *half_extents});
        return *prim_;
    }
    Prim& start(const char* kind, Vec3 half_extents) { return start(kind, std::optional(half_extents)); }

    Prim& start_mesh(const char* approximation, Vec3 scale) {
        Prim& prim = start("def Mesh", std::nullopt);
        prim.apply("PhysicsMeshCollisionAPI");
        prim.set_token("uniform token physics:approximation", approximation);
        if (scale != Vec3{1, 1, 1}) prim.add_operation("float3", "scale", scale);
        return prim;
    }

    Prim* home_of(Prim& user, const char* name) {
        return shared_.home_of(core::scene::shared_geometry(collider_->shape), user, name);
    }

    void write_round(const char* kind, float bottom, float top, float height, float cap) {
        const float widest = std::max(bottom, top);
        Prim& prim = start(kind, {widest, height / 2 + cap, widest});
        prim.set_token("uniform token axis", "Y");
        prim.set("double height", height);
        prim.set(top == bottom ? "double radius" : "double radiusBottom", bottom);
        if (top != bottom) prim.set("double radiusTop", top);
    }

    void write_subsets(Prim& mesh, const MeshOptions& options) {
        for (std::size_t material = 0; material < options.materials.size(); ++material) {
            std::vector<std::uint32_t> faces;
            for (std::uint32_t face = 0; face < options.triangle_materials.size(); ++face) {
                if (options.triangle_materials[face] == material) faces.push_back(face);
            }
            if (faces.empty()) continue;
            Prim& subset = mesh.add("def GeomSubset", "faces");
            subset.set_token("uniform token elementType", "face");
            subset.set_token("uniform token familyName", "materialBind");
            subset.set("int[] indices", faces);
            bind(subset, options.materials[material]);
        }
        if (!options.materials.empty())
            mesh.set_token("uniform token subsetFamily:materialBind:familyType", "nonOverlapping");
    }

    /// Even the default material is bound, since USD's has no friction.
    void bind(Prim& user, const Material& material) {
        const char* const friction_mode = physx_name(material.friction_combine);
        const char* const restitution_mode = physx_name(material.restitution_combine);
        if (friction_mode || restitution_mode) draft_.note_physx(node_, "combine modes");
        draft_.lose_if(material.rolling_resistance != 0, node_, "rolling resistance");

        const float static_friction = material.static_friction.value_or(material.friction);
        std::string key{char(material.friction_combine), char(material.restitution_combine)};
        append(key, Vec3{material.friction, static_friction, material.restitution});
        std::string& path = material_paths_[key];
        if (path.empty()) {
            Prim& prim = draft_.scope(draft_.materials, "Materials").add("def Material", "physics");
            prim.apply("PhysicsMaterialAPI");
            prim.set("float physics:dynamicFriction", material.friction);
            prim.set("float physics:staticFriction", static_friction);
            prim.set("float physics:restitution", material.restitution);
            if (friction_mode || restitution_mode) prim.apply("PhysxMaterialAPI");
            if (friction_mode)
                prim.set_token("uniform token physxMaterial:frictionCombineMode", friction_mode);
            if (restitution_mode)
                prim.set_token("uniform token physxMaterial:restitutionCombineMode", restitution_mode);
            path = prim.path();
        }
        user.apply("MaterialBindingAPI");
        user.set("rel material:binding:physics", path);
    }

    /// A group for each filter that keeps anything apart, which lists those that it does not meet.
    void write_groups() {
        const auto apart = [](const Filter& a, const Filter& b) {
            return (a.membership & b.mask) == 0 || (b.membership & a.mask) == 0;
        };
        Prim* scope = nullptr;
        const auto prim_of = [&](Group& group) -> Prim& {
            if (!group.prim)
                group.prim = &draft_.scope(scope, "Groups").add("def PhysicsCollisionGroup", "group");
            return *group.prim;
        };
        for (Group& group : groups_) {
            std::vector<std::string> avoided, members;
            for (Group& other : groups_) {
                if (apart(group.filter, other.filter)) avoided.push_back(prim_of(other).path());
            }
            if (avoided.empty()) continue;
            for (const Prim* member : group.members) members.push_back(member->path());
            prim_of(group).set("rel collection:colliders:includes", members);
            prim_of(group).set("rel physics:filteredGroups", avoided);
        }
    }

    void approximate(const char* how) { draft_.note(NoticeKind::Approximated, node_, how); }

    Draft& draft_;
    SharedMeshes shared_;
    bool hidden_;  ///< Colliders are drawn only in a scene that has nothing else to show.
    std::map<std::string, std::string> material_paths_;
    std::vector<Group> groups_;

    // The collider that is being written.
    NodeIndex node_ = 0;
    const ColliderDesc* collider_ = nullptr;
    Prim *body_ = nullptr, *prim_ = nullptr;
};

}  // namespace

void write_colliders(Draft& draft) { ColliderWriter(draft).run(); }

}  // namespace cairn::usda
