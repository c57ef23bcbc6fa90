#include <algorithm>
#include <cairn/decompose.hpp>
#include <map>

#include "geometry/inside.hpp"
#include "geometry/refusal.hpp"
#include "io/importers/program.hpp"
#include "scene/checks.hpp"
#include "scene/mesh_finder.hpp"
#include "scene/mesh_shape.hpp"

namespace cairn::core::scene {
namespace {

void check_options(const DecomposeOptions& options) {
    check_range("concavity", options.concavity, 0.01f, 1);
    if (options.max_hulls == 0u) refuse("max_hulls must be at least 1");
    if (options.max_vertices < 4 || options.max_vertices > 255)
        refuse("max_vertices must be from 4 to 255, got " + std::to_string(options.max_vertices));
}

/// Leaves the scene as it is, and gathers what it is to become.
class Decomposer {
public:
    Decomposer(const SceneDesc& desc, const DecomposeOptions& options)
        : desc_(desc),
          options_(options),
          hierarchy_(check(desc)),
          owners_(find_owners(desc, hierarchy_, unwanted_)),
          placements_(place_all(desc, hierarchy_)),
          resolver_{desc, hierarchy_, owners_, placements_, cache_, unwanted_},
          shapes_(desc.shapes) {}

    [[nodiscard]] bool is_dynamic(NodeIndex node) const {
        const std::optional<NodeIndex> mover = owners_[node].mover;
        return mover && desc_.nodes[*mover].body.value().motion == Motion::Dynamic;
    }

    std::vector<NodeCollider> colliders_of(NodeIndex node) {
        std::vector<NodeCollider> made;
        for (const NodeCollider& collider : desc_.nodes[node].colliders) {
            const std::vector<Part> parts = collider.trigger ? std::vector<Part>() : parts_of(node, collider);
            if (parts.empty()) made.push_back(collider);
            for (const Part& part : parts) add_hulls(part, collider, made);
        }
        return made;
    }

    std::vector<cairn::Shape> take_shapes() { return std::move(shapes_); }
    [[nodiscard]] const std::vector<Notice>& notices() const { return notices_; }

private:
    struct Part {
        const void* key;  ///< The same for the same triangles.
        TriangleMesh mesh;
        Affine in_node;
    };

    /// None for a collider that stays as it is.
    std::vector<Part> parts_of(NodeIndex node, const NodeCollider& collider) {
        const Placement frame = place({}, {collider.pose.position, collider.pose.rotation});
        if (const auto* shared = std::get_if<SharedShape>(&collider.geometry)) {
            const auto* mesh = std::get_if<cairn::Mesh>(&desc_.shapes[shared->shape]);
            if (!mesh || mesh->mesh.options().sdf_resolution != 0) return {};
            if (!mesh->mesh.options().materials.empty()) {
                notices_.push_back({NoticeKind::Unsupported, label(desc_, node),
                                    "its mesh is not decomposed, since hulls could not keep its materials"});
                return {};
            }
            return {
                {cooked_of(mesh->mesh), mesh->mesh, frame.affine() * Affine{scaling(widen(mesh->scale))}}};
        }
        const auto* named = std::get_if<FromMesh>(&collider.geometry);
        const FromNode from = named ? FromNode{.fit = named->fit} : std::get<FromNode>(collider.geometry);
        if (from.fit != Fit::Triangles && from.fit != Fit::Auto) return {};
        const std::vector<FoundMesh> found = named
                                                 ? std::vector{find_mesh(resolver_, node, named->mesh, frame)}
                                                 : find_meshes(resolver_, node, from, false, frame);
        const auto is_simple = [&](const FoundMesh& mesh) {
            return from.fit == Fit::Auto && mesh.shape->likeness() != Fit::Auto;
        };
        if (std::ranges::all_of(found, is_simple)) return {};
        std::vector<Part> parts;
        parts.reserve(found.size());
        for (const FoundMesh& mesh : found)
            parts.push_back({mesh.shape.get(), mesh.shape->soup().cook(), mesh.placement.affine()});
        return parts;
    }

    void add_hulls(const Part& part, NodeCollider collider, std::vector<NodeCollider>& made) {
        const auto [known, is_new] = hulls_.try_emplace(part.key);
        if (is_new) known->second = add_shapes(decompose(part.mesh, options_));
        collider.surface_velocity =
            narrow(to_matrix(collider.pose.rotation) * widen(collider.surface_velocity));
        collider.pose = {};
        const bool in_place = is_identity(part.in_node.linear) && length(part.in_node.translation) == 0;
        for (const std::uint32_t shape : known->second) {
            collider.geometry =
                SharedShape{in_place ? shape : add_shapes({moved(shape, part.in_node)}).front()};
            made.push_back(collider);
        }
    }

    [[nodiscard]] Hull moved(std::uint32_t shape, const Affine& map) const {
        Soup soup;
        soup.add(std::get<Convex>(shapes_[shape]).hull.vertices(), {}, map);
        return Hull(soup.points, {options_.max_vertices});
    }

    std::vector<std::uint32_t> add_shapes(const std::vector<Hull>& hulls) {
        std::vector<std::uint32_t> places;
        places.reserve(hulls.size());
        for (const Hull& hull : hulls) {
            places.push_back(std::uint32_t(shapes_.size()));
            shapes_.emplace_back(Convex{hull});
        }
        return places;
    }

    const SceneDesc& desc_;
    const DecomposeOptions& options_;
    Notices unwanted_;  ///< Resolving the scene gives them again.
    ShapeCache cache_;
    const Hierarchy hierarchy_;
    const std::vector<Owners> owners_;
    const std::vector<Placement> placements_;
    const Resolver resolver_;
    std::vector<cairn::Shape> shapes_;
    std::vector<Notice> notices_;
    std::map<const void*, std::vector<std::uint32_t>> hulls_;
};

}  // namespace
}  // namespace cairn::core::scene

namespace cairn {

std::vector<Hull> decompose(const TriangleMesh& mesh, const DecomposeOptions& options) {
    core::scene::check_options(options);
    if (mesh.empty()) core::refuse("the mesh is empty");
    const core::HullsRequest request = {{mesh.vertices().begin(), mesh.vertices().end()},
                                        {mesh.indices().begin(), mesh.indices().end()},
                                        options};
    std::vector<Hull> hulls;
    for (const Shape& shape : core::import_with("decompose", request).shapes)
        hulls.push_back(std::get<Convex>(shape).hull);
    return hulls;
}

void decompose(SceneDesc& scene, const DecomposeOptions& options) {
    core::scene::check_options(options);
    core::scene::Decomposer decomposer(scene, options);
    std::map<NodeIndex, std::vector<NodeCollider>> colliders;
    for (NodeIndex node = 0; node < scene.nodes.size(); ++node) {
        if (!decomposer.is_dynamic(node)) continue;
        core::scene::about([&] { return core::scene::label(scene, node); },
                           [&] { colliders[node] = decomposer.colliders_of(node); });
    }
    scene.notices.insert(scene.notices.end(), decomposer.notices().begin(), decomposer.notices().end());
    scene.shapes = decomposer.take_shapes();
    for (auto& [node, made] : colliders) scene.nodes[node].colliders = std::move(made);
}

}  // namespace cairn
