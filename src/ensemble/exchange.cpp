#include "ensemble/exchange.hpp"

#include <numeric>
#include <string>

#include "world/checks.hpp"
#include "world/edits.hpp"

namespace cairn::core {

Exchange::Exchange(Device& device, const Storage& storage, const Roster& roster)
    : device_(device), storage_(storage), roster_(roster) {
    marks_.reserve(roster.size());
}

void Exchange::check_rows(const Capacities& room) const {
    const auto check = [](const std::string& noun, bool fixed, u32 rows, u32 needed, bool has_option = true) {
        if (!fixed || needed <= rows) return;
        throw Error(ErrorCode::OutOfMemory, "the ensemble's arrays have " + std::to_string(rows) +
                                                " rows for " + noun + " and never move, but " +
                                                std::to_string(needed) + " are needed: " +
                                                (has_option ? "reserve them with EnsembleOptions::" + noun
                                                            : "add those before the arrays are first used"));
    };
    const bool jacobians = is_open(Field::Jacobians);
    check("bodies", is_open(Field::BodyStates) || is_open(Field::BodyForces) || jacobians, body_rows_,
          room.bodies);
    check("joints", is_open(Field::JointStates) || is_open(Field::DriveTargets), joint_rows_, room.joints);
    check("dofs", is_open(Field::DofStates) || is_open(Field::DofTargets), dofs_.rows, room.dofs.rows);
    check("dofs", is_open(Field::MassMatrices) || jacobians, dofs_.columns, room.dofs.columns);

    const bool wheels = is_open(Field::WheelStates);
    check("vehicles", is_open(Field::VehicleControls) || is_open(Field::VehicleStates) || wheels,
          controllers_.vehicles, room.controllers.vehicles, /*has_option=*/false);
    check("wheels", wheels, controllers_.most_wheels, room.controllers.most_wheels, /*has_option=*/false);
    check("characters", is_open(Field::CharacterVelocities) || is_open(Field::CharacterStates),
          controllers_.characters, room.controllers.characters, /*has_option=*/false);
}

void Exchange::make_rows(const Capacities& room) {
    body_rows_ = max(body_rows_, room.bodies);
    joint_rows_ = max(joint_rows_, room.joints);
    dofs_ = {max(dofs_.rows, room.dofs.rows), max(dofs_.columns, room.dofs.columns)};
    controllers_ = larger_of(controllers_, room.controllers);
}

std::vector<std::size_t> Exchange::shape(Field field) const {
    const std::size_t worlds = roster_.size();
    switch (field) {
        case Field::BodyStates:
            return {worlds, body_rows_, state_words};
        case Field::BodyForces:
            return {worlds, body_rows_, force_words};
        case Field::JointStates:
        case Field::DriveTargets:
            return {worlds, joint_rows_, joint_axes, 3};
        case Field::ResetMask:
        case Field::Steps:
        case Field::Failures:
            return {worlds};
        case Field::DofStates:
        case Field::DofTargets:
            return {worlds, dofs_.rows, 3};
        case Field::MassMatrices:
            return {worlds, dofs_.columns, dofs_.columns};
        case Field::Jacobians:
            return {worlds, body_rows_, 6, dofs_.columns};
        case Field::VehicleControls:
            return {worlds, controllers_.vehicles, control_words};
        case Field::VehicleStates:
            return {worlds, controllers_.vehicles, vehicle_words};
        case Field::WheelStates:
            return {worlds, controllers_.vehicles, controllers_.most_wheels, wheel_words};
        case Field::CharacterVelocities:
            return {worlds, controllers_.characters, 3};
        case Field::CharacterStates:
            return {worlds, controllers_.characters, character_words};
    }
    refuse("field is not a Field");
}

std::size_t Exchange::words(Field field) const {
    const std::vector<std::size_t> sizes = shape(field);
    return std::accumulate(sizes.begin(), sizes.end(), std::size_t{1}, capped_product);
}

std::uint64_t Exchange::bytes() const {
    std::uint64_t total = 0;
    for (const auto* arrays : {&arrays_, &published_}) {
        for (const auto& array : *arrays) total += array ? array->capacity() : 0;
    }
    return total * sizeof(u32);
}

Span<u32> Exchange::open(Field field) {
    const std::size_t size = words(field);
    if (field == Field::Steps || field == Field::Failures) {
        open_ |= 1u << u32(field);
        return field == Field::Steps ? roster_.member().steps : roster_.member().failures;
    }
    std::optional<DeviceArray<u32>>& array = arrays_.at(std::size_t(field));
    if (is_open(field)) return array->span();

    if (field == Field::BodyStates || field == Field::DofStates || field == Field::DofTargets)
        published_.at(std::size_t(field)).emplace(device_, "published values").reserve(size);
    const Span<u32> span = array.emplace(device_, "a shared array").reserve(size);
    open_ |= 1u << u32(field);
    Pass pass;
    pass.run_in(roster_.all());
    publish(pass, field);
    device_.run(pass);
    return span;
}

Table Exchange::table(Field field) const {
    const std::vector<std::size_t> sizes = shape(field);
    return {arrays_.at(std::size_t(field))->span(), u32(sizes[1]),
            u32(std::accumulate(sizes.begin() + 2, sizes.end(), std::size_t{1}, capped_product))};
}

Watched Exchange::watched(Field field) const {
    return {table(field), published_.at(std::size_t(field))->span()};
}

void Exchange::take(Pass& pass, const Worlds& worlds, bool forces) const {
    forces = forces && is_open(Field::BodyForces);
    if (!forces && !takes_writes()) return;
    const Member world = roster_.member();
    const BodyActions act = body_actions(storage_.arrays());
    const WorldList list = disturbed_.view();
    const Disturbances disturbed = {marks_.span(), list};

    pass.stage("arrays");
    pass.run_in({});
    pass.for_each(1, EmptyLists{list, list, list, list});
    pass.run_in(worlds);
    if (is_open(Field::BodyStates))
        pass.for_each(body_rows_, TakeStates{world, watched(Field::BodyStates), act, disturbed});
    if (is_open(Field::DriveTargets))
        pass.for_each(joint_rows_, TakeTargets{world, table(Field::DriveTargets), act, disturbed});
    const DofRows rows = {act.articulations, act.joints.skeletons};
    if (is_open(Field::DofStates))
        pass.for_each(dofs_.rows, TakeDofStates{world, watched(Field::DofStates), rows, act, disturbed});
    if (is_open(Field::DofTargets))
        pass.for_each(dofs_.rows, TakeDofTargets{world, watched(Field::DofTargets), rows, act, disturbed});
    const State& state = storage_.arrays().state;
    if (is_open(Field::VehicleControls))
        pass.for_each(controllers_.vehicles,
                      TakeControls{world, table(Field::VehicleControls), state.vehicles, disturbed});
    if (is_open(Field::CharacterVelocities))
        pass.for_each(controllers_.characters,
                      TakeWishes{world, table(Field::CharacterVelocities), state.characters, disturbed});
    // Each must show what was written to the other.
    if (is_open(Field::DriveTargets) && is_open(Field::DofTargets)) publish_targets(pass);
    if (forces) pass.for_each(body_rows_, ApplyForces{world, table(Field::BodyForces), act, disturbed});

    pass.run_in(roster_.listed(disturbed_, max(worlds.expected, 1u)));
    pass.for_each(1, Undisturb{world, disturbed});
    align_and_follow_edits(pass, storage_.arrays());
    publish_all(pass);
}

void Exchange::publish(Pass& pass, Field field) const {
    if (!is_open(field)) return;
    const State& state = storage_.arrays().state;
    const Member world = roster_.member();
    pass.stage("arrays");
    if (field == Field::BodyStates)
        pass.for_each(body_rows_, PublishStates{world, watched(field), state.bodies});
    if (field == Field::JointStates)
        pass.for_each(joint_rows_, PublishJoints{world, table(field), state.bodies, state.joints});
    if (field == Field::DriveTargets)
        pass.for_each(joint_rows_ * joint_axes, PublishTargets{world, table(field), state.joints});

    const DofRows rows = {state.articulations, state.joints.skeletons};
    const Stance stance = {state.bodies, state.joints};
    if (field == Field::DofStates || field == Field::DofTargets)
        pass.for_each(dofs_.rows,
                      PublishDofs{world, watched(field), rows, stance, u32(field == Field::DofTargets)});
    if (field == Field::MassMatrices)
        pass.for_each(dofs_.columns * dofs_.columns, PublishMassMatrices{world, table(field), rows, stance});
    if (field == Field::Jacobians)
        pass.for_each(body_rows_ * dofs_.columns, PublishJacobians{world, table(field), rows, stance});
    if (field >= Field::VehicleControls) {
        pass.for_each(table(field).rows,
                      PublishControllers{world, table(field), state.vehicles, state.characters,
                                         ControllerRows(u32(field) - u32(Field::VehicleControls))});
    }
}

void Exchange::publish_motion(Pass& pass) const {
    for (const Field field :
         {Field::BodyStates, Field::JointStates, Field::DofStates, Field::MassMatrices, Field::Jacobians,
          Field::VehicleStates, Field::WheelStates, Field::CharacterStates})
        publish(pass, field);
}

void Exchange::publish_targets(Pass& pass) const {
    publish(pass, Field::DriveTargets);
    publish(pass, Field::DofTargets);
}

void Exchange::publish_all(Pass& pass) const {
    publish_motion(pass);
    publish_targets(pass);
    publish(pass, Field::VehicleControls);
    publish(pass, Field::CharacterVelocities);
    pass.for_each(1, PublishStatus{roster_.member()});
}

void Exchange::clear_forces(Pass& pass) const {
    if (is_open(Field::BodyForces))
        pass.for_each(body_rows_ * force_words, ClearForces{roster_.member(), table(Field::BodyForces)});
}

ArrayView view_of(const Device& device, Span<u32> words, std::vector<std::size_t> shape) {
    const DeviceKind kind = device.info().kind;
    return {.data = kind == DeviceKind::WebGpu ? nullptr : words.data,
            .device = kind,
            .gpu = std::max(device.gpu(), 0),
            .shape = std::move(shape)};
}

}  // namespace cairn::core
