#include "api/recorder.hpp"

#include <utility>

#include "geometry/inside.hpp"
#include "geometry/refusal.hpp"
#include "world/inspection.hpp"
#include "world/step_settings.hpp"

namespace cairn::core {

Recorder::Recorder(Simulation& world, const RecordingOptions& options)
    : world_(world), hash_every_(options.hash_every), data_{.device = world.device().info().kind} {
    if (hash_every_ == 0) refuse("hash_every must be at least 1");
    const SharedImage start = capture(world);
    io_.write(data_.device, start);
    data_.allow_for(*start);
    expected_steps_ = start->steps;
}

void Recorder::begin_call() {
    if (depth_ == 0) keep_track();
    ++depth_;
}

void Recorder::keep_track() {
    if (world_.steps() != expected_steps_) note_restore(capture(world_));
}

void Recorder::note_restore(SharedImage image) noexcept {
    try {
        if (!image) image = capture(world_);
        note(Entry::Restore, image);
        data_.allow_for(*image);
        expected_steps_ = image->steps;
    } catch (...) {
        failure_ = std::current_exception();
    }
}

void Recorder::step(float dt, u32 substeps) {
    (void)step_length(dt, substeps);  // A step that is refused changes nothing.
    keep_track();
    ++expected_steps_;
    world_.step(dt, substeps);
    const bool due = (data_.steps + 1) % hash_every_ == 0;
    const std::uint64_t hash = due ? read_hash(world_) : 0;
    ++data_.steps;
    note(Entry::Step, dt, substeps);
    if (due) note(Entry::Hash, hash);
}

void Recorder::note_last_hash() {
    keep_track();
    if (!hashed_) note(Entry::Hash, read_hash(world_));
}

Recording Recorder::finish() {
    note(Entry::End);
    if (failure_) std::rethrow_exception(failure_);
    data_.bytes = seal(io_);
    return Inside::wrap<Recording>(std::make_shared<const RecordingData>(std::move(data_)));
}

}  // namespace cairn::core
