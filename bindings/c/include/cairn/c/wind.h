/// Air that flows round bodies.
#pragma once

#include <cairn/c/bodies.h>

typedef uint32_t cairn_wind_side;
enum { CAIRN_WIND_SIDE_OPEN, CAIRN_WIND_SIDE_WALL, CAIRN_WIND_SIDE_PERIODIC };

typedef struct cairn_wind_sides {
    cairn_wind_side low_x, high_x, low_y, high_y, low_z, high_z;
} cairn_wind_sides;

typedef struct cairn_wind {
    size_t struct_size;
    cairn_vec3 center, size;
    float cell_size;
    cairn_vec3 velocity;
    float max_speed, density, viscosity, turbulence;
    cairn_vec3 acceleration;
    cairn_wind_sides sides;
    cairn_filter filter;
} cairn_wind;
CAIRN_HAS_DEFAULT(cairn_wind)

/// In these two, null stands for no wind.
CAIRN_API cairn_status cairn_world_set_wind(cairn_world* world, CAIRN_NULLABLE const cairn_wind* wind);
CAIRN_API cairn_status cairn_world_wind(const cairn_world* world, cairn_wind** wind);
/// `velocities` has room for `count`.
CAIRN_API cairn_status cairn_world_sample_wind(const cairn_world* world, const cairn_vec3* points,
                                               size_t count, cairn_vec3* velocities);
