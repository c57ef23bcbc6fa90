/// Vehicles and characters.
#include "support.h"

void test_vehicles(void) {
    cairn_world* world = make_world(on_cpu());
    cairn_vehicle_kit* preset = NULL;
    cairn_body chassis, wheels[4], of_car;
    cairn_vehicle car;
    FAILS(INVALID_ARGUMENT, "preset", cairn_get_vehicle_kit(9, &preset));
    OK(cairn_get_vehicle_kit(CAIRN_VEHICLE_PRESET_SEDAN, &preset));
    OK(cairn_world_add_body(world, preset->chassis, &chassis));
    OK(cairn_world_add_bodies(world, preset->wheels.items, preset->wheels.count, wheels));
    const cairn_vehicle_desc bare = cairn_vehicle_desc_default();
    FAILS(INVALID_ARGUMENT, "wheel", cairn_world_add_vehicle(world, chassis, &bare, NULL, 0, &car));
    OK(cairn_world_add_vehicle(world, chassis, preset->desc, wheels, 4, &car));
    run(world, 60);

    cairn_vehicle_state *parked = NULL, *driven = NULL;
    OK(cairn_vehicle_get_state(world, car, &parked));
    NEAR(parked->wheels.items[0].load, 0.29 * 1400 * 9.81, 40);

    cairn_vehicle_desc* desc = NULL;
    OK(cairn_vehicle_get_description(world, car, &desc));
    desc->gearbox.automatic = false;
    OK(cairn_vehicle_set_description(world, car, desc));
    cairn_vehicle_controls controls = cairn_vehicle_controls_default();
    controls.throttle = 1;
    controls.gear = -1;
    OK(cairn_vehicle_drive(world, car, &controls));
    run(world, 90);
    OK(cairn_vehicle_get_states(world, &car, 1, &driven));
    CHECK(driven[0].gear == -1 && driven[0].speed < -1);

    cairn_vehicle* all = NULL;
    cairn_body* shown = NULL;
    size_t count = 0, shown_count = 0;
    bool contains = true;
    OK(cairn_world_vehicles(world, &all, &count));
    OK(cairn_vehicle_get_body(world, car, &of_car));
    OK(cairn_vehicle_get_wheel_bodies(world, car, &shown, &shown_count));
    CHECK(count == 1 && SAME(all[0], car) && SAME(of_car, chassis) && shown_count == 4);
    NEAR(position_of(world, shown[0]).z, position_of(world, chassis).z + 1.35, 0.02);
    OK(cairn_world_remove_vehicle(world, car));
    OK(cairn_world_contains_vehicle(world, car, &contains));
    CHECK(!contains);
    free_all((void*[]){preset, parked, driven, desc, all, shown, world, NULL});
}

void test_characters(void) {
    cairn_world* world = make_world(on_cpu());
    const cairn_body wall = add(world, CAIRN_MOTION_STATIC, VEC(5, 2, 0), cube(4));
    const cairn_body body = add(world, CAIRN_MOTION_KINEMATIC, VEC(0, 0.6f, 0), cube(1));
    cairn_character walker;
    cairn_character_state state;
    FAILS(INVALID_ARGUMENT, "kinematic", cairn_world_add_character(world, wall, NULL, &walker));
    OK(cairn_world_add_character(world, body, NULL, &walker));

    cairn_character_desc* desc = NULL;
    OK(cairn_character_get_description(world, walker, &desc));
    desc->skin = 0.05f;
    OK(cairn_character_set_description(world, walker, desc));
    OK(cairn_character_walk(world, walker, VEC(0, 0, 2)));
    run(world, 30);
    OK(cairn_character_get_state(world, walker, &state));
    CHECK(state.footing == CAIRN_FOOTING_GROUNDED);
    NEAR(state.pose.position.z, 1, 1e-3);

    OK(cairn_character_move(world, walker, VEC(10, 0, 0), DT, &state));
    NEAR(state.pose.position.x, 3 - 0.5 - 0.05, 0.005);
    CHECK(state.obstacle.index == first_collider(world, wall).index);
    OK(cairn_character_walk_many(world, &walker, 1, &VEC(-1, 0, 0)));
    run(world, 1);
    OK(cairn_character_get_states(world, &walker, 1, &state));
    NEAR(state.velocity.x, -1, 1e-3);

    cairn_character* all = NULL;
    cairn_body of_walker;
    size_t count = 0;
    bool contains = true;
    OK(cairn_world_characters(world, &all, &count));
    OK(cairn_character_get_body(world, walker, &of_walker));
    CHECK(count == 1 && SAME(all[0], walker) && SAME(of_walker, body));
    OK(cairn_world_remove_character(world, walker));
    OK(cairn_world_contains_character(world, walker, &contains));
    CHECK(!contains);
    free_all((void*[]){desc, all, world, NULL});
}
