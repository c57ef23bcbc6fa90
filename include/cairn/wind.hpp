/// Air that flows round bodies. See docs/wind.md.
#pragma once

#include <cairn/body.hpp>
#include <cairn/math.hpp>

namespace cairn {

enum class WindSide {
    Open,      ///< Air enters or leaves, as the wind's velocity has it.
    Wall,      ///< Air sticks to it.
    Periodic,  ///< What leaves enters at the opposite side, which must be periodic too.
};

struct WindSides {
    WindSide low_x = WindSide::Open;
    WindSide high_x = WindSide::Open;
    WindSide low_y = WindSide::Open;
    WindSide high_y = WindSide::Open;
    WindSide low_z = WindSide::Open;
    WindSide high_z = WindSide::Open;
};

/// A box of air. Outside it there is no wind.
struct Wind {
    Vec3 center{};
    Vec3 size{8, 4, 8};  ///< Each side is rounded to whole cells.
    float cell_size = 0.25f;
    Vec3 velocity{};  ///< Beyond the open sides, and everywhere at the start.
    /// Bounds `velocity`, and the speed of bodies as the air feels it. The cost of a step grows with it.
    float max_speed = 20;
    float density = 1.2f;       ///< kg/m³
    float viscosity = 1.5e-5f;  ///< Kinematic, m²/s.
    float turbulence = 0.16f;   ///< Smagorinsky's constant, for the eddies that are smaller than a cell.
    Vec3 acceleration{};        ///< Of all the air, as by a gradient of pressure.
    WindSides sides{};
    Filter filter{};
};

}  // namespace cairn
