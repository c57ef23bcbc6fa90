#pragma once

#include <cairn/body.hpp>
#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace cairn {

struct GltfOptions {
    /// Lets a buffer's URI name a file outside the glTF file's folder. Nothing is ever downloaded.
    bool allow_outside_folder = false;
};

/// The bodies of a file's default scene, in the order of their nodes.
struct GltfScene {
    std::vector<BodyDesc> bodies{};       ///< In world space, ready for `World::add_bodies`.
    std::vector<std::uint32_t> nodes{};   ///< Each body's node index.
    std::vector<std::string> names{};     ///< Each body's node name, which may be empty or repeat.
    std::vector<std::string> warnings{};  ///< What was approximated or left out.
};

/// Reads KHR_physics_rigid_bodies from a .gltf or .glb file.
/// Throws `ErrorCode::InvalidFile`, with the JSON pointer of the fault.
[[nodiscard]] GltfScene load_gltf(const std::filesystem::path& path, const GltfOptions& options = {});

}  // namespace cairn
