/// Checks that several kinds of test make of a device. Each compares with a plain loop on the host.
#pragma once

#include <cstddef>
#include <cstring>
#include <vector>

#include "device/device.hpp"
#include "kernels.hpp"

namespace cairn::core {

std::vector<u32> random_words(std::size_t count, u32 seed);

/// Runs a long chain of dispatches, each of which reads what all of the last one's threads wrote.
void expect_dispatches_in_order(Device& device, u32 count, bool as_program);

void expect_sorts(Device& device, const std::vector<u32>& keys);

/// Compares bits, or on WebGPU, which may fuse and reorder, values.
void expect_pushes_particles(Device& device, u32 count);

std::vector<Calculation> make_calculations(u32 count);
/// Works out the results in the calling thread's floating-point mode.
std::vector<Calculation> calculate_on_host(std::vector<Calculation> calculations);
std::vector<Calculation> calculate_on(Device& device, const std::vector<Calculation>& calculations);

template <class T>
std::vector<u32> bits_of(const std::vector<T>& records) {
    std::vector<u32> bits(records.size() * sizeof(T) / sizeof(u32));
    std::memcpy(bits.data(), records.data(), bits.size() * sizeof(u32));
    return bits;
}

}  // namespace cairn::core
