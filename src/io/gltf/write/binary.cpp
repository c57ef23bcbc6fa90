#include "io/gltf/write/binary.hpp"

#include "io/gltf/write/draft.hpp"

namespace cairn::gltf::write {
namespace {

struct BufferPlace {
    std::uint32_t buffer = 0;
    std::uint64_t offset = 0;
};

void move_range(Json& view, std::span<const BufferPlace> places) {
    const BufferPlace place = places[Value(view)["buffer"].whole()];
    put(view, "buffer", place.buffer);
    if (place.offset > 0) view["byteOffset"] = place.offset + Value(view)["byteOffset"].whole(0);
}

std::size_t size_of(Component component) {
    return component == Component::Byte ? 1 : component == Component::Short ? 2 : 4;
}

}  // namespace

void Binary::take_over(const Document& document) {
    const std::vector<Value> buffers = document["buffers"].elements();
    Json list = Json::array({Json::object()});
    std::vector<BufferPlace> places;
    for (std::size_t i = 0; i < buffers.size(); ++i) {
        const std::optional<Blob>& data = document.buffer(i);
        if (data && bytes_.empty() && !buffers[i]["extensions"]) list[0] = carried(buffers[i]);
        places.push_back(
            data ? BufferPlace{0, store(data->bytes().substr(0, buffers[i]["byteLength"].whole()))}
                 : BufferPlace{append(list, carried(buffers[i], {"uri"})), 0});
    }
    if (buffers.empty()) return;
    root_["buffers"] = std::move(list);

    for (std::size_t i = 0; i < document["bufferViews"].size(); ++i) {
        Json& view = root_["bufferViews"][i];
        move_range(view, places);
        const Value extensions = document["bufferViews"].element(i)["extensions"];
        for (const std::string& name : extensions.keys()) {
            if (name.ends_with("_meshopt_compression") && extensions[name]["buffer"].whole() < places.size())
                move_range(view["extensions"][name], places);
        }
    }
}

std::size_t Binary::store(std::string_view bytes) {
    const std::size_t offset = (bytes_.size() + 3) / 4 * 4;
    bytes_.resize(offset);
    bytes_.append(bytes);
    return offset;
}

std::uint32_t Binary::add_view(std::string_view bytes, ViewUse use) {
    Json view{{"buffer", 0}, {"byteOffset", store(bytes)}, {"byteLength", bytes.size()}};
    if (use != ViewUse::Other) view["target"] = int(use);
    return append(root_["bufferViews"], std::move(view));
}

std::uint32_t Binary::add_accessor(std::string_view bytes, Component component, std::size_t width,
                                   ViewUse use) {
    Json accessor{{"bufferView", add_view(bytes, use)},
                  {"componentType", int(component)},
                  {"count", bytes.size() / size_of(component) / width},
                  {"type", width == 1    ? "SCALAR"
                           : width == 16 ? "MAT4"
                                         : "VEC" + std::to_string(width)}};
    return append(root_["accessors"], std::move(accessor));
}

std::uint32_t Binary::add_bounded(std::string_view floats, std::size_t width, ViewUse use) {
    std::vector<double> low(width, infinity), high(width, -infinity);
    for (std::size_t i = 0; i < floats.size() / sizeof(float); ++i) {
        const double value = read_little_endian<float>(&floats[i * sizeof(float)]);
        low[i % width] = std::min(low[i % width], value);
        high[i % width] = std::max(high[i % width], value);
    }
    const std::uint32_t index = add_accessor(floats, Component::Float, width, use);
    root_["accessors"][index]["min"] = low;
    root_["accessors"][index]["max"] = high;
    return index;
}

void Binary::finish(const std::string& uri) {
    if (bytes_.empty()) return;
    Json& buffer = root_["buffers"][0];
    put(buffer, "byteLength", bytes_.size());
    put(buffer, "uri", if_named(uri));
}

}  // namespace cairn::gltf::write
