#include "io/robots/mjcf.hpp"

#include "geometry/refusal.hpp"
#include "io/robots/welds.hpp"

namespace cairn::robots {
namespace mjcf {
namespace {

void read_settings(const mjModel& model, Robot& robot) {
    robot.name = model.names;
    robot.settings.gravity =
        is_enabled(model, mjDSBL_GRAVITY) ? narrow(vector_at(model.opt.gravity)) : Vec3{};
    robot.settings.sleep = (model.opt.enableflags & mjENBL_SLEEP) != 0;
    robot.summary.format = "MJCF";
    robot.summary.motors = static_cast<std::uint32_t>(model.nactuator);
    robot.summary.tendons = static_cast<std::uint32_t>(model.ntendon);
    robot.summary.sensors = static_cast<std::uint32_t>(model.nsensor);
    robot.summary.time_step = model.opt.timestep;
    robot.notices.add(NoticeKind::Assumed, "",
                      "the file's time step of " + core::text_of(static_cast<float>(model.opt.timestep)) +
                          " s applies only if it is given as dt (--dt on the command line)");
}

void read_contact_rules(const mjModel& model, Robot& robot) {
    robot.parents_collide = !is_enabled(model, mjDSBL_FILTERPARENT);
    for (int i = 0; i < model.nexclude; ++i) {
        const auto signature = static_cast<unsigned>(model.exclude_signature[i]);
        robot.excluded_links.emplace_back(signature >> 16u, signature & 0xFFFFu);
    }
    if (!is_enabled(model, mjDSBL_CONTACT | mjDSBL_CONSTRAINT)) {
        for (Part& part : robot.parts) part.collides = false;
        return;
    }
    for (int i = 0; i < model.npair; ++i) {
        const auto [a, b] = robot.paired_parts.emplace_back(model.pair_geom1[i], model.pair_geom2[i]);
        robot.parts[a].collides = robot.parts[b].collides = true;
    }
}

/// A connect's data are its anchors in the first body and the second. A weld has them the other way round,
/// then the second body's rotation in the first, and a factor on its torque.
Loop loop_of(const mjModel& model, int id) {
    const mjtNum* data = model.eq_data + mjNEQDATA * id;
    const bool is_weld = model.eq_type[id] == mjEQ_WELD;
    const int first = model.eq_obj1id[id], second = model.eq_obj2id[id];
    Loop loop{.name = name_of(model, mjOBJ_EQUALITY, id),
              .type = is_weld && data[10] != 0 ? JointType{FixedJoint{}} : BallJoint{},
              .a = static_cast<std::size_t>(first),
              .b = static_cast<std::size_t>(second),
              .enabled = model.eq_active0[id] && is_enabled(model, mjDSBL_EQUALITY | mjDSBL_CONSTRAINT)};
    if (model.eq_objtype[id] == mjOBJ_SITE) {
        loop.a = static_cast<std::size_t>(model.site_bodyid[first]);
        loop.b = static_cast<std::size_t>(model.site_bodyid[second]);
        loop.frame_a = frame_at(model.site_pos, model.site_quat, first);
        loop.frame_b = frame_at(model.site_pos, model.site_quat, second);
    } else if (is_weld) {
        loop.frame_a = {vector_at(data + 3), rotation_at(data + 6)};
        loop.frame_b = {vector_at(data)};
    } else {
        loop.frame_a = {vector_at(data)};
        loop.frame_b = {vector_at(data + 3)};
    }
    return loop;
}

void read_equalities(const mjModel& model, Robot& robot) {
    for (int i = 0; i < model.neq; ++i) {
        if (model.eq_type[i] == mjEQ_CONNECT || model.eq_type[i] == mjEQ_WELD) {
            robot.loops.push_back(loop_of(model, i));
        } else {
            robot.notices.add(NoticeKind::Unsupported, label_of(model, mjOBJ_EQUALITY, i),
                              "equalities of joints, tendons and flexes are not simulated");
        }
    }
}

/// Whether any of `count` constraints has other than MuJoCo's default softness.
bool is_tuned(const mjtNum* solref, const mjtNum* solimp, mjtSize count) {
    mjtNum reference[mjNREF], impedance[mjNIMP];
    mj_defaultSolRefImp(reference, impedance);
    for (mjtSize i = 0; i < count; ++i) {
        if (!std::equal(reference, reference + mjNREF, solref + mjNREF * i) ||
            !std::equal(impedance, impedance + mjNIMP, solimp + mjNIMP * i))
            return true;
    }
    return false;
}

void note_the_rest(const mjModel& model, Notices& notices) {
    const auto left_out = [&](mjtObj type, mjtSize count, const char* message) {
        for (int i = 0; i < count; ++i)
            notices.add(NoticeKind::Unsupported, label_of(model, type, i), message);
    };
    left_out(mjOBJ_TENDON, model.ntendon, "tendons are not simulated");
    left_out(mjOBJ_SENSOR, model.nsensor, "sensors are not simulated");
    left_out(mjOBJ_FLEX, model.nflex, "flexes are not simulated, so nothing ties their bodies together");
    left_out(mjOBJ_PLUGIN, model.nplugin, "plug-ins do not run");
    left_out(mjOBJ_SKIN, model.nskin, "skins are not shown");
    left_out(mjOBJ_KEY, model.nkey, "keyframes are not read");
    if (model.opt.density != 0 || model.opt.viscosity != 0)
        notices.add(NoticeKind::Unsupported, "", "the fluid's drag, lift and wind are not simulated");
    if (model.opt.enableflags & mjENBL_OVERRIDE)
        notices.add(NoticeKind::Unsupported, "", "the options that override contacts are not applied");
    if (is_tuned(model.geom_solref, model.geom_solimp, model.ngeom) ||
        is_tuned(model.pair_solref, model.pair_solimp, model.npair) ||
        is_tuned(model.eq_solref, model.eq_solimp, model.neq)) {
        notices.add(NoticeKind::Approximated, "",
                    "contacts and equalities are firm, whatever their solref and solimp");
    }
}

/// Only what bears joints is a robot. Loose objects stay loose, and scenery stays put.
void choose_base(Base base, Robot& robot) {
    const std::vector<bool> bears = find_bearers(robot);
    for (std::size_t i = 1; i < robot.links.size(); ++i) {
        Link& link = robot.links[i];
        if (link.parent != 0 || !bears[i]) continue;
        if (link.attachment == Attachment::Kinematic) {
            link.attachment = Attachment::Welded;
            robot.notices.add(NoticeKind::Approximated, link.label,
                              "a mocap body that bears joints is static");
        }
        if (link.attachment != Attachment::Jointed) {
            if (base != Base::Auto)
                link.attachment = base == Base::Fixed ? Attachment::Welded : Attachment::Free;
        } else if (base != Base::Auto) {
            robot.notices.add(NoticeKind::Assumed, link.label,
                              "it has joints to the world, which the choice of base does not change");
        }
    }
}

}  // namespace
}  // namespace mjcf

Robot read_mjcf(const std::filesystem::path& path, const LoadOptions& options) {
    Robot robot;
    const mjcf::Model model = mjcf::compile(path, robot.notices);
    mjcf::read_settings(*model, robot);
    mjcf::read_bodies(*model, robot);
    mjcf::read_geoms(*model, robot);
    mjcf::read_contact_rules(*model, robot);
    mjcf::read_friction(*model, robot);
    mjcf::read_actuators(*model, robot);
    mjcf::read_equalities(*model, robot);
    mjcf::note_the_rest(*model, robot.notices);
    mjcf::choose_base(options.base, robot);
    return robot;
}

}  // namespace cairn::robots
