/// `Lanes<W>`, the lane type of wide kernels on the CPU, for W of 4, 8 or 16.
/// Kernel headers never include this: they are written against scalar.hpp, and generated code adds it.
#pragma once

#include "kernel/lane_records.hpp"
#include "kernel/lane_types.hpp"
