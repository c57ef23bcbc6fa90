#include "world/controller_reads.hpp"

#include <algorithm>

#include "gameplay/vehicles/geometry.hpp"
#include "world/checks.hpp"
#include "world/inspection.hpp"

namespace cairn::core {
namespace {

/// The records from one index to another. They are awaited when the first is needed.
template <class Record>
class RecordRead {
public:
    RecordRead(Device& device, WordRecords<Record> records, u32 first, u32 end)
        : first_(first),
          readback_(device.read(records.words.data, first * sizeof(Record), (end - first) * sizeof(Record))) {
    }

    Record operator[](u32 index) const {
        Record record;
        std::memcpy(&record, readback_->bytes().data() + (index - first_) * sizeof(Record), sizeof record);
        return record;
    }

private:
    u32 first_;
    std::unique_ptr<Readback> readback_;
};

/// Null for `none`, and for one that has been removed since.
cairn::Collider collider_or_null(const Registry& registry, u32 id) {
    return id != none && registry.contains(registry.collider_handle(id)) ? registry.collider_handle(id)
                                                                         : cairn::Collider{};
}

template <class Models>
Parcels request_bodies(Simulation& world, const Arrays& arrays, const Models& models,
                       std::span<const u32> ids) {
    std::vector<u32> bodies;
    for (const u32 id : ids) bodies.push_back(models[id].body);
    return request_states(world, arrays, bodies);
}

WheelState state_of(const WheelRecord& wheel, const VehicleRecord& vehicle, const Pose& chassis,
                    const Registry& registry) {
    const WheelMemory& memory = wheel.memory;
    const Transform local = pose_of(wheel, vehicle);
    WheelState state = {.pose = {to_public(local.position), to_public(local.rotation)},
                        .spin = memory.spin,
                        .steering = steering_of(wheel.build, vehicle.memory.steering),
                        .compression = wheel.travel()};
    if (wheel.touches()) state.ground = collider_or_null(registry, memory.ground);
    if (state.ground == cairn::Collider{}) return state;

    const auto [p, q] = chassis;
    const Strut strut = strut_of(wheel, vehicle, {{q.x, q.y, q.z, q.w}, {p.x, p.y, p.z}});
    const Vec3 along = strut.heading_on(memory.normal);
    state.point = to_public(strut.patch_at(memory.compression, memory.normal));
    state.normal = to_public(memory.normal);
    state.force = to_public(force_of(memory, memory.normal, along));
    state.load = memory.load;
    state.slip_ratio = memory.slip_along;
    state.slip_angle = atan2(memory.slip_across, 1.0f);
    return state;
}

}  // namespace

std::vector<VehicleState> read_vehicles(Simulation& world, std::span<const u32> ids) {
    if (ids.empty()) return {};
    const Arrays& arrays = world.settle();
    const auto& models = world.controllers().vehicles();
    u32 first_wheel = none, end_wheel = 0;
    for (const u32 id : ids) {
        first_wheel = min(first_wheel, models[id].first_wheel);
        end_wheel = max(end_wheel, models[id].first_wheel + u32(models[id].desc.wheels.size()));
    }
    const auto [first, last] = std::ranges::minmax(ids);
    const RecordRead vehicles(world.device(), arrays.state.vehicles.records, first, last + 1);
    const RecordRead wheels(world.device(), arrays.state.vehicles.wheels, first_wheel, end_wheel);
    const std::vector<BodyState> bodies =
        receive_states(request_bodies(world, arrays, models, ids), ids.size());

    std::vector<VehicleState> states;
    for (std::size_t i = 0; i < ids.size(); ++i) {
        const VehicleRecord vehicle = vehicles[ids[i]];
        const Controls& c = vehicle.controls;
        const std::vector<TorquePoint>& curve = models[ids[i]].desc.engine.curve;
        const float idle = curve.empty() ? 0 : curve.front().speed;
        // No step has seen to one that sleeps, or whose chassis is not dynamic.
        const bool runs = bodies[i].awake;
        states.push_back(
            {{c.throttle, c.brake, c.handbrake, c.steering, std::min(c.gear, i32(vehicle.build.gears))},
             runs ? vehicle.memory.speed : 0,
             runs ? vehicle.memory.engine_speed : idle,
             vehicle.memory.gear});
        for (u32 k = 0; k < vehicle.build.wheel_count; ++k)
            states.back().wheels.push_back(
                state_of(wheels[vehicle.build.first_wheel + k], vehicle, bodies[i].pose, world.registry()));
    }
    return states;
}

std::vector<CharacterState> read_characters(Simulation& world, std::span<const u32> ids) {
    if (ids.empty()) return {};
    const Arrays& arrays = world.settle();
    const auto [first, last] = std::ranges::minmax(ids);
    const RecordRead characters(world.device(), arrays.state.characters.records, first, last + 1);
    const std::vector<BodyState> bodies =
        receive_states(request_bodies(world, arrays, world.controllers().characters(), ids), ids.size());

    std::vector<CharacterState> states;
    for (std::size_t i = 0; i < ids.size(); ++i) {
        const CharacterMemory memory = characters[ids[i]].memory;
        states.push_back({bodies[i].pose, to_public(memory.velocity), Footing(memory.foothold),
                          collider_or_null(world.registry(), memory.ground), to_public(memory.ground_normal),
                          collider_or_null(world.registry(), memory.obstacle),
                          to_public(memory.obstacle_normal)});
    }
    return states;
}

}  // namespace cairn::core
