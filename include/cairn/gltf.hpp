/// Reads glTF files. See docs/gltf.md.
#pragma once

#include <cairn/scene_desc.hpp>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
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

/// The bodies and joints of a scene, in the order of their nodes.
struct GltfScene {
    std::vector<BodyDesc> bodies{};            ///< In world space, ready for `World::add_bodies`.
    std::vector<std::uint32_t> nodes{};        ///< Each body's node index.
    std::vector<std::string> names{};          ///< Each body's node name, which may be empty or repeat.
    std::vector<IndexedJoint> joints{};        ///< Ready for `World::add_joints`, with the bodies' handles.
    std::vector<std::uint32_t> joint_nodes{};  ///< Each joint's node index. One node may need several.
    /// By `trigger_group`, which is the node index of a single trigger or of a compound.
    std::map<std::uint32_t, std::string> trigger_names{};
    std::vector<std::string> warnings{};  ///< What was approximated or left out.
};

[[nodiscard]] GltfScene flatten(const SceneDesc& desc);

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
