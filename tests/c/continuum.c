/// Particles, wind and heat.
#include "support.h"

static void set_medium_of(cairn_world* world, cairn_substance_preset preset) {
    cairn_substance* substance = NULL;
    cairn_medium medium = cairn_medium_default();
    OK(cairn_get_substance(preset, &substance));
    medium.cell_size = 0.1f;
    SET_LIST(medium.substances, substance, 1);
    OK(cairn_world_set_medium(world, &medium));
    cairn_free(substance);
}

void test_particles(void) {
    cairn_world* world = make_world(on_cpu());
    cairn_particles_desc desc = cairn_particles_desc_default();
    cairn_particle_group block, stream;
    desc.shape.set = true;
    desc.shape.value = cube(0.2f).shape;
    desc.pose = AT(0, 5, 0);
    FAILS(INVALID_ARGUMENT, "no substance 0", cairn_world_add_particles(world, &desc, &block));
    set_medium_of(world, CAIRN_SUBSTANCE_PRESET_SAND);
    OK(cairn_world_add_particles(world, &desc, &block));

    const float hot = 400;
    cairn_particle_state* state = NULL;
    OK(cairn_particles_set_velocities(world, block, &VEC(1, 0, 0), 1));
    OK(cairn_particles_set_temperatures(world, block, &hot, 1));
    run(world, 6);
    OK(cairn_particles_get_state(world, block, &state));
    CHECK(state->positions.count == 64 && state->latent_heats.count == 64);
    NEAR(state->mass, 1600 * 0.008, 1e-4);
    NEAR(state->center_of_mass.x, 0.1, 1e-4);
    NEAR(state->velocity.y, -0.981, 1e-3);
    NEAR(state->temperatures.items[63], hot, 0.1);

    cairn_render_poses* poses = NULL;
    OK(cairn_world_publish(world, NULL, &poses));
    const cairn_render_particle* drawn = (const cairn_render_particle*)poses->particles.data;
    CHECK(poses->particles_per_world >= 64 && drawn[63].kind == CAIRN_SUBSTANCE_KIND_SAND);
    CHECK(SAME(drawn[63].position, state->positions.items[63]));

    cairn_emitter_desc tap = cairn_emitter_desc_default();
    cairn_emitter_desc *given = NULL, *missing = &tap;
    OK(cairn_world_add_emitter(world, &tap, &stream));
    tap.radius = 0.25f;
    OK(cairn_particles_set_emitter(world, stream, &tap));
    OK(cairn_particles_get_emitter(world, stream, &given));
    OK(cairn_particles_get_emitter(world, block, &missing));
    CHECK(given->radius == 0.25f && missing == NULL);

    cairn_medium* medium = NULL;
    cairn_particle_group* groups = NULL;
    size_t count = 0;
    bool contains = true;
    OK(cairn_world_medium(world, &medium));
    CHECK(medium->substances.count == 1 && medium->substances.items->density == 1600);
    OK(cairn_world_remove_particles(world, block));
    OK(cairn_world_contains_particles(world, block, &contains));
    OK(cairn_world_particle_groups(world, &groups, &count));
    CHECK(!contains && count == 1 && SAME(groups[0], stream));
    free_all((void*[]){state, poses, given, medium, groups, world, NULL});
}

void test_wind(void) {
    cairn_world* world = make_world(on_cpu());
    cairn_wind wind = cairn_wind_default();
    cairn_wind *given = NULL, *missing = &wind;
    wind.center = VEC(0, 10, 0);
    wind.cell_size = 1;
    wind.velocity = VEC(3, 0, 0);
    wind.sides.low_z = CAIRN_WIND_SIDE_PERIODIC;
    FAILS(INVALID_ARGUMENT, "periodic", cairn_world_set_wind(world, &wind));
    wind.sides.high_z = CAIRN_WIND_SIDE_PERIODIC;
    OK(cairn_world_set_wind(world, &wind));
    run(world, 3);

    const cairn_vec3 points[] = {{0, 10, 0}, {0, 0, 0}};
    cairn_vec3 velocities[2];
    OK(cairn_world_sample_wind(world, points, 2, velocities));
    NEAR(velocities[0].x, 3, 1e-4);
    CHECK(velocities[1].x == 0);
    OK(cairn_world_wind(world, &given));
    OK(cairn_world_set_wind(world, NULL));
    OK(cairn_world_wind(world, &missing));
    CHECK(SAME(given->sides, wind.sides) && missing == NULL);
    free_all((void*[]){given, world, NULL});
}

void test_heat(void) {
    cairn_world* world = make_world(on_cpu());
    cairn_heat heat = cairn_heat_default();
    cairn_heat_source oven = cairn_heat_source_default();
    oven.radius = 10;
    oven.transfer = heat.transfer = 0;
    oven.power = 14000;
    SET_LIST(heat.sources, &oven, 1);
    OK(cairn_world_set_heat(world, &heat));

    cairn_deformable_mesh* mesh = NULL;
    OK(cairn_deformable_mesh_line(VEC(0, 1, 0), VEC(1, 1, 0), 4, &mesh));
    cairn_deformable_desc desc = cairn_deformable_desc_default();
    desc.form = (cairn_deformable_form){CAIRN_DEFORMABLE_FORM_ROPE, {.rope = cairn_rope_default()}};
    desc.form.as.rope.mesh = mesh;
    desc.form.as.rope.fibers.set = true;
    desc.form.as.rope.fibers.value = cairn_fibers_default();
    cairn_deformable rope;
    OK(cairn_world_add_deformable(world, &desc, NULL, NULL, &rope));
    run(world, 60);

    cairn_deformable_state* state = NULL;
    cairn_heat* given = NULL;
    OK(cairn_deformable_get_state(world, rope, &state));
    NEAR(state->temperatures.items[2], 293.15 + 14000.0 / 1400, 0.01);
    OK(cairn_world_heat(world, &given));
    CHECK(given->sources.count == 1 && given->sources.items->power == oven.power);
    free_all((void*[]){mesh, state, given, world, NULL});
}
