/// Collision groups and filtered pairs, as masks.
#include <pxr/usd/usdPhysics/collisionGroup.h>
#include <pxr/usd/usdPhysics/filteredPairsAPI.h>

#include <set>

#include "io/usd/physics.hpp"
#include "scene/filter_bits.hpp"

namespace cairn::usd {
namespace {

/// A group, or a prim that is one side of a filtered pair. Each is a set of colliders.
struct Party {
    std::set<std::size_t> listed{};  ///< The parties that it does not meet.
    bool is_inverted = false;        ///< It meets only those instead.
};

/// All that decides what a collider meets.
struct Standing {
    std::set<std::size_t> parties{};
    bool is_disabled = false;
    friend auto operator<=>(const Standing&, const Standing&) = default;
};

class FilterReader {
public:
    FilterReader(Reading& in, const Parsed& parsed, const Roots& roots)
        : in_(in), parsed_(parsed), roots_(roots) {}

    void run(const std::vector<UsdPrim>& prims) {
        for (const UsdPhysicsCollisionGroupDesc& group : parsed_.groups) add_group(group);
        for (const UsdPhysicsCollisionGroupDesc& group : parsed_.groups) link_group(group);
        // The parser has only the pairs on bodies, colliders and roots, and not those on a prim above them.
        for (const UsdPrim& prim : prims) {
            if (const UsdPhysicsFilteredPairsAPI pairs(prim); pairs) add_pairs(pairs);
        }
        for (const UsdPhysicsArticulationDesc& each : parsed_.articulations) add_articulation(each);

        // The first is of the colliders that no rule concerns.
        std::vector<Standing> standings(1);
        std::map<Standing, std::uint32_t> places{{Standing{}, 0}};
        for (const UsdPhysicsShapeDesc& shape : parsed_.shapes) {
            const auto [place, is_new] =
                places.try_emplace(standing_of(shape), std::uint32_t(standings.size()));
            if (is_new) standings.push_back(place->first);
            if (place->second == 0) continue;
            for (NodeCollider& collider : in_.scene.nodes[in_.nodes.at(shape.primPath)].colliders)
                collider.filter = place->second - 1;
        }
        if (standings.size() == 1) return;
        const std::vector<Filter> filters = masks_for(standings);
        in_.scene.default_filter = filters[0];
        in_.scene.filters.assign(filters.begin() + 1, filters.end());
    }

private:
    void add_group(const UsdPhysicsCollisionGroupDesc& group) {
        groups_[group.primPath] = parties_.size();
        for (const SdfPath& merged : group.mergedGroups) groups_[merged] = parties_.size();
        // The parser leaves its own flag unset where the prim does.
        const UsdPhysicsCollisionGroup prim(in_.prim(group.primPath));
        parties_.push_back({.is_inverted = in_.get(prim.GetInvertFilteredGroupsAttr(), false)});
    }

    void link_group(const UsdPhysicsCollisionGroupDesc& group) {
        for (const SdfPath& other : group.filteredGroups) {
            if (const auto found = groups_.find(other); found != groups_.end()) {
                parties_[groups_[group.primPath]].listed.insert(found->second);
            } else if (in_.prim(other)) {
                in_.note(
                    NoticeKind::Assumed, group.primPath,
                    "physics:filteredGroups names " + other.GetString() + ", which is not a collision group");
            }
        }
    }

    std::size_t side_at(const SdfPath& path) {
        const auto [place, is_new] = sides_.try_emplace(path, parties_.size());
        if (is_new) parties_.emplace_back();
        return place->second;
    }

    /// Empty unless the prim is a link.
    [[nodiscard]] std::optional<NodeIndex> root_of(const SdfPath& path) const {
        const auto node = in_.nodes.find(path);
        const auto root = node == in_.nodes.end() ? roots_.end() : roots_.find(node->second);
        return root == roots_.end() ? std::nullopt : std::optional(root->second);
    }

    /// Pairs within an articulation need no bits, however many robots there are.
    void add_pairs(const UsdPhysicsFilteredPairsAPI& pairs) {
        const SdfPath path = pairs.GetPath();
        SdfPathVector others;
        pairs.GetFilteredPairsRel().GetTargets(&others);
        const std::optional<NodeIndex> root = root_of(path);
        for (const SdfPath& other : others) {
            if (!in_.prim(other)) continue;
            if (root && root == root_of(other) && path != other && is_dynamic(in_, in_.nodes[path]) &&
                is_dynamic(in_, in_.nodes[other])) {
                in_.scene.nodes[*root].articulation->ignored_pairs.push_back(
                    {in_.nodes[path], in_.nodes[other]});
            } else {
                const std::size_t one = side_at(path), another = side_at(other);
                parties_[one].listed.insert(another);
            }
        }
    }

    /// An articulation's links need not lie below its prim.
    void add_articulation(const UsdPhysicsArticulationDesc& desc) {
        const auto side = sides_.find(desc.primPath);
        if (side == sides_.end() || is_body(desc.primPath)) return;
        for (const SdfPath& link : desc.articulatedBodies) {
            if (!link.IsEmpty()) sides_of_links_[link].push_back(side->second);
        }
    }

    [[nodiscard]] bool is_body(const SdfPath& path) const {
        const auto node = in_.nodes.find(path);
        return node != in_.nodes.end() && in_.scene.nodes[node->second].body;
    }

    /// A body stands for its own colliders, and any other prim for all below it.
    [[nodiscard]] Standing standing_of(const UsdPhysicsShapeDesc& shape) const {
        if (!shape.collisionEnabled) return {.is_disabled = true};
        Standing standing;
        for (const SdfPath& group : shape.collisionGroups) standing.parties.insert(groups_.at(group));
        for (const SdfPath& path : shape.primPath.GetAncestorsRange()) {
            const auto side = sides_.find(path);
            if (side != sides_.end() && (path == shape.rigidBody || !is_body(path)))
                standing.parties.insert(side->second);
        }
        if (const auto found = sides_of_links_.find(shape.rigidBody); found != sides_of_links_.end())
            standing.parties.insert(found->second.begin(), found->second.end());
        return standing;
    }

    [[nodiscard]] bool accepts(const Standing& one, const Standing& other) const {
        return !one.is_disabled && std::ranges::all_of(one.parties, [&](std::size_t own) {
            const Party& party = parties_[own];
            const auto is_listed = [&](std::size_t each) { return party.listed.contains(each); };
            return std::ranges::any_of(other.parties, is_listed) == party.is_inverted;
        });
    }

    [[nodiscard]] std::vector<Filter> masks_for(const std::vector<Standing>& standings) const {
        const std::size_t count = standings.size();
        if (count <= core::scene::most_filters_searched) {
            core::scene::Relation collide(count, std::vector<char>(count));
            for (std::size_t a = 0; a < count; ++a) {
                for (std::size_t b = 0; b <= a; ++b) {
                    const bool meet =
                        accepts(standings[a], standings[b]) && accepts(standings[b], standings[a]);
                    collide[a][b] = collide[b][a] = char(meet);
                }
            }
            if (auto filters = core::scene::filters_for(collide)) return *filters;
        }
        throw Error(ErrorCode::InvalidFile, "its collision groups and filtered pairs make " +
                                                std::to_string(count) +
                                                " kinds of collider, whose rules do not fit 64-bit masks");
    }

    Reading& in_;
    const Parsed& parsed_;
    const Roots& roots_;
    std::vector<Party> parties_;
    ByPath<std::size_t> groups_, sides_;  ///< Their places in `parties_`.
    ByPath<std::vector<std::size_t>> sides_of_links_;
};

}  // namespace

void read_filters(Reading& in, const std::vector<UsdPrim>& prims, const Parsed& parsed, const Roots& roots) {
    FilterReader(in, parsed, roots).run(prims);
}

}  // namespace cairn::usd
