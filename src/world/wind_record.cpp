/// From a `Wind` to the lattice's units.
#include <cmath>
#include <string>

#include "continuum/wind/flow.hpp"
#include "state/filters.hpp"
#include "world/checks.hpp"
#include "world/climate.hpp"

namespace cairn::core {
namespace {

/// Indices into the populations must fit 32 bits, with room to grow.
constexpr float max_cells = 1u << 26u;
/// An open side is an inlet or an outlet if so much of the wind crosses it.
constexpr float crossing_share = 0.3f;
/// Air with less turbulence than this is stable only up to the Reynolds number of a cell that follows.
constexpr float least_turbulence = 0.1f;
constexpr float max_laminar_reynolds = 100;

Rim rim_of(WindSide side, float inflow, float speed) {
    if (u32(side) > u32(WindSide::Periodic)) refuse("a side is not a WindSide");
    if (side != WindSide::Open) return side == WindSide::Wall ? Rim::Wall : Rim::Periodic;
    if (abs(inflow) <= crossing_share * speed) return Rim::Far;
    return inflow > 0 ? Rim::Inlet : Rim::Outlet;
}

u32 rims_of(const WindSides& s, const Vec3& velocity) {
    const WindSide sides[3][2] = {{s.low_x, s.high_x}, {s.low_y, s.high_y}, {s.low_z, s.high_z}};
    u32 rims = 0;
    for (u32 axis = 0; axis < 3; ++axis) {
        const Rim low = rim_of(sides[axis][0], component(velocity, axis), length(velocity));
        const Rim high = rim_of(sides[axis][1], -component(velocity, axis), length(velocity));
        if ((low == Rim::Periodic) != (high == Rim::Periodic))
            refuse(std::string("both sides along ") + "xyz"[axis] + " must be periodic, or neither");
        rims |= (u32(low) | u32(high) << 3u) << 6 * axis;
    }
    return rims;
}

}  // namespace

WindRecord wind_record_of(const Wind& wind) {
    const float cell = check_range("cell_size", wind.cell_size, 1e-5f, 1e4f);
    const auto count = [&](float size) {
        return std::round(check_range("size", size, cell / 2, 1e9f) / cell);
    };
    const Vec3 counts = {count(wind.size.x), count(wind.size.y), count(wind.size.z)};
    if (counts.x * counts.y * counts.z > max_cells)
        refuse("the wind may have " + std::to_string(u32(max_cells)) + " cells at most, and needs " +
               text_of(counts.x * counts.y * counts.z));

    const float max_speed = check_range("max_speed", wind.max_speed, 1e-6f, 1e4f);
    const Vec3 velocity = check_vector("velocity", wind.velocity);
    if (length(velocity) > max_speed)
        refuse("the wind's speed of " + text_of(length(velocity)) + " m/s is above its max_speed of " +
               text_of(max_speed));
    const float viscosity = check_range("viscosity", wind.viscosity, 0, 1e6f);
    const float turbulence = check_range("turbulence", wind.turbulence, 0, 1);
    if (turbulence < least_turbulence && max_speed * cell > max_laminar_reynolds * viscosity)
        refuse("the wind would not be stable: it needs a turbulence of " + text_of(least_turbulence) +
               ", or a viscosity of " + text_of(max_speed * cell / max_laminar_reynolds));

    // The second keeps the relaxation time at 1 or less.
    const float rate = max(max_speed / (top_lattice_speed * cell), 6 * viscosity / (cell * cell));
    const float most = 0.01f * cell * rate * rate;
    const Vec3 acceleration = check_vector("acceleration", wind.acceleration);
    if (length(acceleration) > most)
        refuse("the wind's acceleration is stable up to " + text_of(most) + " m/s² at this max_speed, got " +
               text_of(length(acceleration)));
    const u32 cells = u32(counts.x) * u32(counts.y) * u32(counts.z);
    return {.low = check_vector("center", wind.center) - (cell / 2) * counts,
            .cell = cell,
            .columns = u32(counts.x),
            .rows = u32(counts.y),
            .layers = u32(counts.z),
            .cells = cells,
            .velocity = (1 / (cell * rate)) * velocity,
            .rate = rate,
            .acceleration = (1 / (cell * rate * rate)) * acceleration,
            .relaxation_time = 0.5f + 3 * viscosity / (cell * cell * rate),
            .eddies = 25.455844f * turbulence * turbulence,
            .density = check_range("density", wind.density, 0, 1e5f),
            .rims = rims_of(wind.sides, velocity),
            .stride = lattice_stride(cells),
            .filter = filter_of(wind.filter)};
}

}  // namespace cairn::core
