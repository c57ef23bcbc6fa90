#include "io/robots/robot.hpp"

#include <algorithm>

namespace cairn::robots {

Frame start_motion(const LinkJoint& joint) {
    constexpr Vector x{1, 0, 0};
    return joint.kind == JointKind::Slider ? Frame{.position = joint.start * x}
                                           : Frame{.rotation = turn_about(x, joint.start)};
}

Appearance appearance_of(std::string name, Color color) {
    const auto unit = [](float x) { return x > 0 ? std::min(x, 1.0f) : 0; };
    const auto linear = [&](float x) {
        return unit(x > 0.04045f ? std::pow((x + 0.055f) / 1.055f, 2.4f) : x / 12.92f);
    };
    return {.name = std::move(name),
            .color = {linear(color.r), linear(color.g), linear(color.b), unit(color.a)},
            .transparency = color.a < 1 ? Transparency::Blend : Transparency::Opaque};
}

}  // namespace cairn::robots
