/// GLM's types, and the way to them from the public ones.
#pragma once

#include <cairn/math.hpp>
#include <cairn/visuals.hpp>
#include <cstdint>
#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>

namespace cairn::render {

using glm::mat3;
using glm::mat4;
using glm::uvec2;
using glm::vec2;
using glm::vec3;
using glm::vec4;
using u32 = std::uint32_t;

inline vec3 to_glm(Vec3 v) { return {v.x, v.y, v.z}; }
inline vec4 to_glm(Color c) { return {c.r, c.g, c.b, c.a}; }
inline glm::quat to_glm(Quat q) { return glm::normalize(glm::quat(q.w, q.x, q.y, q.z)); }
inline mat4 to_glm(const Mat4& m) { return glm::make_mat4(m.data()); }
inline mat4 to_glm(const Pose& pose) {
    mat4 matrix = glm::mat4_cast(to_glm(pose.rotation));
    matrix[3] = vec4(to_glm(pose.position), 1);
    return matrix;
}
inline Vec3 from_glm(vec3 v) { return {v.x, v.y, v.z}; }

inline vec3 transform(const mat4& m, vec3 point) { return m * vec4(point, 1); }

struct Bounds {
    vec3 low{infinity}, high{-infinity};

    [[nodiscard]] bool empty() const { return low.x > high.x; }
    [[nodiscard]] vec3 center() const { return 0.5f * (low + high); }
    [[nodiscard]] vec3 half() const { return 0.5f * (high - low); }
    [[nodiscard]] float radius() const { return glm::length(half()); }
    /// From 0 to 7.
    [[nodiscard]] vec3 corner(int i) const {
        return {i & 1 ? high.x : low.x, i & 2 ? high.y : low.y, i & 4 ? high.z : low.z};
    }

    void add(vec3 point) { add({point, point}); }
    void add(const Bounds& other) {
        low = glm::min(low, other.low);
        high = glm::max(high, other.high);
    }
};

inline Bounds transform(const mat4& m, const Bounds& bounds) {
    const vec3 center = transform(m, bounds.center());
    const vec3 half = mat3(glm::abs(m[0]), glm::abs(m[1]), glm::abs(m[2])) * bounds.half();
    return {center - half, center + half};
}

}  // namespace cairn::render
