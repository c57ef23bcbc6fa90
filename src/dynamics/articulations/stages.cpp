#include "dynamics/articulations/stages.hpp"

#include "dynamics/articulations/advance.hpp"
#include "dynamics/articulations/kernels.hpp"
#include "dynamics/articulations/shared_sweep.hpp"

namespace cairn::core {

void LinkStages::claim_contacts() const {
    if (is_idle()) return;
    pass_.stage("links");
    pass_.for_each(state_.contacts.pool.capacity,
                   ClaimInternalContacts{{state_.bodies, state_.contacts}, solver_.work});
}

void LinkStages::list_shared() const {
    if (!shares()) return;
    pass_.for_each(state_.contacts.pool.capacity,
                   ListSharedConstraints{state_.bodies, state_.contact_constraints(), solver_.contacts.shared,
                                         solver_.splitting});
    pass_.for_each(state_.joint_capacity, ListSharedConstraints{state_.bodies, state_.joints.all,
                                                                solver_.joints.shared, solver_.splitting});
}

void LinkStages::prepare(bool belts) const {
    if (is_idle()) return;
    const ActiveLinks links = {state_.bodies, solver_.work, schedule_.substeps};
    const ActiveLinkContacts contacts = {state_.bodies, state_.contacts};
    const Matchmaker match = {state_.bodies, solver_.work, solver_.splitting};
    pass_.stage("links");
    pass_.for_each(state_.body_capacity, BeginLinks{links, state_.joints, solver_.awake});
    pass_.for_each(state_.body_capacity, BeginAxes{links, state_.joints});
    pass_.for_each(state_.contacts.pool.capacity,
                   PrepareLinkContacts{solver_.parameters, contacts, match, solver_.contacts});
    if (belts) {
        pass_.for_each(state_.contacts.pool.capacity,
                       PrepareLinkBelts{contacts,
                                        {state_.bodies, state_.colliders, state_.contacts},
                                        solver_.work,
                                        solver_.contacts.rows});
    }
    if (shares())
        pass_.for_each(state_.joint_capacity,
                       PrepareLinkedJoints{solver_.parameters, state_.joints, match, solver_.joints});
}

void LinkStages::advance(u32 phase) const {
    if (phase == 0 ? is_idle() : !shares()) return;
    pass_.stage("articulations");
    pass_.for_each(state_.articulation_capacity,
                   AdvanceArticulations{solver_.parameters, solver_.work, solver_.contacts, solver_.awake,
                                        phase, 2 * schedule_.substeps});
}

void LinkStages::start_substep(u32 substep) const {
    advance(2 * substep);
    if (substep == 0) sweep_shared(Sweep::WarmStart);
}

void LinkStages::push_and_move(u32 substep) const {
    sweep_shared(Sweep::Push);
    advance(2 * substep + 1);
}

void LinkStages::solve_substeps(bool bounces) const {
    for (u32 substep = 0; substep < substeps(); ++substep) {
        start_substep(substep);
        push_and_move(substep);
        sweep_shared(Sweep::Relax);
    }
    if (bounces) sweep_shared(Sweep::Bounce);
}

void LinkStages::sweep_shared(Sweep sweep) const {
    if (!shares()) return;
    pass_.stage("articulations");
    SweepShared kernel = {solver_.parameters,
                          {solver_.work, state_.bodies, solver_.splitting},
                          solver_.contacts,
                          solver_.joints,
                          sweep,
                          none};
    if (!schedule_.by_color) return pass_.for_each(0, kernel);
    for (kernel.only_round = 0; kernel.only_round <= merge_round; ++kernel.only_round)
        pass_.for_each(divide_up(state_.body_capacity, SweepShared::tile), kernel);
}

void LinkStages::finish() const {
    if (is_idle()) return;
    advance(2 * substeps());
    pass_.stage("links");
    pass_.for_each(
        state_.body_capacity,
        StoreLinks{{state_.bodies, solver_.work, schedule_.substeps}, state_.joints, solver_.swept});
}

void LinkStages::rewind(bool to_start) const {
    pass_.for_each(state_.articulation_capacity,
                   RewindArticulations{solver_.parameters, state_.bodies, solver_.work, solver_.awake,
                                       solver_.swept, to_start ? 1u : 0u});
}

void LinkStages::store_constraints() const {
    if (is_idle()) return;
    pass_.stage("links");
    pass_.for_each(state_.contacts.pool.capacity,
                   StoreLinkContacts{solver_.parameters, state_.bodies, state_.contacts, solver_.contacts});
    if (shares())
        pass_.for_each(state_.joint_capacity,
                       StoreLinkedJoints{solver_.parameters, state_.bodies, state_.joints, solver_.joints});
}

void align_links(Pass& pass, const State& state) {
    pass.for_each(
        state.articulation_capacity,
        AlignArticulations{{state.bodies, state.joints}, state.colliders, state.articulations.astray});
}

}  // namespace cairn::core
