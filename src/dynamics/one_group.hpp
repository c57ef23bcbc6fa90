/// The solver of a small world as one kernel. A dispatch for each sweep would stream the rows of all worlds
/// through memory every time. Here one group takes a world through all of them, while its rows are in cache.
///
/// This is the order of `run_substeps` in stages.cpp, and gives the same bits. It has more arrays than
/// WebGPU binds.
#pragma once

#include "dynamics/bracing.hpp"
#include "dynamics/contact_rows.hpp"
#include "dynamics/joint_rows.hpp"
#include "dynamics/sweeps.hpp"

namespace cairn::core {

struct SolveInOneGroup {
    Sweeper<float> sweeper;
    Integration integration;
    BracedBodies braced;
    Contacts contacts;
    u32 substeps, parts;

    CAIRN_KERNEL u32 size() const { return integration.bodies.active.size() != 0u ? 1u : 0u; }

    /// Bounces are prepared from the rows and change them, so with those the rows are left to other kernels.
    CAIRN_INLINE void operator()(Group group) const {
        const Sweeper<float>& s = sweeper;
        const bool owns_rows = s.has_restitution == 0u;
        if (owns_rows)
            for_each(group,
                     PrepareContacts<float>{s.parameters, contacts, integration.mobility, s.order, s.rows});
        const bool braces = parts > 1u && braced.list.size() != 0u;
        for (u32 substep = 0; substep < substeps; ++substep) {
            const u32 last = substep + 1u == substeps ? 1u : 0u;
            for_each(group, IntegrateVelocities{integration});
            if (substep == 0u && braces) {
                sweep_all<Sweep::WarmStart>(group, pace::braced);
                pace_bodies(group, BracePhase::WarmStart);
            }
            if (substep == 0u) sweep_all<Sweep::WarmStart>(group, pace::usual);
            sweep_all<Sweep::Push>(group, pace::usual);
            if (braces) begin_braced_parts(group, last);
            for_each(group, IntegratePositions{integration, last});
            update_joints(group, pace::usual);
            sweep_all<Sweep::Relax>(group, pace::usual);
            if (braces) end_braced_parts(group);
        }
        if (owns_rows && integration.swept.size() == 0u)
            for_each(group,
                     StoreContacts<float>{s.parameters, integration.bodies, contacts, s.order, s.rows});
    }

    CAIRN_INLINE void begin_braced_parts(Group group, u32 last_substep) const {
        for (u32 part = 0; part < parts; ++part) {
            pace_bodies(group, part == 0u ? BracePhase::Enter : BracePhase::Next);
            sweep_all<Sweep::Push>(group, pace::braced);
            for_each(group,
                     MoveBracedBodies{{integration, part + 1u == parts ? last_substep : 0u}, braced.list});
            update_joints(group, pace::braced);
            if (part + 1u != parts) sweep_all<Sweep::Relax>(group, pace::braced);
        }
        pace_bodies(group, BracePhase::Pause);
    }

    CAIRN_INLINE void end_braced_parts(Group group) const {
        pace_bodies(group, BracePhase::Resume);
        sweep_all<Sweep::Relax>(group, pace::braced);
        pace_bodies(group, BracePhase::Leave);
    }

    CAIRN_INLINE void pace_bodies(Group group, BracePhase phase) const {
        for_each(group, PaceBracedBodies{integration, braced, parts, phase});
    }

    CAIRN_INLINE void update_joints(Group group, u32 at_pace) const {
        for_each(group, UpdateJoints<float>{sweeper.parameters, integration.bodies, sweeper.joint_order,
                                            sweeper.joint_rows, 0u, at_pace});
    }

    template <Sweep sweep>
    CAIRN_INLINE void sweep_all(Group group, u32 at_pace) const {
        const bool usual = at_pace == pace::usual;
        SweepRemainingColors<sweep, true> colors = {sweeper, usual ? 0u : first_braced_color,
                                                    usual ? first_braced_color : end_braced_color};
        colors.sweeper.at_pace = at_pace;
        if (colors.size() != 0u) colors(group);
        group_barrier();
    }

    template <class Kernel>
    CAIRN_INLINE void for_each(Group group, const Kernel& kernel) const {
        const u32 count = kernel.size();
        for (u32 i = group.thread; i < count; i += group.threads) kernel(i);
        group_barrier();
    }
};

/// The contacts of a world with fast bodies are stored only once their paths have been cut short.
struct StoreSweptContacts {
    StoreContacts<float> store;
    SweptBodies swept;

    CAIRN_KERNEL u32 size() const { return swept.size() != 0u ? store.size() : 0u; }
    CAIRN_KERNEL void operator()(u32 bundle) const { store(bundle); }
};

}  // namespace cairn::core
