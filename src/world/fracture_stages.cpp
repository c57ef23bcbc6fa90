#include "world/fracture_stages.hpp"

#include "world/fracture_kernels.hpp"

namespace cairn::core {

void foresee_blows(Pass& pass, const State& state, Span<StepParameters> parameters,
                   const BlowScratch& scratch) {
    pass.stage("fracture");
    pass.for_each(state.body_capacity, NoteFreeMotions{state.bodies, parameters, scratch.free_motions});
}

void break_bodies(Pass& pass, const State& state, const BodyActions& act, const BlowScratch& scratch,
                  const PoseHistory& history) {
    const Blows blows = {act, state.contacts, state.breakables, scratch};
    pass.stage("fracture");
    pass.for_each(state.contacts.pool.capacity, WeighBlows{blows});
    pass.for_each(state.contacts.pool.capacity, ListRepayments{blows});
    pass.for_each(state.body_capacity, RepayBlows{blows, state.events});
    pass.for_each(state.body_capacity, SwapInFragments{blows, history});
    pass.for_each(state.body_capacity, RetireWholes{blows});
}

}  // namespace cairn::core
