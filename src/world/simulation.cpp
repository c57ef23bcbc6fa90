#include "world/simulation.hpp"

#include <algorithm>
#include <cairn/error.hpp>
#include <string>
#include <utility>

#include "world/body_records.hpp"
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

template <class T>
void append(std::vector<T>& to, std::vector<T>&& items) {
    if (to.empty()) {
        to = std::move(items);
    } else {
        to.insert(to.end(), items.begin(), items.end());
    }
}

}  // namespace

Simulation::Simulation(const WorldDesc& desc)
    : settings_(checked(desc.settings)),
      device_(open_device(desc.device)),
      storage_(*device_, desc.memory, margin_of(settings_)),
      queue_(*device_, storage_) {
    NewBody world = {};
    world.pose.rotation = no_rotation();
    world.flags = body_flag::exists | body_flag::enabled;
    world.id = world_body;
    world.first_collider = none;
    edits_.bodies.push_back(world);
}

void Simulation::set_settings(const Settings& settings) {
    check_settings(settings);
    if (settings.length_scale != settings_.length_scale) {
        if (registry_.body_count() != 0) refuse("length_scale cannot change while the world has bodies");
        settle();
        storage_.set_margin(margin_of(settings));
    }
    if (settings_.sleep && (!settings.sleep || settings.gravity != settings_.gravity)) {
        for (const u32 body : registry_.dynamic_bodies()) stage({body, Action::Wake});
    }
    settings_ = settings;
}

std::vector<Body> Simulation::add_bodies(std::span<const BodyDesc> descs) {
    // All that can fail comes first.
    std::vector<NewBody> bodies;
    std::vector<NewCollider> colliders;
    std::vector<MassProperties> masses;
    bodies.reserve(descs.size());
    colliders.reserve(descs.size());
    masses.reserve(descs.size());
    for (const BodyDesc& desc : descs) {
        try {
            const ConvertedBody converted = convert_body(desc, settings_, colliders);
            bodies.push_back(converted.body);
            masses.push_back(converted.mass);
        } catch (const Error& error) {
            if (descs.size() == 1) throw;
            refuse("body " + std::to_string(bodies.size()) + " of the batch: " + error.what());
        }
    }
    hulls_.collect(queue_.steps_finished());
    GeometryStore::Plan hull_plan = hulls_.plan(descs);
    storage_.reserve({
        .bodies = registry_.body_ids().extent_after(bodies.size()),
        .colliders = registry_.collider_ids().extent_after(colliders.size()),
        .geometry_cells = hull_plan.ranges.extent(),
        .restitution = std::ranges::any_of(
            colliders, [](const NewCollider& c) { return c.record.surface.restitution > 0; }),
    });

    hulls_.carry_out(std::move(hull_plan), *device_, storage_.arrays().state.colliders.geometry);
    std::vector<Body> handles;
    handles.reserve(descs.size());
    std::span<NewCollider> remaining = colliders;
    for (std::size_t i = 0; i < descs.size(); ++i) {
        handles.push_back(
            registry_.add(bodies[i], remaining.first(descs[i].colliders.size()), descs[i], masses[i]));
        remaining = remaining.subspan(descs[i].colliders.size());
    }
    for (NewCollider& collider : colliders) {
        note_shape_kind(collider.record.shape.kind);
        if (const void* hull = registry_.collider(collider.id).hull)
            collider.record.shape.data = hulls_.acquire(hull);
    }
    append(edits_.bodies, std::move(bodies));
    append(edits_.colliders, std::move(colliders));
    return handles;
}

void Simulation::note_shape_kind(ShapeKind kind) {
    if (has(shape_kinds_, 1u << u32(kind))) return;
    shape_kinds_ |= 1u << u32(kind);
    for (u32 other = 0; other < shape_kind_count; ++other) {
        if (has(shape_kinds_, 1u << other)) pair_kinds_ |= 1u << u32(pair_kind(kind, ShapeKind(other)));
    }
}

void Simulation::remove_bodies(std::span<const Body> bodies) {
    std::vector<u32> sorted = registry_.ids_of(bodies);
    std::ranges::sort(sorted);
    if (const auto twice = std::ranges::adjacent_find(sorted); twice != sorted.end()) {
        throw Error(ErrorCode::StaleHandle,
                    "body " + std::to_string(*twice) + " is listed twice for removal");
    }

    for (const Body body : bodies) {
        for (u32 id = registry_.at(body).first_collider; id != none; id = registry_.collider(id).next) {
            if (const void* hull = registry_.collider(id).hull)
                hulls_.release(hull, queue_.steps_submitted() + 1);
        }
        joints_.remove_joints_of(body.index);
        registry_.remove(body);
        stage({body.index, Action::Remove});
    }
}

std::vector<Joint> Simulation::add_joints(std::span<const JointModel> models) {
    storage_.reserve({.joints = joints_.ids().extent_after(models.size())});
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
}

void Simulation::step(float dt, u32 substeps) {
    check_range("dt", dt, 1e-9f, 1e6f);
    check_substeps(substeps);
    queue_.make_room();
    queue_.submit({std::exchange(edits_, {}), step_parameters(settings_, dt, substeps), substeps, pair_kinds_,
                   settings_.sleep});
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
