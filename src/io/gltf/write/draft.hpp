/// The file being written. It starts as a copy of the scene's source, and only what differs is changed.
#pragma once

#include <initializer_list>
#include <string>

#include "io/gltf/source.hpp"
#include "io/gltf/write/binary.hpp"
#include "io/gltf/write/fitting.hpp"
#include "io/gltf/write/numbers.hpp"

namespace cairn::gltf::write {

inline constexpr const char* bodies_extension = "KHR_physics_rigid_bodies";
inline constexpr const char* shapes_extension = "KHR_implicit_shapes";

struct Draft {
    explicit Draft(const SceneDesc& desc);
    Draft(const Draft&) = delete;
    Draft& operator=(const Draft&) = delete;

    /// Gives an object its `extras.cairn`, or takes it away if `ours` is empty. Says what of it changes the
    /// motion, since other programs will not know of it.
    void set_extras(Json& object, Json ours, const std::string& subject);

    core::scene::Notices notices;
    const Source* source;     ///< Null if the scene has none, or no longer follows its indices.
    const SceneDesc& loaded;  ///< These two are then empty.
    const Value original;
    const Spelling spelling;  ///< Of the original.
    const Fitted fitted;
    const SceneDesc& scene = fitted.scene;

    Json root;
    Binary binary{root};
};

/// A copy of an object of the original, without the members that older dialects had. Empty if it is missing.
Json carried(const Value& original, std::initializer_list<std::string_view> outdated = {});

/// Sets a member, or removes it for null. One that has the same floats stays as it was written, and one that
/// is missing stays so if the value is `usual`.
void put(Json& object, const std::string& key, Json value, const Json& usual = {});
/// Removes the member instead if the value has no elements.
void put_filled(Json& object, const std::string& key, Json value);
void put_extension(Json& object, const std::string& name, Json value);

/// Returns the item's index.
std::uint32_t append(Json& list, Json item);

inline Json json_of(std::optional<std::uint32_t> index) { return index ? Json(*index) : Json(); }
/// In glTF, a bound or a strength that is missing is infinite.
inline Json if_finite(float value) { return std::isinf(value) ? Json() : gltf::json_of(value); }
inline Json if_named(const std::string& name) { return name.empty() ? Json() : Json(name); }
using gltf::json_of;

// The parts of a file, in the order in which they are written.
void write_nodes(Draft& draft);
void write_scenes(Draft& draft);
void write_skins(Draft& draft);
void write_appearances(Draft& draft);
void write_meshes(Draft& draft);
void write_physics(Draft& draft);
void write_animations(Draft& draft);

// The lists of the physics extension.
Json list_filters(Draft& draft);
Json list_joint_rules(Draft& draft);

}  // namespace cairn::gltf::write
