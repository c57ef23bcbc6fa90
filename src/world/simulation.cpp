#include "world/simulation.hpp"

#include <algorithm>
#include <utility>

#include "world/checks.hpp"
#include "world/inspection.hpp"
#include "world/step.hpp"

namespace cairn::core {
namespace {

const Settings& checked(const Settings& settings) {
    check_settings(settings);
    return settings;
}

float margin_of(const Settings& settings) { return speculative_distance * settings.length_scale; }

}  // namespace

Simulation::Simulation(const WorldDesc& desc)
    : settings_(checked(desc.settings)),
      device_(open_device(desc.device)),
      storage_(*device_, desc.memory, margin_of(settings_)),
      queue_(*device_, storage_) {
    if (settings_.sleep) storage_.reserve({.features = feature::sleep});
    NewBody world = {};
    world.pose.rotation = no_rotation();
    world.flags = body_flag::exists | body_flag::enabled;
    world.id = world_body;
    world.first_collider = none;
    edits_.bodies.push_back(world);
}

void Simulation::set_settings(const Settings& settings) {
    check_settings(settings);
    const bool rescaled = settings.length_scale != settings_.length_scale;
    if (rescaled && registry_.body_count() != 0)
        refuse("length_scale cannot change while the world has bodies");
    if (settings.sleep) storage_.reserve({.features = feature::sleep});
    if (rescaled) {
        settle();
        storage_.set_margin(margin_of(settings));
    }
    if (settings_.sleep && (!settings.sleep || settings.gravity != settings_.gravity)) {
        for (const u32 body : registry_.bodies()) {
            if (registry_.is_dynamic(body)) stage({body, Action::Wake});
        }
    }
    settings_ = settings;
}

std::vector<Joint> Simulation::add_joints(std::span<const JointModel> models) {
    const bool breakable = std::ranges::any_of(models, [](const JointModel& model) {
        return min(model.break_force, model.break_torque) != infinity;
    });
    storage_.reserve(
        {.joints = joints_.ids().extent_after(models.size()), .features = breakable ? feature::events : 0});
    std::vector<Joint> handles;
    handles.reserve(models.size());
    for (const JointModel& model : models) handles.push_back(joints_.add(model));
    return handles;
}

void Simulation::place(u32 body, const Transform& pose) {
    stage({.body = body,
           .action = Action::SetPose,
           .first = pose.position,
           .rotation = normalize(pose.rotation)});
    joints_.wake_neighbors(body);
    orders_.drop_target(body);
}

void Simulation::set_enabled(u32 body, bool enabled) {
    stage({body, enabled ? Action::Enable : Action::Disable});
    joints_.wake_neighbors(body);
    registry_.note_enabled(body, enabled);
    if (!enabled) ignore_waking(body);
}

void Simulation::ignore_waking(u32 body) {
    if (registry_.body(body).desc.report_sleep) events_.ignore_waking(body, queue_.steps_submitted() + 1);
}

void Simulation::shift_origin(const Vec3& origin) {
    for (const u32 body : registry_.bodies()) stage({body, Action::Translate, -origin});
    joints_.shift_origin(origin);
    orders_.shift_origin(origin);
    if (has(storage_.capacities().features, feature::contact_events))
        events_.shift_origin(origin, queue_.steps_submitted());
}

void Simulation::step(float dt, u32 substeps) {
    check_range("dt", dt, 1e-9f, 1e6f);
    check_substeps(substeps);
    queue_.make_room();
    orders_.begin_step(dt, edits_.commands);
    queue_.submit({.edits = std::exchange(edits_, {}),
                   .parameters = step_parameters(settings_, dt, substeps),
                   .stages = {.substeps = substeps,
                              .pair_kinds = bodies_.pair_kinds(),
                              .features = storage_.capacities().features,
                              .sleep = settings_.sleep,
                              .lull = settings_.sleep && orders_.any_lulled()}});
    orders_.end_step(edits_.commands);
    queue_.retire_finished();
    registry_.recycle_ids();
    joints_.recycle_ids();
}

const Arrays& Simulation::settle() {
    queue_.apply(edits_);
    return storage_.arrays();
}

const Arrays& Simulation::settle_tree() {
    const Arrays& arrays = settle();
    queue_.update_tree();
    return arrays;
}

void Simulation::wait() {
    const bool edited = !edits_.empty();
    const Arrays& arrays = settle();
    // Steps are over once they retire. Only a read tells when edits are.
    if (edited) request_counters(*device_, arrays.state.counters)->bytes();
}

void Simulation::set_profiling(bool on) {
    queue_.drain();
    device_->set_profiling(on);
    profiled_from_step_ = queue_.steps_finished();
}

std::vector<StageTime> Simulation::mean_stage_times() {
    queue_.drain();
    const std::uint64_t steps = queue_.steps_finished() - profiled_from_step_;
    if (steps == 0) return {};
    std::vector<StageTime> times = device_->stage_times();
    std::erase_if(times, [](const StageTime& stage) { return stage.name == inspection_stage; });
    for (StageTime& stage : times) stage.milliseconds /= double(steps);
    return times;
}

}  // namespace cairn::core
