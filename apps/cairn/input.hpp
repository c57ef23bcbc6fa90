#pragma once

#include <optional>
#include <string>
#include <vector>

#include "apps/cairn/commands.hpp"
#include "apps/cairn/notes.hpp"
#include "scenes/scene.hpp"

namespace cairn::cli {

/// A scene, from the catalogue or from a glTF file; or a snapshot.
struct Input {
    scenes::Scene scene{};
    std::optional<Snapshot> snapshot{};  ///< With one, the scene gives only the run's length.
    std::vector<std::uint32_t> nodes{};  ///< Of a glTF file's bodies.
    Notes notes{};
    std::vector<std::string> warnings{};
};

Input load_input(const RunOptions& options);

/// Adds the scene's bodies and joints. If the world refuses one of a file's bodies, the error names its node.
void build_scene(World& world, const Input& input);

}  // namespace cairn::cli
