#include "api/frame.hpp"

#include <utility>

#include "api/calls.hpp"
#include "geometry/inside.hpp"
#include "world/inspection.hpp"

namespace cairn::core {

FrameReading read_frame(World& world, std::span<const Body> bodies, std::span<const cairn::Joint> joints) {
    constexpr u32 expected_events = 512;

    const auto simulation = change<&World::take_events>(Inside::simulation(world));
    const std::vector<u32> body_ids = simulation->registry().ids_of(bodies);
    std::vector<u32> joint_ids;
    joint_ids.reserve(joints.size());
    for (const cairn::Joint joint : joints) joint_ids.push_back(simulation->id_of(joint));

    Host& host = simulation->host();
    host.check_can_wait();
    for (;;) {
        // A lone world's reads are queued behind its steps, and asked for again if one of those must be
        // rerun.
        if (host.is_lone()) host.send_all_edits();
        const Arrays& arrays = host.is_lone() ? host.storage().arrays() : simulation->settle();
        const u32 repeated = host.progress().repeated;
        Parcels of_bodies = request_states(*simulation, arrays, body_ids);
        Parcels of_joints = request_joint_states(*simulation, arrays, joint_ids);
        const LogParcels log = request_event_log(*simulation, arrays, expected_events);
        host.drain();
        if (host.progress().repeated != repeated) continue;

        return {receive_states(std::move(of_bodies), body_ids.size()),
                receive_joint_states(*simulation, std::move(of_joints), joint_ids),
                simulation->edit().events.take(*simulation, take_event_log(*simulation, log))};
    }
}

}  // namespace cairn::core
