#include "world/simulation.hpp"

#include <algorithm>
#include <utility>

#include "world/articulation_editor.hpp"
#include "world/checks.hpp"
#include "world/continuum_editor.hpp"
#include "world/image.hpp"
#include "world/step_settings.hpp"

namespace cairn::core {

void Simulation::begin(const Settings& settings) {
    edit().settings = settings;
    set_settings(settings);
    NewBody world = {};
    world.pose.rotation = no_rotation();
    world.flags = body_flag::exists | body_flag::enabled;
    world.id = world_body;
    world.first_collider = none;
    edits_.bodies.push_back(world);
}

const Contents& Simulation::contents() const {
    host_.catch_up();
    return contents_;
}

Contents& Simulation::edit() {
    host_.catch_up();
    host_.note_edit(*this);
    return contents_;
}

void Simulation::stage(const Command& command) {
    host_.catch_up();
    host_.note_edit(*this);
    edits_.commands.push_back(command);
}

void Simulation::set_settings(const Settings& settings) {
    check_settings(settings);
    host_.check_settings(settings);
    const Settings old = edit().settings;
    const bool rescaled = settings.length_scale != old.length_scale;
    if (rescaled && registry().body_count() != 0)
        refuse("length_scale cannot change while the world has bodies");
    const u32 features = (settings.sleep ? feature::sleep : 0) | contents_.masses.features(settings);
    host_.storage().reserve({.features = features});
    if (rescaled) {
        settle();
        host_.take_length_scale(settings.length_scale);
    }
    if (old.sleep && (!settings.sleep || settings.gravity != old.gravity)) wake_all();
    contents_.settings = settings;
    contents_.features |= features;
    stage_settings();
}

void Simulation::use(u32 features) {
    if (has(contents().features, features)) return;
    edit().features |= features;
    stage_settings();
}

void Simulation::stage_settings() {
    const Contents& contents = edit();
    edits_.settings = {step_settings(contents.settings, contents.features)};
}

void Simulation::wake_all() {
    for (const u32 body : registry().bodies()) {
        if (registry().is_dynamic(body)) stage({body, Action::Wake});
    }
    stage_for_deformables({.deed = Deed::Wake});
}

void Simulation::stage_for_deformables(DeformableCommand command) {
    for (const u32 id : deformables().live()) {
        host_.note_edit(*this);
        command.id = id;
        edits_.deformables.push_back(command);
    }
}

std::vector<Joint> Simulation::add_joints(std::span<const JointModel> models) {
    const bool breakable = std::ranges::any_of(models, [](const JointModel& model) {
        return min(model.break_force, model.break_torque) != infinity;
    });
    const u32 features = breakable ? feature::events : 0;
    std::ignore =
        host_.make_room({.joints = joints().ids().extent_after(models.size()), .features = features});
    use(features);
    JointEditor editor = edit_joints();
    std::vector<Joint> handles;
    handles.reserve(models.size());
    for (const JointModel& model : models) handles.push_back(editor.add(model));
    return handles;
}

void Simulation::place(u32 body, const Transform& pose) {
    stage({.body = body,
           .action = Action::SetPose,
           .first = pose.position,
           .rotation = normalize(pose.rotation)});
    edit_joints().wake_neighbors(body);
    for (const u32 id : articulations().based_on(body))
        stage({articulations()[id].model.links[0].body, Action::Disturb});
    contents_.orders.drop_target(body);
}

void Simulation::set_enabled(u32 body, bool enabled) {
    BodyDesc desc = registry().body(body).desc;
    desc.enabled = enabled;
    ArticulationEditor(*this).check_body(body, desc, registry().body(body).mass);
    stage({body, enabled ? Action::Enable : Action::Disable});
    edit_joints().wake_neighbors(body);
    contents_.registry.own().note_enabled(body, enabled);
    if (!enabled) ignore_waking(body);
}

void Simulation::ignore_waking(u32 body) {
    if (registry().body(body).desc.report_sleep) edit().events.ignore_waking(body, steps() + 1);
}

void Simulation::shift_origin(const Vec3& origin) {
    if (has(contents().features, feature::continuum)) ContinuumEditor(*this).translate(-origin);
    if ((contents().features & (feature::contact_events | feature::breakables)) != 0)
        edit().events.shift_origin(origin, steps());
    for (const u32 body : registry().bodies()) stage({body, Action::Translate, -origin});
    stage_for_deformables({.deed = Deed::Translate, .vector = -origin});
    edit_joints().shift_origin(origin);
    contents_.orders.shift_origin(origin);
    const Vec3d old = contents_.origin;
    contents_.origin = {old.x + origin.x, old.y + origin.y, old.z + origin.z};
}

const Arrays& Simulation::settle() {
    host_.check_can_wait();
    host_.settle(*this);
    return host_.storage().arrays();
}

const Arrays& Simulation::settle_tree() {
    const Arrays& arrays = settle();
    host_.fit_tree(*this);
    return arrays;
}

void Simulation::wait() {
    // Steps are over once they retire. Only a fence tells when anything else is.
    const bool only_steps = edits_.empty() && host_.progress().submitted != host_.progress().finished;
    settle();
    if (!only_steps) device().read(nullptr, 0, 0)->bytes();
}

void Simulation::replace(Contents contents, std::uint64_t steps,
                         const std::function<void(const Arrays&)>& write_state) {
    host_.check_can_wait();
    host_.drain();
    if (contents.settings.length_scale != settings().length_scale)
        host_.take_length_scale(contents.settings.length_scale);
    clear_caches(host_.device(), host_.storage(), number());
    write_state(host_.storage().arrays());
    edit() = std::move(contents);
    edits_ = {};
    stage_settings();
    host_.note_replaced(*this, steps);
}

void Simulation::assume(const Contents& contents) {
    contents_ = contents;
    if (!edits_.empty()) edits_ = {};
}

}  // namespace cairn::core
