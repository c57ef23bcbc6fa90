#pragma once

#include <cairn/body.hpp>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "world/edit_kernels.hpp"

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
    void recycle();

private:
    u32 extent_ = 0;
    std::vector<u32> free_;
    std::vector<u32> resting_;
};

/// What the host knows of bodies and colliders without asking the device.
class Registry {
public:
    struct BodyEntry {
        u32 generation = 0;  ///< Odd while the body exists.
        Motion motion = Motion::Static;
        u32 first_collider = none;
        MassProperties mass{};
        std::uint64_t born = 0;  ///< How many steps came before it.
    };

    struct ColliderEntry {
        u32 next = none;
        u32 index_in_body = 0;
        const void* hull = nullptr;  ///< Its key in the hull store, if it has one.
    };

    Registry();

    /// Fills in the ids and links of a body and its colliders.
    Body add(NewBody& body, std::span<NewCollider> colliders, const BodyDesc& desc,
             const MassProperties& mass);
    void remove(Body body);
    /// After a step, whose start has cleared away the pairs of what was removed.
    void recycle_ids();

    [[nodiscard]] bool contains(Body body) const;
    /// These three throw `StaleHandle`, with the reason.
    [[nodiscard]] u32 id_of(Body body) const;
    [[nodiscard]] std::vector<u32> ids_of(std::span<const Body> bodies) const;
    [[nodiscard]] const BodyEntry& at(Body body) const { return bodies_[id_of(body)]; }
    [[nodiscard]] const ColliderEntry& collider(u32 id) const { return colliders_[id]; }
    [[nodiscard]] Body handle_of(u32 id) const { return {id, bodies_[id].generation, serial_}; }
    [[nodiscard]] std::vector<u32> dynamic_bodies() const;
    [[nodiscard]] bool is_dynamic(u32 id) const { return bodies_[id].motion == Motion::Dynamic; }
    /// Whether it was added since the last step.
    [[nodiscard]] bool is_new(u32 id) const { return bodies_[id].born == steps_; }
    /// Without the world's own.
    [[nodiscard]] u32 body_count() const { return body_ids_.in_use() - 1; }

    [[nodiscard]] std::uint64_t serial() const { return serial_; }
    [[noreturn]] void refuse_handle(const std::string& noun, u32 index, std::uint64_t world) const;

    [[nodiscard]] const IdPool& body_ids() const { return body_ids_; }
    [[nodiscard]] const IdPool& collider_ids() const { return collider_ids_; }

private:
    std::uint64_t serial_;
    std::uint64_t steps_ = 0;
    IdPool body_ids_;
    IdPool collider_ids_;
    std::vector<BodyEntry> bodies_;
    std::vector<ColliderEntry> colliders_;
};

}  // namespace cairn::core
