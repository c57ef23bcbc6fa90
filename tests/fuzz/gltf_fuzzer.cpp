/// Loads a glTF file, runs its scene for a step, and writes it again.
#include <cairn/gltf.hpp>
#include <cairn/gltf_export.hpp>

#include "fuzzer.hpp"

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace cairn;
    try {
        Scene scene(load_gltf(std::as_bytes(std::span(data, size))),
                    {test::fuzzed_device, test::fuzzed_memory});
        scene.step();
        std::ignore = to_glb(scene.current());
        return 0;
    } catch (const Error&) {
        return 0;
    }
}
