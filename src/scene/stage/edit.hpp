#pragma once

#include <set>
#include <vector>

#include "scene/stage/journal.hpp"
#include "scene/stage/refit.hpp"

namespace cairn::core::scene::live {

/// How a change of a transform reaches the bodies at and below its node.
enum class Manner {
    Direct,  ///< Those of animation travel there, and all others are teleported.
    Glide,   ///< Those of animation travel there, and loose ones stay.
    Jump,    ///< Those of animation are teleported, and loose ones stay.
};

/// Changes to a rig, which reach its world together in `commit`, or else are taken back. It costs what they
/// concern, but for `recast`, which visits every node.
class Edit {
public:
    Edit(Rig& rig, World& world);

    [[nodiscard]] Rig& rig() { return rig_; }
    [[nodiscard]] const World& world() const { return world_; }
    [[nodiscard]] Stale& stale() { return stale_; }

    Manner manner = Manner::Direct;

    /// For any part of the rig. The calls below say what follows from it.
    template <class T>
    void set(T& field, std::type_identity_t<T> value) {
        journal_.set(field, std::move(value));
    }
    void shape_changed(std::uint32_t shape);
    void material_changed(std::uint32_t material);
    void rules_changed(std::uint32_t rules);
    void visibility_changed(NodeIndex node);
    /// For the colliders that are made of the meshes below them.
    void meshes_changed_below(NodeIndex node);
    /// Hands bodies over, after a change of the claims or of a body's motion.
    void recast();

    void move(NodeIndex node, const Transform& transform);
    /// Cooks deformed meshes again, with the nodes where they are now.
    void recook();

    void commit();

private:
    struct Move {
        NodeIndex node = 0;
        bool jumps = false;
    };

    void carry_loose_bodies(NodeIndex node, const Transform& transform);
    void adopt_poses(const Cast& next);
    void note_move(NodeIndex node, const Transform& transform, bool jumps);
    void check_shared() const;
    void place_moved();
    void place_subtree(NodeIndex root, std::span<const Move>& moves);
    void review_parts(NodeIndex node, NodeIndex edited);
    void aim_bodies();

    Rig& rig_;
    World& world_;
    Notices notices_;
    Stale stale_;
    std::set<std::uint32_t> shapes_, materials_, rules_;
    std::vector<Move> moved_;
    std::vector<Move> aimed_;       ///< The bodies of animation that those moves take along.
    std::vector<Move> causes_;      ///< For each node of one subtree, the nearest move at or above it.
    std::vector<NodeIndex> shown_;  ///< Those whose attachments change.
    std::set<NodeIndex> searched_;  ///< By `meshes_changed_below`.
    std::vector<Placement> cooked_at_;

    /// Animations replace thousands in a step, too many for an entry each in the journal.
    std::vector<std::pair<NodeIndex, Transform>> old_transforms_;
    Journal journal_;  ///< Last, since it reads that when it is destroyed.
};

}  // namespace cairn::core::scene::live
