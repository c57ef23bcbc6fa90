#include "apps/cairn/input.hpp"

#include <cairn/gltf.hpp>
#include <filesystem>
#include <set>
#include <utility>

namespace cairn::cli {
namespace {

constexpr std::uint32_t steps_for_a_file = 300;

/// A node's name, else its index. glTF lets names repeat, but a CSV file has to tell its subjects apart.
class Labeler {
public:
    std::string label(std::uint32_t node, const std::string& name) {
        std::string text = name.empty() ? std::to_string(node) : name;
        while (!taken_.insert(text).second) {
            text += "#" + std::to_string(node);
            renamed = true;
        }
        return text;
    }

    bool renamed = false;

private:
    std::set<std::string> taken_;
};

/// A trace has no static bodies, so those that move have the first claim on a name.
void label_nodes(const GltfScene& file, bool with_events, Input& input) {
    Labeler bodies, triggers;
    input.labels.resize(file.bodies.size());
    const auto label_bodies = [&](bool still) {
        for (std::size_t i = 0; i < file.bodies.size(); ++i) {
            if ((file.bodies[i].motion == Motion::Static) == still)
                input.labels[i] = bodies.label(file.nodes[i], file.names[i]);
        }
    };
    label_bodies(false);
    if (with_events) {
        label_bodies(true);
        for (const auto& [node, name] : file.trigger_names)
            input.trigger_labels[node] = triggers.label(node, name);
    }
    if (bodies.renamed || triggers.renamed)
        input.warnings.emplace_back("nodes share a name; repeats are written as NAME#NODE");
}

void check_outputs(const RunOptions& options) {
    std::error_code ignored;
    for (const auto& [option, path] : {std::pair{"--trace", options.trace}, {"--events", options.events}}) {
        if (path && std::filesystem::equivalent(options.scene, *path, ignored)) {
            throw Error(ErrorCode::InvalidArgument,
                        std::string(option) + " would overwrite the scene '" + options.scene + "'");
        }
    }
    const auto resolved = [](const std::string& path) {
        return std::filesystem::weakly_canonical(std::filesystem::absolute(path));
    };
    if (options.trace && options.events && resolved(*options.trace) == resolved(*options.events))
        throw Error(ErrorCode::InvalidArgument, "--trace and --events name the same file");
}

}  // namespace

Input load_input(const RunOptions& options) {
    check_outputs(options);
    if (scenes::is_built_in(options.scene)) return {.scene = scenes::make_scene(options.scene)};

    std::error_code ignored;
    if (options.scene.find_first_of("./") == std::string::npos &&
        !std::filesystem::exists(options.scene, ignored)) {
        throw Error(ErrorCode::InvalidArgument,
                    "'" + options.scene + "' is neither a file nor a built-in scene; see `cairn scenes`");
    }

    GltfScene file = load_gltf(options.scene, {.allow_outside_folder = options.allow_outside_folder});
    Input input;
    input.nodes = file.nodes;
    input.warnings = std::move(file.warnings);
    if (options.trace || options.events) label_nodes(file, options.events.has_value(), input);
    input.scene.bodies = std::move(file.bodies);
    input.scene.joints = std::move(file.joints);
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
