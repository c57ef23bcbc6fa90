// Lines of a fixed width on the screen: the outlines of colliders, and marks.

struct Stroke {
    @builtin(position) clip: vec4f,
    @location(0) color: vec3f,
    @location(1) in_dot: vec2f,  // From the centre of a dot, and zero in a line.
}

// Draws a point a little towards the eye, so that a line on a surface lies over it.
fn project(point: vec3f) -> vec4f {
    return frame.clip_from_world * vec4f(mix(point, frame.eye, 0.006), 1.0);
}

// Where a line from `end` enters the view, if it starts behind the eye.
fn ahead(end: vec4f, other: vec4f) -> vec4f {
    let least = 2.0 * frame.nearest;
    if end.w >= least || other.w <= least {
        return end;
    }
    return mix(end, other, (least - end.w) / (other.w - end.w));
}

// One of the two corners at the end `here`. A dot has no direction, and takes `fallback` for one.
fn corner(here: vec3f, there: vec3f, side: f32, fallback: f32, width: f32, color: vec3f) -> Stroke {
    let a = ahead(project(here), project(there));
    let b = ahead(project(there), project(here));
    let run = (a.xy / a.w - b.xy / b.w) * frame.size;
    let is_dot = dot(run, run) < 1e-4;
    let outwards = select(normalize(run), vec2f(fallback, 0.0), is_dot);
    let offset = outwards + side * vec2f(-outwards.y, outwards.x);
    let moved = a.xy + offset * width * frame.line_scale / frame.size * a.w;
    return Stroke(vec4f(moved, a.zw), color, select(vec2f(0.0), offset, is_dot));
}

@vertex
fn outline_vertex(vertex: Vertex, @builtin(instance_index) index: u32) -> Stroke {
    let instance = instances[index / frame.worlds];
    let world = index % frame.worlds;
    let pose = pose_of(instance.body, world);
    let here = place(pose, vec4f(vertex.position, 1.0) * instance.rows, world);
    let there = place(pose, vec4f(vertex.normal, 1.0) * instance.rows, world);
    return corner(here, there, vertex.texcoord.x, 0.0, 1.4, instance.color.rgb);
}

struct Line {
    @location(0) a: vec3f,
    @location(1) body_a: u32,
    @location(2) b: vec3f,
    @location(3) body_b: u32,
    @location(4) color: u32,
    @location(5) width: f32,
    @location(6) world: u32,
}

// Unlike a static body, a mark is not cut to its cell.
fn place_mark(point: vec3f, body: u32, world: u32) -> vec3f {
    var pose = pose_of(body, world);
    pose.flags |= kinematic;
    return place(pose, point, world);
}

// A strip of four corners.
@vertex
fn mark_vertex(line: Line, @builtin(vertex_index) index: u32) -> Stroke {
    let a = place_mark(line.a, line.body_a, line.world);
    let b = place_mark(line.b, line.body_b, line.world);
    let at_b = index >= 2u;
    let end = select(1.0, -1.0, at_b);
    let side = end * select(1.0, -1.0, (index & 1u) != 0u);
    let color = pow(unpack4x8unorm(line.color).bgr, vec3f(2.2));
    return corner(select(a, b, at_b), select(b, a, at_b), side, end, line.width, color);
}

fn ink(stroke: Stroke, strength: f32) -> vec4f {
    return vec4f(stroke.color, strength * (1.0 - smoothstep(0.75, 1.05, length(stroke.in_dot))));
}

@fragment
fn line_fragment(stroke: Stroke) -> @location(0) vec4f {
    return ink(stroke, 1.0);
}

@fragment
fn hidden_outline_fragment(stroke: Stroke) -> @location(0) vec4f {
    return ink(stroke, 0.3);
}

@fragment
fn hidden_mark_fragment(stroke: Stroke) -> @location(0) vec4f {
    return ink(stroke, 0.7);
}
