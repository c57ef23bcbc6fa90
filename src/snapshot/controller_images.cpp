#include "snapshot/controller_images.hpp"

#include "archive/descriptions.hpp"
#include "world/controller_editor.hpp"

namespace cairn::core {

void describe(Archive& io, Controls& c) {
    io.whole(c, c.throttle, c.brake, c.handbrake, c.steering, c.gear);
    require(abs(c.throttle) <= 1 && abs(c.steering) <= 1 && min(c.brake, c.handbrake) >= 0 &&
                max(c.brake, c.handbrake) <= 1 && c.gear >= -1,
            "a vehicle's controls are out of range");
}

void describe(Archive& io, VehicleMemory& m) {
    io.whole(m, m.obeyed, m.started, m.gear, m.shift_left, m.engine_speed, m.steering, m.speed);
}

void describe(Archive& io, VehicleImage& vehicle) { io.whole(vehicle, vehicle.controls, vehicle.memory); }

void describe(Archive& io, WheelMemory& m) {
    io.whole(m, m.ground, m.normal, m.belt, m.friction, m.compression, m.angle, m.spin, m.load, m.traction,
             m.cornering, m.slip_along, m.slip_across);
}

void describe(Archive& io, Foothold& foothold) { io.choice(foothold, Foothold::Steep); }

void describe(Archive& io, CharacterMemory& m) {
    io.whole(m, m.foothold, m.ground, m.ground_normal, m.foot, m.flight, m.velocity, m.obstacle,
             m.obstacle_normal);
}

void describe(Archive& io, CharacterImage& character) {
    io.whole(character, character.wish, character.memory);
}
void describe(Archive& io, ControllerImages& all) { io.whole(all, all.vehicles, all.wheels, all.characters); }

ControllerImages gather_controllers(const State& state, const ControllerRegistry& registry) {
    ControllerImages images;
    for (const u32 id : registry.vehicles().live()) {
        const VehicleRecord& vehicle = state.vehicles.records[id];
        images.vehicles.push_back({vehicle.controls, vehicle.memory});
        for (u32 i = 0; i < vehicle.build.wheel_count; ++i)
            images.wheels.push_back(state.vehicles.wheels[vehicle.build.first_wheel + i].memory);
    }
    for (const u32 id : registry.characters().live())
        images.characters.push_back({state.characters.records[id].wish, state.characters.records[id].memory});
    return images;
}

void scatter_controllers(const ControllerImages& images, const ControllerRegistry& registry,
                         const State& state) {
    auto vehicle = images.vehicles.begin();
    auto wheel = images.wheels.begin();
    for (const u32 id : registry.vehicles().live()) {
        const BuiltVehicle built = placed_build(registry.vehicles()[id], id);
        state.vehicles.records[id] = {built.vehicle, vehicle->controls, vehicle->memory, {}, {}};
        ++vehicle;
        for (u32 i = 0; i < built.wheels.size(); ++i)
            state.vehicles.wheels[built.vehicle.first_wheel + i] = {built.wheels[i], *wheel++, {}};
        for (u32 i = 0; i < built.numbers.size(); ++i)
            state.vehicles.numbers[built.vehicle.curve + i] = bits_of(built.numbers[i]);
    }
    auto character = images.characters.begin();
    for (const u32 id : registry.characters().live()) {
        const CharacterModel& model = registry.characters()[id];
        state.characters.records[id] = {
            build_character(model.desc, model.body), character->wish, character->memory, {}};
        ++character;
    }
}

u32 check_controller_images(const ControllerImages& images, const Contents& contents) {
    const ControllerRegistry& registry = *contents.controllers;
    u32 features = registry.characters().ids().in_use() != 0 ? feature::characters : 0;
    std::size_t wheels = 0;
    for (const u32 id : registry.vehicles().live()) {
        wheels += registry.vehicles()[id].desc.wheels.size();
        features |= features_of(registry.vehicles()[id].desc);
    }
    require(images.vehicles.size() == registry.vehicles().ids().in_use() && images.wheels.size() == wheels &&
                images.characters.size() == registry.characters().ids().in_use(),
            "the state is not that of these vehicles and characters");

    const u32 colliders = contents.registry->collider_ids().extent_after(0);
    const auto is_known = [&](u32 collider) { return collider == none || collider < colliders; };
    for (const WheelMemory& wheel : images.wheels)
        require(is_known(wheel.ground), "a wheel's ground is missing");
    for (const auto& [wish, memory] : images.characters) {
        require(is_known(memory.ground) && is_known(memory.obstacle) &&
                    (memory.ground == none) == (memory.foothold == Foothold::None),
                "a character's ground or obstacle is missing");
    }
    return features;
}

}  // namespace cairn::core
