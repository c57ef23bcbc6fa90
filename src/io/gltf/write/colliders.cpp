/// Gives each collider a node, and a shape or a mesh that glTF can name.
#include <algorithm>
#include <unordered_map>
#include <utility>

#include "io/gltf/extras.hpp"
#include "io/gltf/write/fitting.hpp"
#include "scene/mesh_finder.hpp"
#include "scene/mesh_shape.hpp"
#include "scene/record/frames.hpp"
#include "scene/record/identity.hpp"

namespace cairn::gltf::write {
namespace {

namespace layer = core::scene;

/// With the vertices as they are, so that importing cooks the same shape again.
Primitive bare_surface(const Shape& shape) {
    if (const auto* terrain = std::get_if<Terrain>(&shape)) {
        layer::Soup soup = layer::soup_of(terrain->field);
        return {.positions = std::move(soup.points), .indices = std::move(soup.indices)};
    }
    if (const auto* voxels = std::get_if<Voxels>(&shape)) {
        layer::Soup soup = layer::soup_of(voxels->grid);
        // glTF has no empty meshes.
        if (soup.indices.empty()) return {.positions = std::vector<Vec3>(3), .indices = {0, 1, 2}};
        return {.positions = std::move(soup.points), .indices = std::move(soup.indices)};
    }
    if (const auto* mesh = std::get_if<Mesh>(&shape)) {
        const TriangleMesh& triangles = mesh->mesh;
        return {.positions = {triangles.vertices().begin(), triangles.vertices().end()},
                .indices = {triangles.indices().begin(), triangles.indices().end()}};
    }
    const Hull& hull = std::get<Convex>(shape).hull;
    Primitive surface{.positions = {hull.vertices().begin(), hull.vertices().end()}};
    for (const HullFace& face : hull.faces()) {
        for (std::size_t i = 2; i < face.corners.size(); ++i)
            surface.indices.insert(surface.indices.end(),
                                   {face.corners[0], face.corners[i - 1], face.corners[i]});
    }
    return surface;
}

class ColliderFitter {
public:
    ColliderFitter(const SceneDesc& desc, const Source* source, Fitted& fitted)
        : desc_(desc),
          fitted_(fitted),
          scene_(fitted.scene),
          hierarchy_(desc),
          owners_(layer::find_owners(desc, hierarchy_, unwanted_)),
          placements_(layer::place_all(desc, hierarchy_)),
          resolver_{desc, hierarchy_, owners_, placements_, cache_, unwanted_},
          shapes_(scene_.shapes) {
        if (!source) return;
        const std::vector<std::uint32_t> meshes = meshes_with_extras(source->document.root());
        const std::span<const Shape> shapes = std::span(source->loaded.shapes).last(meshes.size());
        for (std::size_t i = 0; i < meshes.size(); ++i) {
            if (desc.meshes[meshes[i]] == source->loaded.meshes[meshes[i]])
                meshes_[layer::shared_geometry(shapes[i])] = meshes[i];
        }
    }

    void run() {
        for (NodeDesc& node : scene_.nodes) node.colliders.clear();
        // From the leaves up, so that a node's own colliders are the first to get its room.
        const std::span<const NodeIndex> order = hierarchy_.order();
        for (auto node = order.rbegin(); node != order.rend(); ++node) fit_node(*node);
    }

private:
    struct Part {
        NodeCollider collider;
        NodeIndex node;
        Transform transform{};  ///< In that node.
    };

    void fit_node(NodeIndex node) {
        parts_.clear();
        for (NodeCollider collider : desc_.nodes[node].colliders) {
            if (collider.trigger && !collider.filter) collider.filter = filter_of_compound(node);
            add_parts(node, collider);
        }
        std::optional<CompoundTrigger> compound = std::exchange(scene_.nodes[node].compound_trigger, {});
        std::vector<NodeIndex> triggers = compound ? compound->parts : std::vector<NodeIndex>();
        std::erase_if(triggers, [&](NodeIndex part) { return !layer::has_trigger(scene_.nodes[part]); });
        const auto is_trigger = [](const Part& part) { return part.collider.trigger; };
        const bool alone = triggers.empty() && std::ranges::count_if(parts_, is_trigger) == 1;

        for (const Part& part : parts_) {
            const NodeIndex home = settle(part, part.collider.trigger && part.node == node && !alone);
            if (part.collider.trigger && home != node) triggers.push_back(home);
        }
        NodeDesc& fitted = scene_.nodes[node];
        if (!triggers.empty()) fitted.compound_trigger = CompoundTrigger{std::move(triggers)};
        // Its colliders have all moved below it, where they would be bodies of their own.
        if (!owners_[node].mover && layer::has_solid_collider(desc_.nodes[node]) &&
            !layer::has_solid_collider(fitted))
            fitted.body = NodeBody{.motion = Motion::Static};
    }

    /// glTF's compounds have no filter.
    [[nodiscard]] std::optional<std::uint32_t> filter_of_compound(NodeIndex node) const {
        const auto& compound = desc_.nodes[owners_[node].trigger.value_or(node)].compound_trigger;
        return compound ? compound->filter : std::nullopt;
    }

    /// Puts a part on its node if there is room, and else on a new one below.
    NodeIndex settle(const Part& part, bool below) {
        const NodeDesc& host = scene_.nodes[part.node];
        const bool taken = part.collider.trigger ? layer::has_trigger(host) : layer::has_solid_collider(host);
        const NodeIndex home = below || taken || part.transform != Transform{}
                                   ? scene_.add_node({.parent = part.node, .transform = part.transform})
                                   : part.node;
        scene_.nodes[home].colliders.push_back(part.collider);
        return home;
    }

    void add_parts(NodeIndex node, const NodeCollider& collider) {
        const Transform pose{collider.pose.position, collider.pose.rotation};
        Part part{collider, node, pose};
        part.collider.pose = {};
        if (const auto* shared = std::get_if<SharedShape>(&collider.geometry)) {
            const Shape& shape = desc_.shapes[shared->shape];
            if (!is_implicit(shape)) {
                part.collider.geometry = FromMesh{
                    mesh_of(shape), std::holds_alternative<Convex>(shape) ? Fit::Hull : Fit::Triangles};
                part.transform.scale = *layer::scale_in(shape);
            }
            return parts_.push_back(part);
        }
        if (const auto* from = std::get_if<FromMesh>(&collider.geometry)) {
            // Only on the node itself does a mesh take that node's weights and skin.
            const bool plain = from->fit == Fit::Hull || from->fit == Fit::Triangles;
            if (plain && (desc_.nodes[node].mesh != from->mesh || (pose == Transform{} && parts_.empty())))
                return parts_.push_back(part);
        }
        add_found_parts(part, collider);
    }

    void add_found_parts(const Part& whole, const NodeCollider& collider) {
        const NodeIndex node = whole.node;
        const auto* named = std::get_if<FromMesh>(&collider.geometry);
        const FromNode from = named ? FromNode{.fit = named->fit} : std::get<FromNode>(collider.geometry);
        const auto find = [&](const layer::Placement& scale) {
            const layer::Placement frame = layer::place(scale, whole.transform);
            return named ? std::vector{layer::find_mesh(resolver_, node, named->mesh, frame)}
                         : layer::find_meshes(resolver_, node, from, collider.trigger, frame);
        };
        const std::vector<layer::FoundMesh> found = find({}), scaled = find(placements_[node].unposed());
        const NodeIndex top = from.node.value_or(node);
        const bool in_place = top == node && whole.transform == Transform{};

        for (std::size_t i = 0; i < found.size(); ++i) {
            Part part{whole.collider, found[i].source};
            if (!in_place) {
                const layer::Affine frame = found[i].placement.affine();
                part.node = layer::moves_nothing(frame) ? node : layer::add_frame(scene_, node, frame);
            }
            const Fit fit =
                from.fit == Fit::Auto ? layer::choose_fit(resolver_, node, collider, scaled[i]) : from.fit;
            const auto likely = named ? named->mesh : desc_.nodes[from.merge ? top : found[i].source].mesh;
            shape_part(part, found[i].shape, fit, likely);
            parts_.push_back(part);
        }
    }

    void shape_part(Part& part, const layer::ShapeCache::Entry& mesh, Fit fit,
                    std::optional<std::uint32_t> likely) {
        const Vec3 half = layer::narrow(mesh->extents().half());
        if (fit == Fit::Sphere || (fit == Fit::Box && std::min({half.x, half.y, half.z}) > 0)) {
            const Shape shape = fit == Fit::Box ? Shape{Box{half}} : Shape{Sphere{narrow(mesh->radius())}};
            part.collider.geometry = SharedShape{shapes_.find_or_add(layer::shape_identity(shape), shape)};
            part.transform.translation = layer::narrow(mesh->extents().center());
        } else if (fit == Fit::Box) {
            part.collider.geometry =
                FromMesh{add_mesh({layer::narrow(mesh->extents().corners())}), Fit::Hull};
        } else {
            part.collider.geometry = FromMesh{mesh_of(mesh, likely), fit};
        }
    }

    /// One of the scene's meshes if it is that, and else a copy as it has been deformed or merged.
    std::uint32_t mesh_of(const layer::ShapeCache::Entry& found, std::optional<std::uint32_t> likely) {
        const auto cooked = likely ? cache_.meshes.find(desc_.meshes[*likely]) : cache_.meshes.end();
        if (cooked != cache_.meshes.end() && cooked->second == found) return *likely;
        const auto [entry, is_new] = meshes_.try_emplace(found.get());
        if (is_new) entry->second = add_mesh({found->soup().points, found->soup().indices});
        return entry->second;
    }

    std::uint32_t mesh_of(const Shape& shape) {
        const auto [entry, is_new] = meshes_.try_emplace(layer::shared_geometry(shape));
        if (!is_new) return entry->second;
        entry->second = add_mesh(bare_surface(shape));
        fitted_.mesh_shapes.emplace(entry->second, shape);
        return entry->second;
    }

    std::uint32_t add_mesh(Primitive surface) {
        scene_.meshes.push_back(
            std::make_shared<const SceneMesh>(SceneMesh{"Collider", {std::move(surface)}}));
        return std::uint32_t(scene_.meshes.size() - 1);
    }

    const SceneDesc& desc_;
    Fitted& fitted_;
    SceneDesc& scene_;

    layer::Notices unwanted_;  ///< They are about the scene, and not about its file.
    layer::ShapeCache cache_;
    const layer::Hierarchy hierarchy_;
    const std::vector<layer::Owners> owners_;
    const std::vector<layer::Placement> placements_;
    const layer::Resolver resolver_;

    layer::SharedList<Shape> shapes_;
    std::unordered_map<const void*, std::uint32_t> meshes_;  ///< By the geometry that each stands for.
    std::vector<Part> parts_;                                ///< Of the node at hand.
};

}  // namespace

void fit_colliders(const SceneDesc& desc, const Source* source, Fitted& fitted) {
    ColliderFitter(desc, source, fitted).run();
}

}  // namespace cairn::gltf::write
