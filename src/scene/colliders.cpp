#include <algorithm>

#include "geometry/refusal.hpp"
#include "scene/checks.hpp"
#include "scene/mesh_finder.hpp"
#include "scene/mesh_shape.hpp"
#include "scene/record/identity.hpp"
#include "scene/resolver.hpp"
#include "scene/scaled_shapes.hpp"

namespace cairn::core::scene {
namespace {

/// Drops the rounding noise of rotations, so that turned copies of a shape are found in the cache.
Placement snapped(Placement placement) {
    for (Vector* column : {&placement.stretch.x, &placement.stretch.y, &placement.stretch.z}) {
        const auto part = [noise = 1e-9 * length(*column)](double x) -> double {
            // Without `volatile`, GCC 12 drops a rounding to floats and back.
            const volatile auto rounded = float(std::abs(x) < noise ? 0 : x);
            return rounded;
        };
        *column = {part(column->x), part(column->y), part(column->z)};
    }
    return placement;
}

bool vanishes(const Placement& placement) {
    const Matrix& m = placement.stretch;
    return length(m.x) + length(m.y) + length(m.z) == 0;
}

bool keeps_area(const Placement& placement) { return !vanishes({.stretch = cofactors(placement.stretch)}); }

bool keeps_area(const Shape& shape, const Placement& placement) {
    if (const auto* plane = std::get_if<Plane>(&shape)) {
        return (plane->half_x == infinity || placement.stretch.x.x > 0) &&
               (plane->half_z == infinity || placement.stretch.z.z > 0);
    }
    return keeps_area(placement) || !is_made_of_triangles(shape);
}

/// Turns one of a node's colliders into the colliders of a body.
class ColliderMaker {
public:
    ColliderMaker(const Resolver& scene, NodeIndex node, std::uint32_t slot,
                  std::vector<ResolvedCollider>& made)
        : scene_(scene),
          node_(node),
          slot_(slot),
          collider_(scene.desc.nodes[node].colliders[slot]),
          owners_(scene.owners[node]),
          frame_(snapped(place(snapped(scene.placements[node].unposed()),
                               {collider_.pose.position, collider_.pose.rotation}))),
          made_(made) {}

    void operator()(const SharedShape& shared) {
        const Shape& shape = scene_.desc.shapes[shared.shape];
        if (vanishes(frame_) || !keeps_area(shape, frame_)) return leave_out("the scale is zero");
        add(scale_shape(shape, frame_, scene_.shapes), frame_, node_);
    }

    void operator()(const FromMesh& from) { add(find_mesh(scene_, node_, from.mesh, frame_), from.fit); }

    void operator()(const FromNode& from) {
        const std::vector<FoundMesh> meshes = find_meshes(scene_, node_, from, collider_.trigger, frame_);
        if (meshes.empty()) leave_out("there is no mesh at or below the node");
        for (const FoundMesh& mesh : meshes) add(mesh, from.fit);
    }

private:
    void add(const FoundMesh& found, Fit asked) {
        const MeshShape& mesh = *found.shape;
        const Placement frame = snapped(found.placement);
        const Fit fit = asked == Fit::Auto ? choose_fit(scene_, node_, collider_, found) : asked;
        if (vanishes(frame) || (fit == Fit::Triangles && !keeps_area(frame)))
            return leave_out("the scale is zero");
        const Matrix map = frame.stretch * scaling(frame.mirror);
        if (fit == Fit::Hull) return add(mesh.hull(map), frame, found.source);
        if (fit == Fit::Triangles) return add(mesh.triangles(map), frame, found.source);

        FittedShape fitted = fit == Fit::Box
                                 ? bounding_box(mesh, frame)
                                 : scale_shape(Sphere{narrow(mesh.radius())}, frame, scene_.shapes);
        fitted.position = fitted.position + map * mesh.extents().center();
        add(fitted, frame, found.source);
    }

    [[nodiscard]] FittedShape bounding_box(const MeshShape& mesh, const Placement& frame) const {
        const Vector half = mesh.extents().half();
        if (std::min({half.x, half.y, half.z}) > 0)
            return scale_shape(Box{narrow(half)}, frame, scene_.shapes);
        return wrap(transformed(frame.stretch, Extents{-1 * half, half}.corners())).fitted;
    }

    void add(const FittedShape& fitted, const Placement& frame, NodeIndex source) {
        check_shape(fitted.shape);
        if (!fitted.distortion.empty()) {
            if (scene_.options.exact) refuse(fitted.distortion + ", which no shape can follow exactly");
            note(NoticeKind::Approximated, fitted.distortion + ", so " + fitted.remedy);
        }
        for (const std::string& approximation : fitted.approximations)
            note(NoticeKind::Approximated, approximation);

        const NodeIndex body = owners_.body_of(collider_).value();
        const Matrix rotation = frame.rotation * fitted.rotation;
        const Pose pose = in_body(scene_.placements[body], scene_.placements[node_],
                                  frame.position + frame.rotation * fitted.position, rotation);
        const Vector belt = frame_.rotation * times(frame_.mirror, widen(collider_.surface_velocity));
        const std::optional<std::uint32_t> material = collider_.material;
        made_.push_back({body,
                         slot_,
                         source,
                         {.shape = fitted.shape,
                          .position = pose.position,
                          .rotation = pose.rotation,
                          .density = collider_.density,
                          .material = material ? scene_.desc.materials[*material] : Material{},
                          .filter = filter(),
                          .surface_velocity = narrow(transpose(rotation) * belt),
                          .reports = collider_.reports,
                          .trigger = collider_.trigger,
                          .trigger_group = collider_.trigger ? owners_.trigger.value() : 0}});
    }

    [[nodiscard]] Filter filter() const {
        std::optional<std::uint32_t> index = collider_.filter;
        if (!index && collider_.trigger) {
            if (const auto& compound = scene_.desc.nodes[*owners_.trigger].compound_trigger)
                index = compound->filter;
        }
        return index ? scene_.desc.filters[*index] : scene_.desc.default_filter;
    }

    void note(NoticeKind kind, const std::string& message) const {
        scene_.notices.add(kind, label(scene_.desc, node_), message);
    }

    void leave_out(const std::string& reason) const {
        note(NoticeKind::Assumed, reason + ", so the collider is left out");
    }

    const Resolver& scene_;
    NodeIndex node_;
    std::uint32_t slot_;
    const NodeCollider& collider_;
    const Owners& owners_;
    Placement frame_;  ///< The collider's, in the rigid frame of its node.
    std::vector<ResolvedCollider>& made_;
};

}  // namespace

std::vector<ResolvedCollider> Resolver::colliders(NodeIndex node) const {
    std::vector<ResolvedCollider> made;
    if (!owners[node].active) return made;
    const std::vector<NodeCollider>& all = desc.nodes[node].colliders;
    try {
        for (std::uint32_t slot = 0; slot < all.size(); ++slot)
            std::visit(ColliderMaker(*this, node, slot, made), all[slot].geometry);
    } catch (const Error& error) {
        blame(label(desc, node) + ": the collider has no usable shape", error);
    }
    return made;
}

}  // namespace cairn::core::scene
