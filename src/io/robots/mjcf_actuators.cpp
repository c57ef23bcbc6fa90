/// With gear g, gain a and biases b, an actuator under the control u applies to its joint's coordinate q
///
///     g (a u + b₀ + b₁ g q + b₂ g q')
///
/// That is a drive of stiffness -b₁ g² and damping -b₂ g², with one target in proportion to u.
#include <algorithm>
#include <set>
#include <tuple>

#include "io/robots/mjcf.hpp"

namespace cairn::robots::mjcf {
namespace {

constexpr const char* widened_range = "a range of force is widened to be symmetric";

bool is_uneven(bool limited, const mjtNum* range) { return limited && range[0] != -range[1]; }

class ActuatorReader {
public:
    ActuatorReader(const mjModel& model, Robot& robot) : model_(model), robot_(robot) {}

    void run() {
        for (int i = 0; i < model_.nactuator; ++i) {
            const char* obstacle = obstacle_of(i);
            if (!obstacle && !add(i)) obstacle = "a second actuator of one kind on a joint is left out";
            if (obstacle)
                robot_.notices.add(NoticeKind::Unsupported, label_of(model_, mjOBJ_ACTUATOR, i), obstacle);
        }
        for (Motor& motor : robot_.motors) aim(motor);
    }

private:
    [[nodiscard]] const mjtNum* gear_of(int id) const {
        return model_.actuator_gear + 6 * model_.actuator_outadr[id];
    }

    [[nodiscard]] Vector bias_of(int id) const {
        const bool biased = model_.actuator_biastype[id] == mjBIAS_AFFINE;
        return biased ? vector_at(model_.actuator_biasprm + mjNBIAS * id) : Vector{};
    }

    [[nodiscard]] const char* obstacle_of(int id) const {
        const int group = model_.actuator_group[id], dynamics = model_.actuator_dyntype[id];
        if (!is_enabled(model_, mjDSBL_ACTUATION) ||
            (group >= 0 && group <= 30 && (model_.opt.disableactuator & (1 << group))))
            return "the file disables the actuator, so it is left out";
        if (model_.actuator_trntype[id] > mjTRN_JOINTINPARENT)
            return "actuators on tendons, sites and bodies are not simulated";
        const int type = model_.jnt_type[model_.actuator_trnid[2 * id]];
        if (type == mjJNT_FREE) return "actuators on free joints are not simulated";
        if (type == mjJNT_BALL && std::count(gear_of(id), gear_of(id) + 3, 0.0) != 2)
            return "an actuator on a ball joint is simulated only if its gear lies along X, Y or Z";
        if (model_.actuator_gaintype[id] != mjGAIN_FIXED || model_.actuator_biastype[id] > mjBIAS_AFFINE ||
            bias_of(id).y > 0 || bias_of(id).z > 0 || model_.actuator_plugin[id] >= 0 ||
            (dynamics != mjDYN_NONE && dynamics != mjDYN_FILTER && dynamics != mjDYN_FILTEREXACT))
            return "only actuators that act as a motor or as a position or velocity servo are simulated";
        return nullptr;
    }

    Drive& drive_of(const Motor& motor) {
        const auto axis = static_cast<std::size_t>(motor.actuator.coordinate) % 3;
        return robot_.links[motor.link].joints[motor.joint].drives[axis];
    }

    /// The gain is a force for now, since further actuators may add to the drive.
    bool add(int id) {
        const int joint = model_.actuator_trnid[2 * id], body = model_.jnt_bodyid[joint];
        const int type = model_.jnt_type[joint];
        int axis = 0;
        while (type == mjJNT_BALL && gear_of(id)[axis] == 0) ++axis;
        const double gear = gear_of(id)[axis];
        const Vector bias = bias_of(id);
        const Control control = bias.y != 0   ? Control::Position
                                : bias.z != 0 ? Control::Velocity
                                              : Control::Effort;
        if (!taken_.emplace(joint, axis, control).second) return false;

        Motor motor{.actuator = {.name = name_of(model_, mjOBJ_ACTUATOR, id),
                                 .coordinate = type == mjJNT_SLIDE ? Coordinate::X : Coordinate(3 + axis),
                                 .control = control,
                                 .gain = static_cast<float>(gear * model_.actuator_gainprm[mjNGAIN * id])},
                    .link = static_cast<std::size_t>(body),
                    .joint = static_cast<std::size_t>(joint - model_.body_jntadr[body])};
        if (const int u = model_.actuator_ctrladr[id];
            model_.actuator_ctrllimited[u] && is_enabled(model_, mjDSBL_CLAMPCTRL)) {
            motor.actuator.low = static_cast<float>(model_.actuator_ctrlrange[2 * u]);
            motor.actuator.high = static_cast<float>(model_.actuator_ctrlrange[2 * u + 1]);
        }
        if (is_uneven(model_.actuator_forcelimited[id], model_.actuator_forcerange + 2 * id))
            keep_force_uneven(id, motor.actuator);
        robot_.motors.push_back(motor);

        Drive& drive = drive_of(motor);
        drive.stiffness -= static_cast<float>(bias.y * gear * gear);
        drive.damping -= static_cast<float>(bias.z * gear * gear);
        drive.effort += static_cast<float>(bias.x * gear);
        limit_force(id, gear, !driven_.emplace(joint, axis).second, drive);

        approximate_if(is_uneven(model_.jnt_actfrclimited[joint], model_.jnt_actfrcrange + 2 * joint), id,
                       widened_range);
        approximate_if(type == mjJNT_BALL && model_.actuator_trntype[id] == mjTRN_JOINTINPARENT, id,
                       "on a ball joint, it acts in the axes of the body, and not of its parent");
        approximate_if(model_.actuator_dyntype[id] != mjDYN_NONE || model_.actuator_delay[id] != 0, id,
                       "the control acts at once, with no filter or delay");
        approximate_if(any_of(model_.actuator_dampingpoly + mjNPOLY * id, mjNPOLY), id,
                       "only the linear terms of stiffness and damping act");
        approximate_if(control == Control::Effort && bias.x != 0, id, "a control replaces the constant bias");
        approximate_if(type == mjJNT_BALL && drive.stiffness + drive.damping > 0, id,
                       "on a ball joint, it acts on one of Cairn's coordinates of twist and swing");
        return true;
    }

    /// A drive's bound is the same both ways. A plain motor's signal can be clamped instead.
    void keep_force_uneven(int id, Actuator& actuator) {
        const double gain = model_.actuator_gainprm[mjNGAIN * id];
        const bool is_plain = gain != 0 && length(bias_of(id)) == 0;
        approximate_if(!is_plain, id, widened_range);
        if (!is_plain) return;
        const mjtNum* range = model_.actuator_forcerange + 2 * id;
        const auto [low, high] =
            std::minmax({static_cast<float>(range[0] / gain), static_cast<float>(range[1] / gain)});
        actuator.low = std::clamp(actuator.low, low, high);
        actuator.high = std::clamp(actuator.high, low, high);
    }

    void limit_force(int id, double gear, bool is_shared, Drive& drive) {
        const auto bound = [](bool limited, const mjtNum* range) {
            return limited ? static_cast<float>(std::max(-range[0], range[1])) : infinity;
        };
        const int joint = model_.actuator_trnid[2 * id];
        const bool limited = model_.actuator_forcelimited[id];
        const float own =
            limited ? static_cast<float>(std::abs(gear)) * bound(true, model_.actuator_forcerange + 2 * id)
                    : infinity;
        approximate_if(is_shared && own != infinity, id,
                       "actuators on one joint share the sum of their ranges of force");
        drive.max_force =
            std::min(own + (is_shared ? drive.max_force : 0),
                     bound(model_.jnt_actfrclimited[joint], model_.jnt_actfrcrange + 2 * joint));
    }

    /// Turns the gain into one on the target, and sets that as a control of zero does.
    void aim(Motor& motor) {
        Actuator& actuator = motor.actuator;
        Drive& drive = drive_of(motor);
        const Control control = actuator.control;
        const float strength = control == Control::Position   ? drive.stiffness
                               : control == Control::Velocity ? drive.damping
                                                              : 1;
        if (strength > 0) actuator.gain /= strength;
        float& target = control == Control::Position   ? drive.position
                        : control == Control::Velocity ? drive.velocity
                                                       : drive.effort;
        target += actuator.gain * std::clamp(0.0f, actuator.low, actuator.high);
    }

    void approximate_if(bool condition, int id, const char* message) {
        if (condition)
            robot_.notices.add(NoticeKind::Approximated, label_of(model_, mjOBJ_ACTUATOR, id), message);
    }

    const mjModel& model_;
    Robot& robot_;
    std::set<std::pair<int, int>> driven_;  ///< Joints and their axes.
    std::set<std::tuple<int, int, Control>> taken_;
};

}  // namespace

void read_actuators(const mjModel& model, Robot& robot) { ActuatorReader(model, robot).run(); }

}  // namespace cairn::robots::mjcf
