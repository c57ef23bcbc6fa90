#include "world/checks.hpp"

#include <array>
#include <cairn/error.hpp>
#include <charconv>
#include <cmath>
#include <initializer_list>

namespace cairn::core {
namespace {

std::string text_of(float value) {
    if (std::isnan(value)) return "NaN";
    std::array<char, 32> text{};
    return {text.data(), std::to_chars(text.data(), text.data() + text.size(), value).ptr};
}

std::string text_of(std::initializer_list<float> values) {
    std::string text;
    for (const float value : values) text += (text.empty() ? "(" : ", ") + text_of(value);
    return text + ")";
}

}  // namespace

void refuse(const std::string& reason) { throw Error(ErrorCode::InvalidArgument, reason); }

float check_range(const char* name, float value, float low, float high) {
    if (value >= low && value <= high) return value;
    refuse(std::string(name) + " must be from " + text_of(low) + " to " + text_of(high) + ", got " +
           text_of(value));
}

Vec3 check_vector(const char* name, cairn::Vec3 value) {
    if (abs(value.x) <= max_magnitude && abs(value.y) <= max_magnitude && abs(value.z) <= max_magnitude) {
        return {value.x, value.y, value.z};
    }
    refuse(std::string(name) + " must be finite and within " + text_of(max_magnitude) + ", got " +
           text_of({value.x, value.y, value.z}));
}

Quat check_rotation(const char* name, cairn::Quat value) {
    const double x = value.x, y = value.y, z = value.z, w = value.w;
    const double length = std::sqrt(x * x + y * y + z * z + w * w);
    if (length > 0 && std::isfinite(length))
        return {float(x / length), float(y / length), float(z / length), float(w / length)};
    refuse(std::string(name) + " must be a finite quaternion that is not zero, got " +
           text_of({value.x, value.y, value.z, value.w}));
}

Transform check_pose(const char* name, const Pose& value) {
    return {check_rotation(name, value.rotation), check_vector(name, value.position)};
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
    check_range("length_scale", settings.length_scale, 1e-6f, 1e6f);
}

}  // namespace cairn::core
