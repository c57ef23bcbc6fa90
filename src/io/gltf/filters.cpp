#include "io/gltf/filters.hpp"

#include <algorithm>
#include <optional>
#include <set>
#include <string>

#include "scene/filter_bits.hpp"

namespace cairn::gltf {
namespace {

using core::scene::bit;
using core::scene::mask_bits;

using Systems = std::set<std::string>;

struct Rule {
    Systems systems;
    std::optional<Systems> only;
    Systems except;
    friend auto operator<=>(const Rule&, const Rule&) = default;

    [[nodiscard]] bool accepts(const std::string& system) const {
        return (!only || only->contains(system)) && !except.contains(system);
    }

    /// A collider in no system is turned away only by a filter that accepts nothing at all.
    [[nodiscard]] bool accepts_unnamed() const { return !only || !only->empty(); }

    /// One accepted system is enough. The extension's text says all, but its own samples need this.
    [[nodiscard]] bool accepts(const Rule& other) const {
        if (other.systems.empty()) return accepts_unnamed();
        return std::any_of(other.systems.begin(), other.systems.end(),
                           [&](const std::string& system) { return accepts(system); });
    }
};

Systems read_systems(const Value& names) {
    Systems systems;
    for (const Value& name : names.elements()) systems.insert(name.text());
    return systems;
}

/// A missing value stands for a collider with no filter.
Rule read_rule(const Value& filter, Dialect dialect) {
    Rule rule{read_systems(filter["collisionSystems"]), {}, read_systems(filter["notCollideWithSystems"])};
    if (const Value only = filter["collideWithSystems"]) rule.only = read_systems(only);
    if (dialect == Dialect::Omi && rule.only && rule.only->empty()) rule.only.reset();
    return rule;
}

/// Bit 0 is for colliders in no system, so that a default `Filter` means the same beside these.
std::optional<std::vector<Filter>> bit_per_system(const std::vector<Rule>& rules) {
    Systems systems;
    for (const Rule& rule : rules) systems.insert(rule.systems.begin(), rule.systems.end());
    if (systems.size() >= mask_bits) return {};

    std::vector<Filter> filters;
    for (const Rule& rule : rules) {
        Filter filter{.membership = rule.systems.empty() ? bit(0) : 0};
        if (rule.only) filter.mask = rule.accepts_unnamed() ? bit(0) : 0;
        std::size_t index = 1;
        for (const std::string& system : systems) {
            const std::uint64_t own = bit(index++);
            if (rule.systems.contains(system)) filter.membership |= own;
            filter.mask = rule.accepts(system) ? filter.mask | own : filter.mask & ~own;
        }
        filters.push_back(filter);
    }
    return filters;
}

std::optional<std::vector<Filter>> assign_bits(const std::vector<Rule>& rules) {
    if (auto filters = bit_per_system(rules)) return filters;
    if (rules.size() > core::scene::most_filters_searched) return {};

    core::scene::Relation collide(rules.size(), std::vector<char>(rules.size()));
    for (std::size_t a = 0; a < rules.size(); ++a) {
        for (std::size_t b = 0; b <= a; ++b) {
            collide[a][b] = collide[b][a] = rules[a].accepts(rules[b]) && rules[b].accepts(rules[a]) ? 1 : 0;
        }
    }
    return core::scene::filters_for(collide);
}

/// Which filters the colliders use. The one past the last is the default.
std::vector<bool> filters_in_use(const SceneDesc& scene, std::size_t count) {
    std::vector<bool> used(count + 1);
    for (const NodeDesc& node : scene.nodes) {
        for (const NodeCollider& collider : node.colliders) used[collider.filter.value_or(count)] = true;
        if (node.compound_trigger && node.compound_trigger->filter)
            used[*node.compound_trigger->filter] = true;
    }
    return used;
}

std::vector<Rule> different_rules(const std::vector<Rule>& rules, const std::vector<bool>& wanted) {
    std::set<Rule> different;
    for (std::size_t i = 0; i < rules.size(); ++i) {
        if (wanted[i]) different.insert(rules[i]);
    }
    return {different.begin(), different.end()};
}

}  // namespace

void read_filters(const Spelling& spelling, SceneDesc& scene, Notices& notices) {
    const Value& array = spelling.filters;
    std::vector<Rule> rules;
    for (std::size_t i = 0; i <= array.size(); ++i) {
        const Value filter = array.element(i);
        note_unknown(filter, {"collisionSystems", "collideWithSystems", "notCollideWithSystems"}, notices);
        rules.push_back(read_rule(filter, spelling.dialect));
    }

    std::vector<Rule> sorted = different_rules(rules, std::vector<bool>(rules.size(), true));
    std::optional<std::vector<Filter>> masks = assign_bits(sorted);
    if (!masks) {
        sorted = different_rules(rules, filters_in_use(scene, array.size()));
        masks = assign_bits(sorted);
    }
    if (!masks) {
        array.fail("has " + std::to_string(sorted.size()) +
                   " different filters that do not fit 64-bit masks; use fewer than 64 collision systems");
    }

    for (std::size_t i = 0; i < rules.size(); ++i) {
        const auto found = std::lower_bound(sorted.begin(), sorted.end(), rules[i]);
        const bool has_bits = found != sorted.end() && *found == rules[i];
        const Filter filter =
            has_bits ? (*masks)[found - sorted.begin()] : Filter{.membership = ~std::uint64_t{0}};
        (i < array.size() ? scene.filters.emplace_back() : scene.default_filter) = filter;
        if (!has_bits && i < array.size()) {
            notices.add(NoticeKind::Approximated, array.element(i).pointer(),
                        "no collider uses the filter and no bits are left for it, so it accepts everything");
        }
    }
}

}  // namespace cairn::gltf
