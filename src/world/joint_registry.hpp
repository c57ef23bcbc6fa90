#pragma once

#include <cairn/joint.hpp>
#include <functional>
#include <span>
#include <unordered_map>
#include <vector>

#include "world/edits.hpp"
#include "world/joint_records.hpp"
#include "world/registry.hpp"

namespace cairn::core {

/// What the host knows of joints. It stages each change, and the waking of the bodies concerned.
class JointRegistry {
public:
    JointRegistry(const Registry& bodies, Edits& edits) : bodies_(bodies), edits_(edits) {}

    Joint add(const JointModel& model);
    /// The list of a body that is leaving too is left as it is.
    void remove(u32 id, u32 leaving_body = none);
    /// `flags` are those of `joint_edit` that the model does not imply.
    void replace(u32 id, const JointModel& model, u32 flags = 0);
    void recycle_ids() { ids_.recycle(); }

    /// Removes the joints of a body that is about to be removed.
    void remove_joints_of(u32 body);
    /// For a body that is about to change its `Motion`.
    void restart_joints_of(u32 body);
    /// For a body that has been moved, enabled or disabled.
    void wake_neighbors(u32 body);
    /// Moves the frames that are fixed to the world, and wakes nothing.
    void shift_origin(const Vec3& origin);
    /// The body, and then the dynamic ones that enabled joints connect it to, however indirectly.
    [[nodiscard]] std::vector<u32> assembly_of(u32 body) const;

    [[nodiscard]] bool contains(Joint joint) const;
    /// Throws `StaleHandle`, with the reason.
    [[nodiscard]] u32 id_of(Joint joint) const;
    [[nodiscard]] const JointModel& model(u32 id) const { return entries_[id].model; }
    [[nodiscard]] const IdPool& ids() const { return ids_; }

private:
    struct Entry {
        u32 generation = 0;  ///< Odd while the joint exists.
        JointModel model{};
    };

    [[nodiscard]] std::span<const u32> joints_of(u32 body) const;
    void stage(JointEdit edit);
    void command(u32 body, Action action);
    void pair_anew(const JointModel& model);

    const Registry& bodies_;
    Edits& edits_;
    IdPool ids_;
    std::vector<Entry> entries_;
    std::unordered_map<u32, std::vector<u32>> joints_by_body_;
};

}  // namespace cairn::core
