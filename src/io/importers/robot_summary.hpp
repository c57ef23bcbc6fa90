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

/// Which way is down. Gravity says so; without any, a robot's file still has Z up.
inline cairn::Vec3 down_in(const SceneDesc& scene) {
    const bool is_robot = dynamic_cast<const RobotSummary*>(scene.source.get()) != nullptr;
    return is_robot && scene.settings.gravity == cairn::Vec3{} ? cairn::Vec3{0, 0, -1}
                                                               : scene.settings.gravity;
}

}  // namespace cairn::core
