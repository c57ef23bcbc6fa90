#include "render/marks.hpp"

#include <array>

namespace cairn::render {
namespace {

u32 row_of(Body body) { return body == Body{} ? no_body : body.index; }

bool can_break(const JointDesc& joint) {
    return joint.break_force != infinity || joint.break_torque != infinity;
}

void mark_frame(std::vector<Line>& lines, u32 body, const Pose& pose, u32 world, float size) {
    constexpr std::array<u32, 3> axis_colors{0xF0343F, 0x2FBF4F, 0x2F7BFF};
    const mat4 frame = to_glm(pose);
    const vec3 anchor = frame[3];
    if (body != no_body) lines.push_back({vec3(0), body, anchor, body, 0x23252E, 1.5f, world});
    for (int axis = 0; axis < 3; ++axis)
        lines.push_back({anchor, body, anchor + size * vec3(frame[axis]), body, axis_colors[axis], 2, world});
}

void mark_joint(std::vector<Line>& lines, const JointDesc& joint, u32 world, float size) {
    constexpr u32 color = 0xB026FF;
    const u32 a = row_of(joint.a), b = row_of(joint.b);
    const vec3 anchor_a = to_glm(joint.frame_a.position), anchor_b = to_glm(joint.frame_b.position);
    mark_frame(lines, a, joint.frame_a, world, size);
    mark_frame(lines, b, joint.frame_b, world, size);
    lines.push_back({anchor_a, a, anchor_b, b, color, 2.5f, world});
    lines.push_back({anchor_b, b, anchor_b, b, color, 7, world});
}

}  // namespace

void mark_contacts(std::vector<Line>& lines, const World& world, u32 number, float size) {
    for (const Contact& contact : world.contacts()) {
        const u32 color = contact.normal_force > 0 ? 0xFF1F5A : 0x7C8596;
        for (const ContactPoint& point : contact.points) {
            const vec3 at = to_glm(point.position);
            lines.push_back({at, no_body, at + size * to_glm(contact.normal), no_body, color, 1.5f, number});
            lines.push_back({at, no_body, at, no_body, color, 6, number});
        }
    }
}

void mark_joints(std::vector<Line>& lines, const World& world, u32 number, float size) {
    std::vector<Joint> breakable;
    for (const Joint handle : world.joints()) {
        const JointDesc joint = world.description(handle);
        if (!joint.enabled) continue;
        if (can_break(joint)) {
            breakable.push_back(handle);
        } else {
            mark_joint(lines, joint, number, size);
        }
    }
    if (breakable.empty()) return;
    const std::vector<JointState> states = world.states(breakable);
    for (std::size_t i = 0; i < breakable.size(); ++i) {
        if (!states[i].broken) mark_joint(lines, world.description(breakable[i]), number, size);
    }
}

std::vector<Line> ropes_of(const World& world) {
    std::vector<Line> ropes;
    for (const Joint handle : world.joints()) {
        const JointDesc joint = world.description(handle);
        const Freedom& distance = std::get<SixAxisJoint>(joint.type).distance;
        const bool holds = distance.limit.high != infinity || distance.drive.stiffness > 0;
        if (!holds || !joint.enabled || can_break(joint)) continue;
        ropes.push_back({to_glm(joint.frame_a.position), row_of(joint.a), to_glm(joint.frame_b.position),
                         row_of(joint.b), 0x3A3F4B, 1.5f});
    }
    return ropes;
}

void mark_tether(std::vector<Line>& lines, const Line& tether) {
    lines.push_back(tether);
    for (const auto& [point, body] : {std::pair(tether.a, tether.body_a), std::pair(tether.b, tether.body_b)})
        lines.push_back({point, body, point, body, tether.color, 5 * tether.width, tether.world});
}

}  // namespace cairn::render
