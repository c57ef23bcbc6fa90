#include "ensemble/roster.hpp"

#include <bit>
#include <numeric>

#include "world/edits.hpp"
#include "world/inspection.hpp"

namespace cairn::core {
namespace {

/// As `Worlds::list` has them.
template <class Wanted>
std::vector<u32> list_of(u32 worlds, const Wanted& is_wanted) {
    std::vector<u32> list = {0};
    for (u32 world = 0; world < worlds; ++world) {
        if (is_wanted(world)) list.push_back(world);
    }
    list[0] = u32(list.size() - 1);
    return list;
}

}  // namespace

std::vector<u32> every_world(u32 count) {
    std::vector<u32> worlds(count);
    std::iota(worlds.begin(), worlds.end(), 0);
    return worlds;
}

Roster::Roster(Device& device, const Storage& storage) : device_(device), storage_(storage), paused_(size()) {
    all_.assign(list_of(size(), [](u32 /*world*/) { return true; }));
    running_.reserve(1 + std::size_t{size()});
    for (DeviceArray<u32>* table : {&steps_, &failures_, &active_}) table->reserve(size());
    reports_.reserve(size());
    number_worlds();
}

/// A kernel knows its world only by its arrays, so each learns its number a bit at a time.
void Roster::number_worlds() const {
    for (u32 bit = 1; bit < size(); bit *= 2) {
        const std::vector<u32> list = list_of(size(), [&](u32 world) { return has(world, bit); });
        Pass pass;
        pass.run_in(upload_worlds(device_, storage_.arrays(), std::span(list).subspan(1)));
        pass.for_each(1, AddToNumber{storage_.arrays().number, bit});
        device_.run(pass);
    }
}

Member Roster::member() const {
    const Arrays& arrays = storage_.arrays();
    return {arrays.number, arrays.state.counters, steps_.span(), failures_.span(), active_.span()};
}

void Roster::set_paused(u32 world, bool paused) {
    if (paused_[world] != paused) running_count_ = none;
    paused_[world] = paused;
}

Worlds Roster::all() const { return listed_worlds(storage_.arrays(), all_.span(), size()); }

Worlds Roster::running() {
    if (running_count_ == none) {
        const std::vector<u32> list = list_of(size(), [&](u32 world) { return !paused_[world]; });
        running_.assign(list);
        running_count_ = list[0];
    }
    return listed_worlds(storage_.arrays(), running_.span(), min(std::bit_ceil(running_count_), size()));
}

Worlds Roster::listed(const DeviceList& list, u32 expected) const {
    return listed_worlds(storage_.arrays(), list.words(), expected);
}

std::vector<WorldReport> Roster::report(Pass& pass, u32 first, u32 count) const {
    pass.stage(inspection_stage);
    pass.for_each(1, ReportWorld{member(), reports_.span()});
    device_.run(pass);
    return items_of<WorldReport>(*reports_.request(first, count));
}

}  // namespace cairn::core
