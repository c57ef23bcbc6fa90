#pragma once

#include <cairn/gltf.hpp>

#include "io/gltf/dialect.hpp"
#include "io/gltf/document.hpp"

namespace cairn::gltf {

/// All that a scene's file held. It is in memory, so the file may since have been overwritten.
struct Source final : core::SourceFile {
    explicit Source(Document opened) : document(std::move(opened)) {}

    Document document;
    std::filesystem::path folder{};  ///< Absolute. Empty if the file came as bytes, with no folder.
    std::filesystem::path file{};    ///< Canonical. Empty if it came as bytes.
    /// The canonical path of each other file that was read, by its URI as written.
    std::map<std::string, std::filesystem::path> files{};
    Dialect dialect = Dialect::None;
    GltfInfo info{};

    /// Follows /images, wherever each is stored. Null for one that could not be read.
    std::vector<std::shared_ptr<const std::vector<std::byte>>> images{};

    /// The scene as it was loaded, with no `source`: whatever differs from this has been changed since.
    ///
    /// Its lists keep the file's indices. What the file has no index for comes after: a child node for each
    /// instance of EXT_mesh_gpu_instancing, and the angular half of a limit that has both kinds of axes. A
    /// shape that is a mesh, or of an unknown type, leaves an unused sphere in its place.
    SceneDesc loaded{};
};

/// Null unless `load_gltf` made the scene.
inline const Source* source_of(const SceneDesc& desc) {
    return dynamic_cast<const Source*>(desc.source.get());
}

}  // namespace cairn::gltf
