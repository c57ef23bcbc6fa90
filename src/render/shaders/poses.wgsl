// Places things by the poses that the world published. No pose comes by any other way.

const none = 0xffffffffu;
const exists = 1u;
const enabled = 2u;
const dynamic = 4u;
const kinematic = 8u;
const asleep = 16u;

struct Pose {
    position: vec3f,
    flags: u32,
    rotation: vec4f,
}

// For what is published in world space.
const loose = Pose(vec3f(0.0), exists | enabled | dynamic, vec4f(0.0, 0.0, 0.0, 1.0));

struct Instance {
    rows: mat3x4f,
    color: vec4f,
    body: u32,
    first_joint: u32,
    finish: u32,
    cutoff: f32,
}

@group(0) @binding(1) var<storage> previous: array<Pose>;
@group(0) @binding(2) var<storage> current: array<Pose>;
@group(0) @binding(3) var<storage> instances: array<Instance>;

fn row_of(body: u32, world: u32) -> u32 {
    return world * frame.poses_per_world + body;
}

// Between the last two steps. The rotation takes the shorter way.
fn pose_of(body: u32, world: u32) -> Pose {
    if body == none {
        return Pose(vec3f(0.0), exists | enabled, vec4f(0.0, 0.0, 0.0, 1.0));
    }
    let before = previous[row_of(body, world)];
    let now = current[row_of(body, world)];
    let start = select(before.rotation, -before.rotation, dot(before.rotation, now.rotation) < 0.0);
    return Pose(mix(before.position, now.position, frame.alpha), now.flags,
                normalize(mix(start, now.rotation, frame.alpha)));
}

fn rotate(q: vec4f, v: vec3f) -> vec3f {
    return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v);
}

// From a body's frame to its world's cell. A body that is hidden or removed shrinks to a point.
fn place(pose: Pose, point: vec3f, world: u32) -> vec3f {
    let shown = (pose.flags & select(exists, enabled, frame.hides_disabled != 0u)) != 0u;
    var p = frame.upright * (pose.position + rotate(pose.rotation, point) * f32(shown));
    if frame.worlds > 1u && (pose.flags & (dynamic | kinematic)) == 0u {
        let inside = clamp(p.xz, frame.cell_low, frame.cell_high);
        p = vec3f(inside.x, p.y, inside.y);
    }
    return p + vec3f(frame.pitch.x * f32(world % frame.columns), 0.0, -frame.pitch.y * f32(world / frame.columns));
}

// The cofactors of a matrix carry normals under any scale.
fn place_normal(pose: Pose, rows: mat3x4f, normal: vec3f) -> vec3f {
    let x = rows[0].xyz;
    let y = rows[1].xyz;
    let z = rows[2].xyz;
    return frame.upright * rotate(pose.rotation, normal * mat3x3f(cross(y, z), cross(z, x), cross(x, y)));
}

// Normalises, but leaves zero as it is.
fn direction_of(v: vec3f) -> vec3f {
    return v * inverseSqrt(max(dot(v, v), 1e-36));
}
