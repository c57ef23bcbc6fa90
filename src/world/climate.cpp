#include "world/climate.hpp"

#include <algorithm>
#include <string>

#include "continuum/filling.hpp"
#include "continuum/particles/laws.hpp"
#include "state/filters.hpp"
#include "world/checks.hpp"

namespace cairn::core {
namespace {

/// In a part, sound may cross this share of a cell. A mote that is alone would be unstable from 1 / √3 on.
constexpr float sound_share = 0.4f;
/// The same for a mote at the top speed.
constexpr float travel_share = 0.75f;
/// The grid's whole numbers would be too coarse for the lighter.
constexpr float max_density_ratio = 1000;

void check_count(const char* what, std::size_t count, u32 most) {
    if (count > most)
        refuse(std::string("there may be ") + std::to_string(most) + " " + what + " at most, got " +
               std::to_string(count));
}

/// Adds to an error which item of the list it is about.
template <class Item, class Convert>
void convert_each(const char* noun, const std::vector<Item>& items, const Convert& convert) {
    for (u32 i = 0; i < items.size(); ++i) {
        try {
            convert(items[i], i);
        } catch (const Error& error) {
            refuse(noun + (" " + std::to_string(i)) + ": " + error.what());
        }
    }
}

u32 check_substance(const Medium& medium, u32 substance) {
    if (substance >= medium.substances.size())
        refuse("there is no substance " + std::to_string(substance) + " among the medium's " +
               std::to_string(medium.substances.size()));
    return substance;
}

Mechanics mechanics_of(const Substance& s, float cell) {
    if (u32(s.kind) > u32(SubstanceKind::Gas)) refuse("kind is not a SubstanceKind");
    const float density = check_range("density", s.density, 1e-3f, 1e6f);
    const float modulus = check_range("stiffness", s.stiffness, 1, 1e13f) / density;
    const float poisson = check_range("poisson_ratio", s.poisson_ratio, 0, 0.49f);
    const SinCos friction = sin_cos(check_range("friction_angle", s.friction_angle, 0, 1.2f));
    const bool is_liquid = s.kind == SubstanceKind::Liquid;
    return {.nature = Nature(s.kind),
            .shear = is_liquid ? 0 : modulus / (1 + poisson),
            .lambda = is_liquid ? modulus : modulus * poisson / ((1 + poisson) * (1 - 2 * poisson)),
            .viscosity = 2 * check_range("viscosity", s.viscosity, 0, 1e9f) / density,
            .yield_strain = check_range("yield_strain", s.yield_strain, 0, 1),
            .tearing_strain = check_range("tearing_strain", s.tearing_strain, 0, 1),
            .hardening = check_range("hardening", s.hardening, 0, 100),
            .friction_slope = friction.sin / friction.cos,
            .cohesion = check_range("cohesion", s.cohesion, 0, s.stiffness) / density,
            .friction = check_range("friction", s.friction, 0, max_substance_friction),
            .volume = 1 / (density * cell * cell * cell),
            .drag = check_range("drag", s.drag, 0, 1e6f)};
}

Thermals thermals_of(const Substance& s) {
    return {.heat_capacity = check_range("heat_capacity", s.heat_capacity, 1e-3f, 1e9f),
            .conductivity = check_range("conductivity", s.conductivity, 0, 1e12f),
            .expansion = check_range("expansion", s.expansion, -1, 1),
            .wetting = check_range("wetting", s.wetting, 0, 1e6f),
            .corrosion = check_range("corrosion", s.corrosion, 0, 1e6f),
            .density = s.density,
            .above = {huge, 0, 0},
            .below = {-huge, 0, 0}};
}

/// Solids stiffen as they are strained, and snow as it is packed.
float stable_rate(const Mechanics& own, float cell) {
    if (own.nature == Nature::Gas) return 0;
    const float stiffening = own.nature == Nature::Elastic                     ? 1 + own.yield_strain
                             : own.nature == Nature::Snow && own.hardening > 0 ? max_hardening
                                                                               : 1;
    return sqrt(stiffening * (own.lambda + own.shear)) / (sound_share * cell) +
           4 * own.viscosity / (cell * cell);
}

void add_phase_change(Rules& rules, const Medium& medium, const PhaseChange& change) {
    Thermals& cold = rules.substances[check_substance(medium, change.cold)].thermals;
    Thermals& hot = rules.substances[check_substance(medium, change.hot)].thermals;
    if (cold.above.temperature != huge)
        refuse("substance " + std::to_string(change.cold) + " already has a hotter phase");
    cold.above = {check_temperature("temperature", change.temperature),
                  check_range("latent_heat", change.latent_heat, 0, 1e9f), change.hot};
    if (hot.below.temperature == -huge) hot.below = {change.temperature, change.latent_heat, change.cold};
    if (cold.below.temperature >= cold.above.temperature || hot.above.temperature <= change.temperature)
        refuse("each phase must end at a higher temperature than it begins at");
}

ReactionRecord reaction_record_of(const Reaction& r, const Medium& medium) {
    return {.reactant = check_substance(medium, r.reactant),
            .product = check_substance(medium, r.product),
            .partners = r.partner ? 1u << check_substance(medium, *r.partner) : 0,
            .min_temperature = check_temperature("min_temperature", r.min_temperature),
            .max_temperature =
                min(check_range("max_temperature", r.max_temperature, r.min_temperature, infinity), huge),
            .rate = min(check_range("rate", r.rate, 0, infinity), huge),
            .heat = check_range("heat", r.heat, -1e9f, 1e9f),
            .padding = 0};
}

void add_substances(Rules& rules, const Medium& medium) {
    MediumRecord& all = rules.medium;
    float densest = 0, lightest = huge;
    check_count("substances", medium.substances.size(), max_substances);
    convert_each("substance", medium.substances, [&](const Substance& s, u32 i) {
        rules.substances[i] = {mechanics_of(s, all.cell), thermals_of(s)};
        all.rate = max(all.rate, stable_rate(rules.substances[i].mechanics, all.cell));
        all.heaviest = max(all.heaviest, mote_mass(medium, i));
        all.best_conductivity = max(all.best_conductivity, s.conductivity);
        // A round may take half of what sets a mote apart from its nodes.
        all.heat_rate =
            max(all.heat_rate, 8 * s.conductivity / (s.density * s.heat_capacity * all.cell * all.cell));
        all.has_gas |= u32(s.kind == SubstanceKind::Gas);
        densest = max(densest, s.density);
        if (s.kind != SubstanceKind::Gas) lightest = min(lightest, s.density);
    });
    if (densest > max_density_ratio * lightest)
        refuse("only a gas may be over " + text_of(max_density_ratio) +
               " times as light as another substance, got densities of " + text_of(lightest) + " and " +
               text_of(densest));
    for (SubstanceRecord& each : rules.substances)
        each.thermals.conductivity *= inverse_or_zero(all.best_conductivity);
}

void add_medium(Rules& rules, const Medium& medium) {
    MediumRecord& all = rules.medium;
    all.cell = check_range("cell_size", medium.cell_size, 1e-4f, 1e3f);
    all.per_cell = 1 / all.cell;
    all.max_speed = check_range("max_speed", medium.max_speed, 1e-3f, 1e5f);
    all.rate = all.max_speed / (travel_share * all.cell);
    all.filter = filter_of(medium.filter);
    add_substances(rules, medium);
    convert_each("phase change", medium.phase_changes,
                 [&](const PhaseChange& change, u32 /*place*/) { add_phase_change(rules, medium, change); });
    check_count("reactions", medium.reactions.size(), max_reactions);
    all.reaction_count = u32(medium.reactions.size());
    convert_each("reaction", medium.reactions, [&](const Reaction& reaction, u32 i) {
        rules.reactions[i] = reaction_record_of(reaction, medium);
    });
}

void add_heat(Rules& rules, const Heat& heat) {
    check_count("sources of heat", heat.sources.size(), max_heat_sources);
    rules.heat = {check_temperature("ambient", heat.ambient),
                  check_range("transfer", heat.transfer, 0, 1e9f),
                  u32(heat.sources.size()),
                  {}};
    convert_each("source", heat.sources, [&](const HeatSource& source, u32 i) {
        rules.sources[i] = {check_vector("position", source.position),
                            check_not_negative("radius", source.radius),
                            check_temperature("temperature", source.temperature),
                            check_range("transfer", source.transfer, 0, 1e9f),
                            check_range("power", source.power, -1e9f, 1e9f),
                            0};
    });
}

}  // namespace

Rules rules_of(const Climate& climate, u32 motes) {
    Rules rules = {};
    add_medium(rules, climate.medium);
    add_heat(rules, climate.heat);
    if (climate.wind) rules.wind = wind_record_of(*climate.wind);
    rules.census = {motes, u32(climate.warm), {}};
    return rules;
}

Nozzle nozzle_of(const EmitterDesc& desc, const Climate& climate, u32 first) {
    const Vec3 velocity = check_vector("velocity", desc.velocity);
    const float radius = check_range("radius", desc.radius, 1e-6f, 1e4f);
    const float spacing = climate.medium.cell_size / 2;
    if (length(velocity) > climate.medium.max_speed)
        refuse("an emitter's speed of " + text_of(length(velocity)) +
               " m/s is above the medium's max_speed of " + text_of(climate.medium.max_speed));
    if (desc.count == 0 || desc.count > max_motes)
        refuse("an emitter's count must be from 1 to " + std::to_string(max_motes) + ", got " +
               std::to_string(desc.count));
    return {.position = check_vector("position", desc.position),
            .first = first,
            .velocity = velocity,
            .count = desc.count,
            .radius = radius,
            .rate = pi * radius * radius * length(velocity) / (spacing * spacing * spacing),
            .mass = mote_mass(climate.medium, desc.substance),
            .temperature = check_temperature("temperature", desc.temperature.value_or(climate.heat.ambient)),
            .substance = desc.substance,
            .recycles = u32(desc.recycles),
            .padding = {}};
}

ContinuumPlan plan_of(const Rules& rules) {
    if (rules.census.motes == 0) return {.wind_rate = rules.wind.rate};
    constexpr float once = 1e-30f;
    const bool drifts = (rules.medium.has_gas | rules.wind.cells) != 0;
    return {rules.medium.rate,
            rules.census.warm != 0 ? max(rules.medium.heat_rate, once)
            : drifts               ? once
                                   : 0,
            rules.wind.rate};
}

float mote_mass(const Medium& medium, u32 substance) {
    const float spacing = medium.cell_size / 2;
    return medium.substances[check_substance(medium, substance)].density * spacing * spacing * spacing;
}

float check_temperature(const char* name, float temperature) {
    return check_range(name, temperature, 0, max_temperature);
}

}  // namespace cairn::core
