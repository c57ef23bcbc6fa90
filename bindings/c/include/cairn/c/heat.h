/// What warms and cools particles, rope and cloth.
#pragma once

#include <cairn/c/world.h>

typedef struct cairn_heat_source {
    size_t struct_size;
    cairn_vec3 position;
    float radius, temperature, transfer, power;
} cairn_heat_source;
CAIRN_HAS_DEFAULT(cairn_heat_source)

typedef struct cairn_heat {
    size_t struct_size;
    float ambient, transfer;
    CAIRN_LIST(cairn_heat_source) sources;
} cairn_heat;
CAIRN_HAS_DEFAULT(cairn_heat)

typedef struct cairn_fibers {
    float temperature, water, heat_capacity, conductivity, ignition, burn_rate, flame_temperature;
    float absorption, wet_strength, corrodibility;
} cairn_fibers;
CAIRN_HAS_DEFAULT(cairn_fibers)

CAIRN_API cairn_status cairn_world_set_heat(cairn_world* world, const cairn_heat* heat);
CAIRN_API cairn_status cairn_world_heat(const cairn_world* world, cairn_heat** heat);
