#pragma once

#include <cairn/scene_desc.hpp>
#include <optional>
#include <string>
#include <vector>

#include "apps/cairn/commands.hpp"
#include "apps/cairn/notes.hpp"
#include "apps/cairn/transplant.hpp"
#include "scenes/scene.hpp"

namespace cairn::cli {

/// A built-in scene, a snapshot or a node tree. With either of the last two, `scene` gives only the run's
/// length, and any particles, wind and heat to add to the tree's world.
struct Input {
    scenes::Scene scene{};
    std::optional<Snapshot> snapshot{};
    std::optional<SceneDesc> tree{};
    std::vector<Transplant> transplants{};  ///< For the scene that is made of the tree.
    Notes notes{};
    std::vector<std::string> warnings{};

    [[nodiscard]] bool is_ensemble() const { return snapshot ? snapshot->is_ensemble() : scene.worlds != 0; }
};

Input load_input(const RunOptions& options);
/// The same, but always as a tree.
Input load_tree(const RunOptions& options);
/// The same, with the deformables as transplants and not as meshes.
Input load_live_tree(const RunOptions& options);

/// A world of the input's built-in scene or snapshot; of an ensemble, the first.
World make_world(const Input& input, const DeviceOptions& device, const MemoryOptions& memory = {});

/// A world as a tree, whose nodes have the names that a trace gives its bodies.
SceneDesc describe_named(const World& world, const Notes& notes);

inline constexpr const char* only_the_first_world = "this is an ensemble; only its first world is taken";

}  // namespace cairn::cli
