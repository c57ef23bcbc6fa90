#include "world/registry.hpp"

#include <algorithm>
#include <atomic>
#include <cairn/error.hpp>
#include <string>

#include "world/geometry_store.hpp"

namespace cairn::core {
namespace {

/// Only tells one world's handles from another's. No result depends on it.
std::uint64_t next_world_serial() {
    static std::atomic<std::uint64_t> last{0};
    return ++last;
}

}  // namespace

u32 IdPool::extent_after(std::size_t count) const {
    return u32(std::min<std::size_t>(none, extent_ + count - std::min(count, free_.size())));
}

u32 IdPool::take() {
    if (free_.empty()) return extent_++;
    const u32 id = free_.back();
    free_.pop_back();
    return id;
}

void IdPool::recycle() {
    free_.insert(free_.end(), resting_.rbegin(), resting_.rend());
    resting_.clear();
}

Registry::Registry() : serial_(next_world_serial()), bodies_(1) {
    body_ids_.take();  // `world_body`, which no handle names
}

Body Registry::add(NewBody& body, std::span<NewCollider> colliders, const BodyDesc& desc,
                   const MassProperties& mass) {
    body.id = body_ids_.take();
    if (body.id == bodies_.size()) bodies_.emplace_back();
    const u32 generation = bodies_[body.id].generation + 1;

    for (NewCollider& collider : colliders) collider.id = collider_ids_.take();
    colliders_.resize(collider_ids_.extent_after(0));
    for (u32 k = 0; k < colliders.size(); ++k) {
        colliders[k].body = body.id;
        colliders[k].next = k + 1 < colliders.size() ? colliders[k + 1].id : none;
        colliders_[colliders[k].id] = {colliders[k].next, k, GeometryStore::key_of(desc.colliders[k].shape)};
    }
    body.first_collider = colliders.empty() ? none : colliders.front().id;
    bodies_[body.id] = {generation, desc.motion, body.first_collider, mass, steps_};
    return {body.id, generation, serial_};
}

void Registry::remove(Body body) {
    BodyEntry& entry = bodies_[body.index];
    for (u32 id = entry.first_collider; id != none; id = colliders_[id].next) collider_ids_.give_back(id);
    body_ids_.give_back(body.index);
    ++entry.generation;
}

void Registry::recycle_ids() {
    ++steps_;
    body_ids_.recycle();
    collider_ids_.recycle();
}

bool Registry::contains(Body body) const {
    return body.world == serial_ && body.index < bodies_.size() && body.generation % 2 == 1 &&
           bodies_[body.index].generation == body.generation;
}

u32 Registry::id_of(Body body) const {
    if (!contains(body)) refuse_handle("body", body.index, body.world);
    return body.index;
}

void Registry::refuse_handle(const std::string& noun, u32 index, std::uint64_t world) const {
    std::string reason = "is stale: " + noun + " " + std::to_string(index) + " was removed";
    if (world != serial_) reason = world == 0 ? "is null" : "belongs to another world";
    throw Error(ErrorCode::StaleHandle, "the " + noun + " handle " + reason);
}

std::vector<u32> Registry::ids_of(std::span<const Body> bodies) const {
    std::vector<u32> ids;
    ids.reserve(bodies.size());
    for (const Body body : bodies) ids.push_back(id_of(body));
    return ids;
}

std::vector<u32> Registry::dynamic_bodies() const {
    std::vector<u32> ids;
    for (u32 id = 0; id < bodies_.size(); ++id) {
        if (bodies_[id].generation % 2 == 1 && bodies_[id].motion == Motion::Dynamic) ids.push_back(id);
    }
    return ids;
}

}  // namespace cairn::core
