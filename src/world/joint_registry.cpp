#include "world/joint_registry.hpp"

#include <algorithm>
#include <unordered_set>

namespace cairn::core {
namespace {

bool separates(const JointModel& model) { return model.enabled && !model.collide_connected; }

u32 other_body(const JointModel& model, u32 body) {
    return model.body_a == body ? model.body_b : model.body_a;
}

}  // namespace

Joint JointRegistry::add(const JointModel& model) {
    const u32 id = ids_.take();
    if (id == entries_.size()) entries_.emplace_back();
    entries_[id] = {entries_[id].generation + 1, model};

    JointEdit edit = edit_of(model, id);
    edit.flags |= joint_edit::create;
    stage(edit);
    for (const u32 body : {model.body_a, model.body_b}) {
        if (body == world_body) continue;
        joints_by_body_[body].push_back(id);
        if (!bodies_.is_new(body)) command(body, Action::Wake);
    }
    if (separates(model)) pair_anew(model);
    return {id, entries_[id].generation, bodies_.serial()};
}

void JointRegistry::replace(u32 id, const JointModel& model, u32 flags) {
    const JointModel& old = entries_[id].model;
    const JointRecord<float> before = edit_of(old, id).record;
    JointEdit edit = edit_of(model, id);
    const JointRecord<float>& after = edit.record;
    const bool same_rows = before.locked == after.locked && before.limited == after.limited &&
                           before.driven == after.driven && before.options == after.options;
    edit.flags |= flags | (same_rows && model.enabled ? 0 : joint_edit::restart);
    stage(edit);

    command(model.body_a, Action::Wake);
    command(model.body_b, Action::Wake);
    // Only the device knows whether a joint that is mended was broken.
    if (separates(old) != separates(model) || (separates(model) && has(flags, joint_edit::mend)))
        pair_anew(model);
    entries_[id].model = model;
}

void JointRegistry::remove(u32 id, u32 leaving_body) {
    JointModel model = entries_[id].model;
    model.enabled = false;
    replace(id, model, joint_edit::mend);

    u32 end = 2 * id;
    for (const u32 body : {model.body_a, model.body_b}) {
        if (body != world_body && body != leaving_body)
            edits_.commands.push_back({.body = body, .action = Action::Unlink, .index = end});
        ++end;
        const auto list = joints_by_body_.find(body);
        if (list == joints_by_body_.end()) continue;
        // From the back, where a body that is being removed takes them from.
        list->second.erase(std::next(std::find(list->second.rbegin(), list->second.rend(), id)).base());
        if (list->second.empty()) joints_by_body_.erase(list);
    }
    ++entries_[id].generation;
    ids_.give_back(id);
}

void JointRegistry::remove_joints_of(u32 body) {
    while (!joints_of(body).empty()) remove(joints_of(body).back(), body);
}

void JointRegistry::restart_joints_of(u32 body) {
    for (const u32 id : joints_of(body)) replace(id, model(id), joint_edit::restart);
}

void JointRegistry::wake_neighbors(u32 body) {
    for (const u32 id : joints_of(body)) command(other_body(model(id), body), Action::Wake);
}

void JointRegistry::shift_origin(const Vec3& origin) {
    for (u32 id = 0; id < entries_.size(); ++id) {
        JointModel& model = entries_[id].model;
        if (entries_[id].generation % 2 == 0 || (model.body_a != world_body && model.body_b != world_body))
            continue;
        (model.body_a == world_body ? model.frame_a : model.frame_b).position -= origin;
        stage(edit_of(model, id));
    }
}

std::vector<u32> JointRegistry::assembly_of(u32 body) const {
    std::vector<u32> members = {body};
    std::unordered_set<u32> seen = {body};
    for (std::size_t i = 0; i < members.size(); ++i) {
        for (const u32 id : joints_of(members[i])) {
            const u32 other = other_body(model(id), members[i]);
            if (model(id).enabled && bodies_.is_dynamic(other) && seen.insert(other).second)
                members.push_back(other);
        }
    }
    return members;
}

bool JointRegistry::contains(Joint joint) const {
    return joint.world == bodies_.serial() && joint.index < entries_.size() && joint.generation % 2 == 1 &&
           entries_[joint.index].generation == joint.generation;
}

u32 JointRegistry::id_of(Joint joint) const {
    if (!contains(joint)) bodies_.refuse_handle("joint", joint.index, joint.world);
    return joint.index;
}

std::span<const u32> JointRegistry::joints_of(u32 body) const {
    const auto list = joints_by_body_.find(body);
    return list == joints_by_body_.end() ? std::span<const u32>() : list->second;
}

void JointRegistry::stage(JointEdit edit) {
    edit.generation = entries_[edit.id].generation;
    const auto [place, is_first] = edits_.joint_places.try_emplace(edit.id, edits_.joints.size());
    if (is_first) {
        edits_.joints.push_back(edit);
        return;
    }
    JointEdit& staged = edits_.joints[place->second];
    const u32 events = staged.flags & (joint_edit::create | joint_edit::restart | joint_edit::mend);
    const float first_twist = staged.first_twist;
    staged = edit;
    staged.flags |= events;
    staged.first_twist = first_twist;
}

void JointRegistry::command(u32 body, Action action) {
    if (bodies_.is_dynamic(body)) edits_.commands.push_back({.body = body, .action = action});
}

/// The pairs of a body that no step has seen yet are still to be found.
void JointRegistry::pair_anew(const JointModel& model) {
    for (const u32 body : {model.body_a, model.body_b}) {
        if (body == world_body || bodies_.is_new(body)) return;
    }
    command(bodies_.is_dynamic(model.body_b) ? model.body_b : model.body_a, Action::PairAnew);
}

}  // namespace cairn::core
