#include "render/uniforms.hpp"

#include <cmath>

namespace cairn::render {
namespace {

/// It stands to the left of the first view, so that shadows fall where they are seen.
vec3 towards_sun() { return glm::normalize(vec3(-0.5f, 0.8f, 0.52f)); }

/// Rounded up to one of a few sizes, so that shadows keep still while the camera zooms.
float steady_radius(float radius) { return std::exp2(std::ceil(3 * std::log2(radius)) / 3); }

/// Covers a disc that faces the sun, and moves by whole texels. Depth runs from 0 to 1 at the sun.
mat4 shadow_matrix(vec3 center, float radius, float depth, float texel) {
    const vec3 back = towards_sun(), right = glm::normalize(glm::cross(vec3(0, 1, 0), back));
    const mat3 to_sun = glm::transpose(mat3(right, glm::cross(back, right), back));
    const vec3 scale{1 / radius, 1 / radius, 0.5f / depth};
    mat4 matrix(mat3({scale.x, 0, 0}, {0, scale.y, 0}, {0, 0, scale.z}) * to_sun);
    matrix[3] = vec4(vec3(0, 0, 0.5f) - scale * texel * glm::round(to_sun * center / texel), 1);
    return matrix;
}

}  // namespace

PassUniforms uniforms_of(const Shot& shot, vec2 screen, float line_scale, u32 shadow_size,
                         u32 poses_per_world) {
    const Camera& camera = shot.camera;
    const mat3 axes = camera.axes();
    const Bounds& cell = shot.tiling.cell;
    const float reach =
        shot.action.empty() ? 0 : glm::distance(camera.target, shot.action.center()) + shot.action.radius();

    FrameUniforms frame{};
    frame.clip_from_world = camera.clip_from_world(screen);
    frame.right = axes[0];
    frame.up = axes[1];
    frame.back = axes[2];
    frame.eye = camera.eye();
    frame.nearest = camera.nearest();
    frame.distance = camera.distance;
    frame.slopes = Camera::slopes(screen);
    frame.size = screen;
    frame.line_scale = line_scale;
    frame.haze_distance = 3 * (camera.distance + reach);

    frame.sun = towards_sun();
    const std::array radii{0.6f * camera.distance, std::max(2.5f * camera.distance, reach)};
    for (u32 layer = 0; layer < shadow_layers; ++layer) {
        const float radius = steady_radius(radii[layer]), texel = 2 * radius / float(shadow_size);
        frame.shadow_from_world[layer] = shadow_matrix(camera.target, radius, 2 * radii.back(), texel);
        frame.shadow_texels[int(layer)] = texel;
    }

    frame.alpha = shot.alpha;
    frame.upright = glm::mat3x4(shot.tiling.upright);
    frame.worlds = shot.tiling.worlds;
    frame.columns = shot.tiling.columns;
    frame.pitch = shot.tiling.pitch;
    frame.cell_low = {cell.low.x, cell.low.z};
    frame.cell_high = {cell.high.x, cell.high.z};
    frame.poses_per_world = poses_per_world;
    frame.held_row = shot.held_body == no_body ? no_body : shot.held_world * poses_per_world + shot.held_body;
    frame.shows_sleep = shot.shows_sleep;
    frame.hides_disabled = shot.hides_disabled;

    PassUniforms passes;
    passes.fill(frame);
    for (u32 layer = 0; layer < shadow_layers; ++layer)
        passes[1 + layer].clip_from_world = frame.shadow_from_world[layer];
    return passes;
}

}  // namespace cairn::render
