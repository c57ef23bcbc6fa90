/// Checks an image from a file against its world's contents. What passes may still be physically odd, but no
/// kernel will leave its arrays, loop for ever, or race with itself.
#include <algorithm>

#include "snapshot/state_image.hpp"
#include "world/body_records.hpp"

namespace cairn::core {
namespace {

class Checker {
public:
    Checker(const StateImage& image, const Contents& contents, bool diverged)
        : image_(image),
          diverged_(diverged),
          contents_(contents),
          registry_(*contents.registry),
          articulations_(*contents.articulations),
          bodies_(registry_.body_ids().extent_after(0)),
          colliders_(registry_.collider_ids().extent_after(0)) {}

    void run(std::uint64_t steps) {
        require(image_.bodies.size() == registry_.body_count() &&
                    image_.colliders.size() == registry_.collider_ids().in_use() &&
                    image_.joints.size() == contents_.joints->ids().in_use() &&
                    image_.links.size() == articulations_.link_count(),
                "the state is not that of these bodies, colliders, joints and links");
        check_colliders();
        check_bodies();
        check_links();
        check_joints();
        check_pairs();
        check_events(steps);

        needs_ |= check_controller_images(image_.controllers, contents_);
        require(image_.deformables.size() == contents_.deformables->ids().in_use(),
                "the state is not that of these deformables");
        if (!image_.deformables.empty()) needs_ |= check_deformable_images(image_.deformables, contents_);
        require(image_.continuum.has_value() == has(contents_.features, feature::continuum),
                "the state is not that of these particles and this wind");
        if (image_.continuum) check_continuum_image(*image_.continuum, contents_, diverged_);
        needs_ |= contents_.masses.features(contents_.settings);
        if (contents_.settings.sleep) needs_ |= feature::sleep;
        if (!registry_.breakables().empty()) needs_ |= feature::breakables;
        if ((contents_.features & (feature::contact_events | feature::triggers | feature::breakables)) != 0)
            needs_ |= feature::events;
        require(has(contents_.features, needs_) && has(feature::all, contents_.features),
                "the features in use are not those that the world declares");
    }

private:
    struct KnownBody {
        u32 flags = 0;
        u32 island = none;
        u32 colors = 0;
    };
    struct KnownCollider {
        u32 body = none;
        u32 status = 0;
        Aabb before{};
    };

    [[nodiscard]] bool is_unit(float length_squared) const {
        return diverged_ || abs(length_squared - 1) < 1e-2f;
    }

    void check_colliders() {
        using namespace collider_status;
        auto stored = image_.colliders.begin();
        for (u32 id = 0; id < colliders_.size(); ++id) {
            if (!registry_.contains(registry_.collider_handle(id))) continue;
            require((stored->status & flags) == 0 || has(stored->status, moved),
                    "a collider's status is unknown");
            colliders_[id] = {registry_.collider(id).body, stored->status, stored->boxes.before};
            ++stored;
        }
        for (const RemovedCollider& removed : image_.removed_colliders) {
            require(removed.id < colliders_.size() && colliders_[removed.id].body == none &&
                        removed.body < bodies_.size() && has(removed.status, moved | replaced),
                    "a removed collider is out of range, or still in use");
            colliders_[removed.id] = {removed.body, removed.status, {}};
        }
    }

    void check_bodies() {
        auto stored = image_.bodies.begin();
        for (const u32 id : registry_.bodies()) {
            const BodyImage& body = *stored++;
            check_against_description(id, body.flags);
            const Quat& q = body.pose.rotation;
            require(is_unit(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w), "a body's rotation is not unit");

            bodies_[id] = {body.flags, body.island, 0};
            if (is_asleep(body.flags)) needs_ |= feature::sleep;
            if (body.burden != 0) needs_ |= feature::bracing;
            require(body.island == id || (body.island < id && bodies_[body.island].island == body.island &&
                                          is_asleep(body.flags) && is_asleep(bodies_[body.island].flags)),
                    "a body's island does not lead to a sleeping root");
        }
    }

    void check_against_description(u32 id, u32 flags) {
        using namespace body_flag;
        const BodyDesc desc = registry_.description(id);
        needs_ |= features_of(desc);
        converted_.clear();
        const u32 expected = convert_body(desc, contents_.settings, converted_).body.flags;
        const bool may_be_awake = has(flags, enabled) && desc.motion != Motion::Static;
        const u32 known = exists | described | (has(contents_.features, feature::breakables) ? 0 : enabled);
        require(
            has(lasting, flags) && ((flags ^ expected) & known) == 0 && (may_be_awake || !has(flags, awake)),
            "a body's flags contradict its description");

        const bool is_link = articulations_.membership(id).id != none;
        require(!is_link || (has(flags, enabled) && !registry_.breakables().contains(id)),
                "a link is disabled or breakable");
        require(has(flags, link) == is_link && (is_link || (flags & (placed | pushed)) == 0) &&
                    (!has(flags, astray) || articulations_.ids().extent_after(0) != 0),
                "a body's flags contradict the articulations");

        u32 collider = registry_.body(id).first_collider;
        for (const ColliderEdit& edit : converted_) {
            const u32 status = colliders_[collider].status;
            require(((status - odometer_in(status)) & ~collider_status::flags) == edit.status,
                    "a collider's status contradicts its description");
            collider = registry_.collider(collider).next;
        }
    }

    void check_links() {
        if (articulations_.ids().extent_after(0) != 0) needs_ |= feature::articulations;
        auto stored = image_.links.begin();
        for (const u32 id : articulations_.articulations()) {
            const KnownBody& leader = bodies_[articulations_[id].model.links[0].body];
            for (const LinkModel& link : articulations_[id].model.links) {
                const LinkImage& q = *stored++;
                const KnownBody& body = bodies_[link.body];
                const bool in_doubt = (body.flags & (body_flag::placed | body_flag::pushed)) != 0;
                require(!in_doubt || has(leader.flags, body_flag::astray),
                        "a link is in doubt, and its leader is not");
                require(link.kind != LinkJoint::Ball || has(body.flags, body_flag::placed) ||
                            is_unit(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3]),
                        "a ball joint's rotation is not unit");
                require(is_asleep(body.flags) == is_asleep(leader.flags) &&
                            (!is_asleep(body.flags) || body.island == leader.island),
                        "an articulation's links do not sleep together");
            }
        }
    }

    [[nodiscard]] u32 leader_of(u32 body) const {
        const u32 id = articulations_.membership(body).id;
        return id == none ? body : articulations_[id].model.links[0].body;
    }

    void check_joints() {
        auto stored = image_.joints.begin();
        for (const u32 id : contents_.joints->joints()) {
            const JointImage& joint = *stored++;
            const JointModel& model = contents_.joints->model(id);
            for (const u32 body : {model.body_a, model.body_b}) {
                require(body == world_body ||
                            (body < bodies_.size() && has(bodies_[body].flags, body_flag::jointed)),
                        "a joint's body is missing");
            }
            const bool in_tree = articulations_.membership(id, model).id != none;
            require(in_tree == (joint.color == constraint_status::internal) && !(in_tree && joint.broken),
                    "a joint's colour contradicts the articulations");
            if (model.enabled && !joint.broken) {
                claim_color(model.body_a, joint.color);
                if (leader_of(model.body_a) != leader_of(model.body_b))
                    claim_color(model.body_b, joint.color);
            }
            if (joint.brace != 0) needs_ |= feature::bracing;
            require(joint.kind < class_count, "a joint's class is unknown");
            if (min(model.break_force, model.break_torque) != infinity) needs_ |= feature::events;
        }
    }

    void check_pairs() {
        std::pair<u32, u32> last = {0, 0};
        std::size_t contacts = 0;
        for (const PairImage& pair : image_.pairs) {
            require(pair.first < pair.second && pair.second < colliders_.size() &&
                        colliders_[pair.first].body != none && colliders_[pair.second].body != none,
                    "a pair's colliders are missing");
            require(std::exchange(last, {pair.first, pair.second}) < std::pair(pair.first, pair.second),
                    "the pairs are out of order");
            require(contacts + pair.contact_count <= image_.contacts.size(), "a pair's contacts are missing");
            check_pair(pair, std::span(image_.contacts).subspan(contacts, pair.contact_count));
            contacts += pair.contact_count;
        }

        std::size_t points = 0;
        for (const ContactImage& contact : image_.contacts) {
            require(contact.record.point_count != 0 && is_unit(length_squared(contact.record.normal)),
                    "a contact has no points, or a normal that is not unit");
            if (contact.brace != 0) needs_ |= feature::bracing;
            points += contact.record.point_count;
        }
        require(contacts == image_.contacts.size() && points == image_.points.size(),
                "the counts of contacts and their points do not add up");
    }

    void check_pair(const PairImage& pair, std::span<const ContactImage> contacts) {
        const KnownCollider& a = colliders_[pair.first];
        const KnownCollider& b = colliders_[pair.second];
        if (pair.touching != touch_state::apart) needs_ |= feature::events;
        // A body that changed its motion has had its colliders replaced, and may hold a colour many times.
        for (const ContactImage& contact : contacts) {
            for (const KnownCollider* side : {&a, &b})
                claim_color(has(side->status, collider_status::replaced) ? world_body : side->body,
                            contact.color);
        }
        if (has(a.status | b.status, collider_status::replaced)) return;

        const u32 flags_a = bodies_[a.body].flags, flags_b = bodies_[b.body].flags;
        for (const ContactImage& contact : contacts) {
            const bool may_be_internal = has(flags_a | flags_b, body_flag::link);
            require(contact.color != constraint_status::internal || may_be_internal,
                    "an internal contact holds no link");
        }
        const bool senses = has(a.status | b.status, collider_status::trigger);
        const bool meshes = kind_in(a.status) == ShapeKind::Mesh || kind_in(b.status) == ShapeKind::Mesh;
        require(a.body != b.body && has(flags_a & flags_b, body_flag::enabled) &&
                    (diverged_ || overlaps(a.before, b.before)) &&
                    (senses || has(flags_a | flags_b, body_flag::dynamic)),
                "a pair joins colliders that cannot meet");
        require(contacts.empty() || (!senses && pair.chained == meshes),
                "a pair has contacts that it cannot have");
    }

    void claim_color(u32 body, u32 color) {
        require(color <= split_color || color == constraint_status::uncolored ||
                    color == constraint_status::internal,
                "a colour is unknown");
        KnownBody& leader = bodies_[leader_of(body)];
        if (color >= color_count || !has(leader.flags, body_flag::dynamic)) return;
        require(!has(leader.colors, 1u << color), "a body has two constraints of one colour");
        leader.colors |= 1u << color;
    }

    void check_events(std::uint64_t steps) {
        const auto& [events, lost] = image_.events;
        // Edits log events for the next step.
        const auto is_recent = [&](std::uint64_t step) { return step != 0 && steps + 1 - step < none; };
        require(std::ranges::all_of(events, is_recent, &LoggedEvent::step) &&
                    (!lost || (is_recent(lost->first) && is_recent(lost->last) && lost->first <= lost->last)),
                "an unread event has a step that is out of range");
        if (lost || !events.empty()) needs_ |= feature::events;
    }

    const StateImage& image_;
    bool diverged_;
    const Contents& contents_;
    const Registry& registry_;
    const ArticulationRegistry& articulations_;
    std::vector<KnownBody> bodies_;
    std::vector<KnownCollider> colliders_;
    std::vector<ColliderEdit> converted_;
    u32 needs_ = 0;
};

}  // namespace

void check_state(const StateImage& image, const Contents& contents, std::uint64_t steps, bool diverged) {
    Checker(image, contents, diverged).run(steps);
}

}  // namespace cairn::core
