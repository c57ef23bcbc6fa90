// How much of the sky the neighbours of each pixel hide, judged from depth alone, after McGuire, Osman,
// Bukowski and Hennessy's Alchemy obscurance. The pixels of a 4 by 4 block each look in other directions.

@group(1) @binding(0) var depths: texture_depth_multisampled_2d;

const looks = 10;

// In the camera's axes. What is off the screen counts as sky.
fn seen_at(pixel: vec2f) -> vec3f {
    let inside = clamp(pixel, vec2f(0.0), frame.size - 0.5);
    let depth = select(0.0, textureLoad(depths, vec2i(inside), 0), all(inside == pixel));
    return through(floor(pixel) + 0.5) * frame.nearest / max(depth, 1e-7);
}

// Towards whichever neighbour is more likely on the same surface.
fn tangent(pixel: vec2f, here: vec3f, step: vec2f) -> vec3f {
    let forwards = seen_at(pixel + step) - here;
    let backwards = here - seen_at(pixel - step);
    return normalize(select(backwards, forwards, abs(forwards.z) < abs(backwards.z)));
}

// Gives the occlusion, and the depth by which `finish` smooths it.
@fragment
fn occlusion_fragment(@builtin(position) position: vec4f) -> @location(0) vec2f {
    let pixel = position.xy;
    let here = seen_at(pixel);
    let normal = normalize(cross(tangent(pixel, here, vec2f(0.0, 1.0)), tangent(pixel, here, vec2f(1.0, 0.0))));
    let in_block = (u32(pixel.x) & 3u) * 4u + (u32(pixel.y) & 3u);
    let phase = (f32(in_block * 7u & 15u) + 0.5) / 16.0;

    let share_of_screen = 0.07;
    let radius = -here.z * 2.0 * frame.slopes.y * share_of_screen;
    var hidden = 0.0;
    for (var i = 0; i < looks; i++) {
        let out = (f32(i) + phase) / f32(looks);
        let angle = 2.39996 * (f32(i) * 16.0 + f32(in_block));
        let reach = 1.5 + out * out * share_of_screen * frame.size.y;
        let to = seen_at(pixel + reach * vec2f(cos(angle), sin(angle))) - here;
        let far = length(to) / radius;
        hidden += max(dot(normalize(to), normal) - 0.1, 0.0) / (1.0 + far * far * far * far);
    }
    return vec2f(saturate(3.2 * hidden / f32(looks)), min(-here.z / frame.distance, 1e4));
}
