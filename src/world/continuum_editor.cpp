#include "world/continuum_editor.hpp"

#include <cstring>
#include <string>

#include "continuum/filling.hpp"
#include "world/checks.hpp"
#include "world/continuum_kernels.hpp"
#include "world/courier.hpp"

namespace cairn::core {
namespace {

constexpr u32 group_words = sizeof(GroupRecord) / sizeof(u32);

void check_same_grid(const Medium& old, const Medium& medium) {
    if (medium.cell_size != old.cell_size) refuse("cell_size cannot change while the world has particles");
    for (std::size_t i = 0; i < old.substances.size(); ++i) {
        if (i >= medium.substances.size() || medium.substances[i].kind != old.substances[i].kind ||
            medium.substances[i].density != old.substances[i].density)
            refuse("substance " + std::to_string(i) +
                   " must keep its kind and its density while the world has particles");
    }
}

bool share_lattice(const WindRecord& a, const WindRecord& b) {
    return a.columns == b.columns && a.rows == b.rows && a.layers == b.layers && a.cell == b.cell &&
           a.rate == b.rate;
}

Climate warmed_if(Climate climate, bool warm) {
    climate.warm = climate.warm || warm;
    return climate;
}

std::vector<Vec3> points_of(const ParticlesDesc& desc, float spacing) {
    std::vector<Vec3> points = desc.shape ? points_within(*desc.shape, spacing) : std::vector<Vec3>{};
    check_each("position", std::span(desc.positions),
               [&](cairn::Vec3 position) { points.push_back(check_vector("position", position)); });
    if (points.empty()) refuse("particles need a shape or positions");
    return points;
}

}  // namespace

void ContinuumRegistry::follow(const Rules& rules) {
    plan = plan_of(rules);
    wind_cells = rules.wind.cells;
}

void apply_continuum_edits(Device& device, const Arrays& arrays, std::span<const WorldEdits> worlds) {
    const Continuum& all = arrays.state.continuum;
    const Staging& staging = arrays.staging;
    Courier courier(device, arrays, staging.mote_edits, staging.mote_chunk, [&](Portion portion, auto) {
        return EditMotes{staging.mote_edits, portion, all};
    });
    for (const auto& [world, edits] : worlds) courier.add(world, edits->motes);
    courier.send();

    for (const auto& [world, edits] : worlds) {
        if (!edits->restarts_wind) continue;
        Pass pass;
        pass.stage("edits");
        pass.run_in({.only = world});
        pass.for_each(all.cell_capacity, StartWind{arrays.state.counters, all});
        device.run(pass);
    }
}

void ContinuumEditor::set_medium(const Medium& medium) {
    Climate climate =
        warmed_if(registry().climate, !medium.phase_changes.empty() || !medium.reactions.empty());
    if (registry().groups.ids().in_use() != 0) check_same_grid(climate.medium, medium);
    climate.medium = medium;
    for (const u32 id : registry().groups.live()) {
        if (const auto& emitter = registry().groups[id].emitter)
            std::ignore = nozzle_of(*emitter, climate, 0);
    }
    adopt(std::move(climate));
}

void ContinuumEditor::set_wind(const std::optional<Wind>& wind) {
    Climate climate = registry().climate;
    const bool restarts =
        wind && !(climate.wind && share_lattice(wind_record_of(*wind), wind_record_of(*climate.wind)));
    climate.wind = wind;
    adopt(std::move(climate));
    if (!restarts) return;
    world_.edits().restarts_wind = true;
    // It starts with this velocity, whatever is set before the next step.
    world_.host().send_edits_of(world_);
}

void ContinuumEditor::set_heat(const Heat& heat) {
    Climate climate = warmed_if(registry().climate, true);
    const bool new_ambient = heat.ambient != climate.heat.ambient;
    climate.heat = heat;
    adopt(std::move(climate));
    if (!new_ambient) return;
    for (const u32 id : registry().groups.live()) stage_nozzle(id);
}

void ContinuumEditor::warm_up() {
    if (!registry().climate.warm) adopt(warmed_if(registry().climate, true));
}

u32 ContinuumEditor::add(const ParticlesDesc& desc) {
    const Climate& climate = registry().climate;
    MoteEdit edit = {
        .mass = mote_mass(climate.medium, desc.substance),
        .temperature = check_temperature("temperature", desc.temperature.value_or(climate.heat.ambient)),
        .substance = desc.substance};
    const Transform pose = check_pose("pose", desc.pose);
    const Twist velocity = spatial(check_vector("velocity", desc.velocity.linear),
                                   check_vector("angular velocity", desc.velocity.angular));
    const std::vector<Vec3> points = points_of(desc, climate.medium.cell_size / 2);
    const auto count = u32(std::min<std::size_t>(points.size(), max_motes + 1));
    adopt(warmed_if(climate, desc.temperature.has_value()), count);

    ContinuumRegistry& own = world_.edit().continuum.own();
    edit.group = own.groups.add({own.slots.take(count), count});
    edit_each(own.groups[edit.group], [&](u32 k) {
        edit.position = pose * points[k];
        edit.velocity = carried(velocity, rotate(pose.rotation, points[k])).linear;
        return edit;
    });
    return edit.group;
}

u32 ContinuumEditor::add(const EmitterDesc& desc) {
    std::ignore = nozzle_of(desc, registry().climate, 0);
    adopt(warmed_if(registry().climate, desc.temperature.has_value()), desc.count);
    ContinuumRegistry& own = world_.edit().continuum.own();
    const u32 id = own.groups.add({own.slots.take(desc.count), desc.count, desc});
    stage_nozzle(id);
    return id;
}

void ContinuumEditor::remove(u32 id) {
    ContinuumRegistry& own = world_.edit().continuum.own();
    const GroupModel group = own.groups[id];
    const Rules before = rules_of(own.climate, own.slots.extent());
    own.slots.give_back(group.first, group.count);
    own.groups.remove(id);
    stage_rules(before, rules_of(own.climate, own.slots.extent()));
    const GroupRecord nothing = {};
    world_.edits().write_words(WordTable::ParticleGroups, id * group_words,
                               std::as_bytes(std::span(&nothing, 1)));
    edit_each(group, [](u32 /*place*/) { return MoteEdit{}; });
}

void ContinuumEditor::set_emitter(u32 id, const EmitterDesc& desc) {
    const GroupModel& group = registry().groups[id];
    if (!group.emitter) refuse("these particles have no emitter");
    if (desc.count != group.count) refuse("an emitter's count cannot change: remove it, and add another");
    std::ignore = nozzle_of(desc, registry().climate, 0);
    if (desc.temperature) warm_up();
    world_.edit().continuum.own().groups[id].emitter = desc;
    stage_nozzle(id);
}

void ContinuumEditor::set_velocities(u32 id, std::span<const cairn::Vec3> velocities) {
    check_values(id, velocities.size());
    check_each("velocity", velocities, [](cairn::Vec3 velocity) { check_vector("velocity", velocity); });
    edit_each(registry().groups[id], [&](u32 k) {
        const cairn::Vec3 v = velocities[k % velocities.size()];
        return MoteEdit{.deed = MoteDeed::SetVelocity, .velocity = {v.x, v.y, v.z}};
    });
}

void ContinuumEditor::set_temperatures(u32 id, std::span<const float> temperatures) {
    check_values(id, temperatures.size());
    check_each("temperature", temperatures,
               [](float temperature) { check_temperature("temperature", temperature); });
    warm_up();
    edit_each(registry().groups[id], [&](u32 k) {
        return MoteEdit{.deed = MoteDeed::SetTemperature,
                        .temperature = temperatures[k % temperatures.size()]};
    });
}

void ContinuumEditor::translate(const Vec3& by) {
    const auto move = [&](cairn::Vec3& point) { point = {point.x + by.x, point.y + by.y, point.z + by.z}; };
    Climate climate = registry().climate;
    if (climate.wind) move(climate.wind->center);
    for (HeatSource& source : climate.heat.sources) move(source.position);
    adopt(std::move(climate));
    for (const u32 id : registry().groups.live()) {
        GroupModel& group = world_.edit().continuum.own().groups[id];
        if (group.emitter) move(group.emitter->position);
        stage_nozzle(id);
    }
    edit_each({0, registry().slots.extent()}, [&](u32 /*place*/) {
        return MoteEdit{MoteDeed::Translate, by};
    });
}

void ContinuumEditor::adopt(Climate climate, u32 new_motes) {
    const ContinuumRegistry& old = registry();
    const u32 motes = new_motes != 0 ? old.slots.extent_after(new_motes) : old.slots.extent();
    if (motes > max_motes) refuse("a world has no more than " + std::to_string(max_motes) + " particles");
    const Rules after = rules_of(climate, motes);
    const bool has_table = has(world_.contents().features, feature::continuum);
    const Rules before = has_table ? rules_of(old.climate, old.slots.extent()) : Rules{};
    std::ignore = world_.host().make_room(
        {.features = feature::continuum,
         .continuum = {old.groups.ids().extent_after(min(new_motes, 1u)), motes, after.wind.cells}});
    world_.use(feature::continuum);
    world_.edit().continuum.own().climate = std::move(climate);
    stage_rules(before, after);
}

/// Only the cells that differ, which leaves the wind's clock alone.
void ContinuumEditor::stage_rules(const Rules& before, const Rules& after) {
    constexpr std::size_t cell = edit_cell * sizeof(u32);
    static_assert(offsetof(Rules, wind_clock) % cell == 0 && sizeof(WindClock) == cell &&
                  sizeof(Rules) % cell == 0);
    world_.edit().continuum.own().follow(after);
    const auto old_bytes = std::as_bytes(std::span(&before, 1)),
               new_bytes = std::as_bytes(std::span(&after, 1));
    for (std::size_t at = 0; at < sizeof(Rules); at += cell) {
        if (std::memcmp(&old_bytes[at], &new_bytes[at], cell) != 0)
            world_.edits().write_words(WordTable::Continuum, u32(at / sizeof(u32)),
                                       new_bytes.subspan(at, cell));
    }
}

void ContinuumEditor::stage_nozzle(u32 id) {
    const GroupModel& group = registry().groups[id];
    if (!group.emitter) return;
    const Nozzle nozzle = nozzle_of(*group.emitter, registry().climate, group.first);
    world_.edits().write_words(WordTable::ParticleGroups, id * group_words,
                               std::as_bytes(std::span(&nozzle, 1)));
}

template <class Make>
void ContinuumEditor::edit_each(const GroupModel& group, const Make& make) {
    std::ignore = world_.edit();
    std::vector<MoteEdit>& edits = world_.edits().motes;
    edits.reserve(group.count);
    for (u32 k = 0; k < group.count; ++k) edits.emplace_back(make(k)).slot = group.first + k;
    world_.host().send_edits_of(world_);
}

void ContinuumEditor::check_values(u32 id, std::size_t count) const {
    const u32 particles = registry().groups[id].count;
    if (count != 1 && count != particles)
        refuse("got " + std::to_string(count) + " values for " + std::to_string(particles) + " particles");
}

}  // namespace cairn::core
