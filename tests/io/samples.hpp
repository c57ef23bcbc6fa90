/// Simulates other people's files, which are not part of this project: CAIRN_TEST_DATA names a folder that
/// holds them under gltf/. The expected figures follow from the files by textbook mechanics.
#pragma once

#include <algorithm>
#include <cairn/cairn.hpp>
#include <cairn/gltf.hpp>
#include <cairn/scene.hpp>
#include <cstdlib>
#include <functional>

#include "support/devices.hpp"
#include "world/vectors.hpp"

namespace cairn::test {

inline constexpr float rest_tolerance = 0.02f;

inline void expect_near(Vec3 actual, Vec3 expected, float tolerance = rest_tolerance) {
    EXPECT_NEAR(actual.x, expected.x, tolerance);
    EXPECT_NEAR(actual.y, expected.y, tolerance);
    EXPECT_NEAR(actual.z, expected.z, tolerance);
}

/// How many nodes have a body, a collider, a trigger's volume and a joint.
using Counts = std::array<int, 4>;

class SampleFiles : public OnEveryDevice {
protected:
    static std::filesystem::path folder() {
        const char* chosen = std::getenv("CAIRN_TEST_DATA");
        return std::filesystem::path(chosen ? chosen : CAIRN_DEFAULT_TEST_DATA) / "gltf";
    }

    void SetUp() override {
        if (!std::filesystem::exists(folder())) GTEST_SKIP() << "no glTF samples; set CAIRN_TEST_DATA";
        OnEveryDevice::SetUp();
    }

    /// Keeps one scene for all of a test's files, since opening a GPU is slow.
    void open(const std::string& path) {
        SceneDesc desc = load_gltf(folder() / path);
        resolved_ = resolve(desc);
        if (scene_) {
            scene_->rebuild(std::move(desc), false);
        } else {
            scene_.emplace(std::move(desc), SceneOptions{.device = options()});
        }
    }

    void run(
        float seconds, const std::function<void()>& after_step = [] {}) {
        for (long step = std::lround(seconds / scene_->dt()); step > 0 && !HasFailure(); --step) {
            scene_->step();
            after_step();
        }
    }

    Scene& scene() { return *scene_; }
    World& world() { return scene_->world(); }
    /// As the file began.
    const ResolvedScene& resolved() const { return resolved_; }

    Body body(NodeIndex node) const { return scene_->body(node).value(); }
    Body body(const std::string& name) const { return body(scene_->find(name)); }
    BodyState state(const auto& key) const { return scene_->world().state(body(key)); }
    Vec3 position(const auto& key) const { return state(key).pose.position; }

    Counts counts() const {
        Counts sum{};
        for (const NodeDesc& node : scene_->description().nodes) {
            sum[0] += node.body ? 1 : 0;
            for (const NodeCollider& collider : node.colliders) ++sum[collider.trigger ? 2 : 1];
            sum[3] += static_cast<int>(node.joints.size());
        }
        return sum;
    }

    /// Checks each joint's hard limits on single axes.
    void expect_joints_hold(float metres, float radians) const {
        std::vector<Joint> joints;
        for (const NodeIndex node : resolved_.joint_nodes) joints.push_back(scene_->joints(node).at(0));
        const std::vector<JointState> states = scene_->world().states(joints);
        for (std::size_t i = 0; i < states.size(); ++i) {
            const auto& joint = std::get<SixAxisJoint>(resolved_.joints[i].desc.type);
            for (std::size_t k = 0; k < 6; ++k) {
                const Limit& limit = (k < 3 ? joint.linear : joint.angular).at(k % 3).limit;
                if (limit.stiffness != infinity) continue;
                const float now = states[i].coordinates.at(k).position;
                EXPECT_NEAR(now, std::clamp(now, limit.low, limit.high), k < 3 ? metres : radians)
                    << "node " << resolved_.joint_nodes[i] << ", coordinate " << k << ", at "
                    << scene_->time() << " s";
            }
        }
    }

    /// For the scene in which a cube falls through three triggers, which exists in two dialects.
    void expect_the_cube_to_pass_three_triggers(const std::vector<std::string>& groups) {
        EXPECT_EQ(counts(), (Counts{1, 2, 3, 0}));
        run(0.5f);
        EXPECT_NEAR(state("Cube").velocity.linear.y, -9.81 / 2, 1e-3);
        run(2);
        EXPECT_NEAR(position("Cube").y, 0.133, rest_tolerance);

        std::map<NodeIndex, std::vector<Phase>> phases;
        for (const TriggerEvent& event : scene_->take_events().body_triggers) {
            if (event.overlap.body == body("Cube"))
                phases[event.overlap.trigger_group].push_back(event.phase);
        }
        for (const std::string& name : groups)
            EXPECT_EQ(phases[scene_->find(name)], (std::vector{Phase::Begin, Phase::End})) << name;
    }

    /// Runs until the body has bounced and starts to fall again.
    float first_apex(const auto& key) {
        bool rising = false;
        float apex = -infinity;
        for (int step = 0; step < 300; ++step) {
            scene_->step();
            const BodyState now = state(key);
            rising = rising || now.velocity.linear.y > 0;
            if (rising) apex = std::max(apex, now.pose.position.y);
            if (rising && now.velocity.linear.y <= 0) break;
        }
        return apex;
    }

private:
    std::optional<Scene> scene_;
    ResolvedScene resolved_;
};

}  // namespace cairn::test
