/// Turns a scene into one that moves alike and has only what glTF can spell.
#pragma once

#include <cairn/scene_desc.hpp>
#include <map>

#include "io/gltf/source.hpp"
#include "scene/notices.hpp"
#include "scene/record/identity.hpp"

namespace cairn::gltf::write {

struct Fitted {
    /// A node has at most a joint, a solid collider, and a trigger or else a compound of them. A collider has
    /// no pose, and is an implicit shape or a mesh's hull or triangles. Only roots are inactive. Tracks have
    /// their pointers without "/extensions/NAME". The nodes, meshes and shapes that this takes come last.
    SceneDesc scene{};

    std::vector<std::uint32_t> shape_origins{};    ///< Each shape's index before those that are meshes left.
    std::map<std::uint32_t, Shape> mesh_shapes{};  ///< The shapes that new meshes stand for.
    std::map<NodeIndex, float> masses{};  ///< Of the bodies whose mass follows from an unusual density.
    /// How many of the first nodes are the source's own.
    std::size_t source_nodes = 0;
    /// Whether the nodes that stood for the source's instances are gone again.
    bool instanced = true;
};

/// Takes a scene that passed `check`.
Fitted fit_to_gltf(const SceneDesc& desc, const Source* source, core::scene::Notices& notices);

/// The part of that which concerns colliders and triggers. It leaves the shapes that are meshes in the list.
void fit_colliders(const SceneDesc& desc, const Source* source, Fitted& fitted);

/// Whether the shape is one of KHR_implicit_shapes.
inline bool is_implicit(const Shape& shape) {
    return !std::holds_alternative<Convex>(shape) && !core::scene::is_made_of_triangles(shape);
}

/// Without any "/extensions/NAME" of physics or visibility, which leaves one spelling for each property.
std::string short_pointer(std::string pointer);

/// The root of each node's tree.
std::vector<NodeIndex> roots_of(const SceneDesc& scene);

}  // namespace cairn::gltf::write
