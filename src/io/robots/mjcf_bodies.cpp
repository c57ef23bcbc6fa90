#include <algorithm>
#include <numbers>

#include "io/robots/masses.hpp"
#include "io/robots/mjcf.hpp"

namespace cairn::robots::mjcf {
namespace {

Passive passive_of(const mjModel& model, int joint) {
    const int dof = model.jnt_dofadr[joint];
    double armature = model.dof_armature[dof], damping = model.dof_damping[dof];
    for (int i = 0; i < model.nactuator; ++i) {
        if (model.actuator_trntype[i] > mjTRN_JOINTINPARENT || model.actuator_trnid[2 * i] != joint) continue;
        const double gear = model.actuator_gear[6 * model.actuator_outadr[i]];
        armature += gear * gear * model.actuator_armature[i];
        damping += gear * gear * model.actuator_damping[i];
    }
    const auto unless_disabled = [&](int flags, double value) {
        return is_enabled(model, flags) ? static_cast<float>(value) : 0;
    };
    return {.armature = static_cast<float>(armature),
            .damping = unless_disabled(mjDSBL_DAMPER, damping),
            .friction = unless_disabled(mjDSBL_FRICTIONLOSS | mjDSBL_CONSTRAINT, model.dof_frictionloss[dof]),
            .stiffness = unless_disabled(mjDSBL_SPRING, model.jnt_stiffness[joint])};
}

/// MuJoCo's limits are soft. At a depth r, and with the impedance d that solimp reaches, one pushes with
///
///     (k r + b r' + r") / R,    R = (1 - d) / d × the joint's inverse inertia,
///
/// where solref gives k and b. This is that spring and damper, without the term in r".
Limit limit_of(const mjModel& model, int joint) {
    const mjtNum* solref = model.jnt_solref + mjNREF * joint;
    const double d = std::clamp(model.jnt_solimp[mjNIMP * joint + 1], mjMINIMP, mjMAXIMP);
    const double time = std::max(solref[0], is_enabled(model, mjDSBL_REFSAFE) ? 2 * model.opt.timestep : 0);
    const bool is_direct = solref[0] <= 0;
    const double k = (is_direct ? -solref[0] : 1 / std::pow(time * solref[1], 2)) / d;
    const double b = (is_direct ? -solref[1] : 2 / time) / d;
    const double compliance = (1 - d) / d * model.dof_invweight0[model.jnt_dofadr[joint]];
    return {.low = static_cast<float>(model.jnt_range[2 * joint]),
            .high = static_cast<float>(model.jnt_range[2 * joint + 1]),
            .stiffness = static_cast<float>(k / compliance),
            .damping = static_cast<float>(b / compliance)};
}

LinkJoint joint_of(const mjModel& model, int id) {
    LinkJoint joint{.name = name_of(model, mjOBJ_JOINT, id),
                    .kind = JointKind::Ball,
                    .frame = {vector_at(model.jnt_pos + 3 * id)},
                    .passive = passive_of(model, id)};
    if (model.jnt_limited[id] && is_enabled(model, mjDSBL_LIMIT | mjDSBL_CONSTRAINT))
        joint.limit = limit_of(model, id);
    if (model.jnt_type[id] == mjJNT_BALL) {
        joint.limit.low = -infinity;
        return joint;
    }
    joint.kind = model.jnt_type[id] == mjJNT_HINGE ? JointKind::Hinge : JointKind::Slider;
    joint.frame.rotation = x_to(vector_at(model.jnt_axis + 3 * id));
    joint.start = model.qpos0[model.jnt_qposadr[id]];
    joint.passive.rest = static_cast<float>(model.qpos_spring[model.jnt_qposadr[id]]);
    return joint;
}

void note_joint(const mjModel& model, int id, Notices& notices) {
    const auto note_if = [&](bool condition, NoticeKind kind, const char* message) {
        if (condition) notices.add(kind, label_of(model, mjOBJ_JOINT, id), message);
    };
    note_if(model.jnt_type[id] == mjJNT_FREE && passive_of(model, id) != Passive{}, NoticeKind::Unsupported,
            "a free joint's armature, damping, friction and stiffness are not simulated");
    note_if(any_of(model.jnt_stiffnesspoly + mjNPOLY * id, mjNPOLY) ||
                any_of(model.dof_dampingpoly + mjNPOLY * model.jnt_dofadr[id], mjNPOLY),
            NoticeKind::Approximated, "only the linear terms of stiffness and damping act");
    note_if(model.jnt_limited[id] && model.jnt_margin[id] != 0, NoticeKind::Approximated,
            "a limit acts at the end of its range, with no margin");
    note_if(model.jnt_actgravcomp[id] && model.jnt_actfrclimited[id], NoticeKind::Approximated,
            "gravity is compensated in full, and takes nothing from actuatorfrcrange");
    note_if(
        model.jnt_type[id] == mjJNT_HINGE && std::abs(model.qpos0[model.jnt_qposadr[id]]) > std::numbers::pi,
        NoticeKind::Approximated, "ref is over half a turn, so the angle may start whole turns from it");
}

void read_joint(const mjModel& model, int id, Robot& robot) {
    constexpr std::pair<const char*, std::uint32_t> types[] = {
        {"free", 6}, {"ball", 3}, {"slide", 1}, {"hinge", 1}};
    const auto [type, freedoms] = types[model.jnt_type[id]];
    robot.summary.joints.push_back({name_of(model, mjOBJ_JOINT, id), type, freedoms});
    note_joint(model, id, robot.notices);

    Link& link = robot.links[model.jnt_bodyid[id]];
    link.attachment = model.jnt_type[id] == mjJNT_FREE ? Attachment::Free : Attachment::Jointed;
    if (link.attachment == Attachment::Jointed) link.joints.push_back(joint_of(model, id));
}

}  // namespace

void read_bodies(const mjModel& model, Robot& robot) {
    for (int i = 1; i < model.nbody; ++i) {
        const Inertia principal{.mass = model.body_mass[i],
                                .tensor = {vector_at(model.body_inertia + 3 * i)}};
        robot.links.push_back(
            {.name = name_of(model, mjOBJ_BODY, i),
             .label = label_of(model, mjOBJ_BODY, i),
             .parent = static_cast<std::size_t>(model.body_parentid[i]),
             .frame = frame_at(model.body_pos, model.body_quat, i),
             .attachment = model.body_mocapid[i] >= 0 ? Attachment::Kinematic : Attachment::Welded,
             .inertia = frame_at(model.body_ipos, model.body_iquat, i) * principal,
             .gravity_scale = 1 - model.body_gravcomp[i]});
    }
    for (int i = 0; i < model.njnt; ++i) read_joint(model, i, robot);
    for (int i = 0; i < model.nsite; ++i) {
        robot.links[model.site_bodyid[i]].sites.emplace_back(name_of(model, mjOBJ_SITE, i),
                                                             frame_at(model.site_pos, model.site_quat, i));
    }
}

}  // namespace cairn::robots::mjcf
