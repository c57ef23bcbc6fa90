#pragma once

#include <cstddef>
#include <cstring>
#include <type_traits>
#include <vector>

#include "device/gpu_teams.hpp"
#include "device/kernel_code.hpp"
#include "device/kernel_form.hpp"

namespace cairn::core {

/// Which worlds a dispatch runs in. By default, only in world 0.
///
/// In each, a span of a buffer with parts views that world's part. Worlds are independent: a device may take
/// one through all the consecutive dispatches that have one list before it starts on the next.
struct Worlds {
    u32 only = 0;  ///< The one world, if there is no list.
    /// In a shared buffer: a count, which may be 0, and then so many distinct world numbers. An earlier
    /// dispatch may write it, unless that one runs in this same list.
    Span<u32> list{};
    u32 expected = 0;  ///< A guess at the count. A wrong one only costs time.
    u32 width = 0;     ///< How many GPU threads of a group one world can keep busy. 0 stands for all.

    [[nodiscard]] bool are_listed() const { return list.data != nullptr; }

    friend bool operator==(const Worlds& a, const Worlds& b) {
        return a.only == b.only && a.list.data == b.list.data && a.expected == b.expected &&
               a.width == b.width;
    }
};

struct Dispatch {
    const KernelCode* code;
    std::vector<std::byte> arguments;  ///< The kernel struct.
    u32 expected_size;
    const char* stage;
    Worlds worlds;
    u32 followers = 0;  ///< So many of the next dispatches are empty whenever this one is.
    u32 width = 0;      ///< In place of `Worlds::width`, and for a lone world too.

    [[nodiscard]] u32 group_width() const {
        return width != 0 || !worlds.are_listed() ? width : worlds.width;
    }

    friend bool operator==(const Dispatch&, const Dispatch&) = default;
};

/// A list of kernels. Each runs when the one before has finished, and sees its writes.
class Pass {
public:
    /// Names the dispatches that follow, for profiles. The name must outlive the device.
    void stage(const char* name) { stage_ = name; }

    /// Applies to the dispatches that follow, whose `expected_size` is then that of one world.
    void run_in(const Worlds& worlds) { worlds_ = worlds; }

    /// `expected_size` only picks how many GPU threads start. They stride over the kernel's own `size()`,
    /// so a wrong guess costs time and never changes a result.
    template <class Kernel>
    void for_each(u32 expected_size, const Kernel& kernel) {
        static_assert(std::is_trivially_copyable_v<Kernel> && sizeof(Kernel) <= max_kernel_size);
        std::vector<std::byte> arguments(sizeof(Kernel));
        std::memcpy(arguments.data(), &kernel, sizeof(Kernel));
        dispatches_.push_back({&code_of<Kernel>(), std::move(arguments), expected_size, stage_, worlds_});
        if constexpr (SquadKernel<Kernel>) dispatches_.back().width = warp_threads;
    }

    /// Tells that all dispatches since this one are empty whenever it is, so that the CPU can skip them. They
    /// share its stage and its worlds.
    void note_empty_with(std::size_t first) {
        dispatches_[first].followers = u32(dispatches_.size() - first - 1);
    }

    /// The same pass, with the dispatches that have no list so many worlds further on.
    [[nodiscard]] Pass moved_by(u32 worlds) const {
        Pass moved = *this;
        for (Dispatch& dispatch : moved.dispatches_) dispatch.worlds.only += worlds;
        return moved;
    }

    [[nodiscard]] const std::vector<Dispatch>& dispatches() const { return dispatches_; }

private:
    std::vector<Dispatch> dispatches_;
    const char* stage_ = "other";
    Worlds worlds_;
};

}  // namespace cairn::core
