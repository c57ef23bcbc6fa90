/// A fuzzer's input may be refused with an `Error`. Any other exception, and any crash, is a fault.
#pragma once

#include <cairn/cairn.hpp>
#include <cstdint>
#include <span>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size);

namespace cairn::test {

inline const DeviceOptions fuzzed_device = {.kind = DeviceKind::Cpu, .threads = 1, .lanes = 4};
constexpr MemoryOptions fuzzed_memory = {.max_bytes = 32 << 20};

}  // namespace cairn::test
