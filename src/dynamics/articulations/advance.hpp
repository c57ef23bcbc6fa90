/// An articulation's substeps, which one group of threads runs. Start reading here.
///
/// A step of n substeps has 2 n + 1 phases, between which the shared constraints are swept. An even one
/// finishes a substep and starts the next, and an odd one pushes, moves and relaxes. An articulation that
/// shares no constraint runs them all in the first dispatch, while its scratch is in cache.
#pragma once

#include "dynamics/articulations/contacts.hpp"
#include "dynamics/articulations/finish.hpp"
#include "dynamics/articulations/motion.hpp"
#include "dynamics/articulations/passes.hpp"
#include "dynamics/articulations/response.hpp"
#include "state/features.hpp"

namespace cairn::core {

/// An articulation's internal contacts.
struct OwnContacts {
    LinkContacts all;
    u32 first, count;

    CAIRN_INLINE u32 at(u32 i) const { return all.sorted[first + i]; }
};

/// An item is a contact, which finds its place by counting those before it.
struct SortContacts {
    OwnContacts own;

    CAIRN_INLINE void operator()(u32 i) const {
        const u32 slot = own.all.unsorted[own.first + i];
        const u32 high = own.all.rows[slot].key[0];
        const u32 low = own.all.rows[slot].key[1];
        u32 place = own.first;
        for (u32 k = 0; k < own.count; ++k) {
            const LinkContact& other = own.all.rows[own.all.unsorted[own.first + k]];
            place += u32(other.key[0] < high || (other.key[0] == high && other.key[1] < low));
        }
        own.all.sorted[place] = slot;
    }
};

struct WeighOwnContacts {
    Span<StepParameters> parameters;
    Workspace work;
    OwnContacts own;

    CAIRN_INLINE void operator()(u32 i) const {
        weigh_contact(work, own.all.rows, own.at(i), parameters[0u]);
    }
};

struct AdvanceArticulations {
    Span<StepParameters> parameters;
    Workspace work;
    LinkContacts contacts;
    List awake;  ///< The addresses of their skeletons.
    u32 phase, last_phase;

    static constexpr bool in_squads = true;

    CAIRN_KERNEL u32 size() const {
        return phase == 0u || awake.counters.get(counter::shared_colors) != 0u ? awake.size() : 0u;
    }

    CAIRN_INLINE void operator()(Group group) const {
        const Limbs limbs = {work, work.skeletons.at(awake.at(group.index))};
        const u32 id = limbs.skeleton.id;
        const bool shares = group_settled(settled(work.tally(id, tally_word::shared))) != 0u;
        if (!shares && phase != 0u) return;
        const OwnContacts own = {contacts, settled(work.tally(id, tally_word::first_contact)),
                                 settled(work.tally(id, tally_word::placed_contacts))};
        if (phase == 0u) visit_range(group, 0u, own.count, SortContacts{own});

        for (u32 now = phase; now <= (shares ? phase : last_phase); ++now) {
            if (now % 2u == 1u) {
                sweep<Sweep::Push>(group, limbs, own);
                move(group, limbs);
                sweep<Sweep::Relax>(group, limbs, own);
                continue;
            }
            if (now == last_phase && has(group_settled(parameters[0u].features), feature::restitution))
                sweep<Sweep::Bounce>(group, limbs, own);
            if (now != 0u) finish_substep(group, limbs, shares);
            if (now != last_phase) start_substep(group, limbs, own);
            // Later substeps start from what the links received in the one before.
            if (now == 0u) sweep<Sweep::WarmStart>(group, limbs, own);
        }
    }

    CAIRN_INLINE void start_substep(Group group, const Limbs& limbs, const OwnContacts& own) const {
        const float h = parameters[0u].substep;
        visit_all(group, BeginJoint{limbs, h});
        visit_parents_first(group, AddUpAccelerations{limbs});
        visit_all(group, ApplyLoads{limbs, parameters[0u].gravity, h});
        visit_children_first(group, Factor{limbs, h});
        const u32 touched = settled(work.tally(limbs.skeleton.id, tally_word::touched));
        visit_range(group, limbs.skeleton.root_dofs, limbs.skeleton.axis_count + 6u * touched,
                    FindReaches{limbs});
        visit_range(group, 0u, own.count, WeighOwnContacts{parameters, work, own});
    }

    /// All rows share the root's degrees of freedom, so one thread takes them in turn.
    template <Sweep which>
    CAIRN_INLINE void sweep(Group group, const Limbs& limbs, const OwnContacts& own) const {
        if (group.thread == 0u) {
            const Skeleton& skeleton = limbs.skeleton;
            if constexpr (which == Sweep::Push || which == Sweep::Relax) {
                for (u32 k = skeleton.root_dofs; k < skeleton.axis_count; ++k)
                    solve_axis<which == Sweep::Push>(work, skeleton.first_dof + k, parameters[0u]);
            }
            for (u32 i = 0; i < own.count; ++i)
                solve_link_contact(InternalAccess{work}, contacts.rows, own.at(i), which, parameters[0u]);
        }
        squad_barrier();
    }

    CAIRN_INLINE void move(Group group, const Limbs& limbs) const {
        visit_parents_first(group, SpreadChanges{limbs});
        visit_all(group, MoveJoint{limbs, parameters[0u].substep});
        visit_parents_first(group, FollowParent{limbs});
    }

    CAIRN_INLINE void finish_substep(Group group, const Limbs& limbs, bool shares) const {
        visit_parents_first(group, SpreadChanges{limbs});
        const Vec3 drift =
            limbs.skeleton.root_dofs != 0u ? limbs.new_rates_of(limbs.link(0u), 0u) : splat(0.0f);
        const bool powered = settled(work.tally(limbs.skeleton.id, tally_word::powered)) != 0u;
        visit_all(group, TakeChanges{limbs, drift, shares || powered});
        visit_parents_first(group, AddUpVelocities{limbs});
        visit_all(group, TallyMotion{limbs, drift});
        visit_children_first(group, AddUpLoads{limbs});
        visit_all(group, settle_accounts(limbs, drift, parameters[0u].max_speed));
    }
};

}  // namespace cairn::core
