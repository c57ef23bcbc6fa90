/// Checks on the caller's values. Each throws `InvalidArgument` with the value's name, or returns it
/// converted.
#pragma once

#include <cairn/error.hpp>
#include <cairn/math.hpp>
#include <cairn/world.hpp>
#include <span>
#include <string>

#include "geometry/refusal.hpp"
#include "kernel/transform.hpp"
#include "world/edit_records.hpp"

namespace cairn::core {

inline float check_not_negative(const char* name, float value) {
    return check_range(name, value, 0, max_magnitude);
}
Vec3 check_vector(const char* name, cairn::Vec3 value);
/// Normalises it.
Quat check_rotation(const char* name, cairn::Quat value);

Transform check_pose(const char* name, const Pose& value);

void check_origin(const Vec3d& origin);
void check_substeps(u32 substeps);
void check_settings(const Settings& settings);

/// Adds to an error which item of the batch it is about.
template <class Item, class Check>
void check_each(const char* noun, std::span<const Item> batch, const Check& check) {
    std::size_t i = 0;
    try {
        for (; i < batch.size(); ++i) check(batch[i]);
    } catch (const Error& error) {
        if (batch.size() == 1) throw;
        throw Error(error.code(), noun + (" " + std::to_string(i)) + " of the batch: " + error.what());
    }
}

inline cairn::Vec3 to_public(const Vec3& v) { return {v.x, v.y, v.z}; }
inline cairn::Quat to_public(const Quat& q) { return {q.x, q.y, q.z, q.w}; }

}  // namespace cairn::core
