// What all passes know. It is `FrameUniforms` in uniforms.hpp.
struct Frame {
    clip_from_world: mat4x4f,
    shadow_from_world: array<mat4x4f, 2>,
    upright: mat3x3f,
    right: vec3f,
    nearest: f32,
    up: vec3f,
    distance: f32,
    back: vec3f,
    alpha: f32,
    eye: vec3f,
    haze_distance: f32,
    sun: vec3f,
    line_scale: f32,
    slopes: vec2f,
    size: vec2f,
    shadow_texels: vec2f,
    pitch: vec2f,
    cell_low: vec2f,
    cell_high: vec2f,
    worlds: u32,
    columns: u32,
    poses_per_world: u32,
    held_row: u32,
    shows_sleep: u32,
    hides_disabled: u32,
}

@group(0) @binding(0) var<uniform> frame: Frame;

// One triangle that covers the screen, infinitely far away.
@vertex
fn whole_screen(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(f32(index & 1u) * 4.0 - 1.0, f32(index & 2u) * 2.0 - 1.0, 0.0, 1.0);
}

// The point one unit ahead of the eye that a pixel shows, in the camera's axes.
fn through(pixel: vec2f) -> vec3f {
    let across = (2.0 * pixel / frame.size - 1.0) * frame.slopes;
    return vec3f(across.x, -across.y, -1.0);
}
