#include "gameplay/stages.hpp"

#include "collision/stages.hpp"
#include "gameplay/characters/planning.hpp"
#include "gameplay/kernels.hpp"
#include "gameplay/vehicles/casts.hpp"
#include "gameplay/vehicles/drive.hpp"

namespace cairn::core {
namespace {

RollingWheels rolling_wheels(const State& state) { return {state.vehicles, state.bodies, state.colliders}; }

CharacterRange characters_in(const State& state, u32 first, u32 count) {
    return {state.characters, state.bodies, state.colliders, first, count};
}

/// For kernels whose items each go their own way. The fewer of them share a GPU's warp, the less they wait
/// for each other, so they spread over the threads that would be idle.
template <class Kernel>
void spread(Pass& pass, const Playground& on, u32 count, const Kernel& kernel) {
    u32 spacing = on.state.thread_spacing;
    while (spacing < warp_threads && count <= on.gpu_threads / (2 * spacing)) spacing *= 2;
    pass.for_each(count * spacing, Spaced<Kernel>{kernel, spacing});
}

void load_underfoot(Pass& pass, const Playground& on, u32 expected) {
    pass.for_each(expected, LoadUnderfoot{on.underfoot, on.state.bodies});
    pass.for_each(1, ClearCounters{on.state.counters, counter::bodies_underfoot, 1});
}

void move_range(Pass& pass, const Playground& on, const CharacterRange& range, const Order& order) {
    pass.stage("characters");
    spread(
        pass, on, range.count,
        PlanCharacters{on.solver.sweeper.parameters, range, on.tree, on.state.joints, on.underfoot, order});
    pass.for_each(range.count, PlaceCharacters{range, u32(order.dt == 0)});
    load_underfoot(pass, on, range.count);
}

}  // namespace

void cast_wheels(Pass& pass, const Playground& on, bool rims) {
    const State& state = on.state;
    const Surroundings around = {on.tree, state.bodies, state.colliders, state.joints};
    pass.stage("wheel casts");
    pass.for_each(state.vehicles.capacity, ReviewControls{state.vehicles, state.bodies});
    if (rims) {
        spread(pass, on, state.vehicles.wheel_capacity, CastWheels<true>{state.vehicles, around});
    } else {
        spread(pass, on, state.vehicles.wheel_capacity, CastWheels<false>{state.vehicles, around});
    }
}

void join_wheel_islands(Pass& pass, const Playground& on) {
    pass.for_each(on.state.vehicles.wheel_capacity, JoinWheelIslands{rolling_wheels(on.state)});
}

void drive_vehicles(Pass& pass, const Playground& on, u32 substep) {
    const State& state = on.state;
    const auto drive = [&](bool warm_start) {
        spread(pass, on, state.vehicles.capacity,
               DriveVehicles{on.solver.sweeper.parameters, state.vehicles, state.bodies, state.colliders.body,
                             on.solver.integration.mobility, on.underfoot, u32(warm_start)});
        pass.for_each(state.vehicles.capacity, MergeSplitBodies{on.underfoot.shares, state.bodies});
    };
    pass.stage("vehicles");
    if (substep == 0) {
        pass.for_each(state.vehicles.wheel_capacity, ListGrounds{rolling_wheels(state), on.underfoot});
        drive(/*warm_start=*/true);
    }
    drive(/*warm_start=*/false);
}

void finish_vehicles(Pass& pass, const Playground& on) {
    pass.stage("vehicles");
    pass.for_each(on.state.vehicles.wheel_capacity, FinishWheels{rolling_wheels(on.state), on.underfoot});
    load_underfoot(pass, on, on.state.vehicles.capacity);
}

void carry_characters(Pass& pass, const Playground& on) {
    const u32 count = on.state.characters.capacity;
    pass.stage("characters");
    pass.for_each(count, CarryCharacters{characters_in(on.state, 0, count)});
}

void walk_characters(Pass& pass, const Playground& on) {
    move_range(pass, on, characters_in(on.state, 0, on.state.characters.capacity), {});
}

void move_character(Pass& pass, const Playground& on, u32 id, const Vec3& displacement, float dt) {
    move_range(pass, on, characters_in(on.state, id, 1), {displacement, dt});
}

}  // namespace cairn::core
