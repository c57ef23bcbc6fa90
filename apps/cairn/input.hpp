#pragma once

#include <string>
#include <vector>

#include "apps/cairn/commands.hpp"
#include "scenes/scene.hpp"

namespace cairn::cli {

/// A scene, from the catalogue or from a file.
struct Input {
    scenes::Scene scene{};
    std::vector<std::string> labels{};  ///< One for each of a file's bodies, all different.
    std::vector<std::string> warnings{};

    [[nodiscard]] std::string label(std::size_t body) const {
        return labels.empty() ? std::to_string(body) : labels[body];
    }
};

Input load_input(const RunOptions& options);

}  // namespace cairn::cli
