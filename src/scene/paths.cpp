/// A path is names between slashes. "name[2]" is the third of the siblings with that name, and a backslash
/// makes the next character plain.
#include "scene/paths.hpp"

#include <algorithm>
#include <charconv>
#include <map>

#include "geometry/refusal.hpp"
#include "scene/hierarchy.hpp"
#include "scene/notices.hpp"

namespace cairn::core::scene {
namespace {

/// With no node, the family is the roots.
using Family = std::optional<NodeIndex>;

struct Segment {
    std::string name{};
    std::optional<std::uint32_t> rank{};
};

/// Takes a number from the front of the text.
std::optional<std::uint32_t> take_number(std::string_view& text) {
    std::uint32_t number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc{}) return std::nullopt;
    text.remove_prefix(static_cast<std::size_t>(end - text.data()));
    return number;
}

std::vector<Segment> split_path(std::string_view path) {
    std::vector<Segment> segments(1);
    while (!path.empty()) {
        char letter = path.front();
        path.remove_prefix(1);
        if (letter == '/') {
            segments.emplace_back();
            continue;
        }
        if (letter == '[') {
            std::string_view rest = path;
            const std::optional<std::uint32_t> rank = take_number(rest);
            if (rank && (rest == "]" || rest.starts_with("]/"))) {
                segments.back().rank = rank;
                path = rest.substr(1);
                continue;
            }
        } else if (letter == '\\' && !path.empty()) {
            letter = path.front();
            path.remove_prefix(1);
        }
        segments.back().name += letter;
    }
    return segments;
}

std::vector<Family> matching_children(const SceneDesc& desc, const Hierarchy& hierarchy,
                                      const std::vector<Family>& families, const Segment& segment) {
    std::vector<Family> matches;
    if (segment.name.empty() && !segment.rank) return matches;
    for (const Family family : families) {
        std::uint32_t rank = 0;
        for (const NodeIndex child : hierarchy.children(family)) {
            if (desc.nodes[child].name != segment.name) continue;
            if (segment.rank.value_or(rank) == rank) matches.emplace_back(child);
            ++rank;
        }
    }
    return matches;
}

std::string path_in(const SceneDesc& desc, const Hierarchy& hierarchy, NodeIndex node) {
    std::string path;
    for (const NodeIndex step : lineage(desc, node)) {
        const std::string& name = desc.nodes[step].name;
        path += '/';
        for (const char letter : name) {
            if (letter == '/' || letter == '[' || letter == '\\') path += '\\';
            path += letter;
        }
        std::size_t namesakes = 0, rank = 0;
        for (const NodeIndex sibling : hierarchy.children(desc.nodes[step].parent)) {
            if (sibling == step) rank = namesakes;
            if (desc.nodes[sibling].name == name) ++namesakes;
        }
        if (namesakes > 1 || name.empty()) path.append("[").append(std::to_string(rank)).append("]");
    }
    return path;
}

}  // namespace

std::vector<std::optional<NodeIndex>> match_paths(const SceneDesc& from, const SceneDesc& to) {
    const Hierarchy old_tree(from), new_tree(to);
    std::vector<std::optional<NodeIndex>> matches(to.nodes.size());
    const auto match_family = [&](Family old_parent, Family new_parent) {
        // Equal keys stay in the order of their insertion.
        std::multimap<std::string_view, NodeIndex> unmatched;
        for (const NodeIndex child : old_tree.children(old_parent))
            unmatched.emplace(from.nodes[child].name, child);
        for (const NodeIndex child : new_tree.children(new_parent)) {
            const auto first = unmatched.lower_bound(to.nodes[child].name);
            if (first == unmatched.end() || first->first != to.nodes[child].name) continue;
            matches[child] = first->second;
            unmatched.erase(first);
        }
    };
    match_family(std::nullopt, std::nullopt);
    for (const NodeIndex node : new_tree.order()) {
        if (matches[node]) match_family(matches[node], node);
    }
    return matches;
}

std::optional<std::pair<NodeIndex, std::string_view>> node_of_pointer(std::string_view pointer) {
    constexpr std::string_view prefix = "/nodes/";
    if (!pointer.starts_with(prefix)) return std::nullopt;
    pointer.remove_prefix(prefix.size());
    const std::optional<std::uint32_t> node = take_number(pointer);
    if (!node || !pointer.starts_with('/')) return std::nullopt;
    return std::pair{*node, pointer};
}

}  // namespace cairn::core::scene

namespace cairn {

std::vector<NodeIndex> SceneDesc::find_all(std::string_view path) const {
    const core::scene::Hierarchy hierarchy(*this);
    const bool anchored = path.starts_with('/');
    std::vector<core::scene::Family> families{std::nullopt};
    if (!anchored) families.insert(families.end(), hierarchy.order().begin(), hierarchy.order().end());
    for (const auto& segment : core::scene::split_path(path.substr(anchored ? 1 : 0)))
        families = matching_children(*this, hierarchy, families, segment);

    std::vector<NodeIndex> found;
    found.reserve(families.size());
    for (const core::scene::Family node : families) found.push_back(node.value());
    std::sort(found.begin(), found.end());
    if (!found.empty() || path.empty()) return found;
    // A name such as "left/right" also works as it stands.
    for (NodeIndex node = 0; node < nodes.size(); ++node) {
        if (nodes[node].name == path) found.push_back(node);
    }
    return found;
}

NodeIndex SceneDesc::find(std::string_view path) const {
    using core::scene::in_quotes;
    const std::vector<NodeIndex> found = find_all(path);
    if (found.size() == 1) return found[0];
    if (found.empty()) core::refuse("no node has the path " + in_quotes(path));
    core::refuse(std::to_string(found.size()) + " nodes match " + in_quotes(path) + ", such as " +
                 in_quotes(path_of(found[0])) + " and " + in_quotes(path_of(found[1])));
}

std::string SceneDesc::path_of(NodeIndex node) const {
    return core::scene::path_in(*this, core::scene::Hierarchy(*this), node);
}

}  // namespace cairn
