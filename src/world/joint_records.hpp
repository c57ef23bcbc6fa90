#pragma once

#include <array>
#include <cairn/joint.hpp>
#include <optional>

#include "world/joint_kernels.hpp"

namespace cairn::core {

/// Any type of joint as a six-axis one, with its values checked.
struct JointModel {
    u32 body_a = 0, body_b = 0;
    Transform frame_a{}, frame_b{};
    std::array<Freedom, coordinate_count> freedoms{};
    Axes distance_axes{};
    bool cone_includes_twist = false;
    u32 twist = 0;  ///< Which of the caller's three axes is the device's X.
    std::optional<Coordinate> main{};
    float break_force = infinity, break_torque = infinity;
    bool collide_connected = false;
    bool enabled = true;
    Passive passive{};
    bool closes_loop = false;

    /// The device's number for one of the caller's coordinates.
    [[nodiscard]] u32 axis_of(Coordinate coordinate) const { return axis_for(u32(coordinate), twist); }
    [[nodiscard]] u32 other_body(u32 body) const { return body_a == body ? body_b : body_a; }
};

/// These throw `InvalidArgument` naming the field at fault. The model's bodies are left to the caller.
JointModel model_of(const JointDesc& desc);
void check_freedom(Coordinate coordinate, const Freedom& freedom);
void check_passive(const Passive& passive);

/// The reverse, again without the bodies.
JointDesc description_of(const JointModel& model);

/// Has only the flags that follow from the model.
JointEdit edit_of(const JointModel& model, u32 id);

JointState state_of(const JointModel& model, const JointReport& report);

}  // namespace cairn::core
