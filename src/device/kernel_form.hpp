/// Tells apart the three forms of a kernel's call operator (kernel_code.hpp).
#pragma once

#include "kernel/group.hpp"

namespace cairn::core {

template <class Kernel>
concept SharingKernel = requires(const Kernel kernel, Group group, typename Kernel::Shared shared) {
    kernel(group, shared);
};

template <class Kernel>
concept GroupKernel = SharingKernel<Kernel> || requires(const Kernel kernel, Group group) {
    kernel(group);
};

template <class Kernel>
concept SquadKernel = GroupKernel<Kernel> && Kernel::in_squads;

}  // namespace cairn::core
