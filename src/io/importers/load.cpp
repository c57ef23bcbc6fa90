#include <algorithm>
#include <cairn/error.hpp>
#include <cairn/gltf.hpp>
#include <cairn/load.hpp>
#include <cctype>

#include "io/importers/program.hpp"
#include "scene/checks.hpp"
#include "scene/notices.hpp"
#include "system/files.hpp"

namespace cairn {
namespace {

enum class Format { Gltf, Usd, Robot };

Format format_of(const std::filesystem::path& path) {
    std::string ending = path.extension().string();
    for (char& letter : ending) letter = char(std::tolower(static_cast<unsigned char>(letter)));
    if (ending == ".usd" || ending == ".usda" || ending == ".usdc" || ending == ".usdz") return Format::Usd;
    return ending == ".urdf" || ending == ".xml" || ending == ".mjcf" ? Format::Robot : Format::Gltf;
}

/// A choice that the format does not offer would be dropped. Where to look for files is no such choice.
void check_choices(Format format, const LoadOptions& options) {
    const auto refuse = [](const char* reason) { throw Error(ErrorCode::InvalidArgument, reason); };
    if (options.scene && format != Format::Gltf) refuse("only a glTF file has scenes to choose from");
    if (!options.variants.empty() && format != Format::Usd) refuse("only a USD file has variants");
    if (options.base != Base::Auto && format == Format::Gltf)
        refuse("a base can be chosen only for a USD, URDF or MJCF file");
}

/// What is wrong with a scene that came from a file is wrong with the file.
void check_imported(const SceneDesc& scene) {
    try {
        (void)core::scene::check(scene);
    } catch (const Error& error) {
        throw Error(ErrorCode::InvalidFile, error.what());
    }
}

}  // namespace

SceneDesc load_scene(const std::filesystem::path& path, const LoadOptions& options) {
    const Format format = format_of(path);
    const auto file_name = [&] { return path.string(); };
    core::scene::about(file_name, [&] { check_choices(format, options); });
    if (format == Format::Gltf)
        return load_gltf(path,
                         {.allow_outside_folder = options.allow_outside_folder, .scene = options.scene});

    // The system says better than a parser why a file cannot be read.
    std::vector<std::byte> first;
    core::InputFile(path).read(first, 1);

    SceneDesc scene;
    core::scene::about(file_name, [&] {
        scene = core::import_with(format == Format::Usd ? "usd" : "robots", core::FileRequest{path, options});
        check_imported(scene);
    });
    const auto has_physics = [](const NodeDesc& node) { return node.body || !node.colliders.empty(); };
    if (std::none_of(scene.nodes.begin(), scene.nodes.end(), has_physics))
        scene.notices.push_back(core::scene::no_physics_notice());
    return scene;
}

}  // namespace cairn
