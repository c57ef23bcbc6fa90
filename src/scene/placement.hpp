/// Where nodes are, and how vectors pass between their axes and the world's.
#pragma once

#include <span>
#include <vector>

#include "scene/affine.hpp"
#include "scene/hierarchy.hpp"

namespace cairn::core::scene {

/// A node's world transform, split into what a rigid body can take and what its shapes must absorb:
///     world point = position + rotation · stretch · (mirror ∘ local point)
struct Placement {
    Vector position{};
    Matrix rotation{};
    Matrix stretch{};        ///< Diagonal and not negative, unless the node is sheared.
    Vector mirror{1, 1, 1};  ///< The signs of the scales on the way from the root.

    [[nodiscard]] Matrix linear() const { return rotation * stretch * scaling(mirror); }
    [[nodiscard]] Affine affine() const { return {linear(), position}; }
    [[nodiscard]] Pose pose() const { return {narrow(position), to_quat(rotation)}; }
    /// With the same scale, at a body's pose.
    [[nodiscard]] Placement at(const Pose& pose) const {
        return {widen(pose.position), to_matrix(pose.rotation), stretch, mirror};
    }
    /// Its scale alone, at the origin.
    [[nodiscard]] Placement unposed() const { return {.stretch = stretch, .mirror = mirror}; }
    /// Angular velocities and axes of inertia are axial: a mirror reverses them as well as reflecting them.
    [[nodiscard]] Vector axial_mirror() const { return (mirror.x * mirror.y * mirror.z) * mirror; }
};

Placement place(const Placement& parent, const Transform& transform);

/// Places `nodes`, such as a hierarchy's order or a subtree, from their parents' placements. Throws, naming
/// the node, if one is too large for floats.
void place(const SceneDesc& desc, std::span<const NodeIndex> nodes, std::span<Placement> placements);

/// One for each node.
std::vector<Placement> place_all(const SceneDesc& desc, const Hierarchy& hierarchy);

/// The inverse of `place`. It is not exact if that needs a shear, or if the parent is flat.
Decomposed transform_in(const Placement& parent, const Placement& node);

/// Takes a pose from a node's rigid frame to a body's.
Pose in_body(const Placement& body, const Placement& node, Vector position = {}, const Matrix& rotation = {});

/// Velocities turn and mirror with a node's axes, but are in m/s and rad/s whatever its scale.
Velocity to_world_axes(const Placement& node, const Velocity& velocity);
Velocity to_node_axes(const Placement& node, const Velocity& velocity);

}  // namespace cairn::core::scene
