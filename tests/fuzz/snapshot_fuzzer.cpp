/// Loads a snapshot, saves it again, and resumes it.
#include "fuzzer.hpp"
#include "sealing.hpp"

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace cairn;
    try {
        const Snapshot snapshot = Snapshot::from_bytes(test::sealed({data, size}));
        std::ignore = snapshot.bytes();
        World world(snapshot.world(0), test::fuzzed_device, test::fuzzed_memory);
        world.step(1.0f / 60, 1);
        std::ignore = world.take_events();
        return 0;
    } catch (const Error&) {
        return 0;
    }
}
