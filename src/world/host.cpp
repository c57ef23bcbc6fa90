#include "world/host.hpp"

#include <utility>

#include "world/checks.hpp"
#include "world/inspection.hpp"
#include "world/simulation.hpp"

namespace cairn::core {

Host::Host(const DeviceOptions& device, const MemoryOptions& memory, u32 worlds, float length_scale)
    : device_(open_device(device)), storage_(*device_, memory, worlds, speculative_distance * length_scale) {}

std::vector<GeometryLease> Host::make_room(Capacities needed, std::span<const cairn::Shape> shapes,
                                           std::span<const GeometryPart> parts) {
    collect_geometry();
    GeometryStore::Plan plan = geometry_.plan(shapes, parts);
    needed.geometry_cells = plan.ranges.extent();
    reserve(needed);
    return geometry_.carry_out(std::move(plan), *device_, storage_.arrays().state.colliders.geometry);
}

void Host::align(Simulation& world) {
    Pass pass;
    align_and_follow_edits(pass, world.settle());
    note_moves(pass);
    world.device().run(pass);
}

void Host::begin_encoding(WGPUCommandEncoderImpl* encoder) {
    if (!device_->webgpu()) return;
    if (encoder == nullptr) refuse("the command encoder is null");
    if (device_->is_encoding()) refuse("end_encoding must come before another begin_encoding");
    prepare_to_encode();
    device_->encode_into(encoder);
}

void Host::check_can_wait() const {
    if (device_->is_encoding())
        refuse("this call waits for the device: submit the command encoder and call end_encoding first");
    device_->check_can_block();
}

void Host::set_profiling(bool on) {
    check_can_wait();
    drain();
    device_->set_profiling(on);
    profiled_from_step_ = progress().finished;
}

std::vector<StageTime> Host::mean_stage_times() {
    drain();
    const std::uint64_t steps = progress().finished - profiled_from_step_;
    if (steps == 0) return {};
    std::vector<StageTime> times = device_->stage_times();
    std::erase_if(times, [](const StageTime& stage) { return stage.name == inspection_stage; });
    for (StageTime& stage : times) stage.milliseconds /= double(steps);
    return times;
}

}  // namespace cairn::core
