/// The shared arrays of vehicles and characters. An item is a row, whose number is an id.
#pragma once

#include "ensemble/exchange_kernels.hpp"
#include "state/characters.hpp"
#include "state/vehicles.hpp"

namespace cairn::core {

constexpr u32 control_words = 5;
constexpr u32 vehicle_words = 4;
constexpr u32 wheel_words = 6;
constexpr u32 character_words = 7;

/// Values beyond their ranges are clamped, as a learner's actions often need.
struct TakeControls {
    Member world;
    Table controls;
    Vehicles vehicles;
    Disturbances disturbed;

    CAIRN_KERNEL u32 size() const { return min(controls.rows, vehicles.capacity); }

    CAIRN_KERNEL void operator()(u32 id) const {
        VehicleRecord& vehicle = vehicles.records[id];
        if (vehicle.build.chassis == world_body) return;
        const u32 row = controls.row(world, id);
        if (!controls.are_within(row, control_words, max_magnitude)) {
            disturbed.spoil(world);
            return;
        }
        const Vec3 pedals = controls.vector(row);
        vehicle.controls = {
            clamp(pedals.x, -1.0f, 1.0f), clamp(pedals.y, 0.0f, 1.0f), clamp(pedals.z, 0.0f, 1.0f),
            clamp(float_of(controls.words[row + 3u]), -1.0f, 1.0f),
            i32(nearest_whole(clamp(float_of(controls.words[row + 4u]), -1.0f, float(vehicle.build.gears))))};
    }
};

struct TakeWishes {
    Member world;
    Table wishes;
    Characters characters;
    Disturbances disturbed;

    CAIRN_KERNEL u32 size() const { return min(wishes.rows, characters.capacity); }

    CAIRN_KERNEL void operator()(u32 id) const {
        if (characters.records[id].build.body == world_body) return;
        const u32 row = wishes.row(world, id);
        if (wishes.are_within(row, 3u, max_stride)) {
            characters.records[id].wish = wishes.vector(row);
        } else {
            disturbed.spoil(world);
        }
    }
};

/// In the order of their `cairn::Field`s.
enum class ControllerRows : u32 { Controls, Vehicles, Wheels, Wishes, Characters };

/// The rows of what does not exist are zeros.
struct PublishControllers {
    Member world;
    Table table;
    Vehicles vehicles;
    Characters characters;
    ControllerRows rows;

    CAIRN_KERNEL u32 size() const { return table.rows; }

    CAIRN_KERNEL void operator()(u32 id) const {
        const u32 row = table.row(world, id);
        for (u32 k = 0; k < table.row_words; ++k) table.words[row + k] = 0u;
        if (rows == ControllerRows::Wishes || rows == ControllerRows::Characters) {
            if (id < characters.capacity && characters.records[id].build.body != world_body)
                show(characters.records[id], row);
        } else if (id < vehicles.capacity && vehicles.records[id].build.chassis != world_body) {
            show(vehicles.records[id], row);
        }
    }

    CAIRN_INLINE void show(const CharacterRecord& character, u32 row) const {
        if (rows == ControllerRows::Wishes) {
            table.set_vector(row, character.wish);
            return;
        }
        table.set_vector(row, character.memory.velocity);
        table.set_vector(row + 3u, character.memory.ground_normal);
        table.words[row + 6u] = bits_of(float(u32(character.memory.foothold)));
    }

    CAIRN_INLINE void show(const VehicleRecord& vehicle, u32 row) const {
        const VehicleMemory memory = vehicle.memory;
        if (rows == ControllerRows::Controls) {
            const Controls controls = vehicle.controls;
            table.set_vector(row, {controls.throttle, controls.brake, controls.handbrake});
            table.words[row + 3u] = bits_of(controls.steering);
            table.words[row + 4u] = bits_of(float(controls.gear));
        } else if (rows == ControllerRows::Vehicles) {
            table.set_vector(row, {memory.speed, memory.engine_speed, float(memory.gear)});
            table.words[row + 3u] = bits_of(memory.steering);
        } else {
            for (u32 k = 0; k < vehicle.build.wheel_count; ++k) {
                const WheelRecord& wheel = vehicles.wheels[vehicle.build.first_wheel + k];
                table.set_vector(
                    row + k * wheel_words,
                    {wheel.memory.spin, steering_of(wheel.build, memory.steering), wheel.travel()});
                table.set_vector(row + k * wheel_words + 3u, {wheel.memory.load, wheel.memory.slip_along,
                                                              atan2(wheel.memory.slip_across, 1.0f)});
            }
        }
    }
};

}  // namespace cairn::core
