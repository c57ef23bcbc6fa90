/// Masks as named collision systems.
#include <map>

#include "io/gltf/write/draft.hpp"

namespace cairn::gltf::write {
namespace {

constexpr std::size_t layer_count = 64;
using LayerNames = std::array<std::string, layer_count>;

bool same_filter(const Filter& a, const Filter& b) {
    return a.membership == b.membership && a.mask == b.mask;
}
bool collide(const Filter& a, const Filter& b) {
    return (a.membership & b.mask) != 0 && (b.membership & a.mask) != 0;
}

/// A bit is named after a system of the source that has just the same members.
LayerNames name_layers(const Draft& draft) {
    std::map<std::string, std::vector<bool>> systems;
    const std::vector<Filter>& loaded = draft.loaded.filters;
    for (std::size_t i = 0; i < loaded.size(); ++i) {
        for (const Value& name : draft.spelling.filters.element(i)["collisionSystems"].elements())
            systems.try_emplace(name.text(), loaded.size()).first->second[i] = true;
    }
    LayerNames names;
    auto unused = systems;
    for (std::size_t bit = 0; bit < layer_count; ++bit) {
        std::vector<bool> members(loaded.size());
        for (std::size_t i = 0; i < loaded.size(); ++i) members[i] = (loaded[i].membership >> bit & 1) != 0;
        const auto system =
            std::ranges::find_if(unused, [&](const auto& each) { return each.second == members; });
        if (system != unused.end()) {
            names[bit] = unused.extract(system).key();
        } else {
            names[bit] = "layer " + std::to_string(bit);
            while (systems.contains(names[bit])) names[bit] += "'";
        }
    }
    return names;
}

Json names_of(std::uint64_t bits, const LayerNames& names) {
    Json list = Json::array();
    for (std::size_t bit = 0; bit < layer_count; ++bit) {
        if ((bits >> bit & 1) != 0) list.push_back(names[bit]);
    }
    return list;
}

/// As it was, but within the schema, which allows only one of the two lists.
Json unchanged_filter(const Value& original, Dialect dialect) {
    Json json = carried(original);
    if (dialect == Dialect::Omi && original["collideWithSystems"].size() == 0)
        json.erase("collideWithSystems");
    if (!json.contains("collideWithSystems") || !json.contains("notCollideWithSystems")) return json;
    const Json refused = json["notCollideWithSystems"];
    Json accepted = Json::array();
    for (const Json& name : json["collideWithSystems"]) {
        if (std::find(refused.begin(), refused.end(), name) == refused.end()) accepted.push_back(name);
    }
    json["collideWithSystems"] = std::move(accepted);
    json.erase("notCollideWithSystems");
    return json;
}

}  // namespace

/// One more than the scene has, if colliders that name none need it.
Json list_filters(Draft& draft) {
    std::vector<Filter> filters = draft.scene.filters;
    const Filter usual = draft.scene.default_filter;
    Json list = Json::array();
    if (std::ranges::equal(filters, draft.loaded.filters, same_filter) &&
        same_filter(usual, draft.loaded.default_filter)) {
        for (const Value& original : draft.spelling.filters.elements())
            list.push_back(unchanged_filter(original, draft.spelling.dialect));
        return list;
    }

    std::uint64_t used = usual.membership;
    for (const Filter& filter : filters) used |= filter.membership;
    const auto accepted = [&](const Filter& filter) {
        return filter.membership == 0 ? 0 : filter.mask & used;
    };
    // In glTF, a collider with no filter meets all that accept anything.
    const auto agrees = [&](const Filter& filter) {
        return collide(usual, filter) == (accepted(filter) != 0);
    };
    if (!collide(usual, usual) || !std::ranges::all_of(filters, agrees)) filters.push_back(usual);

    const LayerNames names = name_layers(draft);
    for (const Filter& filter : filters) {
        Json json = carried(draft.spelling.filters.element(list.size()), {"notCollideWithSystems"});
        const bool accepts_all = used != 0 && accepted(filter) == used;
        put_filled(json, "collisionSystems", names_of(filter.membership, names));
        put(json, "collideWithSystems", accepts_all ? Json() : names_of(accepted(filter), names));
        list.push_back(std::move(json));
    }
    return list;
}

}  // namespace cairn::gltf::write
