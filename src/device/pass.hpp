#pragma once

#include <cstddef>
#include <cstring>
#include <type_traits>
#include <vector>

#include "device/kernel_code.hpp"

namespace cairn::core {

struct Dispatch {
    const KernelCode* code;
    std::vector<std::byte> arguments;  ///< The kernel struct.
    u32 expected_size;
    const char* stage;

    friend bool operator==(const Dispatch&, const Dispatch&) = default;
};

/// A list of kernels. Each runs when the one before has finished, and sees its writes.
class Pass {
public:
    /// Names the dispatches that follow, for profiles. The name must outlive the device.
    void stage(const char* name) { stage_ = name; }

    /// `expected_size` only picks how many GPU threads start. They stride over the kernel's own `size()`,
    /// so a wrong guess costs time and never changes a result.
    template <class Kernel>
    void for_each(u32 expected_size, const Kernel& kernel) {
        static_assert(std::is_trivially_copyable_v<Kernel>);
        std::vector<std::byte> arguments(sizeof(Kernel));
        std::memcpy(arguments.data(), &kernel, sizeof(Kernel));
        dispatches_.push_back({&code_of<Kernel>(), std::move(arguments), expected_size, stage_});
    }

    [[nodiscard]] const std::vector<Dispatch>& dispatches() const { return dispatches_; }

private:
    std::vector<Dispatch> dispatches_;
    const char* stage_ = "other";
};

}  // namespace cairn::core
