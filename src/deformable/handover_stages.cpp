#include "deformable/handover_stages.hpp"

#include "deformable/contact/handover.hpp"

namespace cairn::core {
namespace {

Movers movers_of(const HandoverStages& on) { return {on.state.bodies, on.solver.links.work, on.proxies}; }

void push_links(const HandoverStages& on, u32 part) {
    if (on.state.articulation_capacity != 0)
        on.pass.for_each(on.state.body_capacity, PushLinks{on.clock, movers_of(on), part});
}

}  // namespace

void HandoverStages::measure_bodies() const {
    pass.for_each(state.body_capacity, MeasureBodies{clock, movers_of(*this), solver.sweeper.parameters});
}

void HandoverStages::enlist_links() const {
    if (state.articulation_capacity != 0) pass.for_each(state.body_capacity, EnlistLinks{movers_of(*this)});
}

void HandoverStages::begin_substep(u32 substep) const {
    if (substep != 0) push_links(*this, none);
    pass.for_each(state.body_capacity,
                  PlaceProxies{clock, movers_of(*this), solver.integration.forcings, substep});
}

void HandoverStages::end_part(u32 part) const {
    push_links(*this, part);
    pass.for_each(state.body_capacity, AdvanceProxies{clock, movers_of(*this), part});
}

void HandoverStages::end_step() const { pass.for_each(state.body_capacity, ForgetBodies{movers_of(*this)}); }

}  // namespace cairn::core
