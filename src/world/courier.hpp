#pragma once

#include <algorithm>

#include "world/edits.hpp"
#include "world/storage.hpp"

namespace cairn::core {

/// Fills a staging array with the edits of one world after another, and runs a kernel whenever it is full.
template <class Item, class MakeKernel>
class Courier {
public:
    /// `make_kernel(portion, items)` may still change the items.
    Courier(Device& device, const Arrays& arrays, Span<Item> staged, u32 room, MakeKernel make_kernel)
        : device_(device), arrays_(arrays), staged_(staged), room_(room), make_kernel_(make_kernel) {}

    void add(u32 world, std::span<const Item> items) {
        while (!items.empty()) {
            const auto count = u32(std::min(items.size(), room_ - items_.size()));
            bounds_.insert(bounds_.end(), {u32(items_.size()), count});
            worlds_.push_back(world);
            items_.insert(items_.end(), items.begin(), items.begin() + count);
            largest_ = max(largest_, count);
            items = items.subspan(count);
            if (items_.size() == room_) send();
        }
    }

    void send() {
        if (items_.empty()) return;
        const bool alone = worlds_.size() == 1;
        if (!alone) upload_bounds();
        const Portion portion = {arrays_.state.counters, alone ? largest_ : none, arrays_.number,
                                 arrays_.staging.portions};
        Pass pass;
        pass.stage("edits");
        pass.run_in(upload_worlds(device_, arrays_, worlds_));
        pass.for_each(largest_, make_kernel_(portion, std::span(items_)));
        upload<Item>(device_, staged_, 0, items_);
        device_.run(pass);

        items_.clear();
        worlds_.clear();
        bounds_.clear();
        largest_ = 0;
    }

private:
    /// Worlds that are close go in one piece, with zeros for those between them.
    void upload_bounds() const {
        constexpr u32 widest_gap = 1024;
        std::vector<u32> piece;
        u32 first = 0;
        for (std::size_t i = 0; i < worlds_.size(); ++i) {
            if (piece.empty()) first = worlds_[i];
            piece.resize(2 * std::size_t{worlds_[i] - first});
            piece.insert(piece.end(), {bounds_[2 * i], bounds_[2 * i + 1]});
            if (i + 1 < worlds_.size() && worlds_[i + 1] - worlds_[i] <= widest_gap) continue;
            upload<u32>(device_, arrays_.staging.portions, 2 * std::size_t{first}, piece);
            piece.clear();
        }
    }

    Device& device_;
    const Arrays& arrays_;
    Span<Item> staged_;
    u32 room_;
    MakeKernel make_kernel_;
    std::vector<Item> items_;
    std::vector<u32> worlds_;
    std::vector<u32> bounds_;  ///< As in `Portion`, for each of `worlds_`.
    u32 largest_ = 0;
};

}  // namespace cairn::core
