/// The stage being written, and what its parts share.
#pragma once

#include <cairn/scene_desc.hpp>
#include <numbers>

#include "io/usda/layer.hpp"
#include "scene/notices.hpp"
#include "scene/owners.hpp"
#include "scene/placement.hpp"

namespace cairn::usda {

using core::scene::Affine;
using core::scene::narrow;
using core::scene::Placement;
using core::scene::widen;

inline constexpr double degrees_per_radian = 180 / std::numbers::pi;
inline constexpr float time_codes_per_second = 60;

/// What moves a node, by its place in `NodeTracks`.
enum Channel : std::uint8_t { Translation, Rotation, Scale, Visible };

/// A track, and where its keys fall: at (key - begin) / speed seconds.
struct PlayedTrack {
    const Track* track = nullptr;
    double begin = 0, speed = 1;
};

using NodeTracks = std::array<PlayedTrack, 4>;

struct DraftNode {
    /// Null if the node only carries colliders or joints, which then take its name.
    Prim* prim = nullptr;
    /// It is a body or has one below it. USD's readers disagree on scaled bodies, so its prim has no scale,
    /// which passes to what is in it.
    bool rigid = false;
    bool jointed = false;                 ///< It is a body that has a joint.
    std::vector<std::uint32_t> joints{};  ///< Those of the resolved ones that are its own.
    NodeTracks tracks{};
};

struct DraftJoint {
    Prim* prim = nullptr;
    bool can_link = false;  ///< It may be in an articulation's tree.
    std::vector<const Actuator*> actuators{};
};

struct Draft {
    explicit Draft(const SceneDesc& desc);

    void note(NoticeKind kind, NodeIndex node, std::string_view message);
    /// Says that USD has no such thing, if the node `has` it.
    void lose_if(bool has, NodeIndex node, const char* what);
    /// Says that PhysX's attribute stands in for it.
    void note_physx(NodeIndex node, const char* what);

    /// A scope for what prims share, such as their materials, which is made when it is first asked for.
    Prim& scope(Prim*& slot, const char* name, const char* kind = "def Scope") const;
    /// The scale that a node's prim leaves to what is in it.
    [[nodiscard]] Placement left_over(std::optional<NodeIndex> node) const;

    const SceneDesc& scene;
    const ResolvedScene resolved;
    const core::scene::Hierarchy hierarchy;
    core::scene::Notices notices;
    const std::vector<core::scene::Owners> owners;
    const std::vector<Placement> placements;

    Prim layer;
    Prim* top = nullptr;  ///< The default prim, which all else is in.
    Prim *materials = nullptr, *prototypes = nullptr;
    std::vector<DraftNode> nodes;
    std::vector<DraftJoint> joints;  ///< One for each that is resolved.
    float last_time_code = 0;
};

/// Gives a prim that is not moved otherwise a node's left-over scale.
void add_scale(Prim& prim, const Placement& left_over);
void add_pose(Prim& prim, const Pose& pose);

/// Writes the keys of one channel, if it has any. The attribute's default must follow.
void write_time_samples(Draft& draft, NodeIndex node, Channel channel);

// The parts of a stage, in the order in which they are made.
void choose_tracks(Draft& draft);
void write_nodes(Draft& draft);
void write_visuals(Draft& draft);
void write_bodies(Draft& draft);
void write_colliders(Draft& draft);
void write_joints(Draft& draft);
void write_articulations(Draft& draft);

}  // namespace cairn::usda
