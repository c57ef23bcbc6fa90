// Darkens what is occluded, and encodes the picture as sRGB.

@group(1) @binding(0) var picture: texture_2d<f32>;
@group(1) @binding(1) var occlusion: texture_2d<f32>;

fn encoded(color: vec3f) -> vec4f {
    return vec4f(select(1.055 * pow(color, vec3f(1.0 / 2.4)) - 0.055, 12.92 * color, color <= vec3f(0.0031308)), 1.0);
}

// The mean over a block, of the pixels at about this one's depth.
fn smooth_occlusion(pixel: vec2i) -> f32 {
    let depth = textureLoad(occlusion, pixel, 0).y;
    var sum = vec2f(0.0);
    for (var i = 0; i < 16; i++) {
        let at = clamp(pixel + vec2i(i % 4 - 2, i / 4 - 2), vec2i(0), vec2i(frame.size) - 1);
        let other = textureLoad(occlusion, at, 0).xy;
        sum += vec2f(other.x, 1.0) * max(1.0 - 50.0 * abs(other.y - depth) / depth, 1e-3);
    }
    return sum.x / sum.y;
}

@fragment
fn occluded_fragment(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let color = textureLoad(picture, vec2i(position.xy), 0);
    return encoded(color.rgb * (1.0 - 0.9 * color.a * smooth_occlusion(vec2i(position.xy))));
}

@fragment
fn plain_fragment(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return encoded(textureLoad(picture, vec2i(position.xy), 0).rgb);
}
