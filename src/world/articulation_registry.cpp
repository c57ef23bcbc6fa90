#include "world/articulation_registry.hpp"

#include <algorithm>

namespace cairn::core {

u32 ArticulationRegistry::add(ArticulationModel model) {
    const u32 id = ids_.take();
    if (id == entries_.size()) entries_.emplace_back();
    entries_[id] = {entries_[id].generation + 1, std::move(model)};
    enter(id);
    return id;
}

void ArticulationRegistry::enter(u32 id) {
    Entry& entry = entries_[id];
    const LinkRoom size = room_for(entry.model);
    for (std::size_t k = 0; k < ranges_.size(); ++k)
        entry.first.*link_arrays[k] = ranges_[k].take(size.*link_arrays[k]);
    for (u32 place = 0; place < entry.model.links.size(); ++place)
        members_[entry.model.links[place].body] = {id, place};
    if (entry.model.base != none && entry.model.base != world_body) bases_.emplace(entry.model.base, id);
    entry.dofs = count_dofs(entry.model);
    dofs_ = {dofs_.rows + entry.dofs.rows, dofs_.columns + entry.dofs.columns};
}

void ArticulationRegistry::remove(u32 id) {
    Entry& entry = entries_[id];
    const LinkRoom size = room_for(entry.model);
    for (std::size_t k = 0; k < ranges_.size(); ++k)
        ranges_[k].give_back(entry.first.*link_arrays[k], size.*link_arrays[k]);
    for (const LinkModel& link : entry.model.links) members_.erase(link.body);
    const auto [first, end] = bases_.equal_range(entry.model.base);
    if (first != end)
        bases_.erase(std::find_if(first, end, [&](const auto& based) { return based.second == id; }));
    dofs_ = {dofs_.rows - entry.dofs.rows, dofs_.columns - entry.dofs.columns};
    entry = {entry.generation + 1};
    ids_.give_back(id);
}

bool ArticulationRegistry::contains(Articulation articulation, const Registry& bodies) const {
    return articulation.index < entries_.size() && articulation.generation % 2 == 1 &&
           articulation == handle_of(articulation.index, bodies);
}

u32 ArticulationRegistry::id_of(Articulation articulation, const Registry& bodies) const {
    if (!contains(articulation, bodies))
        bodies.refuse_handle("articulation", articulation.index, articulation.world);
    return articulation.index;
}

std::vector<u32> ArticulationRegistry::articulations() const {
    std::vector<u32> ids;
    for (u32 id = 0; id < entries_.size(); ++id) {
        if (entries_[id].generation % 2 == 1) ids.push_back(id);
    }
    return ids;
}

ArticulationRegistry::Membership ArticulationRegistry::membership(u32 body) const {
    const auto found = members_.find(body);
    return found == members_.end() ? Membership{} : found->second;
}

ArticulationRegistry::Membership ArticulationRegistry::membership(u32 joint, const JointModel& model) const {
    for (const u32 body : {model.body_a, model.body_b}) {
        const Membership member = membership(body);
        if (member.id != none && entries_[member.id].model.links[member.place].joint == joint) return member;
    }
    return {};
}

std::vector<u32> ArticulationRegistry::based_on(u32 body) const {
    std::vector<u32> ids;
    for (auto [based, end] = bases_.equal_range(body); based != end; ++based) ids.push_back(based->second);
    std::ranges::sort(ids);
    return ids;
}

LinkRoom ArticulationRegistry::room(const LinkRoom& more) const {
    LinkRoom room;
    for (std::size_t k = 0; k < ranges_.size(); ++k)
        room.*link_arrays[k] = ranges_[k].extent_after(more.*link_arrays[k]);
    return room;
}

}  // namespace cairn::core
