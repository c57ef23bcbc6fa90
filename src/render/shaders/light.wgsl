// A sun with shadows, and a sky. Colours are linear.

@group(2) @binding(0) var shadows: texture_depth_2d_array;
@group(2) @binding(1) var nearer: sampler_comparison;

const sunlight = vec3f(1.0, 0.88, 0.70) * 1.12;
const skylight = vec3f(0.40, 0.48, 0.63);
const groundlight = vec3f(0.34, 0.30, 0.27);

fn sky(direction: vec3f) -> vec3f {
    let horizon = vec3f(0.80, 0.82, 0.85);
    let above = mix(horizon, vec3f(0.25, 0.45, 0.82), 1.0 - exp(-4.0 * max(direction.y, 0.0)));
    return mix(above, vec3f(0.36, 0.45, 0.60), smoothstep(0.0, 1.0, -direction.y));
}

@fragment
fn sky_fragment(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    return vec4f(sky(normalize(mat3x3f(frame.right, frame.up, frame.back) * through(pixel.xy))), 0.0);
}

// The point leaves its surface by as much as the filter is wide, so that no surface shades itself.
fn in_shadow_map(layer: i32, position: vec3f, normal: vec3f) -> vec3f {
    let lifted = position + (2.4 * normal + frame.sun) * frame.shadow_texels[layer];
    return (frame.shadow_from_world[layer] * vec4f(lifted, 1.0)).xyz;
}

// The share of the sun that reaches a point, by the finer map that covers it.
fn sunshine(position: vec3f, normal: vec3f) -> f32 {
    var layer = 0;
    var p = in_shadow_map(0, position, normal);
    if max(abs(p.x), abs(p.y)) > 0.98 {
        layer = 1;
        p = in_shadow_map(1, position, normal);
    }
    let center = vec2f(0.5, -0.5) * p.xy + 0.5;
    let texel = 1.0 / vec2f(textureDimensions(shadows));
    var lit = 0.0;
    for (var i = 0; i < 9; i++) {
        let at = center + vec2f(f32(i % 3 - 1), f32(i / 3 - 1)) * texel;
        lit += textureSampleCompareLevel(shadows, nearer, at, layer, max(p.z, 0.0));
    }
    return mix(lit / 9.0, 1.0, f32(layer) * smoothstep(0.85, 1.0, max(abs(p.x), abs(p.y))));
}

// GGX's distribution, with Kelemen's visibility, times π.
fn highlight(normal: vec3f, to_eye: vec3f, roughness: f32) -> f32 {
    let halfway = normalize(to_eye + frame.sun);
    let a2 = pow(max(roughness, 0.15), 4.0);
    let along = dot(normal, halfway);
    let spread = along * along * (a2 - 1.0) + 1.0;
    let facing = dot(halfway, frame.sun);
    return a2 / (spread * spread) * 0.25 / max(facing * facing, 0.1);
}

fn surroundings(direction: vec3f, blur: f32) -> vec3f {
    return mix(groundlight, skylight, smoothstep(-blur, blur, direction.y));
}

// Leaves all but the brightest colours as they are, and lets those fade to white.
fn tone(color: vec3f) -> vec3f {
    let peak = max(color.r, max(color.g, color.b));
    let excess = max(peak - 0.75, 0.0);
    let shown = peak - excess + 0.25 * excess / (excess + 0.25);
    return mix(color * shown / max(peak, 1e-6), vec3f(shown), 1.0 - 1.0 / (1.0 + 0.25 * (peak - shown)));
}

// Alpha is the share of the light that nearby things can block.
fn shade(position: vec3f, normal: vec3f, color: vec3f, metallic: f32, roughness: f32) -> vec4f {
    let to_eye = normalize(frame.eye - position);
    let diffuse = color * (1.0 - metallic);
    let specular = mix(vec3f(0.04), color, metallic);

    let sun = sunlight * max(dot(normal, frame.sun), 0.0) * sunshine(position, normal);
    let direct = sun * (diffuse + specular * highlight(normal, to_eye, roughness));
    let grazing = pow(1.0 - saturate(dot(normal, to_eye)), 5.0) * (1.0 - roughness);
    let mirrored = surroundings(reflect(-to_eye, normal), 0.05 + roughness) * 1.4;
    let ambient = diffuse * surroundings(normal, 1.0) + mix(specular, vec3f(1.0), grazing) * mirrored;

    let lit = direct + ambient;
    let blockable = dot(ambient + 0.5 * direct, vec3f(1.0)) / max(dot(lit, vec3f(1.0)), 1e-6);
    let depth = max(distance(frame.eye, position) / frame.haze_distance - 0.25, 0.0);
    let haze = 1.0 - exp(-1.5 * depth * sqrt(depth));
    return vec4f(mix(tone(lit), sky(-to_eye), haze), blockable * (1.0 - haze));
}

// From dull red at 700 K to yellow at 1,600 K.
fn glowing(lit: vec4f, temperature: f32) -> vec4f {
    let heat = saturate((temperature - 600.0) / 1000.0);
    return mix(lit, vec4f(1.0, 0.6 * heat * heat * heat, 0.04 * heat * heat, 0.0), saturate(1.6 * heat));
}
