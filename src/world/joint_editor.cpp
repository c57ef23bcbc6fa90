#include "world/joint_editor.hpp"

namespace cairn::core {
namespace {

bool separates(const JointModel& model) { return model.enabled && !model.collide_connected; }

bool have_same_rows(const JointRecord<float>& a, const JointRecord<float>& b) {
    return a.locked == b.locked && a.limited == b.limited && a.driven == b.driven && a.options == b.options;
}

u32 retargeting(const JointEdit& before, const JointEdit& after) {
    u32 flags = 0;
    for (u32 k = 0; k < joint_axes; ++k) {
        const AxisSetting<float>& a = before.axes[k];
        const AxisSetting<float>& b = after.axes[k];
        if (a.position != b.position || a.velocity != b.velocity || a.effort != b.effort)
            flags |= joint_edit::retarget << k;
    }
    return flags;
}

}  // namespace

Joint JointEditor::add(const JointModel& model) {
    const u32 id = joints_.own().add(model);
    JointEdit edit = edit_of(model, id);
    edit.flags |= joint_edit::create | joint_edit::retarget_all;
    stage(edit);
    for (const u32 body : {model.body_a, model.body_b}) {
        if (!bodies_->is_new(body)) command(body, Action::Wake);
    }
    if (separates(model)) pair_anew(model);
    return joints_->handle_of(id, *bodies_);
}

void JointEditor::replace(u32 id, const JointModel& model, u32 flags) {
    const JointModel& old = joints_->model(id);
    const JointEdit before = edit_of(old, id);
    JointEdit edit = edit_of(model, id);
    const bool carries_on = have_same_rows(before.record, edit.record) && model.enabled;
    edit.flags |= flags | retargeting(before, edit) | (carries_on ? 0 : joint_edit::restart);
    stage(edit);

    command(model.body_a, Action::Wake);
    command(model.body_b, Action::Wake);
    // Only the device knows whether a joint that is mended was broken.
    if (separates(old) != separates(model) || (separates(model) && has(flags, joint_edit::mend)))
        pair_anew(model);
    joints_.own().replace(id, model);
}

void JointEditor::remove(u32 id, u32 leaving_body) {
    JointModel model = joints_->model(id);
    model.enabled = false;
    replace(id, model, joint_edit::mend);

    u32 end = 2 * id;
    for (const u32 body : {model.body_a, model.body_b}) {
        if (body != world_body && body != leaving_body)
            edits_.commands.push_back({.body = body, .action = Action::Unlink, .index = end});
        ++end;
    }
    joints_.own().remove(id);
}

void JointEditor::remove_joints_of(u32 body) {
    while (!joints_->joints_of(body).empty()) remove(joints_->joints_of(body).back(), body);
}

void JointEditor::restart_joints_of(u32 body) {
    if (joints_->joints_of(body).empty()) return;
    const JointRegistry& joints = joints_.own();
    for (const u32 id : joints.joints_of(body)) replace(id, joints.model(id), joint_edit::restart);
}

void JointEditor::wake_neighbors(u32 body) {
    for (const u32 id : joints_->joints_of(body)) command(joints_->model(id).other_body(body), Action::Wake);
}

void JointEditor::shift_origin(const Vec3& origin) {
    for (const u32 id : joints_->joints()) {
        JointModel model = joints_->model(id);
        if (model.body_a != world_body && model.body_b != world_body) continue;
        (model.body_a == world_body ? model.frame_a : model.frame_b).position -= origin;
        joints_.own().replace(id, model);
        stage(edit_of(model, id));
    }
}

void JointEditor::stage(JointEdit edit) {
    edit.generation = joints_->generation(edit.id);
    if (articulations_->membership(edit.id, joints_->model(edit.id)).id != none)
        edit.flags |= joint_edit::in_tree;
    const auto [place, is_first] = edits_.joint_places.try_emplace(edit.id, edits_.joints.size());
    if (is_first) {
        edits_.joints.push_back(edit);
        return;
    }
    JointEdit& staged = edits_.joints[place->second];
    const u32 events = staged.flags & ~(joint_edit::enabled | joint_edit::collides | joint_edit::in_tree);
    const float first_twist = staged.first_twist;
    staged = edit;
    staged.flags |= events;
    staged.first_twist = first_twist;
}

void JointEditor::command(u32 body, Action action) {
    if (bodies_->is_dynamic(body)) edits_.commands.push_back({.body = body, .action = action});
}

/// The pairs of a body that no step has seen yet are still to be found.
void JointEditor::pair_anew(const JointModel& model) {
    for (const u32 body : {model.body_a, model.body_b}) {
        if (body == world_body || bodies_->is_new(body)) return;
    }
    command(bodies_->is_dynamic(model.body_b) ? model.body_b : model.body_a, Action::PairAnew);
}

}  // namespace cairn::core
