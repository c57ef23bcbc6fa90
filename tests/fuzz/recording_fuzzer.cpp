/// Loads a recording, and replays its start.
#include "fuzzer.hpp"
#include "sealing.hpp"

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace cairn;
    try {
        Replay replay(Recording::from_bytes(test::sealed({data, size})), test::fuzzed_device,
                      test::fuzzed_memory);
        while (replay.steps_replayed() < 12 && replay.step()) {
        }
        return 0;
    } catch (const Error&) {
        return 0;
    }
}
