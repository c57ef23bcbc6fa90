#pragma once

#include <cairn/body.hpp>
#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "state/bodies.hpp"
#include "state/breakables.hpp"
#include "world/geometry_store.hpp"

namespace cairn::core {

/// Hands out ids, in an order that depends only on the calls made.
class IdPool {
public:
    /// One more than the highest id, once so many more are taken.
    [[nodiscard]] u32 extent_after(std::size_t count) const;
    [[nodiscard]] u32 in_use() const { return extent_ - u32(free_.size() + resting_.size()); }

    u32 take();
    /// The id rests until `recycle`.
    void give_back(u32 id) { resting_.push_back(id); }
    [[nodiscard]] bool any_resting() const { return !resting_.empty(); }
    void recycle();

private:
    friend struct StoredIds;
    u32 extent_ = 0;
    std::vector<u32> free_;
    std::vector<u32> resting_;
};

/// Only tells one world's handles from another's. No result depends on it.
std::uint64_t next_world_serial();

struct Breakable {
    float impulse = 0;
    std::vector<u32> fragments{};  ///< At least one.
};

/// What the host knows of bodies and colliders without asking the device.
class Registry {
public:
    struct BodyEntry {
        u32 generation = 0;  ///< Odd while the body exists.
        u32 first_collider = none;
        u32 last_collider = none;
        MassProperties mass{};
        std::uint64_t born = 0;  ///< How often ids had been recycled before it.
        /// Without its colliders, and at rest. Only the device knows whether a fracture has changed
        /// `enabled`.
        BodyDesc desc{.motion = Motion::Static};
        u32 whole = world_body;  ///< The breakable body that it is a fragment of, if any.
    };

    struct ColliderEntry {
        u32 generation = 0;
        u32 body = none;
        u32 previous = none;
        u32 next = none;
        u32 staged = none;  ///< Where its latest edit was put, which may have been sent since.
        GeometryLease geometry{};
        ColliderDesc desc{};
    };

    Registry();

    /// Adds a body without its colliders.
    u32 add_body(const BodyDesc& desc, const MassProperties& mass);
    void describe(u32 body, const BodyDesc& desc, const MassProperties& mass);
    void note_enabled(u32 body, bool enabled) { bodies_[body].desc.enabled = enabled; }
    /// Its colliders must have gone.
    void remove_body(u32 body);
    /// Puts it last in its body's list.
    u32 add_collider(u32 body, const ColliderDesc& desc);
    void remove_collider(u32 collider);
    void add_breakable(u32 body, Breakable breakable);
    /// Makes it neither breakable nor a fragment. Returns the bodies whose `Breakage` that changes.
    std::vector<u32> release_breakage(u32 body);
    void reserve(std::size_t more_bodies, std::size_t more_colliders);
    /// After a step, whose start has cleared away the pairs of what was removed.
    void recycle_ids();
    /// If not, `recycle_ids` may be left out.
    [[nodiscard]] bool awaits_step() const {
        return any_new_ || body_ids_.any_resting() || collider_ids_.any_resting();
    }

    [[nodiscard]] bool contains(Body body) const;
    /// These three throw `StaleHandle`, with the reason.
    [[nodiscard]] u32 id_of(Body body) const;
    [[nodiscard]] std::vector<u32> ids_of(std::span<const Body> bodies) const;
    [[nodiscard]] const BodyEntry& at(Body body) const { return bodies_[id_of(body)]; }
    [[nodiscard]] const BodyEntry& body(u32 id) const { return bodies_[id]; }
    /// With its colliders.
    [[nodiscard]] BodyDesc description(u32 body) const;
    [[nodiscard]] std::vector<u32> colliders_of(u32 body) const;
    [[nodiscard]] Body handle_of(u32 id) const { return {id, bodies_[id].generation, serial_}; }
    /// Without the world's own.
    [[nodiscard]] std::vector<u32> bodies() const;
    [[nodiscard]] bool is_dynamic(u32 id) const { return bodies_[id].desc.motion == Motion::Dynamic; }
    /// Whether it was added since the last step.
    [[nodiscard]] bool is_new(u32 id) const { return bodies_[id].born == steps_; }
    /// Without the world's own.
    [[nodiscard]] u32 body_count() const { return body_ids_.in_use() - 1; }
    /// Those that are not static.
    [[nodiscard]] u32 mover_count() const { return movers_; }

    [[nodiscard]] const std::map<u32, Breakable>& breakables() const { return breakables_; }
    [[nodiscard]] std::vector<u32> fragments_of(u32 body) const;
    [[nodiscard]] Breakage breakage_of(u32 body) const;

    [[nodiscard]] bool contains(cairn::Collider collider) const;
    [[nodiscard]] u32 id_of(cairn::Collider collider) const;
    [[nodiscard]] const ColliderEntry& collider(u32 id) const { return colliders_[id]; }
    [[nodiscard]] ColliderEntry& collider(u32 id) { return colliders_[id]; }
    [[nodiscard]] cairn::Collider collider_handle(u32 id) const {
        return {id, colliders_[id].generation, serial_};
    }

    [[nodiscard]] std::uint64_t serial() const { return serial_; }
    [[noreturn]] void refuse_handle(const std::string& noun, u32 index, std::uint64_t world) const;

    [[nodiscard]] const IdPool& body_ids() const { return body_ids_; }
    [[nodiscard]] const IdPool& collider_ids() const { return collider_ids_; }

private:
    friend struct StoredContents;
    void append_collider(u32 body, u32 collider);

    std::uint64_t serial_;
    std::uint64_t steps_ = 0;
    bool any_new_ = false;
    u32 movers_ = 0;
    IdPool body_ids_;
    IdPool collider_ids_;
    std::vector<BodyEntry> bodies_;
    std::vector<ColliderEntry> colliders_;
    std::map<u32, Breakable> breakables_;
};

}  // namespace cairn::core
