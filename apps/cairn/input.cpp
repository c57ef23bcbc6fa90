#include "apps/cairn/input.hpp"

#include <algorithm>
#include <cairn/load.hpp>
#include <filesystem>
#include <utility>

namespace cairn::cli {
namespace {

constexpr std::uint32_t steps_for_a_file = 300;

Input load_built_in(const std::string& name, bool articulate) {
    Input input{.scene = scenes::make_scene(name)};
    if (articulate) {
        IndexedArticulation& all = input.scene.articulations.emplace_back();
        for (std::uint32_t i = 0; i < input.scene.bodies.size(); ++i) {
            if (input.scene.bodies[i].motion == Motion::Dynamic) all.roots.push_back(i);
        }
    }
    input.notes.clock.dt = input.scene.dt;
    return input;
}

Input load_snapshot(const std::string& path) {
    const Snapshot snapshot = Snapshot::load(path);
    return {
        .scene = {.steps = steps_for_a_file}, .snapshot = snapshot, .notes = parse_notes(snapshot.notes())};
}

/// A name comes before an index, since an animation may be called "2".
Animation& find_animation(std::vector<Animation>& animations, const std::string& wanted) {
    const auto is_named = [&](const Animation& animation) { return animation.name == wanted; };
    const auto count = std::count_if(animations.begin(), animations.end(), is_named);
    if (count == 1) return *std::find_if(animations.begin(), animations.end(), is_named);
    for (std::size_t i = 0; i < animations.size(); ++i) {
        if (std::to_string(i) == wanted) return animations[i];
    }
    throw Error(ErrorCode::InvalidArgument,
                (count == 0 ? "the file has no animation '" + wanted + "'"
                            : "several animations are called '" + wanted + "', so give an index") +
                    "; `cairn inspect` lists them");
}

void choose_animations(std::vector<Animation>& animations, const FileOptions& options) {
    for (Animation& animation : animations) {
        if (options.no_animation || !options.animations.empty()) animation.autoplay = false;
        if (options.loop) animation.playback.loop = true;
    }
    for (const std::string& wanted : options.animations) find_animation(animations, wanted).autoplay = true;
}

Input load_scene_file(const std::string& path, const FileOptions& options) {
    SceneDesc tree = load_scene(path, options.load);
    choose_animations(tree.animations, options);
    if (options.infer_bodies) tree.infer_bodies();
    if (options.articulate) tree.articulate();
    if (options.decompose) decompose(tree, *options.decompose);
    return {.scene = {.steps = steps_for_a_file}, .tree = std::move(tree)};
}

void refuse_file_options(const FileOptions& options, const std::string& name) {
    const char* given = options.infer_bodies              ? "--infer-bodies"
                        : options.decompose               ? "--decompose"
                        : options.exact                   ? "--exact"
                        : options.load.scene              ? "--gltf-scene"
                        : options.load.base != Base::Auto ? "--base"
                        : !options.load.variants.empty()  ? "--variant"
                        : !options.animations.empty()     ? "--animation"
                        : options.no_animation            ? "--no-animation"
                        : options.loop                    ? "--loop"
                                                          : nullptr;
    if (given)
        throw Error(ErrorCode::InvalidArgument,
                    given + (" needs a scene file, and '" + name + "' is not one"));
}

Input as_tree(Input input, bool live) {
    if (input.tree) return input;
    Input described{.scene = {.dt = input.scene.dt, .steps = input.scene.steps},
                    .notes = {.clock = {.dt = input.notes.clock.dt}}};
    if (live) std::swap(described.scene.continuum, input.scene.continuum);
    World world = make_world(input, {.kind = DeviceKind::Cpu});
    if (live) described.transplants = take_deformables(world);
    described.tree = describe_named(world, input.notes);
    if (input.is_ensemble()) described.warnings.emplace_back(only_the_first_world);
    if (input.snapshot && !described.transplants.empty())
        described.warnings.emplace_back(
            "the deformables start afresh where they are, without their tears and twist");
    return described;
}

/// For the choice of a device, a vertex counts as a body. Particles and wind are always worth a GPU.
std::uint32_t expected_bodies(const scenes::Scene& scene) {
    std::size_t count = scene.bodies.size() + (scene.continuum.medium || scene.continuum.wind ? 100'000 : 0);
    for (const scenes::PlacedDeformable& each : scene.deformables)
        count += std::visit([](const auto& form) { return form.mesh.vertices().size(); }, each.desc.form);
    return static_cast<std::uint32_t>(count);
}

}  // namespace

Input load_input(const RunOptions& options) {
    const std::string& name = options.scene;
    const bool built_in = scenes::is_built_in(name);
    if (built_in || Snapshot::recognizes(name)) {
        refuse_file_options(options.file, name);
        if (!built_in && options.file.articulate)
            throw Error(ErrorCode::InvalidArgument,
                        "--articulate needs a scene, and '" + name + "' is a snapshot");
        return built_in ? load_built_in(name, options.file.articulate) : load_snapshot(name);
    }
    if (Recording::recognizes(name))
        throw Error(ErrorCode::InvalidArgument, "'" + name + "' is a recording; `cairn replay` runs it");

    std::error_code ignored;
    if (name.find_first_of("./") == std::string::npos && !std::filesystem::exists(name, ignored)) {
        throw Error(ErrorCode::InvalidArgument,
                    "'" + name + "' is neither a file nor a built-in scene; see `cairn scenes`");
    }
    return load_scene_file(name, options.file);
}

Input load_tree(const RunOptions& options) { return as_tree(load_input(options), /*live=*/false); }
Input load_live_tree(const RunOptions& options) { return as_tree(load_input(options), /*live=*/true); }

World make_world(const Input& input, const DeviceOptions& device, const MemoryOptions& memory) {
    if (input.snapshot)
        return World(input.is_ensemble() ? input.snapshot->world(0) : *input.snapshot, device, memory);
    WorldOptions desc = {device, input.scene.settings, memory};
    desc.device.expected_bodies = expected_bodies(input.scene);
    World world(desc);
    scenes::add_scene(world, input.scene);
    return world;
}

SceneDesc describe_named(const World& world, const Notes& notes) {
    SceneDesc tree = describe(world);
    const std::size_t bodies = world.bodies().size();
    for (std::size_t i = 0; i < bodies; ++i) tree.nodes[i].name = notes.body_label(i);
    return tree;
}

}  // namespace cairn::cli
