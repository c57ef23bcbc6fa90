/// The steps from the parser's findings to a scene's physics, in their order.
#pragma once

#include <cairn/load.hpp>

#include "io/usd/meshes.hpp"
#include "io/usd/parsed.hpp"

namespace cairn::usd {

void read_gravity(Reading& in, const Parsed& parsed);
void read_bodies(Reading& in, const Parsed& parsed);
void read_colliders(Reading& in, const Parsed& parsed, Meshes& meshes);
void read_masses(Reading& in);

/// A joint before it has nodes.
struct JointDraft {
    SdfPath path{};
    std::array<std::optional<NodeIndex>, 2> bodies{};  ///< An empty one is the world.
    std::array<Placement, 2> frames{};                 ///< In the world.
    JointType type{};
    NodeJoint joint{};
    std::vector<Actuator> actuators{};
    std::optional<std::size_t>
        turn{};  ///< Its place in a depth-first walk of the articulations, if it is in one.
};

std::vector<JointDraft> draft_joints(Reading& in, const Parsed& parsed);

/// For each link of an articulation, the node of its root.
using Roots = std::unordered_map<NodeIndex, NodeIndex>;

/// The choice of a base adds joints, or takes them away.
Roots read_articulations(Reading& in, const Parsed& parsed, Base base, std::vector<JointDraft>& joints);

void add_joints(Reading& in, const std::vector<JointDraft>& joints);
void read_filters(Reading& in, const std::vector<UsdPrim>& prims, const Parsed& parsed, const Roots& roots);

inline bool has_motion(const Reading& in, std::optional<NodeIndex> node, Motion motion) {
    return node && in.scene.nodes[*node].body && in.scene.nodes[*node].body->motion == motion;
}

inline bool is_dynamic(const Reading& in, std::optional<NodeIndex> node) {
    return has_motion(in, node, Motion::Dynamic);
}

}  // namespace cairn::usd
