/// The pointers of glTF's object model.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "scene/stage/edit.hpp"
#include "scene/stage/sampling.hpp"

namespace cairn::core::scene::live {

/// The numbers in a pointer, in order.
struct Indices {
    std::uint32_t i = 0, j = 0;
};

/// All the properties whose pointers differ only in their indices.
struct PropertyKind {
    PropertyType type = PropertyType::Float;
    std::function<bool(const Rig&, Indices)> exists{};
    std::function<Value(const Rig&, const World&, Indices)> read{};
    std::function<void(Edit&, Indices, Numbers)> write{};  ///< Empty if it is read-only.
};

/// By pointers without their extensions, and with {} for each index: "/nodes/{}/motion/mass".
using PropertyTable = std::map<std::string, PropertyKind, std::less<>>;

PropertyTable make_property_table();

/// Of the mesh that the node shows.
std::size_t morph_target_count(const SceneDesc& desc, NodeIndex node);

/// One that exists in a rig.
class Property {
public:
    static std::optional<Property> find(const Rig& rig, std::string_view pointer);

    [[nodiscard]] PropertyInfo info() const { return {entry_->second.type, bool(entry_->second.write)}; }
    /// The numbers in its value.
    [[nodiscard]] std::size_t width(const Rig& rig) const;
    /// glTF has quaternions and colours under one type.
    [[nodiscard]] bool is_rotation() const;
    /// The node, if this is a part of its transform.
    [[nodiscard]] std::optional<NodeIndex> moved_node() const;
    [[nodiscard]] bool is_scale() const { return entry_->first == "/nodes/{}/scale"; }

    [[nodiscard]] Value read(const Rig& rig, const World& world) const;
    void write(Edit& edit, Numbers value) const;

private:
    Property(const PropertyTable::value_type& entry, Indices at) : entry_(&entry), at_(at) {}

    const PropertyTable::value_type* entry_;
    Indices at_;
};

}  // namespace cairn::core::scene::live
