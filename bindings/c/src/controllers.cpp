/// Vehicles and characters.
#include "call.hpp"

using namespace cairn;
using namespace cairn::c;

cairn_status cairn_get_vehicle_kit(cairn_vehicle_preset preset, cairn_vehicle_kit** kit) {
    return guard([&] { OUT(kit).put(vehicle_kit(ENUM(VehiclePreset, preset))); });
}

cairn_status cairn_world_add_vehicle(cairn_world* world, cairn_body chassis, const cairn_vehicle_desc* desc,
                                     const cairn_body* wheels, size_t wheel_count, cairn_vehicle* vehicle) {
    return guard([&] {
        OUT(vehicle).put(OBJECT(world).add_vehicle(VALUE(chassis), VALUE(desc), VALUES(wheels, wheel_count)));
    });
}
cairn_status cairn_world_remove_vehicle(cairn_world* world, cairn_vehicle vehicle) {
    return guard([&] { OBJECT(world).remove_vehicle(VALUE(vehicle)); });
}
cairn_status cairn_world_contains_vehicle(const cairn_world* world, cairn_vehicle vehicle, bool* contains) {
    return guard([&] { OUT(contains).put(OBJECT(world).contains(VALUE(vehicle))); });
}
cairn_status cairn_world_vehicles(const cairn_world* world, cairn_vehicle** vehicles, size_t* count) {
    return guard([&] { OUT_LIST(vehicles, count).put_each(OBJECT(world).vehicles()); });
}
cairn_status cairn_vehicle_get_states(const cairn_world* world, const cairn_vehicle* vehicles, size_t count,
                                      cairn_vehicle_state** states) {
    return guard([&] { OUT(states).put_each(OBJECT(world).states(VALUES(vehicles, count))); });
}

cairn_status cairn_vehicle_get_body(const cairn_world* world, cairn_vehicle vehicle, cairn_body* body) {
    return guard([&] { OUT(body).put(OBJECT(world).body_of(VALUE(vehicle))); });
}
cairn_status cairn_vehicle_get_wheel_bodies(const cairn_world* world, cairn_vehicle vehicle,
                                            cairn_body** bodies, size_t* count) {
    return guard([&] { OUT_LIST(bodies, count).put_each(OBJECT(world).wheel_bodies(VALUE(vehicle))); });
}
cairn_status cairn_vehicle_get_description(const cairn_world* world, cairn_vehicle vehicle,
                                           cairn_vehicle_desc** desc) {
    return guard([&] { OUT(desc).put(OBJECT(world).description(VALUE(vehicle))); });
}
cairn_status cairn_vehicle_set_description(cairn_world* world, cairn_vehicle vehicle,
                                           const cairn_vehicle_desc* desc) {
    return guard([&] { OBJECT(world).set_description(VALUE(vehicle), VALUE(desc)); });
}
cairn_status cairn_vehicle_drive(cairn_world* world, cairn_vehicle vehicle,
                                 const cairn_vehicle_controls* controls) {
    return guard([&] { OBJECT(world).drive(VALUE(vehicle), VALUE(controls)); });
}
cairn_status cairn_vehicle_get_state(const cairn_world* world, cairn_vehicle vehicle,
                                     cairn_vehicle_state** state) {
    return guard([&] { OUT(state).put(OBJECT(world).state(VALUE(vehicle))); });
}

cairn_status cairn_world_add_character(cairn_world* world, cairn_body body, const cairn_character_desc* desc,
                                       cairn_character* character) {
    return guard(
        [&] { OUT(character).put(OBJECT(world).add_character(VALUE(body), VALUE_OR_DEFAULT(desc))); });
}
cairn_status cairn_world_remove_character(cairn_world* world, cairn_character character) {
    return guard([&] { OBJECT(world).remove_character(VALUE(character)); });
}
cairn_status cairn_world_contains_character(const cairn_world* world, cairn_character character,
                                            bool* contains) {
    return guard([&] { OUT(contains).put(OBJECT(world).contains(VALUE(character))); });
}
cairn_status cairn_world_characters(const cairn_world* world, cairn_character** characters, size_t* count) {
    return guard([&] { OUT_LIST(characters, count).put_each(OBJECT(world).characters()); });
}
cairn_status cairn_character_walk_many(cairn_world* world, const cairn_character* characters, size_t count,
                                       const cairn_vec3* velocities) {
    return guard([&] { OBJECT(world).walk(VALUES(characters, count), VALUES(velocities, count)); });
}
cairn_status cairn_character_get_states(const cairn_world* world, const cairn_character* characters,
                                        size_t count, cairn_character_state* states) {
    return guard([&] { OUT_ARRAY(states, count).put_each(OBJECT(world).states(VALUES(characters, count))); });
}

cairn_status cairn_character_get_body(const cairn_world* world, cairn_character character, cairn_body* body) {
    return guard([&] { OUT(body).put(OBJECT(world).body_of(VALUE(character))); });
}
cairn_status cairn_character_get_description(const cairn_world* world, cairn_character character,
                                             cairn_character_desc** desc) {
    return guard([&] { OUT(desc).put(OBJECT(world).description(VALUE(character))); });
}
cairn_status cairn_character_set_description(cairn_world* world, cairn_character character,
                                             const cairn_character_desc* desc) {
    return guard([&] { OBJECT(world).set_description(VALUE(character), VALUE(desc)); });
}
cairn_status cairn_character_walk(cairn_world* world, cairn_character character, cairn_vec3 velocity) {
    return guard([&] { OBJECT(world).walk(VALUE(character), VALUE(velocity)); });
}
cairn_status cairn_character_move(cairn_world* world, cairn_character character, cairn_vec3 displacement,
                                  float dt, cairn_character_state* state) {
    return guard([&] { OUT(state).put(OBJECT(world).move(VALUE(character), VALUE(displacement), dt)); });
}
cairn_status cairn_character_get_state(const cairn_world* world, cairn_character character,
                                       cairn_character_state* state) {
    return guard([&] { OUT(state).put(OBJECT(world).state(VALUE(character))); });
}
