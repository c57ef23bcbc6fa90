#include "io/gltf/accessors.hpp"

#include <cmath>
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

std::size_t width_of(const Value& type) {
    static constexpr std::pair<std::string_view, std::size_t> widths[] = {
        {"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT2", 4}, {"MAT3", 9}, {"MAT4", 16}};
    for (const auto& [name, width] : widths) {
        if (name == type.text()) return width;
    }
    type.fail("is " + gltf::quoted(type.text()) + ", which is not an accessor type");
}

void require_index_type(const Value& code) {
    if (!component_type_of(code).is_index) code.fail("must be an unsigned integer type for indices");
}

void require_type(const Value& accessor, AccessorTypes types) { (void)accessor["type"].choice(types); }

void normalize_and_check(const Value& accessor, Elements& elements) {
    const double unit = component_type_of(accessor["componentType"]).unit;
    const bool normalized = unit != 0 && accessor["normalized"].boolean(false);
    for (std::size_t i = 0; i < elements.values.size(); ++i) {
        float& value = elements.values[i];
        if (normalized) value = narrow(std::max(value / unit, -1.0));
        if (!std::isfinite(value))
            accessor.fail("is not finite at element " + std::to_string(i / elements.width));
    }
}

}  // namespace

struct Accessors::Layout {
    const ComponentType& type;
    Value view_reference;
    std::uint64_t offset, stride, width, count;
};

Accessors::Accessors(const Document& document, Views& views, Allowance& allowance)
    : views_(views), allowance_(allowance), accessors_(document["accessors"]) {
    for (const Value& accessor : accessors_.elements()) {
        if (!accessor["bufferView"]) continue;
        (void)layout(accessor, accessor["componentType"], width_of(accessor["type"]),
                     accessor["count"].whole());
    }
}

Accessors::Layout Accessors::layout(const Value& source, const Value& component_type, std::uint64_t width,
                                    std::uint64_t count) const {
    const ComponentType& type = component_type_of(component_type);
    const Value view = source["bufferView"].look_up(views_.list());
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
    return {type, source["bufferView"], offset, stride, width, count};
}

template <class T>
std::vector<T> Accessors::decode(const Layout& layout) {
    const char* start = views_.bytes(layout.view_reference).bytes().data() + layout.offset;
    std::vector<T> values(layout.count * layout.width);
    for (std::size_t element = 0; element < layout.count; ++element) {
        for (std::size_t i = 0; i < layout.width; ++i) {
            values[element * layout.width + i] =
                static_cast<T>(layout.type.read(start + element * layout.stride + i * layout.type.size));
        }
    }
    return values;
}

template <class T>
std::vector<T> Accessors::components(const Value& accessor) {
    const Value code = accessor["componentType"];
    const std::uint64_t width = width_of(accessor["type"]), count = accessor["count"].whole();
    allowance_.take(count * width * sizeof(T), accessor["count"]);
    std::vector<T> values = accessor["bufferView"] ? decode<T>(layout(accessor, code, width, count))
                                                   : std::vector<T>(count * width);

    if (const Value sparse = accessor["sparse"]) {
        const std::uint64_t changes = sparse["count"].whole();
        if (changes > count) sparse["count"].fail("exceeds the accessor's count");
        const Value where = sparse["indices"];
        require_index_type(where["componentType"]);
        const auto places = decode<std::uint32_t>(layout(where, where["componentType"], 1, changes));
        const std::vector<T> replacements = decode<T>(layout(sparse["values"], code, width, changes));
        for (std::size_t i = 0; i < changes; ++i) {
            if (places[i] >= count)
                where.fail("names element " + std::to_string(places[i]) + " of " + std::to_string(count));
            std::copy_n(&replacements[i * width], width, &values[places[i] * width]);
        }
    }
    return values;
}

const Elements& Accessors::elements(const Value& reference, AccessorTypes types) {
    const std::size_t index = reference.index_into(accessors_);
    const Value accessor = accessors_.element(index);
    require_type(accessor, types);
    if (!decoded_.contains(index)) {
        Elements read{width_of(accessor["type"]), components<float>(accessor)};
        normalize_and_check(accessor, read);
        decoded_.emplace(index, std::move(read));
    }
    return decoded_.at(index);
}

Elements Accessors::elements(const Value& reference, AccessorTypes types, Elements components) const {
    const Value accessor = reference.look_up(accessors_);
    require_type(accessor, types);
    if (components.width != width_of(accessor["type"]))
        accessor["type"].fail("does not suit data of " + std::to_string(components.width) + " components");
    normalize_and_check(accessor, components);
    return components;
}

std::vector<std::uint32_t> Accessors::indices(const Value& reference) {
    const Value accessor = reference.look_up(accessors_);
    require_type(accessor, {"SCALAR"});
    require_index_type(accessor["componentType"]);
    return components<std::uint32_t>(accessor);
}

}  // namespace cairn::gltf
