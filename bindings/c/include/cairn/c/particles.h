/// Sand, snow, liquids and whatever else flows, splits and merges.
#pragma once

#include <cairn/c/bodies.h>

typedef uint32_t cairn_substance_kind;
enum {
    CAIRN_SUBSTANCE_KIND_ELASTIC,
    CAIRN_SUBSTANCE_KIND_SNOW,
    CAIRN_SUBSTANCE_KIND_SAND,
    CAIRN_SUBSTANCE_KIND_LIQUID,
    CAIRN_SUBSTANCE_KIND_GAS
};

typedef struct cairn_substance {
    size_t struct_size;
    cairn_substance_kind kind;
    float density, stiffness, poisson_ratio, viscosity, friction, drag;
    float yield_strain, tearing_strain, hardening, friction_angle, cohesion;
    float heat_capacity, conductivity, expansion, wetting, corrosion;
} cairn_substance;
CAIRN_HAS_DEFAULT(cairn_substance)

typedef uint32_t cairn_substance_preset;
enum {
    CAIRN_SUBSTANCE_PRESET_WATER,
    CAIRN_SUBSTANCE_PRESET_ICE,
    CAIRN_SUBSTANCE_PRESET_STEAM,
    CAIRN_SUBSTANCE_PRESET_SNOW,
    CAIRN_SUBSTANCE_PRESET_SAND,
    CAIRN_SUBSTANCE_PRESET_JELLY,
    CAIRN_SUBSTANCE_PRESET_CLAY,
    CAIRN_SUBSTANCE_PRESET_HONEY,
    CAIRN_SUBSTANCE_PRESET_LAVA,
    CAIRN_SUBSTANCE_PRESET_STONE,
    CAIRN_SUBSTANCE_PRESET_ACID,
    CAIRN_SUBSTANCE_PRESET_SMOKE
};

CAIRN_API cairn_status cairn_get_substance(cairn_substance_preset preset, cairn_substance** substance);

typedef struct cairn_phase_change {
    uint32_t cold, hot;
    float temperature, latent_heat;
} cairn_phase_change;
CAIRN_HAS_DEFAULT(cairn_phase_change)

typedef struct cairn_reaction {
    size_t struct_size;
    uint32_t reactant, product;
    CAIRN_OPTIONAL(uint32_t) partner;
    float min_temperature, max_temperature, rate, heat;
} cairn_reaction;
CAIRN_HAS_DEFAULT(cairn_reaction)

typedef struct cairn_medium {
    size_t struct_size;
    float cell_size;
    CAIRN_LIST(cairn_substance) substances;
    CAIRN_LIST(cairn_phase_change) phase_changes;
    CAIRN_LIST(cairn_reaction) reactions;
    float max_speed;
    cairn_filter filter;
} cairn_medium;
CAIRN_HAS_DEFAULT(cairn_medium)

typedef struct cairn_particles_desc {
    size_t struct_size;
    uint32_t substance;
    CAIRN_OPTIONAL(cairn_shape) shape;
    CAIRN_LIST(cairn_vec3) positions;
    cairn_pose pose;
    cairn_velocity velocity;
    CAIRN_OPTIONAL(float) temperature;
} cairn_particles_desc;
CAIRN_HAS_DEFAULT(cairn_particles_desc)

typedef struct cairn_emitter_desc {
    size_t struct_size;
    uint32_t substance;
    cairn_vec3 position, velocity;
    float radius;
    uint32_t count;
    bool recycles;
    CAIRN_OPTIONAL(float) temperature;
} cairn_emitter_desc;
CAIRN_HAS_DEFAULT(cairn_emitter_desc)

typedef struct cairn_particle_group {
    uint32_t index, generation;
    uint64_t world;
} cairn_particle_group;

typedef struct cairn_particle_state {
    size_t struct_size;
    CAIRN_LIST(cairn_vec3) positions;
    CAIRN_LIST(cairn_vec3) velocities;
    CAIRN_LIST(uint32_t) substances;
    CAIRN_LIST(float) temperatures, latent_heats;
    float mass;
    cairn_vec3 center_of_mass, velocity;
} cairn_particle_state;

CAIRN_API cairn_status cairn_world_set_medium(cairn_world* world, const cairn_medium* medium);
CAIRN_API cairn_status cairn_world_medium(const cairn_world* world, cairn_medium** medium);
CAIRN_API cairn_status cairn_world_add_particles(cairn_world* world, const cairn_particles_desc* desc,
                                                 cairn_particle_group* group);
CAIRN_API cairn_status cairn_world_add_emitter(cairn_world* world, const cairn_emitter_desc* desc,
                                               cairn_particle_group* group);
CAIRN_API cairn_status cairn_world_remove_particles(cairn_world* world, cairn_particle_group group);
CAIRN_API cairn_status cairn_world_contains_particles(const cairn_world* world, cairn_particle_group group,
                                                      bool* contains);
CAIRN_API cairn_status cairn_world_particle_groups(const cairn_world* world, cairn_particle_group** groups,
                                                   size_t* count);

/// It gives null if the group has none.
CAIRN_API cairn_status cairn_particles_get_emitter(const cairn_world* world, cairn_particle_group group,
                                                   cairn_emitter_desc** desc);
CAIRN_API cairn_status cairn_particles_set_emitter(cairn_world* world, cairn_particle_group group,
                                                   const cairn_emitter_desc* desc);
CAIRN_API cairn_status cairn_particles_set_velocities(cairn_world* world, cairn_particle_group group,
                                                      const cairn_vec3* velocities, size_t count);
CAIRN_API cairn_status cairn_particles_set_temperatures(cairn_world* world, cairn_particle_group group,
                                                        const float* temperatures, size_t count);
CAIRN_API cairn_status cairn_particles_get_state(const cairn_world* world, cairn_particle_group group,
                                                 cairn_particle_state** state);
