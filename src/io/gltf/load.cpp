#include <cairn/error.hpp>
#include <cairn/gltf.hpp>

#include "io/gltf/animations.hpp"
#include "io/gltf/extensions.hpp"
#include "io/gltf/extras.hpp"
#include "io/gltf/graph/graph.hpp"
#include "io/gltf/meshes.hpp"
#include "io/gltf/nodes.hpp"
#include "io/gltf/physics.hpp"
#include "io/gltf/skins.hpp"
#include "io/gltf/source.hpp"
#include "scene/checks.hpp"
#include "scene/notices.hpp"

namespace cairn::gltf {
namespace {

bool has_physics(const NodeDesc& node) { return node.body || !node.colliders.empty(); }

/// What is wrong with a scene that came from a file is wrong with the file.
void check_loaded(const SceneDesc& scene) {
    try {
        (void)core::scene::check(scene);
    } catch (const Error& error) {
        invalid_file(error.what());
    }
}

GltfInfo read_info(Reading& in, std::optional<std::uint32_t> scene) {
    const auto text_of = [](const Value& value) { return value.is_text() ? value.text() : std::string(); };
    GltfInfo info{.generator = text_of(in.document["asset"]["generator"]),
                  .copyright = text_of(in.document["asset"]["copyright"]),
                  .dialect = in.spelling.in_words(),
                  .extensions = review_extensions(in),
                  .scene = scene,
                  .not_shown = features_not_shown(in.document)};
    for (const Value& each : in.document["scenes"].elements()) info.scenes.push_back(text_of(each["name"]));
    return info;
}

/// `path` is empty for a file that came as bytes.
SceneDesc read_file(const Blob& file, const std::filesystem::path& path,
                    const std::filesystem::path& location, const GltfOptions& options) {
    Folder folder(location, options.allow_outside_folder);
    const auto source = std::make_shared<Source>(Document(file, folder));
    Reading in(source->document, file.size() + folder.bytes_read());
    source->folder = folder.path();
    source->file = path;
    source->dialect = in.spelling.dialect;

    SceneDesc scene{.nodes = read_nodes(in)};
    read_physics(in, scene);
    source->info = read_info(in, choose_scene(in, options.scene, scene));

    source->images = read_images(in, folder);
    Appearances appearances = read_appearances(in, source->images);
    scene.appearances = std::move(appearances.list);
    read_meshes(in, appearances.mappings, scene);
    read_skins(in, scene);
    add_instances(in, scene);
    read_animations(in, scene);

    scene.notices = in.notices.list();
    read_graph(source->document.shared_json(), scene);
    read_extras(in.document.root(), scene);
    check_loaded(scene);
    if (std::none_of(scene.nodes.begin(), scene.nodes.end(), has_physics))
        scene.notices.push_back(core::scene::no_physics_notice());

    source->files = folder.files();
    source->loaded = scene;
    scene.source = source;
    return scene;
}

}  // namespace
}  // namespace cairn::gltf

namespace cairn {

SceneDesc load_gltf(const std::filesystem::path& path, const GltfOptions& options) {
    try {
        const gltf::Blob file = gltf::Blob::of_file(path, "the file");
        return gltf::read_file(file, std::filesystem::canonical(path),
                               std::filesystem::absolute(path).parent_path(), options);
    } catch (const Error& error) {
        throw Error(error.code(), path.string() + ": " + error.what());
    } catch (const std::filesystem::filesystem_error& error) {
        throw Error(ErrorCode::InvalidFile, path.string() + ": " + error.code().message());
    }
}

SceneDesc load_gltf(std::span<const std::byte> bytes, const GltfOptions& options,
                    const std::filesystem::path& folder) {
    try {
        const std::string_view text(reinterpret_cast<const char*>(bytes.data()), bytes.size());
        return gltf::read_file(gltf::Blob(std::string(text)), {}, folder, options);
    } catch (const std::filesystem::filesystem_error& error) {
        throw Error(ErrorCode::InvalidFile, folder.string() + ": " + error.code().message());
    }
}

std::optional<GltfInfo> gltf_info(const SceneDesc& desc) {
    const gltf::Source* source = gltf::source_of(desc);
    return source ? std::optional(source->info) : std::nullopt;
}

}  // namespace cairn
