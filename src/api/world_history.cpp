/// The public `World`'s checkpoints, snapshots and recordings.
#include <cairn/world.hpp>
#include <utility>

#include "api/recorder.hpp"
#include "snapshot/snapshot.hpp"
#include "world/checkpoint.hpp"

namespace cairn {

using core::refuse;
using core::Simulation;

World::World(const Snapshot& snapshot, const DeviceOptions& device, const MemoryOptions& memory)
    : World({core::expecting(device, core::lone_world_in(snapshot)->contents.registry->body_count()),
             core::lone_world_in(snapshot)->contents.settings, memory}) {
    restore(snapshot);
}

Checkpoint World::checkpoint() const { return core::make_checkpoint(*simulation_); }
void World::checkpoint_into(Checkpoint& checkpoint) const { core::save_checkpoint(*simulation_, checkpoint); }

void World::restore(const Checkpoint& checkpoint) {
    Simulation& simulation = simulation_.unrecorded();
    core::restore_checkpoint(simulation, checkpoint);
    if (simulation.recorder()) simulation.recorder()->note_restore();
}

Snapshot World::snapshot() const { return core::snapshot_of(core::capture(*simulation_)); }

void World::restore(const Snapshot& snapshot) {
    Simulation& simulation = simulation_.unrecorded();
    const core::SharedImage& image = core::lone_world_in(snapshot);
    core::restore(simulation, *image);
    if (simulation.recorder()) simulation.recorder()->note_restore(image);
}

void World::start_recording(const RecordingOptions& options) {
    Simulation& simulation = simulation_.unrecorded();
    if (!simulation.host().is_lone()) {
        refuse(
            "a world of an ensemble cannot be recorded, since the ensemble steps it and writes to it; "
            "record a lone world that is made from its snapshot");
    }
    if (is_recording()) refuse("the world is already recording");
    simulation.recorder() = std::make_shared<core::Recorder>(simulation, options);
}

Recording World::stop_recording() {
    if (!is_recording()) refuse("the world is not recording");
    std::shared_ptr<core::Recorder>& recorder = simulation_.unrecorded().recorder();
    recorder->note_last_hash();
    return std::exchange(recorder, nullptr)->finish();
}

bool World::is_recording() const { return simulation_->recorder() != nullptr; }

}  // namespace cairn
