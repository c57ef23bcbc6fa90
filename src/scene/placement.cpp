#include "scene/placement.hpp"

#include "geometry/refusal.hpp"
#include "scene/notices.hpp"

namespace cairn::core::scene {

Placement place(const Placement& parent, const Transform& transform) {
    const Vector mirror = times(parent.mirror, signs(widen(transform.scale)));
    const Affine world = parent.affine() * to_affine(transform);
    const Matrix unmirrored = world.linear * scaling(mirror);
    const bool collapsed = dot(diagonal(cofactors(transpose(unmirrored) * unmirrored)), {1, 1, 1}) == 0;
    // Where scale leaves no direction to follow, the rotations alone still give one.
    const Matrix rotation = collapsed ? parent.rotation * scaling(parent.mirror) *
                                            to_matrix(transform.rotation) * scaling(parent.mirror)
                                      : aligned_rotation(unmirrored);
    return {world.translation, rotation, transpose(rotation) * unmirrored, mirror};
}

void place(const SceneDesc& desc, std::span<const NodeIndex> nodes, std::span<Placement> placements) {
    for (const NodeIndex index : nodes) {
        const NodeDesc& node = desc.nodes[index];
        const Placement placed = place(node.parent ? placements[*node.parent] : Placement{}, node.transform);
        for (const Vector part : {placed.position, placed.stretch.x, placed.stretch.y, placed.stretch.z}) {
            if (!fits_floats(part)) refuse(label(desc, index) + ": its world transform is too large");
        }
        placements[index] = placed;
    }
}

std::vector<Placement> place_all(const SceneDesc& desc, const Hierarchy& hierarchy) {
    std::vector<Placement> placements(desc.nodes.size());
    place(desc, hierarchy.order(), placements);
    return placements;
}

Decomposed transform_in(const Placement& parent, const Placement& node) {
    const std::optional<Affine> from_world = inverse(parent.affine());
    if (!from_world) return {.exact = false};
    const Affine local{from_world->linear * node.linear(),
                       from_world->linear * (node.position - parent.position)};
    return decompose(local, narrow(times(parent.mirror, node.mirror)));
}

Pose in_body(const Placement& body, const Placement& node, Vector position, const Matrix& rotation) {
    if (&node == &body) return {narrow(position), to_quat(rotation)};
    const Matrix to_body = transpose(body.rotation);
    return {narrow(to_body * (node.position - body.position + node.rotation * position)),
            to_quat(to_body * node.rotation * rotation)};
}

Velocity to_world_axes(const Placement& node, const Velocity& velocity) {
    return {narrow(node.rotation * times(node.mirror, widen(velocity.linear))),
            narrow(node.rotation * times(node.axial_mirror(), widen(velocity.angular)))};
}

Velocity to_node_axes(const Placement& node, const Velocity& velocity) {
    const Matrix back = transpose(node.rotation);
    return {narrow(times(node.mirror, back * widen(velocity.linear))),
            narrow(times(node.axial_mirror(), back * widen(velocity.angular)))};
}

}  // namespace cairn::core::scene
