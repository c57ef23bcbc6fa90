// Published particles, as balls that are painted on squares. Vertices 4 w to 4 w + 3 of a call are in world w.

// As `SubstanceKind`.
const elastic = 0u;
const snow = 1u;
const sand = 2u;
const liquid = 3u;
const gas = 4u;

// A little larger than their volume, so that they close ranks.
const swelling = 1.35;

struct Particle {
    @location(0) position: vec3f,
    @location(1) radius: f32,
    @location(2) group: u32,
    @location(3) substance: u32,
    @location(4) kind: u32,
    @location(5) temperature: f32,
}

struct Disc {
    @builtin(position) clip: vec4f,
    @location(0) across: vec2f,
    @location(1) @interpolate(flat) ball: vec4f,
    @location(2) @interpolate(flat) color: vec4f,  // With the roughness.
    @location(3) @interpolate(flat) temperature: f32,
}

fn color_of(particle: Particle, slot: u32) -> vec4f {
    let grain = 0.85 + 0.3 * fract(f32(slot % 4096u) * 0.618034);
    switch particle.kind {
        case snow: { return vec4f(vec3f(0.92), 0.9); }
        case sand: { return vec4f(grain * vec3f(0.66, 0.46, 0.20), 0.9); }
        case liquid: { return vec4f(0.05, 0.28, 0.70, 0.3); }
        case gas: { return vec4f(vec3f(0.9), 1.0); }
        default: {}
    }
    if particle.temperature <= 273.15 {
        return vec4f(0.62, 0.82, 0.95, 0.25);
    }
    var solids = array(vec3f(0.16, 0.15, 0.15), vec3f(0.70, 0.10, 0.14), vec3f(0.45, 0.22, 0.10));
    return vec4f(grain * solids[particle.substance % 3u], 0.6);
}

// The axes of the screen, or of a shadow map.
fn axis_of_view(row: u32) -> vec3f {
    return direction_of(transpose(frame.clip_from_world)[row].xyz);
}

fn disc_of(particle: Particle, vertex: u32, slot: u32, size: f32) -> Disc {
    let center = place(loose, particle.position, vertex / 4u);
    let radius = size * particle.radius;
    var out: Disc;
    out.across = vec2f(f32(vertex & 1u), f32((vertex >> 1u) & 1u)) * 2.0 - 1.0;
    let corner = center + radius * (out.across.x * axis_of_view(0u) + out.across.y * axis_of_view(1u));
    out.clip = frame.clip_from_world * vec4f(corner, 1.0);
    out.ball = vec4f(center, radius);
    out.color = color_of(particle, slot);
    out.temperature = particle.temperature;
    return out;
}

@vertex
fn particle_vertex(particle: Particle, @builtin(vertex_index) vertex: u32, @builtin(instance_index) slot: u32) -> Disc {
    return disc_of(particle, vertex, slot, select(swelling, 0.0, particle.kind == gas));
}

@vertex
fn gas_vertex(particle: Particle, @builtin(vertex_index) vertex: u32, @builtin(instance_index) slot: u32) -> Disc {
    return disc_of(particle, vertex, slot, select(0.0, 2.0 * swelling, particle.kind == gas));
}

struct BallPixel {
    @location(0) color: vec4f,
    @builtin(frag_depth) depth: f32,
}

@fragment
fn particle_fragment(disc: Disc) -> BallPixel {
    let height = 1.0 - dot(disc.across, disc.across);
    if height < 0.0 {
        discard;
    }
    let normal = mat3x3f(frame.right, frame.up, frame.back) * vec3f(disc.across, sqrt(height));
    let point = disc.ball.xyz + disc.ball.w * normal;
    let clip = frame.clip_from_world * vec4f(point, 1.0);
    return BallPixel(glowing(shade(point, normal, disc.color.rgb, 0.0, disc.color.a), disc.temperature), clip.z / clip.w);
}

@fragment
fn particle_shadow_fragment(disc: Disc) {
    if dot(disc.across, disc.across) > 1.0 {
        discard;
    }
}

@fragment
fn gas_fragment(disc: Disc) -> @location(0) vec4f {
    return vec4f(glowing(disc.color, disc.temperature).rgb, 0.4 * saturate(1.0 - dot(disc.across, disc.across)));
}
