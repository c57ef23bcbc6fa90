#include "io/robots/contacts.hpp"

#include <algorithm>

namespace cairn::robots {
namespace {

IndexPair ordered(std::size_t a, std::size_t b) { return std::minmax(a, b); }

/// Parts that one bit of the filters stands for. An exception gives a link or a part kinds of its own.
struct PartKind {
    ContactBits bits{};
    std::optional<std::size_t> link{}, part{};
    friend bool operator==(const PartKind&, const PartKind&) = default;
};

class ContactPlanner {
public:
    ContactPlanner(const Robot& robot, const std::vector<Weld>& welds)
        : robot_(robot), welds_(welds), body_parts_(welds.size()) {
        for (const auto& [a, b] : robot.excluded_links) excluded_.insert(ordered(a, b));
        for (const auto& [a, b] : robot.paired_parts) {
            paired_.insert(ordered(a, b));
            parts_in_pairs_.insert({a, b});
        }
        for (std::size_t i = 0; i < robot.parts.size(); ++i) {
            if (robot.parts[i].collides) body_parts_[head_of(i)].push_back(i);
        }
    }

    ContactPlan plan(Notices& notices) {
        for (const auto& [a, b] : bodies_with_exceptions()) settle(a, b);
        if (make_filters()) return plan_;

        notices.add(NoticeKind::Unsupported, "",
                    "the file's pairs and excludes need more than the 64 bits of a filter, so those that do "
                    "not part two whole bodies of one tree are left out");
        special_links_.clear();
        if (make_filters()) return plan_;
        throw Error(ErrorCode::InvalidFile,
                    "the file has more than 63 combinations of contype and conaffinity");
    }

private:
    [[nodiscard]] std::size_t head_of(std::size_t part) const { return welds_[robot_.parts[part].link].head; }

    [[nodiscard]] bool is_parent(std::size_t head, std::size_t child) const {
        const Link& link = robot_.links[child];
        return link.attachment == Attachment::Jointed && welds_[link.parent].head == head;
    }

    [[nodiscard]] bool should_collide(std::size_t a, std::size_t b) const {
        if (paired_.contains(ordered(a, b))) return true;
        const auto [upper, lower] = ordered(head_of(a), head_of(b));
        const bool meets_children =
            welds_[upper].is_static ? robot_.static_parents_collide : robot_.parents_collide;
        if (is_parent(upper, lower) && !meets_children) return false;
        const Part &first = robot_.parts[a], &second = robot_.parts[b];
        return match(first.bits, second.bits) && !excluded_.contains(ordered(first.link, second.link));
    }

    [[nodiscard]] std::set<IndexPair> bodies_with_exceptions() const {
        std::set<IndexPair> pairs;
        for (std::size_t i = 1; i < welds_.size(); ++i) {
            if (robot_.links[i].attachment == Attachment::Jointed)
                pairs.emplace(welds_[robot_.links[i].parent].head, i);
        }
        for (const auto& [a, b] : excluded_) pairs.insert(ordered(welds_[a].head, welds_[b].head));
        for (const auto& [a, b] : paired_) pairs.insert(ordered(head_of(a), head_of(b)));
        return pairs;
    }

    /// Parts two bodies as wholes where that will do. Otherwise it falls to the filters.
    void settle(std::size_t upper, std::size_t lower) {
        if (upper == lower || (welds_[upper].is_static && welds_[lower].is_static)) return;
        bool any_collide = false;
        std::vector<IndexPair> exceptions;
        for (const std::size_t a : body_parts_[upper]) {
            for (const std::size_t b : body_parts_[lower]) {
                const bool collide = should_collide(a, b);
                any_collide |= collide;
                if (collide != match(robot_.parts[a].bits, robot_.parts[b].bits))
                    exceptions.push_back(ordered(a, b));
            }
        }
        if (exceptions.empty()) return;

        const bool one_joint = is_parent(upper, lower) && robot_.links[lower].joints.size() == 1;
        const bool one_tree = welds_[upper].root == welds_[lower].root && !welds_[upper].is_static;
        if (!any_collide && (one_joint || one_tree)) {
            plan_.apart.emplace(upper, lower);
            return;
        }
        for (const auto& [a, b] : exceptions)
            special_links_.insert({robot_.parts[a].link, robot_.parts[b].link});
    }

    [[nodiscard]] PartKind kind_of(std::size_t index) const {
        const Part& part = robot_.parts[index];
        PartKind kind;
        if (!part.collides) return kind;
        kind.bits = part.bits;
        if (special_links_.contains(part.link)) kind.link = part.link;
        if (kind.link && parts_in_pairs_.contains(index)) kind.part = index;
        return kind;
    }

    /// The first kind is that of a default geom, and has the bit of a default filter. A collider that the
    /// application adds thus meets what such a geom would.
    bool make_filters() {
        constexpr std::size_t bits = 64;
        std::vector<PartKind> kinds{PartKind{}};
        std::vector<std::size_t> examples{0};
        plan_.part_filters.clear();
        for (std::size_t part = 0; part < robot_.parts.size(); ++part) {
            const PartKind kind = kind_of(part);
            const auto place = static_cast<std::uint32_t>(std::ranges::find(kinds, kind) - kinds.begin());
            plan_.part_filters.push_back(place);
            if (place < kinds.size()) continue;
            if (place == bits) return false;
            kinds.push_back(kind);
            examples.push_back(part);
        }

        const auto collide = [&](std::size_t a, std::size_t b) {
            if (b >= kinds.size()) b = 0;
            const bool special = kinds[a].link && kinds[b].link && kinds[a].link != kinds[b].link;
            return special ? should_collide(examples[a], examples[b]) : match(kinds[a].bits, kinds[b].bits);
        };
        for (std::size_t a = 0; a < kinds.size(); ++a) {
            Filter filter{.membership = std::uint64_t{1} << a, .mask = 0};
            for (std::size_t b = 0; b < bits; ++b) filter.mask |= std::uint64_t{collide(a, b)} << b;
            plan_.filters.push_back(filter);
        }
        return true;
    }

    const Robot& robot_;
    const std::vector<Weld>& welds_;
    std::vector<std::vector<std::size_t>> body_parts_;  ///< By head.
    std::set<IndexPair> excluded_, paired_;
    std::set<std::size_t> parts_in_pairs_, special_links_;
    ContactPlan plan_;
};

}  // namespace

ContactPlan plan_contacts(const Robot& robot, const std::vector<Weld>& welds, Notices& notices) {
    return ContactPlanner(robot, welds).plan(notices);
}

}  // namespace cairn::robots
