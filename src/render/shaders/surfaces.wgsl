// Instanced meshes. Instance i of a call is entry i / worlds of the list, in world i % worlds.

@group(1) @binding(0) var base_color: texture_2d<f32>;
@group(1) @binding(1) var base_sampler: sampler;

const deformable_colors = 6u;  // As in scene/record/palette.hpp.

struct Vertex {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) texcoord: vec2f,
    @location(3) color: vec4f,
    @location(4) joints: vec4u,
    @location(5) weights: vec4f,
}

struct Surface {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) texcoord: vec2f,
    @location(3) color: vec4f,
    @location(4) @interpolate(flat) finish: vec4f,  // Metallic, roughness, grid and cutoff.
    @location(5) in_box: vec3f,
    @location(6) @interpolate(flat) box: vec3f,  // Its half extents, or zero if it has no seams.
    @location(7) temperature: f32,
}

fn tinted(color: vec3f, flags: u32, row: u32) -> vec3f {
    if (flags & dynamic) == 0u {
        return color;
    }
    var shown = color;
    if frame.shows_sleep != 0u {
        shown = select(vec3f(0.90, 0.30, 0.04), vec3f(0.10, 0.17, 0.36), (flags & asleep) != 0u);
    }
    return select(shown, mix(shown, vec3f(1.0), 0.35), row == frame.held_row);
}

@vertex
fn surface_vertex(vertex: Vertex, @builtin(instance_index) index: u32) -> Surface {
    let instance = instances[index / frame.worlds];
    let world = index % frame.worlds;
    let point = vec4f(vertex.position, 1.0);
    var body = instance.body;
    var out: Surface;
    if instance.first_joint == none {
        let pose = pose_of(body, world);
        out.position = place(pose, point * instance.rows, world);
        out.normal = direction_of(place_normal(pose, instance.rows, vertex.normal));
    } else {
        let weights = vertex.weights / dot(vertex.weights, vec4f(1.0));
        for (var i = 0; i < 4; i++) {
            let joint = instances[instance.first_joint + vertex.joints[i]];
            let pose = pose_of(joint.body, world);
            out.position += weights[i] * place(pose, point * joint.rows, world);
            out.normal += weights[i] * direction_of(place_normal(pose, joint.rows, vertex.normal));
        }
        body = instances[instance.first_joint + vertex.joints[0]].body;
    }
    out.clip = frame.clip_from_world * vec4f(out.position, 1.0);
    out.texcoord = vertex.texcoord;
    let color = instance.color * vertex.color * vertex.color;
    out.color = vec4f(tinted(color.rgb, pose_of(body, world).flags, row_of(body, world)), color.a);
    let finish = unpack4x8unorm(instance.finish);
    out.finish = vec4f(finish.xyz, instance.cutoff);
    let axes = transpose(instance.rows);
    out.box = finish.w * vec3f(length(axes[0]), length(axes[1]), length(axes[2]));
    out.in_box = out.box * vertex.position;
    return out;
}

// A vertex of a soft body, a cloth or a rope, as it was published. The call's instance is the first of their colours.
@vertex
fn deformable_vertex(@location(0) position: vec3f, @location(1) owner: u32, @location(2) normal: vec3f,
                     @location(3) temperature: f32, @builtin(instance_index) index: u32) -> Surface {
    let instance = instances[index / frame.worlds + owner % deformable_colors];
    var out: Surface;
    out.position = place(loose, position, index % frame.worlds);
    out.temperature = temperature;
    out.normal = frame.upright * normal;
    out.clip = frame.clip_from_world * vec4f(out.position, 1.0);
    out.color = instance.color;
    out.finish = unpack4x8unorm(instance.finish);
    return out;
}

// Lines a pixel wide and `spacing` apart, which fade before they crowd.
fn grid_lines(at: vec2f, per_pixel: vec2f, spacing: f32) -> f32 {
    let width = max(per_pixel / spacing, vec2f(1e-6));
    let line = saturate(1.0 - abs(fract(at / spacing + 0.5) - 0.5) / width);
    return max(line.x, line.y) * (1.0 - smoothstep(0.02, 0.2, max(width.x, width.y)));
}

// Its spacings are the powers of ten that suit the camera's distance.
fn grid(position: vec3f) -> f32 {
    let level = log2(frame.distance / 8.0) / log2(10.0);
    let spacing = pow(10.0, floor(level));
    let per_pixel = fwidth(position.xz);
    let fine = grid_lines(position.xz, per_pixel, spacing) * (1.0 - fract(level) * fract(level));
    return max(fine, grid_lines(position.xz, per_pixel, 10.0 * spacing));
}

// Marks the edges of a box, so that boxes of one colour do not merge where they touch.
fn seam(surface: Surface) -> f32 {
    let to_faces = surface.box - abs(surface.in_box);
    let to_edge = max(min(to_faces.x, to_faces.y), min(max(to_faces.x, to_faces.y), to_faces.z));
    let width = 0.06 * min(surface.box.x, min(surface.box.y, surface.box.z));
    let blur = max(max(width, length(fwidth(surface.in_box)) * 0.7), 1e-9);
    return saturate(1.0 - to_edge / blur) * width / blur;
}

// Either side of a triangle is lit as its front, so mirrored and open meshes need no care.
fn lit_surface(surface: Surface, color: vec3f) -> vec4f {
    let across = direction_of(cross(direction_of(dpdy(surface.position)), direction_of(dpdx(surface.position))));
    let agreement = dot(surface.normal, across);
    let normal = select(direction_of(surface.normal) * sign(agreement), across, agreement == 0.0);
    let ruled = 1.0 - 0.2 * surface.finish.z * grid(surface.position) * smoothstep(0.5, 0.8, normal.y);
    return shade(surface.position, normal, color * ruled, surface.finish.x, surface.finish.y);
}

fn textured(surface: Surface) -> vec4f {
    return surface.color * textureSample(base_color, base_sampler, surface.texcoord);
}

@fragment
fn solid_fragment(surface: Surface) -> @location(0) vec4f {
    return lit_surface(surface, surface.color.rgb * (1.0 - 0.55 * seam(surface)));
}

@fragment
fn deformable_fragment(surface: Surface) -> @location(0) vec4f {
    return glowing(lit_surface(surface, surface.color.rgb), surface.temperature);
}

@fragment
fn surface_fragment(surface: Surface) -> @location(0) vec4f {
    let color = textured(surface);
    let lit = lit_surface(surface, color.rgb);
    if color.a < surface.finish.w {
        discard;
    }
    return lit;
}

@fragment
fn blended_fragment(surface: Surface) -> @location(0) vec4f {
    let color = textured(surface);
    return vec4f(lit_surface(surface, color.rgb).rgb, color.a);
}

@fragment
fn shadow_fragment(surface: Surface) {
    if textured(surface).a < surface.finish.w {
        discard;
    }
}
