/// Reads MJCF. MuJoCo's compiler resolves defaults, includes, units and inertias; these translate its model.
#pragma once

#include <mujoco/mujoco.h>

#include <cairn/load.hpp>

#include "io/robots/robot.hpp"

namespace cairn::robots {

Robot read_mjcf(const std::filesystem::path& path, const LoadOptions& options);

namespace mjcf {

using Model = std::unique_ptr<mjModel, decltype(&mj_deleteModel)>;

Model compile(const std::filesystem::path& path, Notices& notices);

/// Links and parts get the numbers of their bodies and geoms.
void read_bodies(const mjModel& model, Robot& robot);
void read_geoms(const mjModel& model, Robot& robot);
void read_friction(const mjModel& model, Robot& robot);
void read_actuators(const mjModel& model, Robot& robot);

inline Vector vector_at(const mjtNum* v) { return {v[0], v[1], v[2]}; }
inline Rotation rotation_at(const mjtNum* q) { return {{q[1], q[2], q[3]}, q[0]}; }
inline Frame frame_at(const mjtNum* positions, const mjtNum* rotations, int id) {
    return {vector_at(positions + 3 * id), rotation_at(rotations + 4 * id)};
}

inline bool any_of(const mjtNum* values, int count) { return !mju_isZero(values, count); }
inline bool is_enabled(const mjModel& model, int flags) { return (model.opt.disableflags & flags) == 0; }

inline std::string name_of(const mjModel& model, mjtObj type, int id) {
    const char* name = mj_id2name(&model, type, id);
    return name ? name : "";
}

/// Such as: joint "knee"; or without a name: joint 3
inline std::string label_of(const mjModel& model, mjtObj type, int id) {
    const std::string name = name_of(model, type, id);
    return mju_type2Str(type) + (' ' + (name.empty() ? std::to_string(id) : in_quotes(name)));
}

}  // namespace mjcf
}  // namespace cairn::robots
