#pragma once

#include "world/simulation.hpp"

namespace cairn::core {

/// Each of these checks its arguments, and changes nothing if it throws.
class ContinuumEditor {
public:
    explicit ContinuumEditor(Simulation& world) : world_(world) {}

    void set_medium(const Medium& medium);
    void set_wind(const std::optional<Wind>& wind);
    void set_heat(const Heat& heat);
    /// For a world that gets a use for heat.
    void warm_up();

    u32 add(const ParticlesDesc& desc);
    u32 add(const EmitterDesc& desc);
    void remove(u32 id);
    void set_emitter(u32 id, const EmitterDesc& desc);
    void set_velocities(u32 id, std::span<const cairn::Vec3> velocities);
    void set_temperatures(u32 id, std::span<const float> temperatures);

    /// Everything moves, as all bodies do.
    void translate(const Vec3& by);

private:
    [[nodiscard]] const ContinuumRegistry& registry() const { return world_.continuum(); }
    /// Checks the climate, and makes room for it and for a new group of so many motes. Only this throws.
    void adopt(Climate climate, u32 new_motes = 0);
    void stage_rules(const Rules& before, const Rules& after);
    void stage_nozzle(u32 id);
    /// Sends an edit for each of a group's motes, made from its place in the group.
    template <class Make>
    void edit_each(const GroupModel& group, const Make& make);
    void check_values(u32 id, std::size_t count) const;

    Simulation& world_;
};

}  // namespace cairn::core
