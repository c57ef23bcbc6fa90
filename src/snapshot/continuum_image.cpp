#include "snapshot/continuum_image.hpp"

#include <algorithm>

#include "archive/descriptions.hpp"
#include "continuum/filling.hpp"
#include "continuum/wind/lattice.hpp"
#include "snapshot/stored_contents.hpp"
#include "snapshot/stored_ids.hpp"

namespace cairn::core {

void describe(Archive& io, GroupModel& group) { io.whole(group, group.first, group.count, group.emitter); }
void describe(Archive& io, Climate& c) { io.whole(c, c.medium, c.wind, c.heat, c.warm); }

void describe(Archive& io, ContinuumRegistry& registry) {
    auto& [climate, groups, slots, plan, wind_cells] = registry;
    io(climate);
    StoredIds::describe<ParticleGroup, GroupModel>(io, groups);
    if (!io.reading()) return;

    std::vector<std::pair<u32, u32>> ranges;
    for (const u32 id : groups.live()) {
        const GroupModel& group = groups[id];
        require(group.count != 0 && group.count <= max_motes && group.first <= max_motes - group.count,
                "a group has no particles, or too many");
        require(!group.emitter || group.emitter->count == group.count,
                "an emitter's count is not its group's");
        ranges.emplace_back(group.first, group.count);
    }
    require(slots.retrace(ranges), "groups of particles overlap");
    registry.follow(rules_of(climate, slots.extent()));
    for (const u32 id : groups.live()) {
        if (const auto& emitter = groups[id].emitter) std::ignore = nozzle_of(*emitter, climate, 0);
    }
}

void describe(Archive& io, Mat3& m) { io.whole(m, m.x, m.y, m.z); }
void describe(Archive& io, Symmetric<float>& m) { io.whole(m, m.xx, m.yy, m.zz, m.xy, m.xz, m.yz); }
void describe(Archive& io, Mote& m) {
    io.whole(m, m.position, m.mass, m.velocity, m.substance, m.affine, m.strain, m.swell);
}
void describe(Archive& io, Warmth& w) {
    io.whole(w, w.temperature, w.latent_heat, w.residue, unstored(w.group));
}
void describe(Archive& io, MoteImage& image) { io.whole(image, image.mote, image.warmth); }
void describe(Archive& io, NozzleMemory& m) { io.whole(m, m.owed, m.next, m.serial, unstored(m.padding)); }
void describe(Archive& io, GroupImage& image) { io.whole(image, image.memory, image.motes); }
void describe(Archive& io, WindLoad& load) {
    io.whole(load, load.force, load.torque, load.generation, unstored(load.padding));
}

void describe(Archive& io, ContinuumImage& image) {
    io.whole(image, image.groups, image.owed_tick, image.populations, image.wind_loads);
}

ContinuumImage gather_continuum(const State& state, const Contents& contents) {
    const Continuum& all = state.continuum;
    const ContinuumRegistry& registry = *contents.continuum;
    ContinuumImage image;
    for (const u32 id : registry.groups.live()) {
        const GroupModel& model = registry.groups[id];
        GroupImage& group = image.groups.emplace_back();
        group.memory = all.groups[id].memory;
        for (u32 slot = model.first; slot < model.first + model.count && all.motes[slot].mass != 0; ++slot)
            group.motes.push_back({all.motes[slot], all.warmths[slot]});
    }
    if (registry.wind_cells == 0) return image;

    const Lattice lattice = {{all.table}, all.populations};
    image.owed_tick = lattice.clock().owed;
    image.populations.resize(std::size_t{lattice_directions} * registry.wind_cells);
    for (u32 k = 0; k < lattice_directions; ++k)
        std::memcpy(&image.populations[std::size_t{k} * registry.wind_cells],
                    &all.populations[lattice.present() + k * lattice.wind().stride],
                    registry.wind_cells * sizeof(float));
    for (u32 body = 0; body < contents.registry->body_ids().extent_after(0); ++body)
        image.wind_loads.push_back(all.wind_loads[body]);
    return image;
}

void scatter_continuum(const ContinuumImage& image, const ContinuumRegistry& registry, const State& state) {
    const Continuum& all = state.continuum;
    Rules rules = rules_of(registry.climate, registry.slots.extent());
    rules.wind_clock.owed = image.owed_tick;
    RuleTable{all.table}.rules() = rules;

    auto group = image.groups.begin();
    for (const u32 id : registry.groups.live()) {
        const GroupModel& model = registry.groups[id];
        if (model.emitter)
            all.groups[id] = {nozzle_of(*model.emitter, registry.climate, model.first), group->memory};
        u32 slot = model.first;
        for (const MoteImage& each : (group++)->motes) {
            all.motes[slot] = each.mote;
            (all.warmths[slot++] = each.warmth).group = id;
        }
    }
    for (u32 k = 0; k < lattice_directions && rules.wind.cells != 0; ++k)
        std::memcpy(&all.populations[k * rules.wind.stride],
                    &image.populations[std::size_t{k} * rules.wind.cells], rules.wind.cells * sizeof(float));
    for (u32 body = 0; body < image.wind_loads.size(); ++body) all.wind_loads[body] = image.wind_loads[body];
}

void check_continuum_image(const ContinuumImage& image, const Contents& contents, bool diverged) {
    const ContinuumRegistry& registry = *contents.continuum;
    const auto is_share = [](float share) { return share >= 0 && share <= 1; };
    const float heaviest = rules_of(registry.climate, 0).medium.heaviest;
    require(image.groups.size() == registry.groups.ids().in_use(),
            "the state is not that of these particles");
    auto group = image.groups.begin();
    for (const u32 id : registry.groups.live()) {
        const GroupModel& model = registry.groups[id];
        const bool is_filling = model.emitter && group->motes.size() == group->memory.next;
        require((group->motes.size() == model.count || is_filling) && group->memory.next <= model.count &&
                    is_share(group->memory.owed),
                "a group has other particles than it should");
        for (const auto& [mote, warmth] : (group++)->motes) {
            require(mote.substance < registry.climate.medium.substances.size() && mote.mass > 0 &&
                        mote.mass <= heaviest && (diverged || is_share(warmth.temperature / max_temperature)),
                    "a particle's substance, mass or temperature is out of range");
        }
    }
    const u32 bodies = registry.wind_cells != 0 ? contents.registry->body_ids().extent_after(0) : 0;
    require(image.populations.size() == std::size_t{lattice_directions} * registry.wind_cells &&
                image.wind_loads.size() == bodies && is_share(image.owed_tick),
            "the state is not that of this wind");
}

}  // namespace cairn::core
