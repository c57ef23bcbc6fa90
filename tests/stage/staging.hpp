/// What the tests of `Scene` share.
#pragma once

#include <algorithm>
#include <cairn/scene.hpp>
#include <string>

#include "world/fixture.hpp"

namespace cairn::test {

class StageTest : public OnEveryDevice {
protected:
    static Scene open(SceneDesc desc, SceneOptions scene_options = {}) {
        scene_options.device = options();
        return Scene(std::move(desc), scene_options);
    }
};

// NOLINTBEGIN(bugprone-macro-parentheses): a class's name cannot have them.
#define CAIRN_STAGE_SUITE(Suite)       \
    class Suite : public StageTest {}; \
    CAIRN_TEST_ON_EVERY_DEVICE(Suite)
// NOLINTEND(bugprone-macro-parentheses)

/// A node with one collider, and so with the next shape and the next material.
inline NodeIndex add(SceneDesc& desc, NodeDesc node, const ColliderDesc& shape = cube(1)) {
    const NodeIndex index = desc.add_node(std::move(node));
    desc.add_collider(index, shape);
    return index;
}

inline NodeDesc fixed_at(Vec3 position, std::optional<NodeIndex> parent = {}) {
    return {.parent = parent, .transform = {position}};
}

inline NodeDesc free_at(Vec3 position, std::optional<NodeIndex> parent = {}, const NodeBody& body = {}) {
    return {.parent = parent, .transform = {position}, .body = body};
}

inline NodeDesc named(std::string name, NodeDesc node) {
    node.name = std::move(name);
    return node;
}

/// Its top is at y = 0.
inline NodeIndex add_ground(SceneDesc& desc) {
    return add(desc, named("ground", fixed_at({0, -0.5f, 0})), box({40, 1, 40}));
}

inline std::string pointer_to(NodeIndex node, const std::string& property) {
    return "/nodes/" + std::to_string(node) + "/" + property;
}

inline Track slide(NodeIndex node, Vec3 from, Vec3 to, float seconds,
                   const std::string& part = "translation") {
    return {.pointer = pointer_to(node, part),
            .times = {0, seconds},
            .values = {from.x, from.y, from.z, to.x, to.y, to.z}};
}

inline Track swivel(NodeIndex node, Quat from, Quat to, float seconds) {
    return {.pointer = pointer_to(node, "rotation"),
            .times = {0, seconds},
            .values = {from.x, from.y, from.z, from.w, to.x, to.y, to.z, to.w}};
}

inline void autoplay(SceneDesc& desc, Track track, const Playback& playback = {}) {
    desc.animations.push_back({.tracks = {std::move(track)}, .autoplay = true, .playback = playback});
}

inline void take_steps(Scene& scene, int count) {
    for (int i = 0; i < count; ++i) scene.step();
}

inline void set(Scene& scene, const std::string& pointer, Vec3 v) {
    scene.set(pointer, std::vector<double>{v.x, v.y, v.z});
}

inline Vec3 get_vec3(const Scene& scene, const std::string& pointer) {
    const std::vector<double> value = scene.get(pointer);
    return {float(value.at(0)), float(value.at(1)), float(value.at(2))};
}

inline Vec3 column(const Mat4& matrix, std::size_t i) {
    return {matrix[4 * i], matrix[4 * i + 1], matrix[4 * i + 2]};
}

inline Vec3 drawn_at(const Scene& scene, NodeIndex node, float alpha = 1) {
    return column(scene.world_matrices(alpha).at(node), 3);
}

/// Of the body that carries the node, straight from the world.
inline BodyState state_of(const Scene& scene, NodeIndex node) {
    return scene.world().state(scene.body(node).value());
}
inline Vec3 place_of(const Scene& scene, NodeIndex node) { return state_of(scene, node).pose.position; }
inline Vec3 velocity_of(const Scene& scene, NodeIndex node) { return state_of(scene, node).velocity.linear; }

inline std::ptrdiff_t count_notices(const Scene& scene, std::string_view words) {
    const std::vector<Notice> notices = scene.notices();
    return std::ranges::count_if(
        notices, [&](const Notice& notice) { return to_string(notice).find(words) != std::string::npos; });
}

inline testing::AssertionResult refuses(std::string_view cause, const std::function<void()>& call) {
    return fails(ErrorCode::InvalidArgument, cause, call);
}

/// A behaviour with state: its pushes grow with each step.
class Pusher : public Behavior {
public:
    explicit Pusher(NodeIndex node) : node_(node) {}
    [[nodiscard]] std::unique_ptr<Behavior> clone() const override { return std::make_unique<Pusher>(*this); }
    void before_step(Scene& scene) override {
        scene.world().apply_impulse(scene.body(node_).value(), {float(++pushes), 0, 0});
    }

    int pushes = 0;

private:
    NodeIndex node_;
};

}  // namespace cairn::test
