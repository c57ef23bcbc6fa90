#pragma once

#include "io/gltf/appearances.hpp"

namespace cairn::gltf {

/// The most that a mesh is needed for.
enum class MeshUse {
    Visual,
    Surface,  ///< Only the triangles count, and the vertices that they use.
    Hull,     ///< Every vertex counts, even those of points and lines.
};

/// A fault in what only changes its look becomes a notice. `mappings` follows /materials.
Primitive read_primitive(Reading& in, const Value& json, MeshUse use,
                         const std::vector<TextureMapping>& mappings);

}  // namespace cairn::gltf
