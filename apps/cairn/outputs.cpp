#include "apps/cairn/outputs.hpp"

#include <algorithm>
#include <cairn/gltf_export.hpp>
#include <cairn/usd_export.hpp>
#include <cmath>
#include <filesystem>
#include <system_error>

#include "apps/cairn/values.hpp"
#include "io/importers/robot_summary.hpp"
#include "scene/upright.hpp"
#include "scenes/scene.hpp"
#include "system/files.hpp"

namespace cairn::cli {
namespace {

namespace fs = std::filesystem;

struct Output {
    std::string option;
    std::string path;
};

/// Follows links, even to a file that is yet to be made.
fs::path resolved(const fs::path& path) {
    std::error_code error;
    const fs::path whole = fs::weakly_canonical(fs::absolute(core::final_target(path), error), error);
    return error ? path : whole;
}

bool is_same_file(const std::string& a, const std::string& b) {
    std::error_code ignored;
    return fs::equivalent(a, b, ignored) || resolved(a) == resolved(b);
}

bool has_z_up(const SceneDesc& tree) { return core::scene::is_z_up(core::down_in(tree)); }

/// Hangs the scene from a new root, which turns Z into Y. Locks and gravity are in the world's axes.
void turn_y_up(SceneDesc& tree) {
    const auto root = NodeIndex(tree.nodes.size());
    for (NodeDesc& node : tree.nodes) {
        if (!node.parent && node.active) node.parent = root;
        if (!node.body) continue;
        for (Axes* locks : {&node.body->lock_translation, &node.body->lock_rotation})
            std::swap(locks->y, locks->z);
    }
    tree.add_node({.name = "y_up", .transform = {.rotation = core::scene::upright(core::down_in(tree))}});
    Vec3& gravity = tree.settings.gravity;
    gravity = {gravity.x, gravity.z, -gravity.y};
}

}  // namespace

void check_outputs(const RunOptions& options) {
    std::vector<Output> outputs;
    const auto add = [&](const std::string& option, const std::optional<std::string>& path) {
        if (!path) return;
        const bool updates = option == "--save" && Snapshot::recognizes(options.scene);
        if (!updates && !scenes::is_built_in(options.scene) && is_same_file(*path, options.scene)) {
            throw Error(ErrorCode::InvalidArgument,
                        option + " would overwrite the scene '" + options.scene + "'");
        }
        for (const Output& other : outputs) {
            if (is_same_file(*path, other.path))
                throw Error(ErrorCode::InvalidArgument,
                            other.option + " and " + option + " name the same file");
        }
        outputs.push_back({option, *path});
    };
    add("--trace", options.trace);
    add("--events", options.events);
    add("--save", options.save);
    add("--record", options.record);
    add("--out", options.out);
    add("--png", options.png);
    for (const std::optional<std::string>& path : {options.save, options.record, options.out, options.png}) {
        if (path) core::check_replaceable(*path);
    }
}

std::vector<Notice> write_scene(SceneDesc tree, const RunOptions& options) {
    const bool as_gltf = parse_scene_format(*options.out) == SceneFormat::Gltf;
    const bool is_z_up = has_z_up(tree);
    if (is_z_up && options.y_up) turn_y_up(tree);
    std::vector<Notice> notices = tree.notices;
    if (is_z_up && !options.y_up && as_gltf)
        notices.push_back(
            {.message = "the scene has Z up, so glTF viewers show it on its side; --y-up turns it"});
    for (Notice& notice : (as_gltf ? save_gltf : save_usda)(tree, *options.out)) {
        if (std::ranges::count(notices, notice) == 0) notices.push_back(std::move(notice));
    }
    return notices;
}

void write_picture(const std::string& path, std::string_view bytes) {
    core::replace_file(path, std::as_bytes(std::span(bytes)));
}

}  // namespace cairn::cli
