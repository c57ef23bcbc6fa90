/// Sweeps the constraints that articulations share with other bodies, or with each other.
#pragma once

#include "dynamics/articulations/joints.hpp"
#include "kernel/group.hpp"

namespace cairn::core {

/// After the split colour comes a round that merges its copies.
constexpr u32 merge_round = split_color + 1;

/// One group runs all rounds, or many groups share one. There are so few of these constraints, beside what
/// each costs, that a round looks through them all for its own.
struct SweepShared {
    Span<StepParameters> parameters;
    SharedAccess access;
    LinkContacts contacts;
    LinkedJoints joints;
    Sweep sweep;
    u32 only_round;  ///< Or `none`.

    static constexpr u32 tile = 256;

    CAIRN_INLINE u32 rounds() const {
        const u32 colors = access.bodies.counters.size(counter::shared_colors);
        const u32 all = colors | ((colors >> split_color) << merge_round);
        return only_round == none ? all : all & (1u << only_round);
    }

    CAIRN_INLINE u32 items_in(u32 round) const {
        if (round == merge_round) return access.splitting.bodies.size();
        return contacts.shared.size() + (sweep == Sweep::Bounce ? 0u : joints.shared.size());
    }

    CAIRN_KERNEL u32 size() const {
        if (rounds() == 0u) return 0u;
        return only_round == none ? 1u : divide_up(items_in(only_round), tile);
    }

    CAIRN_INLINE void operator()(Group group) const {
        for (u32 rest = group_settled(rounds()); rest != 0u; rest &= rest - 1u) {
            const u32 round = lowest_bit(rest);
            const u32 end =
                only_round == none ? items_in(round) : min(items_in(round), (group.index + 1u) * tile);
            for (u32 i = group.index * tile + group.thread; i < end; i += group.threads) visit(round, i);
            group_barrier();
        }
    }

    CAIRN_INLINE void visit(u32 round, u32 i) const {
        if (round == merge_round) {
            access.merge_copies(i);
        } else if (i < contacts.shared.size()) {
            if (contacts.shared.at(i) >> shared_color_shift != round) return;
            const u32 slot = slot_of_shared(contacts.shared.at(i));
            if (sweep == Sweep::Push) weigh_contact(access.work, contacts.rows, slot, parameters[0u]);
            solve_link_contact(access, contacts.rows, slot, sweep, parameters[0u]);
        } else if (joints.shared.at(i - contacts.shared.size()) >> shared_color_shift == round) {
            solve_linked_joint(access, joints.rows, i - contacts.shared.size(), sweep, parameters[0u]);
        }
    }
};

}  // namespace cairn::core
