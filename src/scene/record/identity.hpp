/// Tells equal values apart from others in constant time, so that a large scene shares them.
#pragma once

#include <cairn/shape.hpp>
#include <cstdint>
#include <string>
#include <unordered_map>
#include <vector>
#include "geometry/inside.hpp"

namespace cairn::core::scene {

/// The bytes of values that have no padding.
template <class... Values>
std::string identity_of(const Values&... values) {
    std::string bytes;
    (bytes.append(reinterpret_cast<const char*>(&values), sizeof values), ...);
    return bytes;
}

inline bool is_made_of_triangles(const cairn::Shape& shape) {
    return std::holds_alternative<cairn::Mesh>(shape) || std::holds_alternative<Terrain>(shape) ||
           std::holds_alternative<Voxels>(shape);
}

/// The same for all copies of a hull, a mesh, a height field or voxels, and null for other shapes.
inline const void* shared_geometry(const cairn::Shape& shape) {
    if (const auto* convex = std::get_if<Convex>(&shape)) return convex->hull.vertices().data();
    if (const auto* mesh = std::get_if<cairn::Mesh>(&shape)) return cooked_of(mesh->mesh);
    if (const auto* terrain = std::get_if<Terrain>(&shape)) return cooked_of(terrain->field);
    if (const auto* voxels = std::get_if<Voxels>(&shape)) return cooked_of(voxels->grid);
    return nullptr;
}

/// The scale of those, and null for other shapes.
template <class AnyShape>
auto* scale_in(AnyShape& shape) {
    auto* convex = std::get_if<Convex>(&shape);
    auto* mesh = std::get_if<cairn::Mesh>(&shape);
    auto* terrain = std::get_if<Terrain>(&shape);
    auto* voxels = std::get_if<Voxels>(&shape);
    return convex    ? &convex->scale
           : mesh    ? &mesh->scale
           : terrain ? &terrain->scale
           : voxels  ? &voxels->scale
                     : nullptr;
}

inline std::string shape_identity(const cairn::Shape& shape) {
    const auto dimensions = [](const auto& kind) {
        if constexpr (requires { kind.top_radius; }) {
            return identity_of(kind.radius, kind.height, kind.top_radius.value_or(-1));
        } else if constexpr (requires { kind.two_sided; }) {
            return identity_of(kind.half_x, kind.half_z, kind.two_sided);
        } else if constexpr (requires { kind.scale; }) {
            return identity_of(kind.scale);
        } else {
            return identity_of(kind);
        }
    };
    const auto geometry = reinterpret_cast<std::uintptr_t>(shared_geometry(shape));
    return identity_of(shape.index(), geometry) + std::visit(dimensions, shape);
}

/// Adds each value to a list only once.
template <class Value>
class SharedList {
public:
    explicit SharedList(std::vector<Value>& list) : list_(list) {}

    template <class Make>
    std::uint32_t find_or_make(const std::string& identity, const Make& make) {
        if (const auto known = places_.find(identity); known != places_.end()) return known->second;
        list_.push_back(make());
        return places_[identity] = std::uint32_t(list_.size() - 1);
    }
    std::uint32_t find_or_add(const std::string& identity, const Value& value) {
        return find_or_make(identity, [&] { return value; });
    }
    [[nodiscard]] bool contains(const std::string& identity) const { return places_.contains(identity); }
    [[nodiscard]] std::size_t added() const { return places_.size(); }

private:
    std::vector<Value>& list_;
    std::unordered_map<std::string, std::uint32_t> places_;
};

}  // namespace cairn::core::scene
