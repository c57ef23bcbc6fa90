/// Writes scenes as glTF. See docs/export.md.
#pragma once

#include <cairn/scene_desc.hpp>
#include <cstddef>
#include <filesystem>
#include <vector>

namespace cairn {

/// Writes a .gltf or a .glb, as the path's extension says, and returns what glTF could not hold exactly.
/// If the scene came from a glTF file, all of that file that has not changed is kept.
std::vector<Notice> save_gltf(const SceneDesc& desc, const std::filesystem::path& path);

struct Glb {
    std::vector<std::byte> bytes{};
    std::vector<Notice> notices{};
};

/// What `save_gltf` would write to a .glb.
[[nodiscard]] Glb to_glb(const SceneDesc& desc);

}  // namespace cairn
