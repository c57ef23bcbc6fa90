#pragma once

#include <map>
#include <vector>

#include "io/gltf/views.hpp"

namespace cairn::gltf {

/// An accessor's elements, one after another. All are finite.
struct Elements {
    std::size_t width = 1;
    std::vector<float> values{};

    [[nodiscard]] std::size_t count() const { return values.size() / width; }
    const float* operator[](std::size_t element) const { return &values[element * width]; }
    [[nodiscard]] Vec3 vector(std::size_t element) const {
        const float* v = (*this)[element];
        return {v[0], v[1], v[2]};
    }
};

/// The types, such as "VEC3", that a use of an accessor allows.
using AccessorTypes = std::initializer_list<std::string_view>;

/// Reads typed arrays: strided, sparse and normalised. Each reader takes the value that names the accessor.
class Accessors {
public:
    /// Checks that every accessor lies in its view, used or not.
    Accessors(const Document& document, Views& views, Allowance& allowance);

    /// It is decoded once. Whoever copies it takes that from the allowance.
    const Elements& elements(const Value& reference, AccessorTypes types);
    /// For an accessor whose components an extension stores elsewhere.
    [[nodiscard]] Elements elements(const Value& reference, AccessorTypes types, Elements components) const;
    std::vector<std::uint32_t> indices(const Value& reference);

    [[nodiscard]] bool has_view(const Value& reference) const {
        return static_cast<bool>(reference.look_up(accessors_)["bufferView"]);
    }

private:
    /// How a run of elements is stored.
    struct Layout;

    [[nodiscard]] Layout layout(const Value& source, const Value& component_type, std::uint64_t width,
                                std::uint64_t count) const;
    template <class T>
    std::vector<T> decode(const Layout& layout);
    template <class T>
    std::vector<T> components(const Value& accessor);

    Views& views_;
    Allowance& allowance_;
    Value accessors_;
    std::map<std::size_t, Elements> decoded_;
};

}  // namespace cairn::gltf
