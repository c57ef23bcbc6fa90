#include "world/registry.hpp"

#include <algorithm>
#include <atomic>
#include <cairn/error.hpp>
#include <string>
#include <utility>

namespace cairn::core {
namespace {

/// Makes room at one go, but never in small steps.
template <class T>
void reserve_for(std::vector<T>& items, std::size_t size) {
    if (size > items.capacity()) items.reserve(std::max(size, 2 * items.capacity()));
}

}  // namespace

std::uint64_t next_world_serial() {
    static std::atomic<std::uint64_t> last{0};
    return ++last;
}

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

void Registry::reserve(std::size_t more_bodies, std::size_t more_colliders) {
    reserve_for(bodies_, body_ids_.extent_after(more_bodies));
    reserve_for(colliders_, collider_ids_.extent_after(more_colliders));
}

u32 Registry::add_body(const BodyDesc& desc, const MassProperties& mass) {
    const u32 id = body_ids_.take();
    if (id == bodies_.size()) bodies_.emplace_back();
    ++bodies_[id].generation;
    bodies_[id].born = steps_;
    any_new_ = true;
    bodies_[id].desc.motion = Motion::Static;
    describe(id, desc, mass);
    return id;
}

void Registry::describe(u32 body, const BodyDesc& desc, const MassProperties& mass) {
    movers_ += u32(desc.motion != Motion::Static) - u32(bodies_[body].desc.motion != Motion::Static);
    bodies_[body].mass = mass;
    BodyDesc& kept = bodies_[body].desc = desc;
    kept.colliders = std::vector<ColliderDesc>();
    kept.linear_velocity = kept.angular_velocity = {};
}

void Registry::remove_body(u32 body) {
    movers_ -= u32(bodies_[body].desc.motion != Motion::Static);
    body_ids_.give_back(body);
    ++bodies_[body].generation;
}

u32 Registry::add_collider(u32 body, const ColliderDesc& desc) {
    const u32 id = collider_ids_.take();
    if (id == colliders_.size()) colliders_.emplace_back();
    colliders_[id] = {.generation = colliders_[id].generation + 1, .desc = desc};
    append_collider(body, id);
    return id;
}

void Registry::append_collider(u32 body, u32 collider) {
    const u32 last = std::exchange(bodies_[body].last_collider, collider);
    (last == none ? bodies_[body].first_collider : colliders_[last].next) = collider;
    colliders_[collider].body = body;
    colliders_[collider].previous = last;
}

void Registry::remove_collider(u32 collider) {
    ColliderEntry& entry = colliders_[collider];
    BodyEntry& body = bodies_[entry.body];
    (entry.previous == none ? body.first_collider : colliders_[entry.previous].next) = entry.next;
    (entry.next == none ? body.last_collider : colliders_[entry.next].previous) = entry.previous;
    ++entry.generation;
    entry.desc = {};
    entry.geometry.reset();
    collider_ids_.give_back(collider);
}

void Registry::add_breakable(u32 body, Breakable breakable) {
    for (const u32 fragment : breakable.fragments) bodies_[fragment].whole = body;
    breakables_[body] = std::move(breakable);
}

std::vector<u32> Registry::release_breakage(u32 body) {
    std::vector<u32> changed = fragments_of(body);
    for (const u32 fragment : changed) bodies_[fragment].whole = world_body;
    breakables_.erase(body);
    changed.push_back(body);

    const auto whole = breakables_.find(std::exchange(bodies_[body].whole, world_body));
    if (whole == breakables_.end()) return changed;
    std::erase(whole->second.fragments, body);
    if (whole->second.fragments.empty()) {
        changed.push_back(whole->first);
        // Only the device knows whether it has broken.
        note_enabled(whole->first, false);
        breakables_.erase(whole);
    }
    return changed;
}

std::vector<u32> Registry::fragments_of(u32 body) const {
    const auto found = breakables_.find(body);
    return found != breakables_.end() ? found->second.fragments : std::vector<u32>();
}

Breakage Registry::breakage_of(u32 body) const {
    const auto found = breakables_.find(body);
    return {found != breakables_.end() ? found->second.impulse : 0, bodies_[body].whole};
}

std::vector<u32> Registry::colliders_of(u32 body) const {
    std::vector<u32> ids;
    for (u32 id = bodies_[body].first_collider; id != none; id = colliders_[id].next) ids.push_back(id);
    return ids;
}

BodyDesc Registry::description(u32 body) const {
    BodyDesc desc = bodies_[body].desc;
    for (const u32 id : colliders_of(body)) desc.colliders.push_back(colliders_[id].desc);
    return desc;
}

void Registry::recycle_ids() {
    ++steps_;
    any_new_ = false;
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

bool Registry::contains(cairn::Collider collider) const {
    return collider.world == serial_ && collider.index < colliders_.size() && collider.generation % 2 == 1 &&
           colliders_[collider.index].generation == collider.generation;
}

u32 Registry::id_of(cairn::Collider collider) const {
    if (!contains(collider)) refuse_handle("collider", collider.index, collider.world);
    return collider.index;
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

std::vector<u32> Registry::bodies() const {
    std::vector<u32> ids;
    for (u32 id = 0; id < bodies_.size(); ++id) {
        if (bodies_[id].generation % 2 == 1 && id != world_body) ids.push_back(id);
    }
    return ids;
}

}  // namespace cairn::core
