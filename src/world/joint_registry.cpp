#include "world/joint_registry.hpp"

#include <algorithm>
#include <unordered_set>

namespace cairn::core {

u32 JointRegistry::add(const JointModel& model) {
    const u32 id = ids_.take();
    if (id == entries_.size()) entries_.emplace_back();
    entries_[id] = {entries_[id].generation + 1, model};
    for (const u32 body : {model.body_a, model.body_b}) {
        if (body != world_body) joints_by_body_[body].push_back(id);
    }
    return id;
}

void JointRegistry::remove(u32 id) {
    for (const u32 body : {model(id).body_a, model(id).body_b}) {
        const auto list = joints_by_body_.find(body);
        if (list == joints_by_body_.end()) continue;
        // From the back, where a body that is being removed takes them from.
        list->second.erase(std::next(std::find(list->second.rbegin(), list->second.rend(), id)).base());
        if (list->second.empty()) joints_by_body_.erase(list);
    }
    ++entries_[id].generation;
    ids_.give_back(id);
}

bool JointRegistry::contains(Joint joint, const Registry& bodies) const {
    return joint.index < entries_.size() && joint.generation % 2 == 1 &&
           joint == handle_of(joint.index, bodies);
}

u32 JointRegistry::id_of(Joint joint, const Registry& bodies) const {
    if (!contains(joint, bodies)) bodies.refuse_handle("joint", joint.index, joint.world);
    return joint.index;
}

std::vector<u32> JointRegistry::joints() const {
    std::vector<u32> ids;
    for (u32 id = 0; id < entries_.size(); ++id) {
        if (generation(id) % 2 == 1) ids.push_back(id);
    }
    return ids;
}

std::span<const u32> JointRegistry::joints_of(u32 body) const {
    const auto list = joints_by_body_.find(body);
    return list == joints_by_body_.end() ? std::span<const u32>() : list->second;
}

std::vector<u32> JointRegistry::assembly_of(u32 body, const Registry& bodies) const {
    std::vector<u32> members = {body};
    std::unordered_set<u32> seen = {body};
    for (std::size_t i = 0; i < members.size(); ++i) {
        for (const u32 id : joints_of(members[i])) {
            const u32 other = model(id).other_body(members[i]);
            if (model(id).enabled && bodies.is_dynamic(other) && seen.insert(other).second)
                members.push_back(other);
        }
    }
    return members;
}

}  // namespace cairn::core
