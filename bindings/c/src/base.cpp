/// Failures, memory, devices and defaults.
#include <cairn/version.hpp>
#include <exception>
#include <stdexcept>

#include "call.hpp"

namespace cairn::c {
namespace {

thread_local std::string last_message;
thread_local const char* last_error = "";

cairn_status note(cairn_status status, const char* message) noexcept {
    try {
        last_message = message;
        last_error = last_message.c_str();
    } catch (const std::bad_alloc&) {
        last_error = "the host has no memory left for the message";
    }
    return status;
}

class CallersJobSystem final : public JobSystem {
public:
    explicit CallersJobSystem(const cairn_job_system& jobs) : jobs_(jobs) {}

    [[nodiscard]] std::uint32_t concurrency() const override { return jobs_.concurrency; }

    void run(std::uint32_t count, const std::function<void()>& job) override {
        const std::function<void()>* context = &job;
        const auto call = [](void* given) noexcept { (**static_cast<decltype(context)*>(given))(); };
        jobs_.run(jobs_.user, count, call, &context);
    }

private:
    cairn_job_system jobs_;
};

}  // namespace

cairn_status note_failure() noexcept {
    try {
        throw;
    } catch (const Error& error) {
        return note(status_of(error.code()), error.what());
    } catch (const std::bad_alloc&) {
        return note(CAIRN_ERROR_OUT_OF_MEMORY, "the host has no memory left");
    } catch (const std::length_error&) {
        return note(CAIRN_ERROR_OUT_OF_MEMORY, "a count is larger than any host's memory");
    } catch (const std::exception& error) {
        return note(CAIRN_ERROR_UNEXPECTED, error.what());
    } catch (...) {
        return note(CAIRN_ERROR_UNEXPECTED, "something was thrown that is no exception");
    }
}

void refuse(const std::string& reason) { throw Error(ErrorCode::InvalidArgument, reason); }
void refuse_null(const char* name) { refuse(std::string(name) + " is null"); }

void check_enum(const char* name, std::uint32_t value, const char* type, std::uint32_t last) {
    if (value > last) refuse(std::string(name) + ": no " + type + " has the number " + std::to_string(value));
}

void check_struct_size(const char* name, std::size_t size, std::size_t largest) {
    if (size > sizeof(std::size_t) && size <= largest && size % alignof(std::size_t) == 0) return;
    refuse("the struct_size of a " + std::string(name) + " is " + std::to_string(size) + ", not " +
           std::to_string(largest) + ": either it did not come from " + name +
           "_default(), or the program is newer than the library");
}

void check_stride(const char* name, std::size_t size, std::size_t first_size) {
    if (size != first_size) refuse("the items of " + std::string(name) + " differ in struct_size");
}

std::shared_ptr<JobSystem> job_system_of(const cairn_job_system& jobs) {
    if (jobs.run == nullptr) refuse_null("the job system's run");
    return std::make_shared<CallersJobSystem>(jobs);
}

}  // namespace cairn::c

using namespace cairn;
using namespace cairn::c;

const char* cairn_last_error() { return last_error; }
void cairn_free(void* made) { Result::destroy(made); }
const char* cairn_version() { return cairn::version; }

cairn_status cairn_devices(cairn_device_info** devices, size_t* count) {
    return guard([&] { OUT_LIST(devices, count).put_each(cairn::devices()); });
}
const char* cairn_device_kind_name(cairn_device_kind kind) { return to_string(DeviceKind(kind)); }

// NOLINTBEGIN(bugprone-macro-parentheses): a type cannot have them.
#define DEFINE_INIT(type)                                         \
    void type##_init(type* value, size_t size) {                  \
        if (value != nullptr) to_callers_struct({}, value, size); \
    }
// NOLINTEND(bugprone-macro-parentheses)

DEFINE_INIT(cairn_actuator)
DEFINE_INIT(cairn_animation)
DEFINE_INIT(cairn_appearance)
DEFINE_INIT(cairn_articulation_desc)
DEFINE_INIT(cairn_axis_drive)
DEFINE_INIT(cairn_axis_limit)
DEFINE_INIT(cairn_axle)
DEFINE_INIT(cairn_bake_options)
DEFINE_INIT(cairn_ball_joint)
DEFINE_INIT(cairn_batch_options)
DEFINE_INIT(cairn_body_desc)
DEFINE_INIT(cairn_box)
DEFINE_INIT(cairn_breakable_desc)
DEFINE_INIT(cairn_capsule)
DEFINE_INIT(cairn_character_desc)
DEFINE_INIT(cairn_cloth)
DEFINE_INIT(cairn_collider_desc)
DEFINE_INIT(cairn_convex)
DEFINE_INIT(cairn_cylinder)
DEFINE_INIT(cairn_decompose_options)
DEFINE_INIT(cairn_deformable_desc)
DEFINE_INIT(cairn_device_options)
DEFINE_INIT(cairn_distance_joint)
DEFINE_INIT(cairn_drive)
DEFINE_INIT(cairn_emitter_desc)
DEFINE_INIT(cairn_engine_desc)
DEFINE_INIT(cairn_ensemble_options)
DEFINE_INIT(cairn_fibers)
DEFINE_INIT(cairn_filter)
DEFINE_INIT(cairn_fracture_desc)
DEFINE_INIT(cairn_from_mesh)
DEFINE_INIT(cairn_from_node)
DEFINE_INIT(cairn_gearbox_desc)
DEFINE_INIT(cairn_gltf_options)
DEFINE_INIT(cairn_heat)
DEFINE_INIT(cairn_heat_source)
DEFINE_INIT(cairn_height_field_desc)
DEFINE_INIT(cairn_hinge_joint)
DEFINE_INIT(cairn_hull_options)
DEFINE_INIT(cairn_indexed_articulation)
DEFINE_INIT(cairn_joint_desc)
DEFINE_INIT(cairn_limit)
DEFINE_INIT(cairn_load_options)
DEFINE_INIT(cairn_mass_desc)
DEFINE_INIT(cairn_material)
DEFINE_INIT(cairn_medium)
DEFINE_INIT(cairn_memory_options)
DEFINE_INIT(cairn_mesh)
DEFINE_INIT(cairn_mesh_options)
DEFINE_INIT(cairn_node_articulation)
DEFINE_INIT(cairn_node_body)
DEFINE_INIT(cairn_node_collider)
DEFINE_INIT(cairn_node_desc)
DEFINE_INIT(cairn_node_joint)
DEFINE_INIT(cairn_particles_desc)
DEFINE_INIT(cairn_passive)
DEFINE_INIT(cairn_phase_change)
DEFINE_INIT(cairn_plane)
DEFINE_INIT(cairn_playback)
DEFINE_INIT(cairn_point_query)
DEFINE_INIT(cairn_pose)
DEFINE_INIT(cairn_primitive)
DEFINE_INIT(cairn_publish_options)
DEFINE_INIT(cairn_query_filter)
DEFINE_INIT(cairn_ray)
DEFINE_INIT(cairn_reaction)
DEFINE_INIT(cairn_recording_options)
DEFINE_INIT(cairn_reports)
DEFINE_INIT(cairn_resolve_options)
DEFINE_INIT(cairn_rope)
DEFINE_INIT(cairn_rope_joint)
DEFINE_INIT(cairn_scene_contents)
DEFINE_INIT(cairn_scene_mesh_desc)
DEFINE_INIT(cairn_scene_options)
DEFINE_INIT(cairn_settings)
DEFINE_INIT(cairn_shape_cast)
DEFINE_INIT(cairn_shape_query)
DEFINE_INIT(cairn_six_axis_joint)
DEFINE_INIT(cairn_slider_joint)
DEFINE_INIT(cairn_soft_body)
DEFINE_INIT(cairn_soft_material)
DEFINE_INIT(cairn_sphere)
DEFINE_INIT(cairn_spring_joint)
DEFINE_INIT(cairn_substance)
DEFINE_INIT(cairn_suspension)
DEFINE_INIT(cairn_terrain)
DEFINE_INIT(cairn_tire)
DEFINE_INIT(cairn_tire_curve)
DEFINE_INIT(cairn_track)
DEFINE_INIT(cairn_transform)
DEFINE_INIT(cairn_vehicle_controls)
DEFINE_INIT(cairn_vehicle_desc)
DEFINE_INIT(cairn_visual)
DEFINE_INIT(cairn_voxel_edit)
DEFINE_INIT(cairn_voxel_grid_desc)
DEFINE_INIT(cairn_voxels)
DEFINE_INIT(cairn_wheel_desc)
DEFINE_INIT(cairn_wind)
DEFINE_INIT(cairn_world_options)
