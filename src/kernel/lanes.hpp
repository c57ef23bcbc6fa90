/// `Lanes<W>`, the lane type of wide kernels on the CPU, for W of 4, 8 or 16.
/// Kernel headers never include this: they are written against scalar.hpp, and generated code adds it.
///
/// g++ 12 may keep a `const` local record on the stack. In a hot loop, take a reference or drop the `const`.
#pragma once

#include "kernel/lane_records.hpp"
#include "kernel/lane_types.hpp"
