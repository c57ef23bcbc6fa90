#include "apps/cairn/input.hpp"

#include <cairn/gltf.hpp>
#include <filesystem>
#include <set>
#include <utility>

namespace cairn::cli {
namespace {

constexpr std::uint32_t steps_for_a_file = 300;

/// A node's name, else its index. glTF lets names repeat, but a trace has to tell its bodies apart.
void label_bodies(const GltfScene& file, Input& input) {
    std::set<std::string> taken;
    bool renamed = false;
    for (std::size_t i = 0; i < file.bodies.size(); ++i) {
        const std::string node = std::to_string(file.nodes[i]);
        std::string label = file.names[i].empty() ? node : file.names[i];
        while (file.bodies[i].motion != Motion::Static && !taken.insert(label).second) {
            label += "#" + node;
            renamed = true;
        }
        input.labels.push_back(label);
    }
    if (renamed) input.warnings.emplace_back("bodies share a name; the trace writes repeats as NAME#NODE");
}

}  // namespace

Input load_input(const RunOptions& options) {
    if (scenes::is_built_in(options.scene)) return {.scene = scenes::make_scene(options.scene)};

    std::error_code ignored;
    if (options.scene.find_first_of("./") == std::string::npos &&
        !std::filesystem::exists(options.scene, ignored)) {
        throw Error(ErrorCode::InvalidArgument,
                    "'" + options.scene + "' is neither a file nor a built-in scene; see `cairn scenes`");
    }
    if (options.trace && std::filesystem::equivalent(options.scene, *options.trace, ignored)) {
        throw Error(ErrorCode::InvalidArgument, "--trace would overwrite the scene '" + options.scene + "'");
    }

    GltfScene file = load_gltf(options.scene, {.allow_outside_folder = options.allow_outside_folder});
    Input input;
    input.nodes = file.nodes;
    input.warnings = std::move(file.warnings);
    if (options.trace) label_bodies(file, input);
    input.scene.bodies = std::move(file.bodies);
    input.scene.steps = steps_for_a_file;
    return input;
}

std::vector<Body> add_bodies(World& world, const Input& input) {
    try {
        return world.add_bodies(input.scene.bodies);
    } catch (const Error& error) {
        if (error.code() != ErrorCode::InvalidArgument) throw;
        // The run is lost anyway, so the world can be used to find the culprit.
        for (std::size_t i = 0; i < input.nodes.size(); ++i) {
            try {
                world.add_body(input.scene.bodies[i]);
            } catch (const Error& cause) {
                throw Error(cause.code(), "the body of /nodes/" + std::to_string(input.nodes[i]) +
                                              " cannot be simulated: " + cause.what());
            }
        }
        throw;
    }
}

}  // namespace cairn::cli
