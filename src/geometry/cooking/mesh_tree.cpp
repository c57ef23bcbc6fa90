#include "geometry/cooking/mesh_tree.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>

#include "geometry/mesh_layout.hpp"

namespace cairn::core::cooking {
namespace {

constexpr u32 max_leaf_triangles = 4;

/// A centre, in whole units of one size along all axes.
struct Item {
    std::array<u32, 3> center;
    u32 triangle;
};

class TreeBuilder {
public:
    TreeBuilder(const Topology& mesh, const Aabb& bounds)
        : mesh_(mesh), origin_(bounds.low), steps_(steps_per_length(bounds)) {
        const u32 count = u32(mesh.triangles.size());
        const float units = 1e9f / largest(bounds.high - bounds.low);
        items_.reserve(count);
        for (u32 i = 0; i < count; ++i) {
            const Aabb box = box_of(i);
            const Vec3 center = units * ((box.low - origin_) + (box.high - origin_));
            items_.push_back({{u32(center.x), u32(center.y), u32(center.z)}, i});
        }
        tree_.nodes.resize(2 * std::size_t(std::bit_ceil(divide_up(count, max_leaf_triangles))));
        tree_.order.reserve(count);
    }

    MeshTree build() && {
        build_node(1, items_);
        return std::move(tree_);
    }

private:
    [[nodiscard]] Aabb box_of(u32 triangle) const {
        const auto [a, b, c] = mesh_.triangles[triangle].corners;
        return triangle_bounds({mesh_.vertices[a], mesh_.vertices[b], mesh_.vertices[c]});
    }

    static u32 widest_axis(std::span<const Item> items) {
        std::array<u32, 3> low = items[0].center, high = low;
        for (const Item& item : items) {
            for (u32 k = 0; k < 3; ++k) {
                low[k] = min(low[k], item.center[k]);
                high[k] = max(high[k], item.center[k]);
            }
        }
        return leading_axis({float(high[0] - low[0]), float(high[1] - low[1]), float(high[2] - low[2])}, 0);
    }

    /// The orders are total, so the tree is the same with any standard library.
    Aabb build_node(u32 node, std::span<Item> items) {  // NOLINT(misc-no-recursion): 25 levels at most
        Aabb box = empty_box();
        u32 link = 0;
        if (node >= tree_.nodes.size() / 2) {
            std::ranges::sort(items, {}, &Item::triangle);
            link = u32(8 * tree_.order.size() + items.size());
            for (const Item& item : items) {
                box = merge(box, box_of(item.triangle));
                tree_.order.push_back(item.triangle);
            }
        } else {
            link = widest_axis(items);
            const std::size_t half = items.size() / 2;
            std::ranges::nth_element(
                items, items.begin() + std::ptrdiff_t(half), {},
                [link](const Item& item) { return std::uint64_t(item.center[link]) << 32u | item.triangle; });
            box = build_node(2 * node, items.first(half));
            box = merge(box, build_node(2 * node + 1, items.subspan(half)));
        }
        const Vec3 low = steps_ * (box.low - origin_), high = steps_ * (box.high - origin_);
        const auto range = [](float from, float to) {
            return u32(min(from, tree_steps)) | u32(min(std::ceil(to), tree_steps)) << 16u;
        };
        tree_.nodes[node] = {range(low.x, high.x), range(low.y, high.y), range(low.z, high.z), link};
        return box;
    }

    const Topology& mesh_;
    Vec3 origin_, steps_;
    std::vector<Item> items_;
    MeshTree tree_;
};

}  // namespace

MeshTree build_tree(const Topology& mesh, const Aabb& bounds) { return TreeBuilder(mesh, bounds).build(); }

}  // namespace cairn::core::cooking
