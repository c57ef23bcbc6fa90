/// Reads glTF files. See docs/gltf.md.
#pragma once

#include <cairn/scene_desc.hpp>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace cairn {

struct GltfOptions {
    /// Lets a URI name a file outside the glTF file's folder. Nothing is ever downloaded.
    bool allow_outside_folder = false;
    std::optional<std::uint32_t> scene{};  ///< By default the file's choice, or else its first.
};

/// Reads a .gltf or .glb file. The scene's lists keep the file's indices, and the nodes of other scenes are
/// inactive. Throws `ErrorCode::InvalidFile`, with the JSON pointer of the fault.
[[nodiscard]] SceneDesc load_gltf(const std::filesystem::path& path, const GltfOptions& options = {});

/// Reads a file's contents. Unless it is given the file's folder, it opens no other file.
[[nodiscard]] SceneDesc load_gltf(std::span<const std::byte> bytes, const GltfOptions& options = {},
                                  const std::filesystem::path& folder = {});

enum class GltfSupport {
    Read,
    Cosmetic,     ///< It is not read, and cannot change the motion. An export keeps it.
    Unsupported,  ///< It is not read, or is unknown.
};

struct GltfExtension {
    std::string name{};
    bool required = false;
    GltfSupport support = GltfSupport::Unsupported;
};

/// What a file says of itself.
struct GltfInfo {
    std::string generator{};
    std::string copyright{};
    std::string dialect{};                    ///< Of its physics, in words. Empty if it has none.
    std::vector<GltfExtension> extensions{};  ///< By name, whether it declares them or not.
    std::vector<std::string> scenes{};        ///< Their names, which may be empty.
    std::optional<std::uint32_t> scene{};     ///< The one that was loaded.
    /// What it has that only changes the look, and is not read, such as "cameras". An export keeps it.
    std::vector<std::string> not_shown{};
};

/// Empty unless `load_gltf` made the scene.
[[nodiscard]] std::optional<GltfInfo> gltf_info(const SceneDesc& desc);

}  // namespace cairn
