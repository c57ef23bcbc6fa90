/// Robots' files, as Cairn imports them and as MuJoCo does.
#pragma once

#include <gtest/gtest.h>
#include <mujoco/mujoco.h>

#include <cairn/load.hpp>
#include <cairn/scene.hpp>
#include <filesystem>
#include <memory>
#include <random>

#include "world/vectors.hpp"

namespace cairn::test {

inline const std::filesystem::path robot_fixtures = CAIRN_ROBOT_FIXTURES;

/// The independent reference. It also reads URDF, with a parser of its own.
struct Mujoco {
    explicit Mujoco(const std::filesystem::path& path);

    [[nodiscard]] std::string name(mjtObj type, int id) const { return mj_id2name(model.get(), type, id); }
    void forward() { mj_forward(model.get(), data.get()); }

    std::unique_ptr<mjModel, decltype(&mj_deleteModel)> model{nullptr, mj_deleteModel};
    std::unique_ptr<mjData, decltype(&mj_deleteData)> data{nullptr, mj_deleteData};
};

inline Vec3 vec3_at(const mjtNum* v) { return {float(v[0]), float(v[1]), float(v[2])}; }
inline Quat quat_at(const mjtNum* q) { return {float(q[1]), float(q[2]), float(q[3]), float(q[0])}; }

Vec3 place_of(const SceneDesc& scene, NodeIndex node);
Scene on_the_cpu(SceneDesc scene, double dt = 0.002);
void run_for(Scene& scene, double seconds);

/// Whether a notice has both texts.
testing::AssertionResult tells(const SceneDesc& scene, const std::string& subject,
                               const std::string& message);

/// Each body has the place, mass and inertia that MuJoCo gives its links together.
void expect_the_same_bodies(const SceneDesc& scene, const Mujoco& reference);

class RobotFiles : public testing::Test {
protected:
    void SetUp() override;
    void TearDown() override { std::filesystem::remove_all(folder); }

    std::filesystem::path write(const std::string& name, const std::string& text);
    /// Each wraps the text in its root element, and writes it to `last`.
    SceneDesc mjcf(const std::string& text, const LoadOptions& options = {});
    SceneDesc urdf(const std::string& text, const LoadOptions& options = {});
    /// The message with which a file of this text is refused.
    std::string refusal(const std::string& text);

    double uniform(double low, double high) { return std::uniform_real_distribution(low, high)(random); }
    int below(int count) { return std::uniform_int_distribution(0, count - 1)(random); }

    std::filesystem::path folder, last;
    std::mt19937 random{7};
};

#define EXPECT_HAS(text, part) EXPECT_PRED_FORMAT2(testing::IsSubstring, part, text)

}  // namespace cairn::test
