/// The orders in which a group of threads visits an articulation's links. A `Visit` has a call operator over
/// a link's index. No visit adds to what another does, so the bits do not depend on the number of threads.
#pragma once

#include "dynamics/articulations/scratch.hpp"
#include "kernel/group.hpp"

namespace cairn::core {

template <class Visit>
CAIRN_INLINE void visit_range(Group group, u32 first, u32 end, const Visit& visit) {
    for (u32 i = first + group.thread; i < end; i += group.threads) visit(i);
    squad_barrier();
}

template <class Visit>
CAIRN_INLINE void visit_all(Group group, const Visit& visit) {
    visit_range(group, 0u, visit.limbs.skeleton.link_count, visit);
}

template <class Visit>
CAIRN_INLINE void visit_parents_first(Group group, const Visit& visit) {
    const u32 count = group_settled(visit.limbs.skeleton.link_count);
    for (u32 first = 0; first < count;) {
        const u32 end = group_settled(visit.limbs.link(first).level_end);
        visit_range(group, first, end, visit);
        first = end;
    }
}

template <class Visit>
CAIRN_INLINE void visit_children_first(Group group, const Visit& visit) {
    for (u32 end = group_settled(visit.limbs.skeleton.link_count); end > 0u;) {
        const u32 first = group_settled(visit.limbs.link(end - 1u).level_start);
        visit_range(group, first, end, visit);
        end = first;
    }
}

}  // namespace cairn::core
