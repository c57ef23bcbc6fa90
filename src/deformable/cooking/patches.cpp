#include "deformable/cooking/patches.hpp"

#include <bit>
#include <cstdint>
#include <numeric>

#include "geometry/cooking/tensor.hpp"

namespace cairn::core::cooking {
namespace {

constexpr u32 patch_particles = 1024;
constexpr u32 max_phases = 8;

/// For each list of elements, some of them.
using Selection = std::vector<std::vector<u32>>;

struct Batch {
    u32 list;
    std::vector<u32> elements;
};

using Patch = std::vector<Batch>;

class Patcher {
public:
    explicit Patcher(const Draft& draft)
        : draft_(draft), colors_(draft.measures.size()), places_(draft.points) {
        for (std::size_t i = 0; i < draft.frames.size(); ++i)
            places_.push_back((draft.points[i] + draft.points[i + 1]) / 2);
        for (const ElementList& list : draft.elements) {
            std::vector<u32>& all = left_.emplace_back(list.size());
            std::iota(all.begin(), all.end(), 0);
        }
    }

    [[nodiscard]] bool is_done() const {
        return std::ranges::all_of(left_, [](const std::vector<u32>& elements) { return elements.empty(); });
    }

    std::vector<Patch> next_phase(bool is_last) {
        std::vector<Patch> patches;
        for (const Selection& selection : take_elements(cut_particles(is_last))) {
            Patch patch;
            for (u32 list = 0; list < selection.size(); ++list) color(list, selection[list], patch);
            if (!patch.empty()) patches.push_back(std::move(patch));
        }
        // No cut of the next phase should run along one of this phase's.
        const Rotation turn = widen(cairn::Quat{0.2f, 0.35f, 0.1f, 1});
        for (Vector& place : places_) place = rotate(turn, place);
        return patches;
    }

private:
    template <class Visit>
    void for_each_particle(u32 list, u32 element, const Visit& visit) const {
        const std::array particles = draft_.elements[list].particles(element);
        for (u32 k = 0; k < draft_.elements[list].particles_each; ++k) visit(particles[k]);
    }

    /// Returns each particle's patch.
    [[nodiscard]] std::vector<u32> cut_particles(bool whole) const {
        std::vector<u32> patch_of(places_.size(), none), used;
        for (u32 list = 0; list < left_.size(); ++list) {
            for (const u32 element : left_[list])
                for_each_particle(list, element, [&](u32 particle) { patch_of[particle] = 0; });
        }
        for (u32 particle = 0; particle < patch_of.size(); ++particle) {
            if (patch_of[particle] == 0) used.push_back(particle);
        }
        // A second phase costs more than a patch that is a little large.
        if (whole || used.size() <= patch_particles * 3 / 2) return patch_of;
        const u32 run = divide_up(u32(used.size()), divide_up(u32(used.size()), patch_particles));
        order_by_place(used, places_, run);
        for (u32 i = 0; i < used.size(); ++i) patch_of[used[i]] = i / run;
        return patch_of;
    }

    std::vector<Selection> take_elements(std::span<const u32> patch_of) {
        std::vector<Selection> taken;
        for (u32 list = 0; list < left_.size(); ++list) {
            std::vector<u32> left;
            for (const u32 element : left_[list]) {
                const u32 patch = patch_of[draft_.elements[list].particles(element)[0]];
                bool inside = true;
                for_each_particle(list, element,
                                  [&](u32 particle) { inside = inside && patch_of[particle] == patch; });
                if (patch >= taken.size()) taken.resize(patch + 1, Selection(left_.size()));
                (inside ? taken[patch][list] : left).push_back(element);
            }
            left_[list] = std::move(left);
        }
        return taken;
    }

    /// Each takes the first colour that its particles have free, out of 64 at a time.
    void color(u32 list, std::vector<u32> waiting, Patch& patch) {
        while (!waiting.empty()) {
            const std::size_t first = patch.size();
            std::vector<u32> later;
            for (const u32 element : waiting)
                for_each_particle(list, element, [&](u32 particle) { colors_[particle] = 0; });
            for (const u32 element : waiting) {
                std::uint64_t taken = 0;
                for_each_particle(list, element, [&](u32 particle) { taken |= colors_[particle]; });
                const auto free = u32(std::countr_one(taken));
                if (free == 64) {
                    later.push_back(element);
                    continue;
                }
                for_each_particle(list, element,
                                  [&](u32 particle) { colors_[particle] |= std::uint64_t{1} << free; });
                if (first + free == patch.size()) patch.push_back({list, {}});
                patch[first + free].elements.push_back(element);
            }
            waiting = std::move(later);
        }
    }

    const Draft& draft_;
    std::vector<std::uint64_t> colors_;
    std::vector<Vector> places_;
    Selection left_;
};

/// Returns the cell that leads to them.
template <class Item, class Write>
GeometryCell append_all(std::vector<GeometryCell>& cells, const std::vector<Item>& items,
                        const Write& write) {
    const std::size_t first = cells.size();
    cells.resize(first + items.size());
    for (std::size_t i = 0; i < items.size(); ++i) {
        const GeometryCell entry = write(items[i]);
        cells[first + i] = entry;
    }
    return {u32(first), u32(items.size()), 0, 0};
}

}  // namespace

void order_by_place(std::span<u32> items, std::span<const Vector> places, u32 run) {
    if (items.size() <= run) {
        std::ranges::sort(items);
        return;
    }
    Extent extent;
    for (const u32 item : items) extent.include(places[item]);
    const u32 axis = extent.longest_axis();
    const std::size_t half = std::size_t{divide_up(u32(items.size()), run) / 2} * run;
    std::ranges::nth_element(items, items.begin() + std::ptrdiff_t(half), {},
                             [&](u32 item) { return std::pair(along(places[item], axis), item); });
    order_by_place(items.first(half), places, run);
    order_by_place(items.subspan(half), places, run);
}

void add_patches(const Draft& draft, std::vector<GeometryCell>& cells, MeshTables& tables) {
    std::vector<std::vector<Patch>> phases;
    Patcher patcher(draft);
    for (u32 round = 1; !patcher.is_done(); ++round) {
        phases.push_back(patcher.next_phase(round == max_phases));
        tables.patches = max(tables.patches, u32(phases.back().size()));
    }

    const auto write_batch = [&](const Batch& batch) {
        const ElementList& list = draft.elements[batch.list];
        const GeometryCell entry = {u32(list.kind), u32(cells.size()), u32(batch.elements.size()), 0};
        for (u32 k = 0; k < list.cells_each; ++k) {
            for (const u32 element : batch.elements)
                cells.push_back(list.cells[std::size_t{element} * list.cells_each + k]);
        }
        return entry;
    };
    const auto write_patch = [&](const Patch& patch) { return append_all(cells, patch, write_batch); };
    const auto write_phase = [&](const std::vector<Patch>& phase) {
        return append_all(cells, phase, write_patch);
    };
    tables.phases = u32(phases.size());
    tables.phases_at = append_all(cells, phases, write_phase).x;
}

}  // namespace cairn::core::cooking
