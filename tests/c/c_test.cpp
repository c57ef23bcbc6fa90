/// Runs the tests that are written in C, and plays one of their scenes in C++ too.
#include <unistd.h>

#include <filesystem>
#include <thread>

#include "scenarios.h"
#include "world/fixture.hpp"

void report_failure(const char* file, int line, const char* text, const char* detail) {
    ADD_FAILURE_AT(file, line) << text << '\n' << detail;
}

namespace cairn::test {
namespace {

/// The twin of fairground.c.
class Fairground {
public:
    std::vector<std::uint64_t> play() {
        world_.add_body({.motion = Motion::Static, .colliders = {{.shape = Plane{}}}});
        world_.set_settings({.gravity = {0.125f, -9, 0}, .substeps = 3});
        for (int i = 0; i < 28; ++i) crates_.push_back(add({3 * float(i), 0.5f, 0}, Box{}));
        add_shapes();
        add_joints();
        act(3);
        push();
        act(3);
        edit();
        act(3);
        edit_joints();
        world_.shift_origin({4, 0, 0});
        act(5);
        return hashes_;
    }

private:
    Body add(Vec3 position, const Shape& shape, Motion motion = Motion::Dynamic) {
        return world_.add_body({.motion = motion, .position = position, .colliders = {{.shape = shape}}});
    }

    void act(std::uint32_t substeps) {
        for (int i = 0; i < 20; ++i) world_.step(dt, substeps);
        hashes_.push_back(world_.hash());
    }

    void add_shapes() {
        const Vec3 corners[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
        const std::uint32_t indices[] = {0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3};
        const Shape shapes[] = {Sphere{},
                                Box{},
                                Capsule{},
                                Cylinder{.top_radius = 0.2f},
                                Convex{Hull(corners)},
                                Mesh{TriangleMesh(corners, indices)}};
        for (int i = 0; i < 6; ++i) add({2 * float(i), 1.25f, -10}, shapes[i]);
        const HeightField field({.columns = 2, .rows = 2, .heights = {0.1f, 0.2f, 0.3f, 0.6f}});
        add({0, 0, -10}, Terrain{field, {30, 1, 4}}, Motion::Static);
    }

    void add_joints() {
        SixAxisJoint shelf;
        shelf.linear[1].limit.low = -1.25f;
        const JointType types[] = {FixedJoint{},    HingeJoint{}, SliderJoint{}, BallJoint{},
                                   DistanceJoint{}, RopeJoint{},  SpringJoint{}, shelf};
        for (int i = 0; i < 8; ++i) {
            bobs_.push_back(add({3 * float(i), 5, 11}, Sphere{0.25f}));
            joints_.push_back(world_.add_joint({.type = types[i],
                                                .b = bobs_.back(),
                                                .frame_a = {{3 * float(i), 5, 10}},
                                                .frame_b = {{0, 0, i < 4 ? -1.0f : 0}}}));
        }
    }

    void push() {
        world_.apply_impulse(crates_[0], {100, 4000, 0});
        world_.apply_impulse(crates_[1], {0, 4000, 0}, {3.25f, 0, 0});
        world_.apply_angular_impulse(crates_[2], {0, 900, 0});
        world_.apply_force(crates_[3], {2e5f, 0, 0});
        world_.apply_force(crates_[4], {0, 2e5f, 0}, {12.25f, 0, 0});
        world_.apply_torque(crates_[5], {0, 1e5f, 0});
        world_.set_pose(crates_[6], {{18, 3, 0}});
        world_.set_velocity(crates_[7], {{0, 5, 0}, {1, 0, 0}});
        world_.set_enabled(crates_[8], false);
        world_.put_to_sleep(crates_[9]);
        world_.set_motion(crates_[10], Motion::Kinematic);
        world_.move_to(crates_[10], {{30, 0.75f, 0}});
        world_.remove_bodies(std::span(crates_).subspan(11, 3));
    }

    void edit() {
        const auto collider_of = [&](int crate) { return world_.colliders(crates_[crate]).front(); };
        world_.wake(crates_[9]);
        world_.set_mass(crates_[14], {.mass = 3});
        world_.set_damping(crates_[15], 1, 7);
        world_.set_gravity_scale(crates_[16], -1);
        world_.set_locks(crates_[17], {.z = true}, {.y = true});
        world_.set_sleep(crates_[18], true, 50);
        world_.set_sleep(crates_[19], false);
        world_.add_collider(crates_[20], {.shape = Sphere{0.75f}});
        world_.remove_collider(collider_of(21));
        world_.set_shape(collider_of(22), Sphere{0.75f});
        world_.set_local_pose(collider_of(23), {{0, 1, 0}});
        world_.set_density(collider_of(24), 10);
        world_.set_material(collider_of(25), slippery);
        world_.set_filter(collider_of(26), {1, 2});
        world_.set_surface_velocity(collider_of(27), {0, 0, 1});
        for (const Body crate : std::span(crates_).subspan(14))
            world_.set_velocity(crate, {{0, 0, 3}, {0, 2, 0}});
    }

    void edit_joints() {
        const Drive drive{.damping = 500, .velocity = 1};
        const Limit limit{.high = 0.5f};
        world_.remove_joint(joints_[0]);
        world_.set_drive(joints_[2], drive);
        world_.set_limit(joints_[4], limit);
        world_.set_drive(joints_[7], drive, Coordinate::AroundY);
        world_.set_limit(joints_[7], limit, Coordinate::Z);
        world_.set_enabled(joints_[5], false);
        const Body a = add({0, 0.5f, 20}, Sphere{}), b = add({0.5f, 0.5f, 20}, Sphere{});
        world_.set_collide_connected(world_.add_joint({.type = RopeJoint{2}, .a = a, .b = b}), true);
        world_.set_assembly_pose(a, {{0, 2, 20}});
        world_.apply_impulse(bobs_[3], {50, 0, 0});
    }

    World world_{{.device = {.kind = DeviceKind::Cpu}}};
    std::vector<Body> crates_, bobs_;
    std::vector<Joint> joints_;
    std::vector<std::uint64_t> hashes_;
};

class ScratchFile {
public:
    explicit ScratchFile(const std::string& extension = "") { path_ += extension; }
    ~ScratchFile() { std::filesystem::remove(path_); }
    ScratchFile(const ScratchFile&) = delete;
    ScratchFile& operator=(const ScratchFile&) = delete;

    [[nodiscard]] const char* path() const { return path_.c_str(); }

private:
    std::string path_ = testing::TempDir() + "cairn-c-" + std::to_string(getpid());
};

TEST(C, PlaysAsCppDoes) {
    cairn_device_options device = cairn_device_options_default();
    device.kind = CAIRN_DEVICE_KIND_CPU;
    std::vector<std::uint64_t> hashes(FAIRGROUND_ACTS);
    play_fairground(&device, hashes.data());
    EXPECT_EQ(hashes, Fairground().play());
}

TEST(C, EachThreadHasItsOwnMessage) {
    ASSERT_EQ(cairn_world_wait(nullptr), CAIRN_ERROR_INVALID_ARGUMENT);
    std::thread([] {
        EXPECT_STREQ(cairn_last_error(), "");
        EXPECT_EQ(cairn_devices(nullptr, nullptr), CAIRN_ERROR_INVALID_ARGUMENT);
    }).join();
    EXPECT_STREQ(cairn_last_error(), "world is null");
}

TEST(C, NoExceptionComesOut) {
    cairn_hull* hull = nullptr;
    const cairn_vec3 point{};
    EXPECT_EQ(cairn_hull_create(&point, SIZE_MAX, nullptr, &hull), CAIRN_ERROR_OUT_OF_MEMORY);
    EXPECT_EQ(hull, nullptr);
}

TEST(C, Graph) {
    test_graph(R"({"asset": {"version": "2.0"}, "extensionsUsed": ["KHR_interactivity"],
        "extensions": {"KHR_interactivity": {"graphs": [{
            "types": [{"signature": "float2"}], "variables": [{"type": 0}],
            "events": [{"id": "ping", "values": {"at": {"type": 0}}}, {"id": "pong", "values": {"at": {"type": 0}}}],
            "declarations": [
                {"op": "event/receive"}, {"op": "variable/set"}, {"op": "debug/log"}, {"op": "event/send"}],
            "nodes": [
                {"declaration": 0, "configuration": {"event": {"value": [0]}}, "flows": {"out": {"node": 1}}},
                {"declaration": 1, "configuration": {"variables": {"value": [0]}},
                 "values": {"0": {"node": 0, "socket": "at"}}, "flows": {"out": {"node": 2}}},
                {"declaration": 2, "configuration": {"severity": {"value": [0]}, "message": {"value": ["{at}"]}},
                 "values": {"at": {"node": 0, "socket": "at"}}, "flows": {"out": {"node": 3}}},
                {"declaration": 3, "configuration": {"event": {"value": [1]}},
                 "values": {"at": {"node": 0, "socket": "at"}}}]}]}}})");
}

TEST(C, GeometryReadsBack) { test_geometry_reads_back(); }
TEST(C, DescriptionsReadBack) { test_descriptions_read_back(); }
TEST(C, ContactsAndEvents) { test_contacts_and_events(); }
TEST(C, JointReadings) { test_joint_readings(); }
TEST(C, ArticulationInJointSpace) { test_articulation_in_joint_space(); }
TEST(C, ArticulationsComeAndGo) { test_articulations_come_and_go(); }
TEST(C, Vehicles) { test_vehicles(); }
TEST(C, Characters) { test_characters(); }
TEST(C, Voxels) { test_voxels(); }
TEST(C, DeformableMeshes) { test_deformable_meshes(); }
TEST(C, Deformables) { test_deformables(); }
TEST(C, Particles) { test_particles(); }
TEST(C, Wind) { test_wind(); }
TEST(C, Heat) { test_heat(); }
TEST(C, Destruction) { test_destruction(); }
TEST(C, Queries) { test_queries(); }
TEST(C, DevicesAndJobSystem) { test_devices_and_job_system(); }
TEST(C, Origin) { test_origin(); }
TEST(C, NullPointers) { test_null_pointers(); }
TEST(C, BadEnums) { test_bad_enums(); }
TEST(C, StructSizes) { test_struct_sizes(); }
TEST(C, Checkpoints) { test_checkpoints(); }
TEST(C, Snapshots) { test_snapshots(ScratchFile().path()); }
TEST(C, Recordings) { test_recordings(ScratchFile().path()); }
TEST(C, Publishing) { test_publishing(); }
TEST(C, PublishingAnEnsemble) { test_publishing_an_ensemble(); }
TEST(C, DescribingManyBodiesAndAJoint) { test_describing_many_bodies_and_a_joint(); }
TEST(C, SceneContentsReadBack) { test_scene_contents_read_back(); }
TEST(C, SceneDescsAreEdited) { test_scene_descs_are_edited(); }
TEST(C, BodiesAreInferred) { test_bodies_are_inferred(); }
TEST(C, Gltf) { test_gltf(ScratchFile(".glb").path()); }
TEST(C, SceneHandles) { test_scene_handles(); }
TEST(C, SceneTimeAndProperties) { test_scene_time_and_properties(); }
TEST(C, SceneAnimations) { test_scene_animations(); }
TEST(C, SceneRevisions) { test_scene_revisions(); }
TEST(C, CallbacksAndBehaviors) { test_callbacks_and_behaviors(); }
TEST(C, Ensembles) { test_ensembles(); }
TEST(C, EnsembleArrays) { test_ensemble_arrays(); }
TEST(C, RaySensor) { test_ray_sensor(); }
TEST(C, Batches) { test_batches(); }

TEST(C, Decomposition) {
#ifndef CAIRN_HAS_DECOMPOSE
    GTEST_SKIP() << "no cairn-decompose: run `scripts/setup decompose`";
#endif
    test_decomposition();
}

TEST(C, SharingWebGpu) {
    const DeviceInfo& info = device_info(DeviceKind::WebGpu);
    if (!info.available) GTEST_SKIP() << "webgpu is not available: " << info.description;
    test_sharing_webgpu();
}

CAIRN_WORLD_SUITE(CHandles);
TEST_P(CHandles, StaleHandle) { test_stale_handle(cairn_device_kind(kind())); }

}  // namespace
}  // namespace cairn::test
