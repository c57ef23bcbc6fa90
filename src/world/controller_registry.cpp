#include "world/controller_registry.hpp"

#include <algorithm>

#include "world/edit_records.hpp"

namespace cairn::core {
namespace {

/// Enough for its curve, and for its gears with reverse and neutral.
u32 cells_for(const VehicleDesc& desc) {
    return divide_up(u32(2 * desc.engine.curve.size() + desc.gearbox.ratios.size() + 3), edit_cell);
}

}  // namespace

ControllerRegistry::Use ControllerRegistry::use_of(u32 body) const {
    const auto found = uses_.find(body);
    return found == uses_.end() ? Use{} : found->second;
}

u32 ControllerRegistry::add(VehicleModel model) {
    const u32 id = vehicles_.add(std::move(model));
    enter(id);
    return id;
}

u32 ControllerRegistry::add(const CharacterModel& model) {
    const u32 id = characters_.add(model);
    uses_[model.body] = {Duty::Character, id};
    return id;
}

/// Its wheels stay where they are.
void ControllerRegistry::replace(u32 id, VehicleModel model) {
    VehicleModel& old = vehicles_[id];
    for (std::size_t i = 0; i < old.wheel_bodies.size(); ++i) {
        if (model.wheel_bodies[i] == none) uses_.erase(old.wheel_bodies[i]);
    }
    if (cells_for(model.desc) != cells_for(old.desc)) {
        model.first_cell = cells_.take(cells_for(model.desc));
        cells_.give_back(old.first_cell, cells_for(old.desc));
    }
    old = std::move(model);
}

void ControllerRegistry::enter(u32 vehicle) {
    VehicleModel& model = vehicles_[vehicle];
    model.first_wheel = wheels_.take(u32(model.desc.wheels.size()));
    model.first_cell = cells_.take(cells_for(model.desc));
    most_wheels_ = max(most_wheels_, u32(model.desc.wheels.size()));
    uses_[model.body] = {Duty::Chassis, vehicle};
    for (const u32 body : model.wheel_bodies) {
        if (body != none) uses_[body] = {Duty::Wheel, vehicle};
    }
}

void ControllerRegistry::remove_vehicle(u32 id) {
    const VehicleModel& model = vehicles_[id];
    wheels_.give_back(model.first_wheel, u32(model.desc.wheels.size()));
    cells_.give_back(model.first_cell, cells_for(model.desc));
    uses_.erase(model.body);
    for (const u32 body : model.wheel_bodies) uses_.erase(body);
    vehicles_.remove(id);
}

void ControllerRegistry::remove_character(u32 id) {
    uses_.erase(characters_[id].body);
    characters_.remove(id);
}

ControllerRoom ControllerRegistry::room(const VehicleDesc* more) const {
    const u32 wheels = more ? u32(more->wheels.size()) : 0;
    return {vehicles_.ids().extent_after(more ? 1 : 0), wheels_.extent_after(wheels),
            cells_.extent_after(more ? cells_for(*more) : 0), characters_.ids().extent_after(0),
            max(most_wheels_, wheels)};
}

}  // namespace cairn::core
