/// Articulations beside MuJoCo, with contacts, limits and tendons off on both sides.
#include <algorithm>
#include <cstdlib>
#include <numeric>

#include "robots/support.hpp"

namespace cairn::test {
namespace {

using Numbers = std::vector<double>;

double relative_error(const Numbers& ours, const Numbers& theirs) {
    EXPECT_EQ(ours.size(), theirs.size());
    double error = 0, size = 0;
    for (std::size_t i = 0; i < theirs.size(); ++i) {
        error += std::pow(ours.at(i) - theirs[i], 2);
        size += std::pow(theirs[i], 2);
    }
    return std::sqrt(error / size);
}

SceneDesc unconstrained(SceneDesc scene) {
    scene.settings.substeps = 1;
    for (NodeDesc& node : scene.nodes) node.colliders.clear();
    for (JointRules& rules : scene.joint_rules) {
        auto& type = std::get<JointType>(rules);
        if (auto* hinge = std::get_if<HingeJoint>(&type)) hinge->limit = {};
        if (auto* slider = std::get_if<SliderJoint>(&type)) slider->limit = {};
    }
    return scene;
}

struct RobotFile {
    const char* name;
    const char* path;
    bool is_sample = false;
    double control = 1;  ///< The most that a random control is.
    friend std::ostream& operator<<(std::ostream& out, const RobotFile& file) { return out << file.name; }
};

/// MuJoCo's coordinates serve both. They differ only for a floating root, where MuJoCo has the velocity of
/// the origin and the spin in the body's axes, and Cairn that of the centre of mass and the world's axes.
class BesideMujoco : public testing::TestWithParam<RobotFile> {
protected:
    void SetUp() override {
        const char* chosen = std::getenv("CAIRN_TEST_DATA");
        const auto samples = std::filesystem::path(chosen ? chosen : CAIRN_DEFAULT_TEST_DATA) / "robots";
        if (GetParam().is_sample && !exists(samples)) GTEST_SKIP() << "no robot samples; set CAIRN_TEST_DATA";
        const std::filesystem::path path =
            (GetParam().is_sample ? samples : robot_fixtures) / GetParam().path;

        reference_.emplace(path);
        model().opt.disableflags |= mjDSBL_CONSTRAINT;
        scene_.emplace(on_the_cpu(unconstrained(load_scene(path))));
        ASSERT_EQ(world().articulations().size(), 1u);
        robot = world().articulations()[0];
        layout = world().layout(robot);
        first = layout.floating ? 6 : 0;
        size = first + int(layout.dofs.size());
        ASSERT_EQ(size, model().nv);
    }

    mjModel& model() { return *reference_->model; }
    mjData& data() { return *reference_->data; }
    World& world() { return scene_->world(); }
    Body link(int body) { return scene_->body(node_of(body)).value(); }
    Vec3 place(int body) {
        const Mat4 matrix = scene_->world_matrices()[node_of(body)];
        return {matrix[12], matrix[13], matrix[14]};
    }

    /// Gives MuJoCo a random state and random controls, which `follow` gives Cairn.
    void randomize(double speed, double control) {
        mj_resetData(&model(), &data());
        const auto within = [&](double most) { return std::uniform_real_distribution(-most, most)(random_); };
        Numbers displacement(size);
        for (int i = 0; i < size; ++i) {
            displacement[i] = within(model().jnt_type[model().dof_jntid[i]] == mjJNT_SLIDE ? 0.2 : 1.5);
            data().qvel[i] = within(speed);
        }
        mj_integratePos(&model(), data().qpos, displacement.data(), 1);

        efforts_.assign(layout.dofs.size(), 0);
        const std::vector<Actuator>& actuators = scene_->description().actuators;
        const std::vector<std::uint32_t> rows = scene_->actuator_rows();
        for (std::size_t i = 0; i < actuators.size(); ++i) {
            const Actuator& actuator = actuators[i];
            // MuJoCo gives a URDF file no motors.
            const double u = (model().nu > 0 ? data().ctrl : data().qfrc_applied)[i] = within(control);
            efforts_.at(rows[i]) = actuator.gain * std::clamp(float(u), actuator.low, actuator.high);
        }
        reference_->forward();
    }

    void follow() {
        std::vector<float> positions;
        for (int joint = layout.floating ? 1 : 0; joint < model().njnt; ++joint) {
            const mjtNum* position = data().qpos + model().jnt_qposadr[joint];
            mjtNum turn[3] = {*position};
            const bool is_ball = model().jnt_type[joint] == mjJNT_BALL;
            if (is_ball) mju_quat2Vel(turn, position, 1);
            positions.insert(positions.end(), turn, turn + (is_ball ? 3 : 1));
        }
        if (layout.floating)
            world().set_pose(layout.links[0], {vec3_at(data().qpos), quat_at(data().qpos + 3)});
        world().set_dof_positions(robot, positions);
        const Numbers velocities = to_cairn({data().qvel, data().qvel + size});
        if (layout.floating)
            world().set_velocity(layout.links[0], {vec3_at(&velocities[0]), vec3_at(&velocities[3])});
        world().set_dof_velocities(robot, std::vector<float>(velocities.begin() + first, velocities.end()));
        world().set_dof_targets(robot, Control::Effort, efforts_);
    }

    Numbers to_cairn(Numbers velocities) {
        if (!layout.floating) return velocities;
        const auto [rotation, arm] = root_frame();
        const Vec3 spin = rotate(rotation, vec3_at(&velocities[3]));
        const Vec3 linear = vec3_at(&velocities[0]) + cross(spin, arm);
        std::ranges::copy(Numbers{linear.x, linear.y, linear.z, spin.x, spin.y, spin.z}, velocities.begin());
        return velocities;
    }

    Numbers velocities() {
        Numbers all;
        if (layout.floating) {
            const auto [rotation, arm] = root_frame();
            const Velocity root = world().state(layout.links[0]).velocity;
            const Vec3 linear = root.linear - cross(root.angular, arm),
                       spin = rotate(inverse(rotation), root.angular);
            all = {linear.x, linear.y, linear.z, spin.x, spin.y, spin.z};
        }
        for (const CoordinateState& dof : world().state(robot)) all.push_back(dof.velocity);
        return all;
    }

    /// Of a matrix with a column for each of Cairn's velocities, the transpose in MuJoCo's.
    template <class Number>
    Numbers transposed_for_mujoco(const std::vector<Number>& matrix) {
        Numbers transposed;
        for (int column = 0; column < size; ++column) {
            Numbers unit(size);
            unit[column] = 1;
            const Numbers velocities = to_cairn(unit);
            for (auto row = matrix.begin(); row != matrix.end(); row += size)
                transposed.push_back(std::inner_product(velocities.begin(), velocities.end(), row, 0.0));
        }
        return transposed;
    }

    Articulation robot;
    ArticulationLayout layout;
    int first = 0, size = 0;

private:
    NodeIndex node_of(int body) { return scene_->find(reference_->name(mjOBJ_BODY, body)); }

    /// Its rotation, and its centre of mass from its origin.
    std::pair<Quat, Vec3> root_frame() {
        const Quat rotation = world().pose(layout.links[0]).rotation;
        return {rotation, rotate(rotation, world().mass_properties(layout.links[0]).center_of_mass)};
    }

    std::optional<Mujoco> reference_;
    std::optional<Scene> scene_;
    std::vector<float> efforts_;
    std::mt19937 random_{11};
};

INSTANTIATE_TEST_SUITE_P(, BesideMujoco,
                         testing::Values(RobotFile{"crab", "crab.xml", false, 1.5},
                                         RobotFile{"crane", "crane.urdf", false, 10},
                                         RobotFile{"arm", "kuka_iiwa/model.urdf", true, 5},
                                         RobotFile{"humanoid", "mujoco/humanoid.xml", true, 1}),
                         testing::PrintToStringParamName());

// A step of length h changes the velocities by h a + O(h²). Richardson's extrapolation from three lengths
// removes the next two terms. One step so short that they vanish would lose a to the rounding of floats.
TEST_P(BesideMujoco, AccelerationsAgree) {
    constexpr float h = 2e-4f;
    double worst = 0;
    for (int round = 0; round < 30; ++round) {
        randomize(3, GetParam().control);
        Numbers accelerations(size);
        for (const auto& [step, weight] : {std::pair(h, 1.0 / 3), {h / 2, -2}, {h / 4, 8.0 / 3}}) {
            follow();
            const Numbers before = velocities();
            world().step(step);
            const Numbers after = velocities();
            for (int i = 0; i < size; ++i) accelerations[i] += weight * (after[i] - before[i]) / step;
        }
        const double error = relative_error(accelerations, {data().qacc, data().qacc + size});
        EXPECT_LT(error, 1e-3) << "round " << round;
        worst = std::max(worst, error);
    }
    RecordProperty("worst", testing::PrintToString(worst));
}

TEST_P(BesideMujoco, MassMatricesAgree) {
    double worst = 0;
    for (int round = 0; round < 10; ++round) {
        randomize(0, 0);
        follow();
        Numbers expected(size * size);
        mj_fullM(&model(), &data(), expected.data());
        const Numbers ours = transposed_for_mujoco(transposed_for_mujoco(world().mass_matrix(robot)));
        // Each entry on the scale of its own diagonals, so that the light links count too.
        for (int i = 0; i < size * size; ++i) {
            const double scale = std::sqrt(expected[i / size * (size + 1)] * expected[i % size * (size + 1)]);
            const double error = std::abs(ours.at(i) - expected[i]) / scale;
            ASSERT_LT(error, 1e-4) << "row " << i / size << ", column " << i % size;
            worst = std::max(worst, error);
        }
    }
    RecordProperty("worst", testing::PrintToString(worst));
}

TEST_P(BesideMujoco, JacobiansAgree) {
    double worst = 0;
    for (int round = 0; round < 5; ++round) {
        randomize(0, 0);
        follow();
        for (int head = 1; head < model().nbody; ++head) {
            if (model().body_weldid[head] != head) continue;
            mjtNum center[3] = {}, mass = 0;
            for (int i = head; i < model().nbody; ++i) {
                if (model().body_weldid[i] != head) continue;
                mju_addToScl3(center, data().xipos + 3 * i, model().body_mass[i]);
                mass += model().body_mass[i];
            }
            mju_scl3(center, center, 1 / mass);
            Numbers rows(6 * size), expected(6 * size);
            mj_jac(&model(), &data(), &rows[0], &rows[3 * size], center, head);
            mju_transpose(expected.data(), rows.data(), 6, size);
            const double error =
                relative_error(transposed_for_mujoco(world().jacobian(link(head))), expected);
            EXPECT_LT(error, 1e-5) << "body " << head;
            worst = std::max(worst, error);
        }
    }
    RecordProperty("worst", testing::PrintToString(worst));
}

// The reference is MuJoCo's fourth-order method at a short step. Cairn's is of the first order, so a quarter
// of the step should leave about a quarter of the error.
TEST_P(BesideMujoco, ASecondOfMotionConverges) {
    randomize(1, GetParam().control / 20);
    std::vector<std::vector<Vec3>> runs;
    for (const int steps : {250, 1000, 4000}) {
        follow();
        for (int step = 0; step < steps; ++step) world().step(1 / float(steps));
        runs.emplace_back();
        for (int body = 1; body < model().nbody; ++body) runs.back().push_back(place(body));
    }

    model().opt.integrator = mjINT_RK4;
    model().opt.timestep = 1.0 / 2000;
    for (int step = 0; step < 2000; ++step) mj_step(&model(), &data());
    mj_kinematics(&model(), &data());

    std::vector<float> errors;
    for (const std::vector<Vec3>& places : runs) {
        float& error = errors.emplace_back();
        for (int body = 1; body < model().nbody; ++body)
            error = std::max(error, distance(places[body - 1], vec3_at(data().xpos + 3 * body)));
    }
    RecordProperty("errors", testing::PrintToString(errors));
    EXPECT_LT(errors[1], errors[0] / 3);
    EXPECT_LT(errors[2], errors[1] / 3);
    EXPECT_LT(errors[2], 5e-3);
}

}  // namespace
}  // namespace cairn::test
