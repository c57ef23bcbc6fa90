/// Checks a copy of the state on the host, by brute force.
#include <set>
#include <string>
#include <utility>

#include "collision/kernels.hpp"
#include "collision/placement.hpp"
#include "geometry/distance.hpp"
#include "world/inspection.hpp"
#include "world/simulation.hpp"

namespace cairn::core {
namespace {

constexpr std::size_t max_reports = 20;

class Validator {
public:
    Validator(const State& state, u32 collider_slots)
        : counters_(state.counters),
          bodies_(state.bodies),
          colliders_(state.colliders),
          pairs_(state.pairs),
          contacts_(state.contacts),
          joints_(state.joints),
          body_slots_(counters_.get(counter::body_slots)),
          collider_slots_(collider_slots) {}

    std::vector<std::string> run() {
        check_bodies();
        check_pool("pair", pairs_.pool,
                   [&](u32 slot) { return pairs_.records[slot].contact != pair_state::free; });
        check_pool("contact", contacts_.pool,
                   [&](u32 slot) { return has(contacts_.status[slot], constraint_status::live); });
        check_active_set("body", bodies_.active, body_slots_);
        check_pairs();
        check_dormant_pairs();
        check_members();
        check_active_set("joint", joints_.all.active, counters_.get(counter::joint_slots));
        std::vector<u32> colors(body_slots_);
        std::vector<u32> leaving(body_slots_);
        check_contacts(colors, leaving);
        check_joints(colors);
        for (u32 body = 0; body < body_slots_; ++body) {
            expect((colors[body] | leaving[body]) == (atomic_load(bodies_.colors[body]) | leaving[body]),
                   "body", body, "has colours other than its constraints'");
        }
        return faults_;
    }

private:
    void expect(bool holds, const char* subject, u32 index, const char* fault) {
        if (!holds && faults_.size() < max_reports)
            faults_.push_back(std::string(subject) + " " + std::to_string(index) + " " + fault);
    }

    [[nodiscard]] bool either_has(u32 a, u32 b, u32 flags) const {
        return ((colliders_.status[a] | colliders_.status[b]) & flags) != 0;
    }

    void check_bodies() {
        for (u32 body = 0; body < body_slots_; ++body) {
            const u32 flags = bodies_.flags(body);
            if (!has(flags, body_flag::exists | body_flag::enabled)) {
                expect(!has(flags, body_flag::awake), "body", body, "is awake, but removed or disabled");
                continue;
            }
            const BodyPose& pose = bodies_.poses[body];
            const float speed =
                length(bodies_.velocity(body).linear) + length(bodies_.velocity(body).angular);
            expect(is_finite(speed + length(pose.center)), "body", body, "is not finite");
            expect(abs(length(rotate(pose.rotation, {0.6f, 0.0f, 0.8f})) - 1) < 1e-4f, "body", body,
                   "has a rotation that is not unit");
            expect(has(flags, body_flag::awake) ? bodies_.active.holds(body) : speed == 0, "body", body,
                   "is awake and not listed, or at rest with a velocity");
            for (u32 collider = bodies_.first_collider[body]; collider != none;
                 collider = colliders_.next[collider]) {
                // Another device may have rounded the bounds otherwise.
                const Aabb fat = inflate(colliders_.boxes[collider].now,
                                         0.01f * colliders_.margin + 1e-6f * length(pose.center));
                expect(colliders_.body[collider] == body, "collider", collider, "names another body");
                expect(encloses(fat, contact_bounds(colliders_, collider, pose)), "collider", collider,
                       "has left its fat box");
            }
        }
    }

    void check_active_set(const char* subject, const ActiveSet& set, u32 slots) {
        std::vector<u32> times(slots);
        for (u32 i = 0; i < set.size(); ++i) ++times.at(set.at(i));
        for (u32 slot = 0; slot < slots; ++slot)
            expect(times[slot] == u32(set.holds(slot)), subject, slot, "is listed wrongly");
    }

    template <class IsLive>
    void check_pool(const char* subject, const Pool& pool, IsLive is_live) {
        std::vector<u32> times(counters_.get(pool.extent));
        for (u32 i = 0; i < pool.free.size(); ++i) ++times.at(pool.free.at(i));
        for (u32 slot = 0; slot < times.size(); ++slot) {
            expect(times[slot] == (is_live(slot) ? 0u : 1u), subject, slot,
                   "is leaked, or both free and in use");
        }
        check_active_set(subject, pool.active, u32(times.size()));
    }

    /// The pairs must be exactly those whose fat boxes overlapped at the last search.
    void check_pairs() {
        std::set<std::pair<u32, u32>> held;
        for (u32 slot = 0; slot < counters_.get(counter::pair_slots); ++slot) {
            const Pair& pair = pairs_.records[slot];
            if (pair.contact == pair_state::free) continue;
            const bool stirring = bodies_.is_awake(colliders_.body[pair.first]) ||
                                  bodies_.is_awake(colliders_.body[pair.second]) ||
                                  either_has(pair.first, pair.second, collider_status::moved);
            expect(!stirring || pairs_.pool.active.holds(slot), "pair", slot, "is stirring, but not listed");
            if (either_has(pair.first, pair.second, collider_status::replaced)) continue;
            expect(held.insert({pair.first, pair.second}).second, "pair", slot, "is held twice");
            if (pair.contact == pair_state::apart) {
                check_clearance(slot, pair);
            } else {
                expect(has(contacts_.status[pair.contact], constraint_status::live), "pair", slot,
                       "has a dead contact");
            }
        }

        for (u32 a = 0; a < collider_slots_; ++a) {
            for (u32 b = a + 1; b < collider_slots_; ++b) {
                if (!overlaps(colliders_.boxes[a].before, colliders_.boxes[b].before)) continue;
                if (!may_collide(bodies_, colliders_, joints_, a, b)) continue;
                expect(held.erase({a, b}) == 1, "collider", a,
                       "lacks a pair that the all-pairs search finds");
            }
        }
        for (const auto& pair : held)
            expect(false, "collider", pair.first, "has a pair that the all-pairs search does not find");
    }

    /// Lists hold live pairs only, and a pair that is not active is in those of both its colliders.
    void check_dormant_pairs() {
        const DormantPairs& lists = pairs_.dormant;
        const u32 slots = counters_.get(counter::pair_slots);
        std::vector<u32> times(slots);
        for (u32 collider = 0; collider < lists.in_use * collider_slots_; ++collider) {
            u32 before = DormantPairs::at_front;
            for (u32 node = atomic_load(lists.first[collider]); node != 0; node = lists.next[node]) {
                const u32 slot = lists.pair_of(node);
                const Pair& pair = pairs_.records[slot];
                const bool sound = pair.contact != pair_state::free && ++times[slot] <= 2 &&
                                   atomic_load(lists.previous[node]) == std::exchange(before, node) &&
                                   (node % 2 == 0 ? pair.first : pair.second) == collider;
                expect(sound, "collider", collider, "has a broken list of dormant pairs");
                if (!sound) break;
            }
        }
        for (u32 slot = 0; slot < slots; ++slot) {
            expect(pairs_.records[slot].contact == pair_state::free || pairs_.pool.active.holds(slot) ||
                       times[slot] == 2,
                   "pair", slot, "is neither active nor dormant");
        }
    }

    /// Each sleeper but a root is once in the list of another of its island.
    void check_members() {
        std::vector<u32> times(body_slots_);
        for (u32 body = 0; body < body_slots_; ++body) {
            for (u32 member = atomic_load(bodies_.first_member[body]); member != none && times[member]++ == 0;
                 member = bodies_.next_member[member]) {
                expect(body < member && island_root(bodies_, body) == island_root(bodies_, member), "body",
                       member, "is a member of the wrong island");
            }
        }
        for (u32 body = 0; body < body_slots_; ++body) {
            const bool is_member = is_asleep(bodies_.flags(body)) && island_root(bodies_, body) != body;
            expect(times[body] == u32(is_member), "body", body, "is listed wrongly as a member of an island");
        }
    }

    /// A pair that the narrow phase would skip must not overlap.
    void check_clearance(u32 slot, const Pair& pair) {
        const u32 travelled =
            odometer_in(colliders_.status[pair.first]) + odometer_in(colliders_.status[pair.second]);
        if (i32(pair.clear_until - travelled) <= 0 ||
            either_has(pair.first, pair.second, collider_status::placed))
            return;
        const float gap =
            separation_between(colliders_.records[pair.first].shape, colliders_.records[pair.second].shape,
                               place_pair(bodies_, colliders_, pair.first, pair.second).b_in_a,
                               colliders_.margin, colliders_.geometry);
        expect(gap > 0, "pair", slot, "overlaps while thought clear");
    }

    [[nodiscard]] bool is_in_chain(u32 first, u32 slot) const {
        while (first < pair_state::apart && first != slot) first = contacts_.records[first].next;
        return first == slot;
    }

    void note_color(std::vector<u32>& colors, u32 status, const ConstraintEnds& ends) {
        expect(color_in(status) != constraint_status::internal || holds_link(bodies_, ends), "body", ends.b,
               "has an internal constraint, but is no link");
        const ConstraintEnds leaders = leaders_of(bodies_, ends);
        for (const u32 body : {leaders.a, leaders.b}) {
            if (color_in(status) >= color_count || !bodies_.is_dynamic(body)) continue;
            expect(!has(colors[body], 1u << color_in(status)), "body", body,
                   "has two constraints of one colour");
            colors[body] |= 1u << color_in(status);
        }
    }

    void check_joints(std::vector<u32>& colors) {
        for (u32 joint = 0; joint < counters_.get(counter::joint_slots); ++joint) {
            const u32 status = joints_.all.status[joint];
            if (!has(status, constraint_status::live)) continue;
            const ConstraintEnds& ends = joints_.all.ends[joint];
            note_color(colors, status, ends);
            const u32 flags_a = bodies_.flags(ends.a);
            const u32 flags_b = bodies_.flags(ends.b);
            expect(has(flags_a & flags_b, body_flag::exists), "joint", joint, "has lost a body");
            expect(!has(flags_a | flags_b, body_flag::awake) || joints_.all.active.holds(joint), "joint",
                   joint, "is awake, but not listed");
            expect(!is_asleep(flags_a) || !is_asleep(flags_b) ||
                       island_root(bodies_, ends.a) == island_root(bodies_, ends.b),
                   "joint", joint, "joins two sleeping islands");
            const bool from_a = has(flags_a, body_flag::dynamic);
            expect(!has(status, constraint_status::separates) ||
                       joints_.separates(from_a ? ends.a : ends.b, from_a ? ends.b : ends.a),
                   "joint", joint, "is missing from its body's list");
        }
    }

    void check_contacts(std::vector<u32>& colors, std::vector<u32>& leaving) {
        for (u32 slot = 0; slot < counters_.get(counter::contact_slots); ++slot) {
            const u32 status = contacts_.status[slot];
            if (!has(status, constraint_status::live)) continue;
            const ContactRecord<float>& contact = contacts_.records[slot];
            expect(is_in_chain(pairs_.records[contact.pair].contact, slot), "contact", slot,
                   "is not its pair's");
            expect(status == with_point_count(status, contact.point_count), "contact", slot,
                   "has two point counts");
            if (either_has(contact.collider_a, contact.collider_b, collider_status::replaced)) {
                // A change of motion has cleared a body's colours already, and the next step does otherwise.
                for (const u32 body : {contact.body_a, contact.body_b})
                    leaving[bodies_.leader(body)] |= 1u << color_in(status);
                continue;
            }
            note_color(colors, status, contacts_.ends[slot]);

            const u32 flags_a = bodies_.flags(contact.body_a);
            const u32 flags_b = bodies_.flags(contact.body_b);
            expect(status == with_solved_flag(status, flags_a, flags_b), "contact", slot,
                   "disagrees with its bodies on sleep");
            if (has(status, constraint_status::solved)) {
                expect(contacts_.pool.active.holds(slot), "contact", slot, "is awake, but not listed");
                expect(!is_asleep(flags_a) && !is_asleep(flags_b), "contact", slot,
                       "joins an awake body to a sleeping one");
            } else if (is_asleep(flags_a) && is_asleep(flags_b)) {
                expect(island_root(bodies_, contact.body_a) == island_root(bodies_, contact.body_b),
                       "contact", slot, "joins two sleeping islands");
            }
        }
    }

    Counters counters_;
    Bodies bodies_;
    Colliders colliders_;
    Pairs pairs_;
    Contacts contacts_;
    Joints joints_;
    u32 body_slots_;
    u32 collider_slots_;
    std::vector<std::string> faults_;
};

}  // namespace

std::vector<std::string> validate(Simulation& simulation) {
    simulation.settle();
    std::vector<std::vector<GeometryCell>> memory;
    const Arrays copy = simulation.host().storage().download(simulation.device(), memory);
    return Validator(copy.state, simulation.registry().collider_ids().extent_after(0)).run();
}

}  // namespace cairn::core
