/// Turns a kernel struct into the functions that the CPU device calls. For generated code.
#pragma once

#include "device/cpu/cpu_kernel.hpp"
#include "device/kernel_form.hpp"
#include "device/spans.hpp"
#include "kernel/append.hpp"

namespace cairn::core {

/// A copy on the stack, which no store through a span can alias, so its fields can stay in registers.
template <class Kernel>
CAIRN_INLINE Kernel local_copy(const void* arguments) {
    Kernel kernel;
    __builtin_memcpy(static_cast<void*>(&kernel), arguments, sizeof(Kernel));
    return kernel;
}

template <class Kernel>
u32 size_on_cpu(const void* arguments) {
    return local_copy<Kernel>(arguments).size();
}

template <class Kernel>
u32 size_in_world(const void* arguments, const ByteCount* strides, u32 world) {
    auto kernel = local_copy<Kernel>(arguments);
    move_spans(kernel, strides, ByteCount{world});
    return kernel.size();
}

template <class Kernel>
void run_on_cpu(const void* arguments, u32 begin, u32 end) {
    const auto kernel = local_copy<Kernel>(arguments);
    const HeldAppends appends(!GroupKernel<Kernel> && end - begin > 1);
    for (u32 item = begin; item < end; ++item) {
        if constexpr (SharingKernel<Kernel>) {
            typename Kernel::Shared shared;
            kernel(Group{item, 0, 1}, shared);
        } else if constexpr (GroupKernel<Kernel>) {
            kernel(Group{item, 0, 1});
        } else {
            kernel(item);
        }
    }
}

template <class Kernel, bool wide>
constexpr u32 grain_of() {
    if constexpr (requires { Kernel::cpu_grain; }) {
        static_assert(Kernel::cpu_grain > 0);
        return Kernel::cpu_grain;
    } else if constexpr (GroupKernel<Kernel>) {
        return 1;
    } else {
        return wide ? 8 : 128;
    }
}

template <class Kernel, bool wide>
constexpr cairn_common::CpuEntry cpu_entry = {size_on_cpu<Kernel>, size_in_world<Kernel>, run_on_cpu<Kernel>,
                                              grain_of<Kernel, wide>()};

template <class Kernel, bool wide = false>
constexpr cairn_common::CpuKernel single_cpu_kernel() {
    cairn_common::CpuKernel kernel{};
    for (auto& build : kernel.builds) build = cpu_entry<Kernel, wide>;
    return kernel;
}

/// The tables hold the other builds of all the wide kernels of one `cairn_add_kernels`; this is number
/// `index`.
template <class OneLane, class FourLanes>
cairn_common::CpuKernel wide_cpu_kernel(unsigned long index, const cairn_common::CpuEntry* portable,
                                        const cairn_common::CpuEntry* avx2 = nullptr,
                                        const cairn_common::CpuEntry* avx512 = nullptr) {
    static_assert(sizeof(OneLane) == sizeof(FourLanes), "a wide kernel has one layout for all lane types");
    const cairn_common::CpuEntry& eight = portable[2 * index];
    const cairn_common::CpuEntry& sixteen = portable[2 * index + 1];
    return {{cpu_entry<OneLane, true>, cpu_entry<FourLanes, true>, eight, sixteen, avx2 ? avx2[index] : eight,
             avx512 ? avx512[index] : sixteen}};
}

}  // namespace cairn::core
