#include "scene/filter_bits.hpp"

#include <map>

namespace cairn::core::scene {
namespace {

/// Filters that collide with the same others can share a bit, whatever they are called.
std::optional<std::vector<Filter>> bit_per_behavior(const Relation& collide) {
    std::map<std::vector<char>, std::size_t> behaviors;
    std::vector<Filter> filters;
    for (const std::vector<char>& row : collide) {
        const std::size_t index = behaviors.try_emplace(row, behaviors.size()).first->second;
        if (index == mask_bits) return {};
        filters.push_back({.membership = bit(index), .mask = 0});
    }
    for (std::size_t a = 0; a < filters.size(); ++a) {
        for (std::size_t b = 0; b < filters.size(); ++b) {
            if (collide[a][b]) filters[a].mask |= filters[b].membership;
        }
    }
    return filters;
}

/// A bit joins each of its members to each filter that has it in its mask, so it may serve any two sets
/// that collide throughout. Greedily picks the sets that join the most pairs not yet joined. Hundreds of
/// systems that each skip only themselves, such as ragdolls, need some twenty bits this way.
std::optional<std::vector<Filter>> shared_bits(const Relation& collide) {
    const std::size_t count = collide.size();
    std::vector<Filter> filters(count, {.membership = 0, .mask = 0});
    const auto unjoined = [&](std::size_t a, std::size_t b) {
        return collide[a][b] && !(filters[a].membership & filters[b].mask) ? 1u : 0u;
    };

    for (std::size_t index = 0; index <= mask_bits; ++index) {
        std::vector<std::size_t> members, gains(count);
        std::vector<char> in_mask(count, true);
        std::size_t best = 0;
        for (std::size_t a = 0; a < count; ++a) {
            std::size_t gain = 0;
            for (std::size_t b = 0; b < count; ++b)
                gain += in_mask[b] && collide[a][b] ? gains[b] + unjoined(a, b) : 0;
            if (gain <= best) continue;
            best = gain;
            members.push_back(a);
            for (std::size_t b = 0; b < count; ++b) {
                gains[b] += unjoined(a, b);
                if (!collide[a][b]) in_mask[b] = false;
            }
        }
        if (members.empty()) return filters;
        if (index == mask_bits) break;
        for (const std::size_t a : members) filters[a].membership |= bit(index);
        for (std::size_t b = 0; b < count; ++b) filters[b].mask |= in_mask[b] ? bit(index) : 0;
    }
    return {};
}

}  // namespace

std::optional<std::vector<Filter>> filters_for(const Relation& collide) {
    if (auto filters = bit_per_behavior(collide)) return filters;
    return shared_bits(collide);
}

}  // namespace cairn::core::scene
