/// Small scenes, and geometry worked out apart from the code under test.
#pragma once

#include <gtest/gtest.h>

#include <cairn/error.hpp>
#include <cairn/scene_desc.hpp>
#include <functional>
#include <numbers>
#include <random>

namespace cairn::test {

inline constexpr float pi = std::numbers::pi_v<float>;

inline Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
inline Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
inline Vec3 operator*(float s, Vec3 v) { return {s * v.x, s * v.y, s * v.z}; }
inline Vec3 operator*(Vec3 a, Vec3 b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
inline float dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline Vec3 cross(Vec3 a, Vec3 b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
inline float length(Vec3 v) { return std::sqrt(dot(v, v)); }

Quat around(Vec3 axis, float angle);
Vec3 rotate(Quat rotation, Vec3 v);
inline Vec3 operator*(const Pose& pose, Vec3 point) { return pose.position + rotate(pose.rotation, point); }
/// Applies each transform on the way to the root in turn.
Vec3 to_world(const SceneDesc& desc, NodeIndex node, Vec3 point);

testing::AssertionResult near(Vec3 actual, Vec3 expected, float tolerance = 1e-5f);

class Dice {
public:
    float between(float low, float high) { return low + (high - low) * float(engine_() % 10000) / 10000; }
    Vec3 vector(float reach = 1) {
        return {between(-reach, reach), between(-reach, reach), between(-reach, reach)};
    }
    Vec3 direction();
    /// Uneven, and mirrored on any axis.
    Transform transform();

private:
    std::mt19937 engine_{2024};
};

std::uint32_t add_mesh(SceneDesc& desc, Primitive primitive);
/// A node that shows the shape, and has no physics.
NodeIndex add_model(SceneDesc& desc, const Shape& shape, NodeDesc node = {});
NodeIndex add_solid(SceneDesc& desc, const ColliderDesc& collider, NodeDesc node = {});
/// It has no symmetry at all.
Hull lopsided_hull();

/// The vertices of all the body's colliders, in world space.
std::vector<Vec3> surface_of(const BodyDesc& body);
/// How far the points reach in a direction.
float reach(const std::vector<Vec3>& points, Vec3 direction);
/// Negative if it is inside out.
float volume_of(const Primitive& surface);

testing::AssertionResult mentions(const std::vector<Notice>& notices, std::string_view words);
/// Whether it throws `InvalidArgument`, with these words in its message.
testing::AssertionResult refused(const std::function<void()>& action, std::string_view words);

/// A description at work on the CPU.
struct Trial {
    explicit Trial(const SceneDesc& desc);
    void run(float seconds);
    [[nodiscard]] Body body(NodeIndex node) const;

    ResolvedScene scene;
    World world;
    std::vector<Body> bodies;
    std::vector<Joint> joints;
};

}  // namespace cairn::test
