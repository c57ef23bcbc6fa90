#include "ensemble/starts.hpp"

#include <algorithm>
#include <utility>

namespace cairn::core {

Starts::Starts(Device& device, const Storage& storage)
    : device_(device), storage_(storage), starts_(1), slot_of_(storage.worlds()) {
    starts_[0].users = storage.worlds();
    slots_on_device_.assign(slot_of_);
}

void Starts::mark(std::span<const u32> worlds, std::span<const Start> starts) {
    // A world whose start is its own keeps the slot, so there are never more slots than worlds.
    const auto sharing =
        std::size_t(std::ranges::count_if(worlds, [&](u32 world) { return of(world).users > 1; }));
    const std::size_t needed = starts_.size() + sharing - std::min(sharing, free_slots_.size());
    const std::size_t ample =
        needed > image_.slots() ? std::max<std::size_t>(needed, 2 * image_.slots()) : needed;
    image_.reserve(u32(std::min<std::size_t>(ample, slot_of_.size())));

    std::vector<Move> moves;
    moves.reserve(worlds.size());
    for (std::size_t i = 0; i < worlds.size(); ++i) {
        const u32 world = worlds[i];
        if (of(world).users > 1) {
            if (free_slots_.empty()) {
                free_slots_.push_back(u32(starts_.size()));
                starts_.emplace_back();
            }
            assign(world, free_slots_.back());
            free_slots_.pop_back();
        }
        fill(slot_of(world), {starts[i].contents, starts[i].steps, 1});
        moves.push_back({.to = slot_of(world), .from = world});
    }
    image_.save(upload_moves(device_, storage_, moves));
    const u32 first = worlds.front();
    upload<u32>(device_, slots_on_device_.span(), first,
                std::span(slot_of_).subspan(first, worlds.back() + 1 - first));
}

void Starts::share(std::span<const u32> owners) {
    for (u32 world = 0; world < owners.size(); ++world) assign(world, slot_of(owners[world]));
    slots_on_device_.assign(slot_of_);
}

void Starts::assign(u32 world, u32 slot) {
    const u32 old = std::exchange(slot_of_[world], slot);
    ++starts_[slot].users;
    if (--starts_[old].users != 0) return;
    fill(old, {});
    free_slots_.push_back(old);
}

void Starts::fill(u32 slot, Start start) {
    with_orders_ -= u32(starts_[slot].contents.orders.any());
    with_orders_ += u32(start.contents.orders.any());
    starts_[slot] = std::move(start);
}

void Starts::restore(std::span<const u32> worlds) const {
    std::vector<Move> moves;
    moves.reserve(worlds.size());
    for (const u32 world : worlds) moves.push_back({.to = world, .from = slot_of(world)});
    image_.restore(upload_moves(device_, storage_, moves));
}

const DeviceList& Starts::restore_masked(Span<u32> mask, Span<u32> resets) const {
    const u32 worlds = storage_.worlds();
    Pass pass;
    pass.stage("roster");
    pass.for_each(1, EmptyLists{chosen_.view(), moves_.view(), chosen_.view(), moves_.view()});
    pass.for_each(worlds, ChooseMasked{mask, slots_on_device_.span(), resets, chosen_.view(),
                                       moves_.view().words, worlds});
    device_.run(pass);
    image_.restore({moves_.words(), expected_resets(worlds)});
    return chosen_;
}

}  // namespace cairn::core
