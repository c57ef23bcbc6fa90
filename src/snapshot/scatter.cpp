/// From an image to a world's arrays. Records that follow from descriptions are converted again, and the
/// engine's own kernels build the lists.
#include <algorithm>

#include "dynamics/active_sets.hpp"
#include "snapshot/state_image.hpp"
#include "world/body_records.hpp"
#include "world/step_settings.hpp"

namespace cairn::core {
namespace {

/// That of the body or collider which last had the id.
u32 last_live(u32 generation) { return generation == 0 ? 0 : (generation - 1) | 1u; }

/// Of a live contact or joint.
u32 status_of(const auto& image) { return with_brace(constraint_status::live | image.color, image.brace); }

class Scatterer {
public:
    Scatterer(const StateImage& image, const Contents& contents, const State& state)
        : image_(image), contents_(contents), registry_(*contents.registry), state_(state) {}

    void run(std::uint64_t steps) {
        clear_ids();
        place_bodies();
        place_articulations();
        place_colliders();
        place_pairs();
        place_joints();
        scatter_controllers(image_.controllers, *contents_.controllers, state_);
        if (!image_.deformables.empty())
            scatter_deformables(image_.deformables, *contents_.deformables, state_);
        if (image_.continuum) scatter_continuum(*image_.continuum, *contents_.continuum, state_);
        list_active();
        place_events(steps);
        state_.settings[0] = step_settings(contents_.settings, contents_.features);
        state_.counters.set(counter::steps, u32(steps));
        state_.counters.set(counter::steps + 1, u32(steps >> 32u));
        state_.counters.set(counter::lull_wanted, u32(contents_.orders.any_lulled()));
    }

private:
    /// Makes each id that was ever used a free one.
    void clear_ids() {
        const Bodies& bodies = state_.bodies;
        state_.counters.set(counter::body_slots, registry_.body_ids().extent_after(0));
        for (u32 id = 0; id < state_.counters.get(counter::body_slots); ++id) {
            bodies.poses[id].rotation = no_rotation();
            bodies.generations[id] = last_live(registry_.body(id).generation);
            bodies.first_collider[id] = none;
            bodies.island[id] = {id};
            bodies.first_member[id] = state_.joints.first_end[id] = {none};
        }
        bodies.raise(world_body, body_flag::exists | body_flag::enabled);
        for (u32 id = 0; id < registry_.collider_ids().extent_after(0); ++id) {
            state_.colliders.boxes[id] = {empty_box(), empty_box()};
            state_.colliders.next[id] = none;
        }
    }

    void place_bodies() {
        const Bodies& bodies = state_.bodies;
        auto body = image_.bodies.begin();
        for (const u32 id : registry_.bodies()) {
            convert_again(id);
            bodies.flag_words[id] = {body->flags};
            bodies.poses[id] = body->pose;
            bodies.velocity(id) = body->velocity;
            bodies.loads[id] = body->load;
            bodies.rest_time[id] = {bits_of(body->rest_time)};
            bodies.burdens[id] = bits_of(body->burden);
            bodies.island[id] = {body->island};
            if (has(contents_.features, feature::breakables))
                state_.breakables[id] = registry_.breakage_of(id);
            if (body->island != id) add_member(bodies, id, body->island);
            if (has(body->flags, body_flag::astray)) state_.articulations.astray.push(id);
            ++body;
        }
    }

    void convert_again(u32 body) {
        const Colliders& colliders = state_.colliders;
        converted_.clear();
        state_.bodies.properties[body] =
            convert_body(registry_.description(body), contents_.settings, converted_).body.properties;
        u32 id = state_.bodies.first_collider[body] = registry_.body(body).first_collider;
        for (ColliderEdit& edit : converted_) {
            const Registry::ColliderEntry& entry = registry_.collider(id);
            if (entry.geometry) edit.record.shape.data = *entry.geometry;
            edit.traits.body = colliders.body[id] = body;
            edit.traits.generation = entry.generation;
            colliders.records[id] = edit.record;
            colliders.traits[id] = edit.traits;
            id = colliders.next[id] = entry.next;
        }
    }

    void place_articulations() {
        const ArticulationRegistry& registry = *contents_.articulations;
        const LinkMemory& memory = state_.bodies.links;
        const u32 slots = registry.ids().extent_after(0);
        state_.counters.set(counter::articulation_slots, slots);
        std::fill_n(state_.articulations.addresses.data, slots, none);
        auto stored = image_.links.begin();
        for (const u32 id : registry.articulations()) {
            const ArticulationRegistry::Entry& entry = registry[id];
            const std::vector<LinkModel>& links = entry.model.links;
            state_.articulations.addresses[id] = entry.address();
            std::ranges::copy(skeleton_of(entry.model, id, entry.first, *contents_.joints),
                              &state_.joints.skeletons.table[entry.address()]);
            for (u32 place = 0; place < links.size(); ++place) {
                memory.join(links[place].body, entry.address(), links[0].body, place);
                std::memcpy(&memory.words[memory.at(links[place].body, link_word::first_number)],
                            (stored++)->data(), sizeof(LinkImage));
            }
        }
    }

    void place_colliders() {
        const Colliders& colliders = state_.colliders;
        const auto set_status = [&](u32 id, u32 status) {
            colliders.status[id] = status;
            if (has(status, collider_status::moved)) colliders.moved.push(id);
        };
        auto collider = image_.colliders.begin();
        for (u32 id = 0; collider != image_.colliders.end(); ++id) {
            if (!registry_.contains(registry_.collider_handle(id))) continue;
            colliders.boxes[id] = collider->boxes;
            set_status(id, (collider++)->status);
        }
        for (const RemovedCollider& removed : image_.removed_colliders) {
            set_status(removed.id, removed.status);
            colliders.traits[removed.id] = {
                .surface_velocity = {},
                .impact_speed = huge,
                .generation = last_live(registry_.collider(removed.id).generation),
                .body = removed.body,
                .reports = removed.reports,
                .trigger_group = removed.trigger_group};
        }
    }

    void place_pairs() {
        u32 contact = 0;
        for (u32 slot = 0; slot < image_.pairs.size(); ++slot) {
            const PairImage& pair = image_.pairs[slot];
            state_.pairs.records[slot] = {pair.first, pair.second,
                                          pair.contact_count != 0 ? contact : pair_state::apart,
                                          pair.clear_until};
            if (pair.touching != touch_state::apart) state_.pairs.touching[slot] = pair.touching;
            for (u32 k = 0; k < pair.contact_count; ++k) place_contact(contact++, slot, k);
        }
        state_.counters.set(counter::pair_slots, u32(image_.pairs.size()));
        state_.counters.set(counter::contact_slots, contact);
    }

    void place_contact(u32 slot, u32 pair_slot, u32 place_in_chain) {
        const PairImage& pair = image_.pairs[pair_slot];
        const Contacts& contacts = state_.contacts;
        ContactRecord<float>& contact = contacts.records[slot] = image_.contacts[slot].record;
        contact.collider_a = pair.reversed ? pair.second : pair.first;
        contact.collider_b = pair.reversed ? pair.first : pair.second;
        contact.body_a = state_.colliders.traits[contact.collider_a].body;
        contact.body_b = state_.colliders.traits[contact.collider_b].body;
        contact.pair = pair_slot;
        contact.part = pair.chained ? place_in_chain + 1 : 0;
        contact.next = place_in_chain + 1 < pair.contact_count ? slot + 1 : pair_state::apart;
        for (u32 k = 0; k < contact.point_count; ++k) contacts.point(slot, k) = image_.points[next_point_++];
        contacts.ends[slot] = ends_of(contact);
        contacts.status[slot] = with_point_count(status_of(image_.contacts[slot]), contact.point_count);
        claim_color(contacts.ends[slot], image_.contacts[slot].color);
    }

    void place_joints() {
        auto joint = image_.joints.begin();
        for (const u32 id : contents_.joints->joints()) place_joint(id, *joint++);
        state_.counters.set(counter::joint_slots, contents_.joints->ids().extent_after(0));
    }

    void place_joint(u32 id, const JointImage& joint) {
        const Joints& joints = state_.joints;
        const JointModel& model = contents_.joints->model(id);
        JointEdit edit = edit_of(model, id);
        for (u32 k = 0; k < joint_axes; ++k) {
            AxisSetting<float>& axis = joints.axes[id * joint_axes + k] = edit.axes[k];
            axis.position = joint.targets[k].position;
            axis.velocity = joint.targets[k].velocity;
            axis.effort = joint.targets[k].effort;
            if (has(joint.driven, 1u << k)) engage_drive(edit.record, k);
        }
        joints.records[id] = edit.record;
        joints.memory[id] = joint.memory;
        joints.all.ends[id] = {model.body_a, model.body_b, {id, contents_.joints->generation(id)}};
        joints.link(state_.bodies, model.body_a, model.body_b, 2 * id);
        joints.link(state_.bodies, model.body_b, model.body_a, 2 * id + 1);

        if (joint.broken) joints.all.status[id] = constraint_status::broken;
        if (joint.broken || !model.enabled) return;
        const u32 separates = model.collide_connected ? 0 : constraint_status::separates;
        joints.all.status[id] = with_class(status_of(joint) | separates, joint.kind);
        claim_color(joints.all.ends[id], joint.color);
    }

    void claim_color(const ConstraintEnds& ends, u32 color) const {
        for (const u32 body : {ends.a, ends.b}) {
            if (color < color_count && state_.bodies.is_dynamic(body))
                state_.bodies.colors[state_.bodies.leader(body)].bits |= 1u << color;
        }
    }

    void list_active() const {
        const Counters& counters = state_.counters;
        const Relist relist = {
            {state_.bodies, state_.colliders, state_.pairs, state_.contacts, state_.joints, {}}};
        for (u32 id = 0; id < counters.get(counter::body_slots); ++id) relist.relist_body(id);
        for (u32 slot = 0; slot < counters.get(counter::pair_slots); ++slot) relist.relist_pair(slot);
        for (u32 slot = 0; slot < counters.get(counter::contact_slots); ++slot) relist.relist_contact(slot);
        for (u32 id = 0; id < counters.get(counter::joint_slots); ++id) relist.relist_joint(id);
    }

    /// The log numbers its steps from some step before its first.
    void place_events(std::uint64_t steps) const {
        const auto& [events, lost] = image_.events;
        std::uint64_t origin = lost ? std::min(steps, lost->first - 1) : steps;
        for (const LoggedEvent& event : events) origin = std::min(origin, event.step - 1);
        state_.counters.set(counter::steps_begun, u32(steps - origin));

        u32 count = 0;
        const auto log = [&](EventRecord record, std::uint64_t step) {
            record.step = u32(step - origin);
            state_.events.records[count++] = record;
        };
        for (const LoggedEvent& event : events) log(event.record, event.step);
        if (lost) {
            // A log that has overflowed stays full until it is read. Events of a lost step are never shown.
            EventRecord filler = {};
            filler.kind = EventKind::Sleep;
            while (count < state_.events.capacity) log(filler, lost->first);
            state_.counters.set(counter::first_lost_step, ~u32(lost->first - origin));
            state_.counters.set(counter::last_lost_step, u32(lost->last - origin));
        }
        state_.counters.set(counter::events, count);
    }

    const StateImage& image_;
    const Contents& contents_;
    const Registry& registry_;
    const State& state_;
    std::vector<ColliderEdit> converted_;
    std::size_t next_point_ = 0;
};

}  // namespace

void scatter_state(const StateImage& image, const Contents& contents, std::uint64_t steps,
                   const State& state) {
    Scatterer(image, contents, state).run(steps);
}

}  // namespace cairn::core
