#pragma once

#include <cairn/joint.hpp>
#include <span>
#include <unordered_map>
#include <vector>

#include "world/joint_records.hpp"
#include "world/registry.hpp"

namespace cairn::core {

/// What the host knows of joints. Their handles carry the serial number of the bodies' registry.
class JointRegistry {
public:
    struct Entry {
        u32 generation = 0;  ///< Odd while the joint exists.
        JointModel model{};
    };

    u32 add(const JointModel& model);
    /// Its bodies must stay the same.
    void replace(u32 id, const JointModel& model) { entries_[id].model = model; }
    void remove(u32 id);
    void recycle_ids() { ids_.recycle(); }

    [[nodiscard]] bool contains(Joint joint, const Registry& bodies) const;
    /// Throws `StaleHandle`, with the reason.
    [[nodiscard]] u32 id_of(Joint joint, const Registry& bodies) const;
    [[nodiscard]] Joint handle_of(u32 id, const Registry& bodies) const {
        return {id, generation(id), bodies.serial()};
    }
    [[nodiscard]] u32 generation(u32 id) const { return entries_[id].generation; }
    [[nodiscard]] const JointModel& model(u32 id) const { return entries_[id].model; }
    [[nodiscard]] const IdPool& ids() const { return ids_; }

    [[nodiscard]] std::vector<u32> joints() const;
    [[nodiscard]] std::span<const u32> joints_of(u32 body) const;
    /// The body, and then the dynamic ones that enabled joints connect it to, however indirectly.
    [[nodiscard]] std::vector<u32> assembly_of(u32 body, const Registry& bodies) const;

private:
    friend struct StoredContents;
    IdPool ids_;
    std::vector<Entry> entries_;
    std::unordered_map<u32, std::vector<u32>> joints_by_body_;
};

}  // namespace cairn::core
