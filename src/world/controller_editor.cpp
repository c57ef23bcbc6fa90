#include "world/controller_editor.hpp"

#include <algorithm>
#include <cstddef>
#include <set>
#include <string>

#include "device/late_code.hpp"
#include "world/checks.hpp"

namespace cairn::core {
namespace {

using Duty = ControllerRegistry::Duty;

/// Stages one member of a record.
template <class Record, class Part>
void stage_part(Edits& edits, WordTable table, u32 id, Part Record::*member, const Part& value) {
    const Record sample = {};
    const auto offset =
        reinterpret_cast<const std::byte*>(&(sample.*member)) - reinterpret_cast<const std::byte*>(&sample);
    edits.write_words(table, u32((id * sizeof(Record) + offset) / sizeof(u32)),
                      std::as_bytes(std::span(&value, 1)));
}

Vec3 check_stride(const char* name, cairn::Vec3 v) {
    return {check_range(name, v.x, -max_stride, max_stride), check_range(name, v.y, -max_stride, max_stride),
            check_range(name, v.z, -max_stride, max_stride)};
}

void check_for_show(const Filter& filter) {
    if (filter.mask != 0)
        refuse("what shows a wheel must collide with nothing: give its colliders a filter whose mask is 0");
}

void check_character_shape(const Registry& registry, u32 body) {
    const u32 first = registry.body(body).first_collider;
    if (first == none) refuse("a character's body needs a capsule or a box as its first collider");
    const ColliderDesc& collider = registry.collider(first).desc;
    const auto* capsule = std::get_if<Capsule>(&collider.shape);
    const bool is_even =
        capsule != nullptr && capsule->top_radius.value_or(capsule->radius) == capsule->radius;
    if (collider.trigger || !(is_even || std::holds_alternative<Box>(collider.shape) ||
                              std::holds_alternative<Sphere>(collider.shape)))
        refuse(
            "a character's first collider must be a capsule with equal ends, a sphere or a box, and no "
            "trigger");
}

}  // namespace

u32 features_of(const VehicleDesc& desc) {
    return feature::vehicles | (desc.cast == WheelCast::Cylinder ? feature::wheel_rims : 0);
}

BuiltVehicle placed_build(const VehicleModel& model, u32 id) {
    BuiltVehicle built = build_vehicle(model.desc);
    built.vehicle.chassis = model.body;
    built.vehicle.first_wheel = model.first_wheel;
    built.vehicle.curve += model.first_cell * edit_cell;
    built.vehicle.ratios += model.first_cell * edit_cell;
    for (std::size_t i = 0; i < built.wheels.size(); ++i) {
        built.wheels[i].chassis = model.body;
        built.wheels[i].vehicle = id;
        built.wheels[i].body = model.wheel_bodies[i];
    }
    return built;
}

u32 ControllerEditor::free_body(Body body, Motion motion, const char* role) const {
    const u32 id = world_.registry().id_of(body);
    if (world_.registry().body(id).desc.motion != motion)
        refuse(std::string(role) + " must be a " + (motion == Motion::Dynamic ? "dynamic" : "kinematic") +
               " body");
    if (world_.controllers().use_of(id).duty != Duty::None)
        refuse(std::string(role) + " already belongs to a vehicle or a character");
    return id;
}

void ControllerEditor::make_room(const ControllerRoom& room, u32 features) {
    std::ignore = world_.host().make_room({.features = features, .controllers = room});
    world_.use(features);
}

u32 ControllerEditor::add_vehicle(Body chassis, const VehicleDesc& desc, std::span<const Body> wheels) {
    require_late_code();
    const Registry& registry = world_.registry();
    VehicleModel model = {free_body(chassis, Motion::Dynamic, "a chassis"), {}, desc};
    if (registry.body(model.body).mass.mass == infinity) refuse("a chassis needs a finite mass");
    if (world_.articulations().membership(model.body).id != none)
        refuse("a chassis cannot be a link of an articulation");
    std::ignore = build_vehicle(desc);

    if (!wheels.empty() && wheels.size() != desc.wheels.size()) {
        refuse("the vehicle has " + std::to_string(desc.wheels.size()) + " wheels, but got " +
               std::to_string(wheels.size()) + " bodies for them");
    }
    model.wheel_bodies.assign(desc.wheels.size(), none);
    std::set<u32> seen;
    for (std::size_t i = 0; i < wheels.size(); ++i) {
        if (wheels[i] == Body{}) continue;
        const u32 body = model.wheel_bodies[i] =
            free_body(wheels[i], Motion::Kinematic, "what shows a wheel");
        if (!seen.insert(body).second) refuse("one body cannot show two wheels");
        for (const u32 collider : registry.colliders_of(body))
            check_for_show(registry.collider(collider).desc.filter);
    }
    make_room(world_.controllers().room(&desc), features_of(desc));

    const u32 id = world_.edit().controllers.own().add(std::move(model));
    Edits& edits = world_.edits();
    const Controls controls = checked_controls({}, desc);
    stage_part(edits, WordTable::Vehicles, id, &VehicleRecord::controls, controls);
    stage_part(edits, WordTable::Vehicles, id, &VehicleRecord::memory, {controls, 0, 0, 0, 0, 0, 0});
    WheelMemory in_the_air = {};
    in_the_air.ground = none;
    for (u32 i = 0; i < desc.wheels.size(); ++i)
        stage_part(edits, WordTable::Wheels, world_.controllers().vehicles()[id].first_wheel + i,
                   &WheelRecord::memory, in_the_air);
    stage_build(id);
    return id;
}

void ControllerEditor::stage_build(u32 id) {
    const VehicleModel& model = world_.controllers().vehicles()[id];
    const BuiltVehicle built = placed_build(model, id);
    Edits& edits = world_.edits();
    stage_part(edits, WordTable::Vehicles, id, &VehicleRecord::build, built.vehicle);
    for (u32 i = 0; i < built.wheels.size(); ++i)
        stage_part(edits, WordTable::Wheels, model.first_wheel + i, &WheelRecord::build, built.wheels[i]);
    edits.write_words(WordTable::VehicleNumbers, model.first_cell * edit_cell,
                      std::as_bytes(std::span(built.numbers)));
    world_.stage({model.body, Action::Wake});
}

void ControllerEditor::describe_vehicle(u32 id, const VehicleDesc& desc) {
    VehicleModel model = world_.controllers().vehicles()[id];
    std::ignore = build_vehicle(desc);
    if (desc.wheels.size() != model.desc.wheels.size())
        refuse("the vehicle has " + std::to_string(model.desc.wheels.size()) +
               " wheels, and their number cannot change");
    make_room({.cells = world_.controllers().room(&desc).cells}, features_of(desc));
    model.desc = desc;
    world_.edit().controllers.own().replace(id, std::move(model));
    stage_build(id);
}

void ControllerEditor::drive(u32 id, const VehicleControls& controls) {
    const Controls checked = checked_controls(controls, world_.edit().controllers->vehicles()[id].desc);
    stage_part(world_.edits(), WordTable::Vehicles, id, &VehicleRecord::controls, checked);
}

void ControllerEditor::remove_vehicle(u32 id) {
    ControllerRegistry& controllers = world_.edit().controllers.own();
    const VehicleModel& model = controllers.vehicles()[id];
    stage_part(world_.edits(), WordTable::Vehicles, id, &VehicleRecord::build, {});
    for (u32 i = 0; i < model.desc.wheels.size(); ++i)
        stage_part(world_.edits(), WordTable::Wheels, model.first_wheel + i, &WheelRecord::build, {});
    world_.stage({model.body, Action::Wake});
    controllers.remove_vehicle(id);
}

u32 ControllerEditor::add_character(Body body, const CharacterDesc& desc) {
    require_late_code();
    const CharacterBuild build =
        build_character(desc, free_body(body, Motion::Kinematic, "a character's body"));
    check_character_shape(world_.registry(), build.body);
    make_room({.characters = world_.controllers().characters().ids().extent_after(1)}, feature::characters);

    const u32 id = world_.edit().controllers.own().add(CharacterModel{build.body, desc});
    stage_part(world_.edits(), WordTable::Characters, id, &CharacterRecord::build, build);
    stage_part(world_.edits(), WordTable::Characters, id, &CharacterRecord::wish, {});
    stage_part(world_.edits(), WordTable::Characters, id, &CharacterRecord::memory, in_mid_air());
    return id;
}

void ControllerEditor::describe_character(u32 id, const CharacterDesc& desc) {
    const CharacterBuild build = build_character(desc, world_.controllers().characters()[id].body);
    world_.edit().controllers.own().replace(id, desc);
    stage_part(world_.edits(), WordTable::Characters, id, &CharacterRecord::build, build);
}

void ControllerEditor::walk(std::span<const Character> characters, std::span<const cairn::Vec3> velocities) {
    if (characters.size() != velocities.size()) {
        refuse("got " + std::to_string(velocities.size()) + " velocities for " +
               std::to_string(characters.size()) + " characters");
    }
    const auto& all = world_.edit().controllers->characters();
    check_each("character", characters,
               [&](Character each) { std::ignore = all.id_of(each, world_.registry()); });
    check_each("velocity", velocities, [](cairn::Vec3 each) { check_stride("velocity", each); });
    for (std::size_t i = 0; i < characters.size(); ++i) {
        const auto [x, y, z] = velocities[i];
        stage_part(world_.edits(), WordTable::Characters, characters[i].index, &CharacterRecord::wish,
                   {x, y, z});
    }
}

void ControllerEditor::move(u32 id, cairn::Vec3 displacement, float dt) {
    const Vec3 way = check_stride("displacement", displacement);
    check_range("dt", dt, 1e-9f, 1e6f);
    const u32 body = world_.controllers().characters()[id].body;
    if (const BodyDesc& desc = world_.registry().body(body).desc;
        desc.motion != Motion::Kinematic || !desc.enabled)
        refuse("a character moves only while its body is kinematic and enabled");
    check_character_shape(world_.registry(), body);

    Pass pass;
    move_character(pass, playground_of(world_.settle_tree()), id, way, dt);
    world_.device().run(pass);
    // What follows any edit is due now too.
    world_.stage({body, Action::Wake});
}

void ControllerEditor::remove_character(u32 id) {
    ControllerRegistry& controllers = world_.edit().controllers.own();
    const u32 body = controllers.characters()[id].body;
    stage_part(world_.edits(), WordTable::Characters, id, &CharacterRecord::build, {});
    // It may have been keeping pace with its ground.
    if (world_.registry().body(body).desc.motion == Motion::Kinematic)
        world_.stage({body, Action::SetVelocity});
    controllers.remove_character(id);
}

void ControllerEditor::check_filter(u32 body, const Filter& filter) const {
    if (world_.controllers().use_of(body).duty == Duty::Wheel) check_for_show(filter);
}

void ControllerEditor::take_velocity(u32 body, const Vec3& linear) {
    const auto [duty, id] = world_.controllers().use_of(body);
    if (duty == Duty::Chassis) {
        const u32 started = 0;
        const std::size_t place = id * sizeof(VehicleRecord) + offsetof(VehicleRecord, memory.started);
        world_.edits().write_words(WordTable::Vehicles, u32(place / sizeof(u32)),
                                   std::as_bytes(std::span(&started, 1)));
    }
    if (duty != Duty::Character) return;
    CharacterMemory thrown = in_mid_air();
    thrown.flight = linear;
    stage_part(world_.edits(), WordTable::Characters, id, &CharacterRecord::memory, thrown);
}

void ControllerEditor::release(u32 body) {
    const auto [duty, id] = world_.controllers().use_of(body);
    if (duty == Duty::Chassis) remove_vehicle(id);
    if (duty == Duty::Character) remove_character(id);
    if (duty != Duty::Wheel) return;
    VehicleModel model = world_.controllers().vehicles()[id];
    std::ranges::replace(model.wheel_bodies, body, none);
    world_.edit().controllers.own().replace(id, std::move(model));
    stage_build(id);
}

}  // namespace cairn::core
