#include "robots/support.hpp"

#include <unistd.h>

#include <cairn/error.hpp>
#include <fstream>

namespace cairn::test {

Mujoco::Mujoco(const std::filesystem::path& path) {
    mjLogConfig log = mju_getLogConfig();
    log.logto_file = false;
    mju_setLogConfig(log);
    char error[1000] = "";
    model.reset(mj_loadXML(path.c_str(), nullptr, error, sizeof error));
    if (!model) throw std::runtime_error(error);
    data.reset(mj_makeData(model.get()));
    forward();
}

Vec3 place_of(const SceneDesc& scene, NodeIndex node) {
    const Mat4 matrix = scene.world_matrix(node);
    return {matrix[12], matrix[13], matrix[14]};
}

Scene on_the_cpu(SceneDesc scene, double dt) {
    return Scene(std::move(scene), {.device = {.kind = DeviceKind::Cpu, .threads = 1}, .dt = dt});
}

void run_for(Scene& scene, double seconds) {
    for (long step = std::lround(seconds / scene.dt()); step > 0; --step) scene.step();
}

testing::AssertionResult tells(const SceneDesc& scene, const std::string& subject,
                               const std::string& message) {
    testing::AssertionResult failure = testing::AssertionFailure();
    for (const Notice& notice : scene.notices) {
        if (notice.subject.find(subject) != std::string::npos &&
            notice.message.find(message) != std::string::npos)
            return testing::AssertionSuccess();
        failure << '\n' << to_string(notice);
    }
    return failure;
}

void expect_the_same_bodies(const SceneDesc& scene, const Mujoco& reference) {
    const mjModel& model = *reference.model;
    const mjData& data = *reference.data;
    const Scene running = on_the_cpu(scene);
    // About a line through the body's origin, which takes in the mass and its centre too.
    const auto moment = [](Vec3 line, float mass, Vec3 center, Vec3 principal, Vec3 in_axes) {
        return dot(principal, times(in_axes, in_axes)) + mass * dot(cross(line, center), cross(line, center));
    };
    for (int head = 1; head < model.nbody; ++head) {
        const std::string name = reference.name(mjOBJ_BODY, head);
        SCOPED_TRACE(name);
        const NodeIndex node = scene.find(name);
        EXPECT_LT(distance(place_of(scene, node), vec3_at(data.xpos + 3 * head)), 1e-6);
        EXPECT_EQ(scene.nodes[node].body.has_value(), model.body_weldid[head] == head);
        if (!scene.nodes[node].body) continue;

        const Pose pose = running.world().pose(*running.body(node));
        const MassProperties ours = running.world().mass_properties(*running.body(node));
        const Vec3 center = pose.position + rotate(pose.rotation, ours.center_of_mass);
        for (const Vec3 line : {x_axis, y_axis, z_axis, Vec3{1, 1, 0}, Vec3{0, 1, 1}, Vec3{1, 0, 1}}) {
            float mass = 0, expected = 0;
            for (int i = head; i < model.nbody; ++i) {
                if (model.body_weldid[i] != head) continue;
                mjtNum in_axes[3];
                const mjtNum along[] = {line.x, line.y, line.z};
                mju_mulMatTVec3(in_axes, data.ximat + 9 * i, along);
                mass += float(model.body_mass[i]);
                expected +=
                    moment(line, float(model.body_mass[i]), vec3_at(data.xipos + 3 * i) - pose.position,
                           vec3_at(model.body_inertia + 3 * i), vec3_at(in_axes));
            }
            const Vec3 in_axes = rotate(inverse(ours.inertia_rotation), rotate(inverse(pose.rotation), line));
            EXPECT_NEAR(ours.mass, mass, 1e-6 * mass);
            EXPECT_NEAR(moment(line, ours.mass, center - pose.position, ours.inertia, in_axes), expected,
                        1e-4 * expected);
        }
    }
}

void RobotFiles::SetUp() {
    folder = std::filesystem::temp_directory_path() / ("cairn-robots-" + std::to_string(::getpid()));
}

std::filesystem::path RobotFiles::write(const std::string& name, const std::string& text) {
    last = folder / name;
    std::filesystem::create_directories(last.parent_path());
    std::ofstream(last, std::ios::binary) << text;
    return last;
}

SceneDesc RobotFiles::mjcf(const std::string& text, const LoadOptions& options) {
    return load_scene(write("model.xml", "<mujoco>" + text + "</mujoco>"), options);
}

SceneDesc RobotFiles::urdf(const std::string& text, const LoadOptions& options) {
    return load_scene(write("kit/urdf/robot.urdf", "<robot name='robot'>" + text + "</robot>"), options);
}

std::string RobotFiles::refusal(const std::string& text) {
    try {
        (void)load_scene(write("faulty.xml", text));
    } catch (const Error& error) {
        EXPECT_EQ(error.code(), ErrorCode::InvalidFile);
        return error.what();
    }
    return "it was accepted";
}

}  // namespace cairn::test
