#include "world/checks.hpp"

#include <cmath>
#include <initializer_list>

namespace cairn::core {
namespace {

std::string tuple_text(std::initializer_list<float> values) {
    std::string text;
    for (const float value : values) text += (text.empty() ? "(" : ", ") + text_of(value);
    return text + ")";
}

}  // namespace

Vec3 check_vector(const char* name, cairn::Vec3 value) {
    if (abs(value.x) <= max_magnitude && abs(value.y) <= max_magnitude && abs(value.z) <= max_magnitude) {
        return {value.x, value.y, value.z};
    }
    refuse(std::string(name) + " must be finite and within " + text_of(max_magnitude) + ", got " +
           tuple_text({value.x, value.y, value.z}));
}

Quat check_rotation(const char* name, cairn::Quat value) {
    const double x = value.x, y = value.y, z = value.z, w = value.w;
    const double length = std::sqrt(x * x + y * y + z * z + w * w);
    if (length > 0 && std::isfinite(length))
        return {float(x / length), float(y / length), float(z / length), float(w / length)};
    refuse(std::string(name) + " must be a finite quaternion that is not zero, got " +
           tuple_text({value.x, value.y, value.z, value.w}));
}

Transform check_pose(const char* name, const Pose& value) {
    return {check_rotation(name, value.rotation), check_vector(name, value.position)};
}

void check_origin(const Vec3d& origin) {
    if (!std::isfinite(origin.x) || !std::isfinite(origin.y) || !std::isfinite(origin.z))
        refuse("origin must be finite");
}

void check_substeps(u32 substeps) {
    if (substeps < 1 || substeps > 256)
        refuse("substeps must be from 1 to 256, got " + std::to_string(substeps));
}

void check_settings(const Settings& settings) {
    check_vector("gravity", settings.gravity);
    check_substeps(settings.substeps);
    check_range("contact_hertz", settings.contact_hertz, 1e-3f, 1e9f);
    check_range("contact_damping_ratio", settings.contact_damping_ratio, 0, 1e6f);
    check_range("joint_hertz", settings.joint_hertz, 1e-3f, 1e9f);
    check_range("joint_damping_ratio", settings.joint_damping_ratio, 0, 1e6f);
    check_range("push_out_speed", settings.push_out_speed, 0, 1e9f);
    check_range("max_speed", settings.max_speed, 1e-6f, 1e9f);
    check_range("restitution_threshold", settings.restitution_threshold, 0, 1e9f);
    check_range("brace_ratio", settings.brace_ratio, 0, infinity);
    check_range("shock_propagation", settings.shock_propagation, 0, 1e3f);
    check_range("length_scale", settings.length_scale, 1e-6f, 1e6f);
}

}  // namespace cairn::core
