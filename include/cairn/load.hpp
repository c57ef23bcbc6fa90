/// Reads a scene in any format. It is absent from WebAssembly. See docs/loading.md.
#pragma once

#include <cairn/scene_desc.hpp>
#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace cairn {

/// Whether the root of a robot is held to the world.
enum class Base {
    Auto,  ///< As the file says or implies.
    Fixed,
    Floating,
};

struct LoadOptions {
    /// These two are the `GltfOptions`. The other formats read whatever files they name.
    bool allow_outside_folder = false;
    std::optional<std::uint32_t> scene{};

    Base base = Base::Auto;  ///< For USD, URDF and MJCF.
    /// The folders in which a URDF file's `package://` paths are looked for.
    std::vector<std::filesystem::path> package_paths{};
    /// The variant to select in each of a USD stage's sets: in "set" on any prim, or in "/path/of/prim:set".
    std::map<std::string, std::string> variants{};
};

/// Reads USD (.usd, .usda, .usdc, .usdz) through the program `cairn-usd`, URDF and MJCF (.urdf, .xml, .mjcf)
/// through `cairn-robots`, and any other file as glTF. Throws `ErrorCode::InvalidFile` for a fault in the
/// file, or if its importer is not installed.
[[nodiscard]] SceneDesc load_scene(const std::filesystem::path& path, const LoadOptions& options = {});

}  // namespace cairn
