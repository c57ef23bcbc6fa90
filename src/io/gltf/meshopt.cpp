#include "io/gltf/meshopt.hpp"

#include "io/gltf/decoders.hpp"
#include "io/gltf/dialect.hpp"
#include "system/libraries.hpp"

namespace cairn::gltf {
namespace {

using MeshoptDecoder = int (*)(void* out, std::size_t count, std::size_t stride, const char* in,
                               std::size_t size);
using MeshoptFilter = void (*)(void* data, std::size_t count, std::size_t stride);

/// The library aborts on a layout that the extension forbids, so these two check it first.
const char* decoder_name(const Value& extension, std::uint64_t count, std::uint64_t stride) {
    if (extension["mode"].choice({"ATTRIBUTES", "TRIANGLES", "INDICES"}) == 0) {
        if (stride == 0 || stride % 4 != 0 || stride > 256)
            extension["byteStride"].fail("must be a multiple of 4, from 4 to 256");
        return "meshopt_decodeVertexBuffer";
    }
    if (stride != 2 && stride != 4) extension["byteStride"].fail("must be 2 or 4 for indices");
    if (extension["filter"].text("NONE") != "NONE") extension["filter"].fail("must be NONE for indices");
    if (extension["mode"].text() == "INDICES") return "meshopt_decodeIndexSequence";
    if (count % 3 != 0) extension["count"].fail("must be a multiple of 3 for triangles");
    return "meshopt_decodeIndexBuffer";
}

/// Null if there is none.
const char* filter_name(const Value& filter, std::uint64_t stride) {
    if (!filter) return nullptr;
    const std::pair<const char*, bool> choices[] = {{nullptr, true},
                                                    {"meshopt_decodeFilterOct", stride <= 8},
                                                    {"meshopt_decodeFilterQuat", stride == 8},
                                                    {"meshopt_decodeFilterExp", true},
                                                    {"meshopt_decodeFilterColor", stride <= 8}};
    const auto [name, suits] =
        choices[filter.choice({"NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL", "COLOR"})];
    if (!suits) filter.fail("does not suit a byteStride of " + std::to_string(stride));
    return name;
}

[[noreturn]] void needs_library(const Value& extension, const std::string& version) {
    if (in_javascript) extension.fail(no_decoder_in_javascript);
    extension.fail("needs the meshoptimizer library" + version +
                   ", which is not installed; run `scripts/setup meshes` and build again");
}

}  // namespace

Value meshopt_of(const Value& view) {
    return renamed(view["extensions"], "KHR_meshopt_compression", "EXT_meshopt_compression");
}

void* meshopt_function(const char* name) {
    if constexpr (in_javascript) {
        return nullptr;
    } else {
        static const core::Library library("meshoptimizer", "2d");
        return library.function(name);
    }
}

Blob decode_meshopt(const Value& extension, std::string_view bytes, Allowance& allowance) {
    const std::uint64_t count = extension["count"].whole(), stride = extension["byteStride"].whole();
    const auto decode =
        reinterpret_cast<MeshoptDecoder>(meshopt_function(decoder_name(extension, count, stride)));
    const char* filter = filter_name(extension["filter"], stride);
    const auto unfilter = reinterpret_cast<MeshoptFilter>(filter ? meshopt_function(filter) : nullptr);
    if (!decode) needs_library(extension, "");

    // KHR_meshopt_compression added the colour filter, and a second format of attributes with this header.
    const bool too_new = bytes.starts_with('\xA1') && !meshopt_function("meshopt_decodeFilterColor");
    if (too_new || (filter && !unfilter)) needs_library(extension, " 1.0 or later");

    allowance.take(count * stride, extension["count"]);
    std::string decoded(count * stride, '\0');
    if (decode(decoded.data(), count, stride, bytes.data(), bytes.size()) != 0)
        extension.fail("names data that is damaged, or is not of this count and stride");
    if (unfilter) unfilter(decoded.data(), count, stride);
    return Blob(std::move(decoded));
}

}  // namespace cairn::gltf
