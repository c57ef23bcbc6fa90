#pragma once

#include <cairn/scene_desc.hpp>
#include <optional>
#include <string>
#include <vector>

namespace cairn::core {

/// What a URDF or MJCF file holds by its own count, for `cairn inspect`. The scene has fewer bodies where
/// links are welded, and more between the joints of one link.
struct RobotSummary final : SourceFile {
    struct Link {
        NodeIndex node = 0;
        float mass = 0;
    };
    struct Joint {
        std::string name{};
        std::string type{};  ///< In the format's words.
        std::uint32_t degrees_of_freedom = 0;
    };

    std::string format{};
    std::vector<Link> links{};
    std::vector<Joint> joints{};
    std::uint32_t motors = 0, tendons = 0, sensors = 0;
    float mass = 0;
    Vec3 center_of_mass{};
    std::optional<double> time_step{};
};

}  // namespace cairn::core
