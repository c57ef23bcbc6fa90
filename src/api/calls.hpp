/// The calls that change a world. A method of `World` that is not const cannot use `simulation_` directly
/// (see `GuardedAccess`). It gets at the simulation through `change`, which records the call:
///
///     void World::set_heat(const Heat& heat) { change<&World::set_heat>(simulation_, heat)->set_heat(heat);
///     }
///
/// That compiles only if the method is in `RecordedCalls`, from which a replay knows how to read its
/// arguments and to make it again.
#pragma once

#include <cairn/world.hpp>
#include <exception>
#include <tuple>

#include "api/recorder.hpp"
#include "archive/descriptions.hpp"

namespace cairn::core {

template <class... Parameters, class Result>
constexpr auto overload(Result (World::*method)(Parameters...)) {
    return method;
}

/// Those that share their names.
namespace call {
constexpr auto enable_body = overload<Body, bool>(&World::set_enabled);
constexpr auto enable_joint = overload<Joint, bool>(&World::set_enabled);
constexpr auto impulse = static_cast<void (World::*)(Body, cairn::Vec3)>(&World::apply_impulse);
constexpr auto impulse_at = overload<Body, cairn::Vec3, cairn::Vec3>(&World::apply_impulse);
constexpr auto force = static_cast<void (World::*)(Body, cairn::Vec3)>(&World::apply_force);
constexpr auto force_at = overload<Body, cairn::Vec3, cairn::Vec3>(&World::apply_force);
constexpr auto add_joints = overload<std::span<const JointDesc>>(&World::add_joints);
constexpr auto describe_vehicle = overload<Vehicle, const VehicleDesc&>(&World::set_description);
constexpr auto describe_character = overload<Character, const CharacterDesc&>(&World::set_description);
constexpr auto describe_deformable = overload<Deformable, const DeformableDesc&>(&World::set_description);
constexpr auto wake_body = overload<Body>(&World::wake);
constexpr auto wake_deformable = overload<Deformable>(&World::wake);
constexpr auto walk = overload<std::span<const Character>, std::span<const cairn::Vec3>>(&World::walk);
}  // namespace call

template <auto... methods>
struct CallList {};

/// Files hold a call's place in this list, so a new one goes at the end.
using RecordedCalls = CallList<
    &World::set_settings, &World::add_bodies, &World::remove_bodies, &World::set_motion, &World::set_mass,
    &World::set_damping, &World::set_gravity_scale, &World::set_locks, &World::set_continuous,
    &World::set_sleep, &World::set_report_sleep, &World::add_collider, &World::remove_collider,
    &World::set_shape, &World::set_local_pose, &World::set_density, &World::set_material, &World::set_filter,
    &World::set_surface_velocity, &World::set_reports, call::add_joints, &World::remove_joint,
    &World::set_drive, &World::set_limit, &World::set_collide_connected, call::enable_joint, call::impulse,
    call::impulse_at, &World::apply_angular_impulse, call::force, call::force_at, &World::apply_torque,
    &World::set_pose, &World::set_assembly_pose, &World::set_velocity, call::enable_body, call::wake_body,
    &World::move_to, &World::put_to_sleep, &World::shift_origin, &World::set_origin, &World::take_events,
    &World::set_passive, &World::add_articulation, &World::add_articulations, &World::remove_articulation,
    &World::set_dof_positions, &World::set_dof_velocities, &World::set_dof_targets, &World::add_vehicle,
    &World::remove_vehicle, call::describe_vehicle, &World::drive, &World::add_character,
    &World::remove_character, call::describe_character, call::walk, &World::move, &World::set_voxels,
    &World::make_breakable, &World::fracture, &World::add_deformable, &World::remove_deformable,
    call::describe_deformable, &World::attach, &World::detach, &World::set_vertex_positions,
    &World::set_vertex_velocities, call::wake_deformable, &World::set_medium, &World::add_particles,
    &World::add_emitter, &World::remove_particles, &World::set_emitter, &World::set_particle_velocities,
    &World::set_particle_temperatures, &World::set_wind, &World::set_heat>;

template <auto method, auto... listed>
constexpr std::uint8_t place_of(CallList<listed...> /*list*/) {
    constexpr bool matches[] = {std::is_same_v<CallList<method>, CallList<listed>>...};
    static_assert((std::is_same_v<CallList<method>, CallList<listed>> || ...), "add it to RecordedCalls");
    return std::uint8_t(std::ranges::find(matches, true) - matches);
}

/// The simulation, for the length of a call. The call is recorded at its end, unless it has thrown.
template <class... Arguments>
class Change {
public:
    Change(Simulation& world, std::uint8_t call, const Arguments&... arguments)
        : world_(world), recorder_(world.recorder().get()), call_(call), arguments_(arguments...) {
        if (recorder_ == nullptr) return;
        recorder_->begin_call();
        exceptions_ = std::uncaught_exceptions();
    }
    ~Change() {
        if (recorder_ == nullptr || !recorder_->end_call() || std::uncaught_exceptions() != exceptions_)
            return;
        std::apply([&](const auto&... all) { recorder_->note(Entry::Call, call_, all...); }, arguments_);
    }
    Change(const Change&) = delete;
    Change& operator=(const Change&) = delete;

    Simulation& operator*() const { return world_; }
    Simulation* operator->() const { return &world_; }

private:
    Simulation& world_;
    Recorder* recorder_;
    std::uint8_t call_;
    std::tuple<const Arguments&...> arguments_;
    int exceptions_ = 0;
};

template <class... Arguments, class Result, class... Parameters>
constexpr bool are_all_of(Result (World::* /*method*/)(Parameters...)) {
    return std::is_same_v<std::tuple<Arguments...>, std::tuple<std::remove_cvref_t<Parameters>...>>;
}

template <auto method, class... Arguments>
[[nodiscard]] Change<Arguments...> change(const Access& simulation, const Arguments&... arguments) {
    static_assert(are_all_of<Arguments...>(method), "pass each of the method's parameters, in order");
    constexpr std::uint8_t call = place_of<method>(RecordedCalls{});
    return {*simulation, call, arguments...};
}

}  // namespace cairn::core
