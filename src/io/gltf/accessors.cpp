#include "io/gltf/accessors.hpp"

#include <limits>

namespace cairn::gltf {

struct ComponentType {
    std::uint64_t code;
    std::uint64_t size;
    double unit;  ///< What stands for 1 when normalised.
    bool is_index;
    double (*read)(const char*);
};

namespace {

template <class T>
constexpr ComponentType component_type(std::uint64_t code) {
    return {code, sizeof(T), std::is_integral_v<T> ? std::numeric_limits<T>::max() : 0.0,
            std::is_unsigned_v<T>,
            [](const char* bytes) { return static_cast<double>(read_little_endian<T>(bytes)); }};
}

const ComponentType& component_type_of(const Value& code) {
    static constexpr ComponentType types[] = {
        component_type<std::int8_t>(5120),   component_type<std::uint8_t>(5121),
        component_type<std::int16_t>(5122),  component_type<std::uint16_t>(5123),
        component_type<std::uint32_t>(5125), component_type<float>(5126),
    };
    for (const ComponentType& type : types) {
        if (type.code == code.whole()) return type;
    }
    code.fail("is " + std::to_string(code.whole()) + ", which is not a component type");
}

std::uint64_t width_of(const Value& type) {
    static constexpr std::pair<std::string_view, std::uint64_t> widths[] = {
        {"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT2", 4}, {"MAT3", 9}, {"MAT4", 16}};
    for (const auto& [name, width] : widths) {
        if (name == type.text()) return width;
    }
    type.fail("is " + gltf::quoted(type.text()) + ", which is not an accessor type");
}

void require_index_type(const Value& code) {
    if (!component_type_of(code).is_index) code.fail("must be an unsigned integer type for indices");
}

void normalize(const Value& accessor, std::vector<double>& values) {
    const double unit = component_type_of(accessor["componentType"]).unit;
    if (unit == 0 || !accessor["normalized"].boolean(false)) return;
    for (double& value : values) value = std::max(value / unit, -1.0);
}

}  // namespace

struct Accessors::Layout {
    const ComponentType& type;
    const std::optional<Blob>& buffer;
    std::uint64_t offset, length, stride, width, count;
};

Accessors::Accessors(const Document& document)
    : document_(document),
      accessors_(document["accessors"]),
      views_(document["bufferViews"]),
      buffers_(document["buffers"]) {
    std::uint64_t bytes = 0;
    for (std::size_t i = 0; i < buffers_.size(); ++i)
        bytes += document.buffer(i) ? document.buffer(i)->size() : 0;
    allowance_ = std::min<std::uint64_t>((1 << 22) + 4 * bytes, 1 << 27);

    for (const Value& view : views_.elements()) {
        const Value buffer = view["buffer"].look_up(buffers_);
        const std::uint64_t end = view["byteOffset"].whole(0) + view["byteLength"].whole();
        if (end > buffer["byteLength"].whole()) {
            view.fail("ends at byte " + std::to_string(end) + ", past the end of " + buffer.pointer());
        }
    }
    for (const Value& accessor : accessors_.elements()) {
        if (!accessor["bufferView"]) continue;
        (void)layout(accessor, accessor["componentType"], width_of(accessor["type"]),
                     accessor["count"].whole());
    }
}

Accessors::Layout Accessors::layout(const Value& source, const Value& component_type, std::uint64_t width,
                                    std::uint64_t count) const {
    const ComponentType& type = component_type_of(component_type);
    const Value view = source["bufferView"].look_up(views_);
    const std::uint64_t element = width * type.size, stride = view["byteStride"].whole(element);
    if (stride < element || stride > 252) {
        view["byteStride"].fail("must be from " + std::to_string(element) + " to 252 for " +
                                source.pointer());
    }
    const std::uint64_t offset = source["byteOffset"].whole(0);
    const std::uint64_t length = count == 0 ? 0 : (count - 1) * stride + element;
    if (offset + length > view["byteLength"].whole()) {
        source.fail("needs " + std::to_string(offset + length) + " bytes for " + std::to_string(count) +
                    " elements, but " + view.pointer() + " has " +
                    std::to_string(view["byteLength"].whole()));
    }
    const std::optional<Blob>& buffer = document_.buffer(view["buffer"].index_into(buffers_));
    return {type, buffer, view["byteOffset"].whole(0) + offset, length, stride, width, count};
}

std::vector<double> Accessors::decode(const Layout& layout) const {
    if (!layout.buffer) buffers_.fail("holds only compressed data for a collision mesh");
    const std::string_view bytes = layout.buffer->bytes().substr(layout.offset, layout.length);
    std::vector<double> values(layout.count * layout.width);
    for (std::size_t i = 0; i < values.size(); ++i) {
        values[i] =
            layout.type.read(&bytes[i / layout.width * layout.stride + i % layout.width * layout.type.size]);
    }
    return values;
}

std::vector<double> Accessors::components(const Value& accessor, std::string_view type) {
    if (accessor["type"].text() != type)
        accessor["type"].fail("must be " + std::string(type) + " for this use");
    const Value code = accessor["componentType"];
    const std::uint64_t width = width_of(accessor["type"]), count = accessor["count"].whole();
    if (count > allowance_) accessor["count"].fail("asks for more data than a file of this size can hold");
    allowance_ -= count;
    std::vector<double> values = accessor["bufferView"] ? decode(layout(accessor, code, width, count))
                                                        : std::vector<double>(count * width);

    if (const Value sparse = accessor["sparse"]) {
        const std::uint64_t changes = sparse["count"].whole();
        if (changes > count) sparse["count"].fail("exceeds the accessor's count");
        const Value where = sparse["indices"];
        require_index_type(where["componentType"]);
        const std::vector<double> places = decode(layout(where, where["componentType"], 1, changes));
        const std::vector<double> replacements = decode(layout(sparse["values"], code, width, changes));
        for (std::size_t i = 0; i < changes; ++i) {
            const auto place = static_cast<std::size_t>(places[i]);
            if (place >= count)
                where.fail("names element " + std::to_string(place) + " of " + std::to_string(count));
            std::copy_n(&replacements[i * width], width, &values[place * width]);
        }
    }
    return values;
}

std::vector<Vector> Accessors::vectors(const Value& reference) {
    const Value accessor = reference.look_up(accessors_);
    std::vector<double> values = components(accessor, "VEC3");
    normalize(accessor, values);
    std::vector<Vector> result;
    for (std::size_t i = 0; i < values.size(); i += 3) {
        result.push_back({values[i], values[i + 1], values[i + 2]});
        if (!fits_floats(result.back())) accessor.fail("is not finite at element " + std::to_string(i / 3));
    }
    return result;
}

std::vector<std::uint32_t> Accessors::indices(const Value& reference) {
    const Value accessor = reference.look_up(accessors_);
    require_index_type(accessor["componentType"]);
    const std::vector<double> values = components(accessor, "SCALAR");
    return {values.begin(), values.end()};
}

std::vector<Vector> Accessors::bounds(const Value& reference) const {
    const Value accessor = reference.look_up(accessors_);
    const auto low = accessor["min"].numbers<3>(), high = accessor["max"].numbers<3>();
    std::vector<double> ends{low[0], low[1], low[2], high[0], high[1], high[2]};
    normalize(accessor, ends);
    return box_corners({ends[0], ends[1], ends[2]}, {ends[3], ends[4], ends[5]});
}

bool Accessors::is_compressed(const Value& reference) const {
    const Value view = reference.look_up(accessors_)["bufferView"];
    return view && !document_.buffer(view.look_up(views_)["buffer"].index_into(buffers_));
}

}  // namespace cairn::gltf
