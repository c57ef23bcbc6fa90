#pragma once

#include <span>
#include <vector>

#include "ensemble/roster.hpp"
#include "world/contents.hpp"
#include "world/image.hpp"

namespace cairn::core {

/// What each world of an ensemble is reset to. Worlds share a start until one of them marks its own.
class Starts {
public:
    struct Start {
        Contents contents;
        std::uint64_t steps = 0;
        u32 users = 0;
    };

    /// Every world has start 0, which must be saved before it is used.
    Starts(Device& device, const Storage& storage);

    /// Saves the state of one or more settled worlds, which ascend. If it throws, it has changed nothing.
    void mark(std::span<const u32> worlds, std::span<const Start> starts);
    /// Gives each world the start of the one that is listed for it, which is listed for itself too.
    void share(std::span<const u32> owners);

    [[nodiscard]] u32 slot_of(u32 world) const { return slot_of_[world]; }
    [[nodiscard]] const Start& of(u32 world) const { return starts_[slot_of(world)]; }
    [[nodiscard]] const Image& image() const { return image_; }
    /// Whether some world would need the host in the first step after its reset.
    [[nodiscard]] bool have_orders() const { return with_orders_ != 0; }

    void restore(std::span<const u32> worlds) const;
    /// Restores the worlds that the mask chooses, counts that in `resets`, and returns their list.
    const DeviceList& restore_masked(Span<u32> mask, Span<u32> resets) const;

private:
    void assign(u32 world, u32 slot);
    void fill(u32 slot, Start start);

    Device& device_;
    const Storage& storage_;
    Image image_{device_, storage_};
    std::vector<Start> starts_;  ///< By slot of the image.
    std::vector<u32> free_slots_;
    std::vector<u32> slot_of_;
    u32 with_orders_ = 0;
    DeviceArray<u32> slots_on_device_{device_, "worlds' starts"};
    DeviceList chosen_{device_, storage_.worlds()};
    DeviceList moves_{device_, 2 * std::size_t{storage_.worlds()}};
};

/// About how many worlds a mask chooses.
inline u32 expected_resets(u32 worlds) { return divide_up(worlds, 8); }

}  // namespace cairn::core
