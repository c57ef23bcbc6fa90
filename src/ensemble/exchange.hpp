#pragma once

#include <array>
#include <cairn/ensemble.hpp>
#include <optional>

#include "ensemble/controller_kernels.hpp"
#include "ensemble/dof_kernels.hpp"
#include "ensemble/roster.hpp"

namespace cairn::core {

constexpr Field last_field = Field::CharacterStates;

/// A bit for each array that changes the worlds at once, as forces do not.
constexpr u32 taken_fields = 1u << u32(Field::BodyStates) | 1u << u32(Field::DriveTargets) |
                             1u << u32(Field::DofStates) | 1u << u32(Field::DofTargets) |
                             1u << u32(Field::VehicleControls) | 1u << u32(Field::CharacterVelocities);

/// The arrays that an ensemble shares with its user. One that is not open adds nothing to any pass.
class Exchange {
public:
    Exchange(Device& device, const Storage& storage, const Roster& roster);

    /// Throws if arrays that are open would need more rows.
    void check_rows(const Capacities& room) const;
    void make_rows(const Capacities& room);

    /// Allocates and fills the array, unless it is open. Throws if the field is none.
    Span<u32> open(Field field);
    [[nodiscard]] bool is_open(Field field) const { return has(open_, 1u << u32(field)); }
    [[nodiscard]] bool takes_writes() const { return (open_ & taken_fields) != 0; }
    /// A bit for each.
    [[nodiscard]] u32 open_fields() const { return open_; }
    [[nodiscard]] std::vector<std::size_t> shape(Field field) const;
    [[nodiscard]] std::size_t words(Field field) const;
    [[nodiscard]] std::uint64_t bytes() const;

    /// Takes in what the user has written for these worlds and, before a step, their forces.
    void take(Pass& pass, const Worlds& worlds, bool forces) const;

    /// These run in the pass's present worlds. The first is all that a step needs.
    void publish_motion(Pass& pass) const;
    void publish_all(Pass& pass) const;
    void clear_forces(Pass& pass) const;

private:
    [[nodiscard]] Table table(Field field) const;
    [[nodiscard]] Watched watched(Field field) const;
    void publish(Pass& pass, Field field) const;
    void publish_targets(Pass& pass) const;

    Device& device_;
    const Storage& storage_;
    const Roster& roster_;
    u32 body_rows_ = 0, joint_rows_ = 0;
    DofCounts dofs_;
    ControllerRoom controllers_;
    u32 open_ = 0;
    /// By `Field`, but for those of the roster. Some have a copy, which tells what the user has written.
    std::array<std::optional<DeviceArray<u32>>, std::size_t(last_field) + 1> arrays_, published_;
    DeviceArray<Atomic> marks_{device_, "disturbed worlds"};
    DeviceList disturbed_{device_, roster_.size()};
};

/// Of floats to read, and without an owner.
ArrayView view_of(const Device& device, Span<u32> words, std::vector<std::size_t> shape);

}  // namespace cairn::core
