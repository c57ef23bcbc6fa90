#include "io/gltf/views.hpp"

#include "io/gltf/meshopt.hpp"

namespace cairn::gltf {

Views::Views(const Document& document, Allowance& allowance)
    : document_(document),
      allowance_(allowance),
      views_(document["bufferViews"]),
      buffers_(document["buffers"]) {
    for (const Value& view : views_.elements()) {
        bytes_.push_back(range(view));
        const Value packed = meshopt_of(view);
        if (packed && !range(packed)) packed["buffer"].fail("names a buffer that has no data");
    }
}

std::optional<Blob> Views::range(const Value& view) const {
    const std::size_t index = view["buffer"].index_into(buffers_);
    const Value buffer = buffers_.element(index);
    const std::uint64_t offset = view["byteOffset"].whole(0), length = view["byteLength"].whole();
    if (offset + length > buffer["byteLength"].whole())
        view.fail("ends at byte " + std::to_string(offset + length) + ", past the end of " +
                  buffer.pointer());
    const std::optional<Blob>& data = document_.buffer(index);
    if (!data) return {};
    return data->slice(offset, length);
}

const Blob& Views::bytes(const Value& reference) {
    const std::size_t index = reference.index_into(views_);
    std::optional<Blob>& known = bytes_[index];
    if (known) return *known;

    const Value view = views_.element(index), packed = meshopt_of(view);
    if (!packed) view["buffer"].fail("names a buffer that has no data");
    const Blob decoded = decode_meshopt(packed, range(packed).value().bytes(), allowance_);
    const std::uint64_t length = view["byteLength"].whole();
    if (length > decoded.size())
        view["byteLength"].fail("exceeds the " + std::to_string(decoded.size()) + " decoded");
    return known.emplace(decoded.slice(0, length));
}

}  // namespace cairn::gltf
