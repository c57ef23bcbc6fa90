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
void label_nodes(const GltfScene& file, const RunOptions& options, Input& input) {
    Labeler bodies, triggers;
    std::vector<std::string>& labels = input.notes.body_labels;
    labels.resize(file.bodies.size());
    const auto label_bodies = [&](bool still) {
        for (std::size_t i = 0; i < file.bodies.size(); ++i) {
            if ((file.bodies[i].motion == Motion::Static) == still)
                labels[i] = bodies.label(file.nodes[i], file.names[i]);
        }
    };
    label_bodies(false);
    const bool renamed_in_trace = bodies.renamed;
    label_bodies(true);
    for (const auto& [node, name] : file.trigger_names)
        input.notes.trigger_labels[node] = triggers.label(node, name);
    if ((options.trace && renamed_in_trace) || (options.events && (bodies.renamed || triggers.renamed)))
        input.warnings.emplace_back("nodes share a name; repeats are written as NAME#NODE");
}

Input load_built_in(const std::string& name) {
    Input input{.scene = scenes::make_scene(name)};
    input.notes.clock.dt = input.scene.dt;
    return input;
}

Input load_snapshot(const std::string& path) {
    const Snapshot snapshot = Snapshot::load(path);
    return {
        .scene = {.steps = steps_for_a_file}, .snapshot = snapshot, .notes = parse_notes(snapshot.notes())};
}

Input load_gltf_file(const RunOptions& options) {
    GltfScene file =
        flatten(load_gltf(options.scene, {.allow_outside_folder = options.allow_outside_folder}));
    Input input;
    input.nodes = file.nodes;
    input.warnings = std::move(file.warnings);
    if (options.trace || options.events || options.save) label_nodes(file, options, input);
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

}  // namespace

Input load_input(const RunOptions& options) {
    const std::string& name = options.scene;
    if (scenes::is_built_in(name)) return load_built_in(name);
    if (Snapshot::recognizes(name)) return load_snapshot(name);
    if (Recording::recognizes(name))
        throw Error(ErrorCode::InvalidArgument, "'" + name + "' is a recording; `cairn replay` runs it");

    std::error_code ignored;
    if (name.find_first_of("./") == std::string::npos && !std::filesystem::exists(name, ignored)) {
        throw Error(ErrorCode::InvalidArgument,
                    "'" + name + "' is neither a file nor a built-in scene; see `cairn scenes`");
    }
    return load_gltf_file(options);
}

void build_scene(World& world, const Input& input) {
    world.add_joints(input.scene.joints, add_bodies(world, input));
}

}  // namespace cairn::cli
