#pragma once

#include <array>
#include <span>
#include <unordered_map>
#include <vector>

#include "world/range_allocator.hpp"
#include "world/skeleton_records.hpp"

namespace cairn::core {

/// What the host knows of articulations. Their handles carry the serial number of the bodies' registry.
class ArticulationRegistry {
public:
    struct Entry {
        u32 generation = 0;  ///< Odd while the articulation exists.
        ArticulationModel model{};
        LinkRoom first{};
        DofCounts dofs{};

        [[nodiscard]] u32 address() const { return first.cells * skeleton_cell; }
    };

    struct Membership {
        u32 id = none;
        u32 place = 0;  ///< In its model's links.
    };

    u32 add(ArticulationModel model);
    void remove(u32 id);
    void recycle_ids() { ids_.recycle(); }

    [[nodiscard]] bool contains(Articulation articulation, const Registry& bodies) const;
    /// Throws `StaleHandle`, with the reason.
    [[nodiscard]] u32 id_of(Articulation articulation, const Registry& bodies) const;
    [[nodiscard]] Articulation handle_of(u32 id, const Registry& bodies) const {
        return {id, entries_[id].generation, bodies.serial()};
    }
    [[nodiscard]] const Entry& operator[](u32 id) const { return entries_[id]; }
    [[nodiscard]] const IdPool& ids() const { return ids_; }
    [[nodiscard]] std::vector<u32> articulations() const;

    [[nodiscard]] Membership membership(u32 body) const;
    /// That of the link which the joint holds.
    [[nodiscard]] Membership membership(u32 joint, const JointModel& model) const;
    /// Those that are fixed to a body.
    [[nodiscard]] std::vector<u32> based_on(u32 body) const;

    [[nodiscard]] u32 link_count() const { return u32(members_.size()); }
    [[nodiscard]] u32 joint_count() const { return link_count() - (dofs_.columns - dofs_.rows) / free_dofs; }
    [[nodiscard]] DofCounts dofs() const { return dofs_; }
    /// What the arrays must hold, now or with one more.
    [[nodiscard]] LinkRoom room(const LinkRoom& more = {}) const;

private:
    friend struct StoredArticulations;
    void enter(u32 id);

    IdPool ids_;
    std::vector<Entry> entries_;
    std::unordered_map<u32, Membership> members_;  ///< By body.
    std::unordered_multimap<u32, u32> bases_;      ///< From body to id.
    std::array<RangeAllocator, std::size(link_arrays)> ranges_;
    DofCounts dofs_;
};

}  // namespace cairn::core
