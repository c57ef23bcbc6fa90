#pragma once

#include <map>
#include <string>
#include <vector>

#include "apps/cairn/commands.hpp"
#include "scenes/scene.hpp"

namespace cairn::cli {

/// A scene, from the catalogue or from a file.
struct Input {
    scenes::Scene scene{};
    std::vector<std::uint32_t> nodes{};  ///< Of a file's bodies.
    std::vector<std::string> labels{};   ///< One for each of a file's bodies, all different.
    std::map<std::uint32_t, std::string> trigger_labels{};  ///< By `trigger_group`.
    std::vector<std::string> warnings{};

    [[nodiscard]] std::string label(std::size_t body) const {
        return labels.empty() ? std::to_string(body) : labels[body];
    }
};

Input load_input(const RunOptions& options);

/// If the world refuses one of a file's bodies, the error names its node.
std::vector<Body> add_bodies(World& world, const Input& input);

}  // namespace cairn::cli
