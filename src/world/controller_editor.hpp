#pragma once

#include <span>

#include "gameplay/builds.hpp"
#include "world/simulation.hpp"

namespace cairn::core {

/// Changes the registry of vehicles and characters, and stages each change. Whatever throws has changed
/// nothing.
class ControllerEditor {
public:
    explicit ControllerEditor(Simulation& world) : world_(world) {}

    u32 add_vehicle(Body chassis, const VehicleDesc& desc, std::span<const Body> wheels);
    void describe_vehicle(u32 id, const VehicleDesc& desc);
    void drive(u32 id, const VehicleControls& controls);
    void remove_vehicle(u32 id);

    u32 add_character(Body body, const CharacterDesc& desc);
    void describe_character(u32 id, const CharacterDesc& desc);
    void walk(std::span<const Character> characters, std::span<const cairn::Vec3> velocities);
    /// It waits for the steps so far.
    void move(u32 id, cairn::Vec3 displacement, float dt);
    void remove_character(u32 id);

    /// For any body's collider.
    void check_filter(u32 body, const Filter& filter) const;
    /// For any body that has been given a velocity: wheels roll along with it, and a character flies.
    void take_velocity(u32 body, const Vec3& linear);
    /// For a body that is about to be removed.
    void release(u32 body);

private:
    [[nodiscard]] u32 free_body(Body body, Motion motion, const char* role) const;
    void make_room(const ControllerRoom& room, u32 features);
    void stage_build(u32 id);

    Simulation& world_;
};

/// Those of the `feature`s that it needs.
u32 features_of(const VehicleDesc& desc);

/// As it lies on the device.
BuiltVehicle placed_build(const VehicleModel& model, u32 id);

}  // namespace cairn::core
