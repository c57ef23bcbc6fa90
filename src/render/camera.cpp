#include "render/camera.hpp"

#include <algorithm>
#include <cmath>

namespace cairn::render {
namespace {

constexpr float least_distance = 1e-4f, greatest_distance = 1e7f;

}  // namespace

mat3 Camera::axes() const {
    const vec3 back{std::sin(yaw) * std::cos(pitch), std::sin(pitch), std::cos(yaw) * std::cos(pitch)};
    const vec3 right{std::cos(yaw), 0, -std::sin(yaw)};
    return {right, glm::cross(back, right), back};
}

mat4 Camera::clip_from_world(vec2 screen) const {
    mat4 view(glm::transpose(axes()));
    view[3] = vec4(-transform(view, eye()), 1);
    const vec2 scale = 1.0f / slopes(screen);
    return mat4({scale.x, 0, 0, 0}, {0, scale.y, 0, 0}, {0, 0, 0, -1}, {0, 0, nearest(), 0}) * view;
}

Sight Camera::sight(vec2 pixel, vec2 screen) const {
    const vec2 across = (2.0f * pixel / screen - 1.0f) * slopes(screen);
    return {eye(), axes() * vec3(across.x, -across.y, -1)};
}

void Camera::orbit(vec2 pixels, vec2 screen) {
    const vec2 turn = glm::pi<float>() * pixels / screen.y;
    yaw -= turn.x;
    pitch = std::clamp(pitch + turn.y, -glm::half_pi<float>(), glm::half_pi<float>());
}

void Camera::pan(vec2 pixels, vec2 screen) {
    target += axes() * vec3(-pixels.x, pixels.y, 0) * (2 * slope * distance / screen.y);
}

void Camera::zoom(float notches) {
    distance = std::clamp(distance * std::exp(-0.12f * notches), least_distance, greatest_distance);
}

void Camera::stand(vec3 at, vec3 facing) {
    const vec3 back = at - facing;
    target = facing;
    distance = std::max(glm::length(back), least_distance);
    yaw = std::atan2(back.x, back.z);
    pitch = std::atan2(back.y, std::hypot(back.x, back.z));
}

/// In the camera's axes, an eye at e sees p if |p.x - e.x| ≤ s (e.z - p.z), with s the slope. So
///
///     s e.z + e.x ≥ max(s p.z + p.x) = high,    s e.z - e.x ≥ max(s p.z - p.x) = low,
///
/// and the nearest eye has e.x = (high - low) / 2 and e.z = (high + low) / 2s. The same goes for y.
void Camera::fit(std::span<const Bounds> boxes, vec2 screen) {
    if (boxes.empty()) return;
    const vec2 s = 0.86f * slopes(screen);  // Leaves a margin.
    const mat3 to_camera = glm::transpose(axes());
    vec2 high(-infinity), low(-infinity);
    Bounds all;
    for (const Bounds& box : boxes) {
        for (int corner = 0; corner < 8; ++corner) {
            const vec3 p = to_camera * box.corner(corner);
            high = glm::max(high, s * p.z + vec2(p));
            low = glm::max(low, s * p.z - vec2(p));
            all.add(p);
        }
    }
    const vec2 depths = (high + low) / (2.0f * s);
    target = axes() * vec3(0.5f * (high - low), all.center().z);
    distance = std::clamp(std::max(depths.x, depths.y) - all.center().z, least_distance, greatest_distance);
}

}  // namespace cairn::render
