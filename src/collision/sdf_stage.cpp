/// Apart from the other stages, since a browser downloads it only on request.
#include "collision/sdf_contacts.hpp"
#include "collision/stages.hpp"

namespace cairn::core {

void find_sdf_contacts(Pass& pass, const State& state) {
    pass.stage("distance fields");
    pass.for_each(state.collider_capacity,
                  CollideSdfs{{state.bodies, state.colliders, state.pairs, state.contacts}});
}

}  // namespace cairn::core
