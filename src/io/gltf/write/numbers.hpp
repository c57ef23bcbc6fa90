/// Floats as JSON, in the fewest digits that read back as the same float.
#pragma once

#include <algorithm>
#include <array>
#include <cairn/error.hpp>
#include <charconv>
#include <cmath>
#include <nlohmann/json.hpp>
#include <span>

#include "io/gltf/value.hpp"

namespace cairn::gltf {

inline Json json_of(float value) {
    if (!std::isfinite(value))
        throw Error(ErrorCode::InvalidArgument, "glTF cannot hold " + std::to_string(value));
    if (value == std::trunc(value) && std::abs(value) < 1e6f) return std::int32_t(value);
    std::array<char, 32> digits{};
    char* const end = std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr;
    const auto shortest = Json::parse(digits.data(), end).get<double>();
    return narrow(shortest) == value ? shortest : double(value);
}

inline Json json_of(std::span<const float> values) {
    Json array = Json::array();
    for (const float value : values) array.push_back(json_of(value));
    return array;
}

inline Json json_of(Vec3 v) { return json_of(std::array{v.x, v.y, v.z}); }

/// Leaves alone what has unit length but for rounding, so that a pose is written exactly.
inline void make_unit(std::span<float> vector) {
    double square = 0;
    for (const double part : vector) square += part * part;
    if (!(square > 0)) {
        std::fill(vector.begin(), vector.end(), 0.0f);
        vector.back() = 1;
        return;
    }
    for (float& part : vector) {
        if (std::abs(square - 1) > 1e-6) part = narrow(part / std::sqrt(square));
        part = std::clamp(part, -1.0f, 1.0f);
    }
}

inline Json json_of(Quat q) {
    std::array parts{q.x, q.y, q.z, q.w};
    make_unit(parts);
    return json_of(parts);
}

}  // namespace cairn::gltf
