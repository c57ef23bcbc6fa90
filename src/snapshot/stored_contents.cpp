/// The classes here are taken apart by structured bindings, which stop compiling when one gains a member.
#include "snapshot/stored_contents.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "archive/descriptions.hpp"
#include "device/late_code.hpp"
#include "snapshot/state_image.hpp"
#include "snapshot/stored_ids.hpp"
#include "world/body_records.hpp"
#include "world/checks.hpp"

namespace cairn::core {

template <class First, class Second>
void describe(Archive& io, std::pair<First, Second>& pair) {
    io(const_cast<std::remove_const_t<First>&>(pair.first), pair.second);
}

template <class... Items>
void describe(Archive& io, std::tuple<Items...>& tuple) {
    std::apply(io, tuple);
}

void describe(Archive& io, Breakable& b) { io.whole(b, b.impulse, b.fragments); }

void describe(Archive& io, JointModel& m) {
    io.whole(m, m.body_a, m.body_b, m.frame_a, m.frame_b, m.freedoms, m.distance_axes, m.cone_includes_twist,
             m.twist, m.main, m.break_force, m.break_torque, m.collide_connected, m.enabled, m.passive,
             m.closes_loop);
}

namespace {

/// A set or a map, as the list of its items.
template <class Item, class Sorted>
void describe_sorted(Archive& io, Sorted& sorted) {
    std::vector<Item> items(sorted.begin(), sorted.end());
    io(items);
    if (!io.reading()) return;
    sorted = Sorted(items.begin(), items.end());
    require(sorted.size() == items.size(), "a key is listed twice");
}

void check_frame(const Transform& frame) {
    const Quat& q = frame.rotation;
    require(abs(length(Vec3{q.x, q.y, length(Vec3{q.z, q.w, 0})}) - 1) < 1e-3f &&
                is_finite(length(frame.position)),
            "a joint's frame or a target is out of range");
}

void check_model(const JointModel& model) {
    check_frame(model.frame_a);
    check_frame(model.frame_b);
    check_passive(model.passive);
    for (u32 k = 0; k < coordinate_count; ++k) check_freedom(Coordinate(k), model.freedoms[k]);
    require(
        model.body_a != model.body_b && model.twist < 3 && model.break_force >= 0 && model.break_torque >= 0,
        "a joint has a setting that is out of range");
}

}  // namespace

/// A friend of each.
struct StoredContents {
    static void describe_collider(Archive& io, Registry::ColliderEntry& entry) {
        io.whole(entry, entry.generation, unstored(entry.body), unstored(entry.previous),
                 unstored(entry.next), unstored(entry.staged), unstored(entry.geometry),
                 unstored(entry.desc));
        if (is_live(entry.generation)) io(entry.desc);
    }

    static void describe_body(Archive& io, Registry& registry, Registry::BodyEntry& entry) {
        io.whole(entry, entry.generation, unstored(entry.first_collider), unstored(entry.last_collider),
                 unstored(entry.mass), unstored(entry.born), unstored(entry.desc), unstored(entry.whole));
        if (!is_live(entry.generation)) return;
        const u32 id = u32(&entry - registry.bodies_.data());
        io(entry.desc);
        const bool is_new = io.pass(registry.is_new(id));
        const std::vector<u32> colliders = io.pass(registry.colliders_of(id));
        if (!io.reading()) return;

        entry.born = is_new ? registry.steps_ : 0;
        registry.any_new_ = registry.any_new_ || is_new;
        for (const u32 collider : colliders) {
            require(collider < registry.colliders_.size() &&
                        is_live(registry.collider(collider).generation) &&
                        registry.collider(collider).body == none,
                    "a body has a collider that is missing, or that belongs to another");
            registry.append_collider(id, collider);
        }
        // The conversion checks every value.
        std::vector<ColliderEdit> converted;
        const BodyDesc desc = registry.description(id);
        registry.describe(id, desc, convert_body(desc, {}, converted).mass);
    }

    static void describe_registry(Archive& io, Registry& registry) {
        auto& [serial, steps, any_new, movers, body_ids, collider_ids, bodies, colliders, breakables] =
            registry;
        if (io.reading()) std::tie(serial, steps, any_new) = std::tuple(io.serial, 1, false);
        describe_list(io, colliders, [&](auto& entry) { describe_collider(io, entry); });
        describe_list(io, bodies, [&](auto& entry) { describe_body(io, registry, entry); });
        if (io.reading()) {
            movers = u32(std::ranges::count_if(
                bodies, [](const auto& entry) { return entry.desc.motion != Motion::Static; }));
        }
        require(!bodies.empty() && bodies[world_body].generation == 0, "the world's own body is missing");
        for (const Registry::ColliderEntry& entry : colliders)
            require(!is_live(entry.generation) || entry.body != none, "a collider has no body");
        StoredIds::describe(io, body_ids, bodies, world_body + 1);
        StoredIds::describe(io, collider_ids, colliders);
        describe_sorted<std::pair<u32, Breakable>>(io, breakables);
        if (io.reading()) link_fragments(registry);
    }

    static void link_fragments(Registry& registry) {
        const auto exists = [&](u32 id) {
            return id < registry.bodies_.size() && is_live(registry.body(id).generation);
        };
        for (const auto& [whole, breakable] : registry.breakables_) {
            require(exists(whole) && !breakable.fragments.empty(),
                    "a breakable body, or all of its fragments, is missing");
            check_range("impulse", breakable.impulse, least_breaking_impulse, max_magnitude);
            for (const u32 fragment : breakable.fragments) {
                require(exists(fragment) && registry.body(fragment).whole == world_body,
                        "a fragment is missing, or belongs to two bodies");
                registry.bodies_[fragment].whole = whole;
            }
        }
    }

    static void describe_joints(Archive& io, JointRegistry& joints) {
        auto& [ids, entries, by_body] = joints;
        describe_list(io, entries, [&](JointRegistry::Entry& entry) {
            io.whole(entry, entry.generation, unstored(entry.model));
            if (is_live(entry.generation)) io(entry.model);
        });
        StoredIds::describe(io, ids, entries);

        // A body that is removed frees its joints' ids in the order of its list.
        std::map<u32, std::vector<u32>> sorted(by_body.begin(), by_body.end());
        describe_sorted<std::pair<u32, std::vector<u32>>>(io, sorted);
        if (!io.reading()) return;
        by_body.insert(sorted.begin(), sorted.end());
        check_joint_lists(joints);
    }

    static void check_joint_lists(const JointRegistry& joints) {
        std::vector<std::pair<u32, u32>> listed, expected;
        for (const auto& [body, list] : joints.joints_by_body_) {
            for (const u32 joint : list) listed.emplace_back(joint, body);
        }
        for (const u32 joint : joints.joints()) {
            const JointModel& model = joints.model(joint);
            check_model(model);
            for (const u32 body : {min(model.body_a, model.body_b), max(model.body_a, model.body_b)}) {
                if (body != world_body) expected.emplace_back(joint, body);
            }
        }
        std::ranges::sort(listed);
        require(listed == expected, "the bodies' lists of joints do not match the joints");
    }

    static void describe_orders(Archive& io, StepOrders& orders, const Registry& registry) {
        auto& [targets, under_way, lulled] = orders;
        describe_sorted<std::pair<u32, Transform>>(io, targets);
        describe_sorted<u32>(io, under_way);
        io(lulled);
        if (!io.reading()) return;

        const auto is_known = [&](u32 body) { return body < registry.bodies_.size(); };
        const auto is_kinematic = [&](u32 body) {
            return is_known(body) && registry.body(body).desc.motion == Motion::Kinematic;
        };
        bool sound = std::ranges::all_of(lulled, is_known) && std::ranges::all_of(under_way, is_kinematic);
        for (const auto& [body, target] : targets) {
            sound = sound && is_kinematic(body);
            check_frame(target);
        }
        require(sound, "an order names a body that cannot follow it");
    }

    static void describe_events(Archive& io, EventReader& reader) {
        auto& [ignored_wakings, shifts, early, touching] = reader;
        describe_sorted<std::pair<std::uint64_t, u32>>(io, ignored_wakings);
        describe_list(io, shifts, [&](auto& shift) {
            io.whole(shift, shift.origin, shift.after_step);
            check_vector("a shift of the origin", to_public(shift.origin));
        });
        describe_sorted<std::pair<EventReader::BodyPair, u32>>(io, touching);

        EventBatch batch = early;
        make_canonical(batch);
        const bool finite = io.computed(batch);
        if (!io.reading()) return;
        require(finite, "an unread event is not finite");
        early = std::move(batch);
    }
};

void describe(Archive& io, Registry& registry) { StoredContents::describe_registry(io, registry); }
void describe(Archive& io, JointRegistry& joints) { StoredContents::describe_joints(io, joints); }

void describe(Archive& io, DeformableRegistry& registry) {
    StoredIds::describe<Deformable, DeformableModel>(io, registry);
    if (io.reading() && registry.ids().in_use() != 0) require(registry.take_stock(), "deformables overlap");
}

template <class T>
void describe(Archive& io, CopyOnWrite<T>& shared) {
    io.once(shared, &*shared, [&] { io(io.reading() ? shared.own() : const_cast<T&>(*shared)); });
}

void describe(Archive& io, MassRange& range) { io.whole(range, range.lightest, range.heaviest); }

void describe(Archive& io, Contents& c) {
    io.whole(c, c.settings, c.origin, c.features, c.masses, c.registry, c.joints, c.articulations,
             c.controllers, c.deformables, unstored(c.continuum), unstored(c.orders), unstored(c.events),
             unstored(c.shape_kinds));
    if (has(c.features, feature::continuum)) {
        require_late_code();
        io(c.continuum);
    }
    StoredContents::describe_orders(io, c.orders, *c.registry);
    StoredContents::describe_events(io, c.events);
    if (!io.reading()) return;
    if ((c.features & (feature::distance_fields | feature::breakables)) != 0) require_late_code();
    check_settings(c.settings);
    check_origin(c.origin);
    check_articulations(c);
    check_controllers(c);
    require(c.masses.lightest > 0 && c.masses.heaviest >= 0, "the range of masses is not one");
    for (const u32 body : c.registry->bodies()) c.masses.include(c.registry->body(body).mass.mass);
}

}  // namespace cairn::core
