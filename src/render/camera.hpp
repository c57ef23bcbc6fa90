#pragma once

#include <span>

#include "render/math.hpp"

namespace cairn::render {

struct Sight {
    vec3 origin{0}, direction{0, 0, -1};
};

/// Circles a target, with Y up. Places on the screen are in pixels from its top left.
struct Camera {
    /// The tangent of half the vertical field of view.
    static constexpr float slope = 0.32f;

    vec3 target{0};
    float distance = 10;
    float yaw = 0.55f;   ///< From +Z towards +X.
    float pitch = 0.4f;  ///< Above the horizon.

    /// Right, up and backwards.
    [[nodiscard]] mat3 axes() const;
    [[nodiscard]] vec3 eye() const { return target + distance * axes()[2]; }
    [[nodiscard]] float nearest() const { return 0.002f * distance; }
    [[nodiscard]] static vec2 slopes(vec2 screen) { return {slope * screen.x / screen.y, slope}; }
    [[nodiscard]] mat4 clip_from_world(vec2 screen) const;
    /// Its direction reaches one unit along the camera's axis.
    [[nodiscard]] Sight sight(vec2 pixel, vec2 screen) const;

    /// These two follow a pointer that moved by so many pixels.
    void orbit(vec2 pixels, vec2 screen);
    void pan(vec2 pixels, vec2 screen);
    void zoom(float notches);

    void stand(vec3 at, vec3 facing);
    /// Keeps its direction, and comes as near as shows all of the boxes.
    void fit(std::span<const Bounds> boxes, vec2 screen);
};

}  // namespace cairn::render
