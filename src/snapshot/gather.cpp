/// From a world's arrays to their image.
#include <algorithm>
#include <numeric>

#include "snapshot/state_image.hpp"
#include "state/islands.hpp"
#include "world/inspection.hpp"

namespace cairn::core {
namespace {

void gather_bodies(const Bodies& bodies, const Registry& registry, StateImage& image) {
    image.bodies.reserve(registry.body_count());
    for (const u32 id : registry.bodies()) {
        const u32 flags = bodies.flags(id) & body_flag::lasting;
        image.bodies.push_back({flags, bodies.poses[id], bodies.velocity(id), bodies.loads[id],
                                float_of(atomic_load(bodies.rest_time[id])), float_of(bodies.burdens[id]),
                                is_asleep(flags) ? island_root(bodies, id) : id});
    }
}

void gather_colliders(const Colliders& colliders, const Registry& registry, StateImage& image) {
    image.colliders.reserve(registry.collider_ids().in_use());
    for (u32 id = 0; id < registry.collider_ids().extent_after(0); ++id) {
        const u32 status = colliders.status[id];
        const ColliderTraits& traits = colliders.traits[id];
        if (registry.contains(registry.collider_handle(id))) {
            image.colliders.push_back({status, colliders.boxes[id]});
        } else if (has(status, collider_status::moved)) {
            image.removed_colliders.push_back(
                {id, status, traits.body, traits.reports, traits.trigger_group});
        }
    }
}

/// In the order of their colliders: a counting sort by the first, and a short sort within each run.
std::vector<u32> sorted_pair_slots(const Pairs& pairs, u32 collider_count) {
    const u32 extent = pairs.pool.counters.get(counter::pair_slots);
    const auto is_live = [&](u32 slot) { return pairs.records[slot].contact != pair_state::free; };
    std::vector<u32> starts(collider_count + 1);
    for (u32 slot = 0; slot < extent; ++slot) {
        if (is_live(slot)) ++starts[pairs.records[slot].first];
    }
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    std::vector<u32> slots(starts.back());
    for (u32 slot = 0; slot < extent; ++slot) {
        if (is_live(slot)) slots[--starts[pairs.records[slot].first]] = slot;
    }
    for (u32 first = 0; first < collider_count; ++first) {
        std::sort(slots.begin() + starts[first], slots.begin() + starts[first + 1],
                  [&](u32 a, u32 b) { return pairs.records[a].second < pairs.records[b].second; });
    }
    return slots;
}

void gather_pairs(const State& state, const Registry& registry, StateImage& image) {
    const Contacts& contacts = state.contacts;
    const std::vector<u32> slots = sorted_pair_slots(state.pairs, registry.collider_ids().extent_after(0));
    image.pairs.reserve(slots.size());
    image.contacts.reserve(state.counters.get(counter::contact_slots) -
                           state.counters.get(counter::free_contacts));
    std::size_t points = 0;
    for (u32 slot = 0; slot < state.counters.get(counter::contact_slots); ++slot) {
        if (has(contacts.status[slot], constraint_status::live)) points += contacts.records[slot].point_count;
    }
    image.points.reserve(points);

    for (const u32 pair_slot : slots) {
        const Pair pair = state.pairs.records[pair_slot];
        const u32 touching =
            state.events.capacity != 0 ? state.pairs.touching[pair_slot] : touch_state::apart;
        PairImage stored = {pair.first, pair.second, pair.clear_until, std::uint8_t(touching), 0,
                            false,      false};
        for (u32 slot = pair.contact; slot != pair_state::apart; slot = contacts.records[slot].next) {
            const ContactRecord<float>& contact = contacts.records[slot];
            ++stored.contact_count;
            stored.chained = contact.part != 0;
            stored.reversed = contact.collider_a == pair.second;
            const u32 status = contacts.status[slot];
            image.contacts.push_back(
                {contact, std::uint8_t(color_in(status)), std::uint8_t(brace_in(status))});
            for (u32 k = 0; k < contact.point_count; ++k) image.points.push_back(contacts.point(slot, k));
        }
        image.pairs.push_back(stored);
    }
}

void gather_joints(const Joints& joints, const JointRegistry& registry, StateImage& image) {
    for (const u32 id : registry.joints()) {
        const u32 status = joints.all.status[id];
        JointImage& joint = image.joints.emplace_back();
        joint.broken = has(status, constraint_status::broken);
        joint.brace = std::uint8_t(brace_in(status));
        joint.color = std::uint8_t(color_in(status));
        joint.kind = std::uint8_t((status & constraint_status::class_mask) >> constraint_status::class_shift);
        joint.memory = joints.memory[id];
        joint.driven = std::uint8_t(joints.records[id].driven);
        for (u32 k = 0; k < joint_axes; ++k) {
            const AxisSetting<float>& axis = joints.axes[id * joint_axes + k];
            joint.targets[k] = {axis.position, axis.velocity, axis.effort};
        }
    }
}

void gather_links(const LinkMemory& memory, const ArticulationRegistry& registry, StateImage& image) {
    for (const u32 id : registry.articulations()) {
        for (const LinkModel& link : registry[id].model.links) {
            std::memcpy(image.links.emplace_back().data(),
                        &memory.words[memory.at(link.body, link_word::first_number)], sizeof(LinkImage));
        }
    }
}

}  // namespace

StateImage gather_state(const State& state, const Contents& contents) {
    StateImage image;
    gather_bodies(state.bodies, *contents.registry, image);
    gather_colliders(state.colliders, *contents.registry, image);
    gather_pairs(state, *contents.registry, image);
    gather_joints(state.joints, *contents.joints, image);
    gather_links(state.bodies.links, *contents.articulations, image);
    image.controllers = gather_controllers(state, *contents.controllers);
    for (const u32 id : contents.deformables->live())
        image.deformables.push_back(gather_deformable(state, contents, id));
    if (has(contents.features, feature::continuum)) image.continuum = gather_continuum(state, contents);

    const u32 logged = min(state.counters.get(counter::events), state.events.capacity);
    std::array<u32, counter::count> counters{};
    for (u32 i = 0; i < counter::count; ++i) counters[i] = state.counters.get(i);
    image.events = logged_events(counters, {state.events.records.data, logged});
    contents.events.drop_ignored_wakings(image.events);
    make_canonical(image.events);
    return image;
}

}  // namespace cairn::core
