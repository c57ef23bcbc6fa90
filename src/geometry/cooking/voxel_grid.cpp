/// Checks and edits grids of voxels, which geometry/voxel_layout.hpp lays out.
#include <algorithm>
#include <map>
#include <string>
#include <utility>

#include "geometry/cooked.hpp"
#include "geometry/cooking/material_table.hpp"
#include "geometry/mesh_layout.hpp"
#include "geometry/refusal.hpp"

namespace cairn::core::cooking {
namespace {

constexpr u32 max_voxels_across = 4096;
/// The numbers of their triangles still fit a word.
constexpr std::uint64_t max_voxels = 1u << 28u;

using Brick = CookedVoxels::Brick;

Voxel as_voxel(VoxelIndex index) { return {index.x, index.y, index.z}; }

std::string text_of_voxel(const Voxel& v) {
    return "(" + std::to_string(v.x) + ", " + std::to_string(v.y) + ", " + std::to_string(v.z) + ")";
}

/// From `low` up to, but without, `high`.
struct VoxelBlock {
    Voxel low, high;

    [[nodiscard]] VoxelBlock within(const VoxelBlock& other) const {
        return {{max(low.x, other.low.x), max(low.y, other.low.y), max(low.z, other.low.z)},
                {min(high.x, other.high.x), min(high.y, other.high.y), min(high.z, other.high.z)}};
    }

    void for_each(const auto& visit, u32 stride = 1) const {
        for (u32 z = low.z; z < high.z; z += stride) {
            for (u32 y = low.y; y < high.y; y += stride) {
                for (u32 x = low.x; x < high.x; x += stride) visit(Voxel{x, y, z});
            }
        }
    }

    /// Visits the part of it in each brick.
    void for_each_brick(const auto& visit) const {
        const VoxelBlock aligned = {{low.x & ~brick_mask, low.y & ~brick_mask, low.z & ~brick_mask}, high};
        aligned.for_each(
            [&](const Voxel& at) {
                visit(within({at, at.moved(splat(brick_width))}));
            },
            brick_width);
    }
};

/// Changes a grid, and keeps its moments true. A brick is copied when it is first written to.
class VoxelWriter {
public:
    explicit VoxelWriter(CookedVoxels grid) : grid_(std::move(grid)) {}

    /// The part lies within one brick.
    void write(const VoxelBlock& part, const auto& value_at) {
        const u32 number = grid_.layout.brick_number(part.low);
        std::shared_ptr<MixedBrick>& brick = open_[number];
        if (!brick) brick = copy_of(grid_.bricks[number]);
        part.for_each([&](const Voxel& at) {
            const std::uint8_t value = value_at(at);
            const std::uint8_t old = std::exchange(brick->values[at.place_in_brick()], value);
            if ((old == 0) != (value == 0)) weigh(at, value == 0 ? -1 : 1);
        });
    }

    /// So that a large fill holds no more bricks than it must.
    void close_if_alike(const Voxel& at) {
        const auto open = open_.find(grid_.layout.brick_number(at));
        const auto& values = open->second->values;
        if (!std::equal(values.begin() + 1, values.end(), values.begin())) return;
        grid_.bricks[open->first] = {.value = values[0]};
        open_.erase(open);
    }

    std::shared_ptr<const CookedVoxels> finish() {
        for (auto& [number, brick] : open_) {
            Brick& kept = grid_.bricks[number];
            if (!kept.mixed || kept.mixed->values != brick->values) kept = {.mixed = std::move(brick)};
        }
        const VoxelMoments& sums = grid_.moments;
        const double halves = 2 * double(std::max<std::int64_t>(sums.count, 1));
        const auto mean = [&](std::size_t axis) { return float(double(sums.first[axis]) / halves); };
        grid_.head[4] = cell_of({mean(0), mean(1), mean(2)}, 0);
        return std::make_shared<const CookedVoxels>(std::move(grid_));
    }

    void check_value(std::uint8_t value, const auto& subject) const {
        if (grid_.materials.empty() || value <= grid_.materials.size()) return;
        refuse(subject() + " has the value " + std::to_string(value) + ", but there are " +
               std::to_string(grid_.materials.size()) + " materials");
    }

private:
    static std::shared_ptr<MixedBrick> copy_of(const Brick& brick) {
        if (brick.mixed) return std::make_shared<MixedBrick>(*brick.mixed);
        auto copy = std::make_shared<MixedBrick>();
        copy->values.fill(brick.value);
        return copy;
    }

    void weigh(const Voxel& at, std::int64_t sign) {
        const std::array<std::int64_t, 3> center = {2 * at.x + 1, 2 * at.y + 1, 2 * at.z + 1};
        VoxelMoments& sums = grid_.moments;
        sums.count += sign;
        for (std::size_t axis = 0; axis < 3; ++axis) {
            sums.first[axis] += sign * center[axis];
            sums.squares[axis] += sign * center[axis] * center[axis];
            sums.products[axis] += sign * center[(axis + 1) % 3] * center[(axis + 2) % 3];
        }
    }

    CookedVoxels grid_;
    std::map<u32, std::shared_ptr<MixedBrick>> open_;
};

CookedVoxels empty_grid(const VoxelGridDesc& desc) {
    const Voxel size = as_voxel(desc.size);
    const std::uint64_t count = std::uint64_t{size.x} * size.y * size.z;
    if (std::min({size.x, size.y, size.z}) == 0 || std::max({size.x, size.y, size.z}) > max_voxels_across ||
        count > max_voxels) {
        refuse(
            "a voxel grid needs from 1 to 4096 voxels along each axis, and at most 268435456 in all, got " +
            text_of_voxel(size));
    }
    if (!desc.voxels.empty() && desc.voxels.size() != count)
        refuse("the grid needs " + std::to_string(count) + " voxels, got " +
               std::to_string(desc.voxels.size()));

    std::vector<GeometryCell> head(mesh_header_cells);
    const u32 materials = append_materials(head, desc.materials);
    head[0] = {u32(MeshForm::Voxels), materials, 0, 0};
    head[1] = {u32(head.size()), size.x, size.y, size.z};
    head[3] = cell_of(size.corner(), 0);
    const VoxelLayout layout = {size, 0};
    return {layout,
            desc.materials,
            std::move(head),
            std::vector<Brick>(layout.brick_number(size.moved(splat(-1))) + 1),
            {}};
}

const CookedVoxels& grid_or_refuse(const CookedVoxels* grid) {
    if (grid == nullptr) refuse("the voxel grid is empty");
    return *grid;
}

VoxelBlock block_of(const VoxelEdit& edit, const Voxel& size, const std::string& subject) {
    const Voxel first = as_voxel(edit.first), count = as_voxel(edit.count);
    const auto fits = [](u32 from, u32 length, u32 room) { return from <= room && length <= room - from; };
    if (!fits(first.x, count.x, size.x) || !fits(first.y, count.y, size.y) ||
        !fits(first.z, count.z, size.z)) {
        refuse(subject + ", of " + text_of_voxel(count) + " voxels from " + text_of_voxel(first) +
               ", does not fit a grid of " + text_of_voxel(size));
    }
    return {first, {first.x + count.x, first.y + count.y, first.z + count.z}};
}

}  // namespace
}  // namespace cairn::core::cooking

namespace cairn {

using namespace core::cooking;

VoxelGrid::VoxelGrid(const VoxelGridDesc& desc) {
    VoxelWriter writer(empty_grid(desc));
    const core::VoxelLayout layout = {as_voxel(desc.size), 0};
    VoxelBlock{{}, desc.voxels.empty() ? core::Voxel{} : layout.size}.for_each_brick(
        [&](const VoxelBlock& part) {
            writer.write(part, [&](const core::Voxel& at) {
                const std::uint8_t value = desc.voxels[layout.number_of(at)];
                writer.check_value(value, [&] { return "voxel " + text_of_voxel(at); });
                return value;
            });
            writer.close_if_alike(part.low);
        });
    cooked_ = writer.finish();
}

VoxelGrid VoxelGrid::edited(std::span<const VoxelEdit> edits) const {
    VoxelWriter writer(grid_or_refuse(cooked_.get()));
    for (const VoxelEdit& edit : edits) {
        std::string subject = "edit " + std::to_string(&edit - edits.data());
        writer.check_value(edit.value, [&] { return subject; });
        block_of(edit, cooked_->layout.size, subject).for_each_brick([&](const VoxelBlock& part) {
            writer.write(part, [&](const core::Voxel& /*at*/) { return edit.value; });
            writer.close_if_alike(part.low);
        });
    }
    VoxelGrid grid;
    grid.cooked_ = writer.finish();
    return grid;
}

VoxelIndex VoxelGrid::size() const {
    const core::Voxel size = cooked_ ? cooked_->layout.size : core::Voxel{};
    return {size.x, size.y, size.z};
}

std::uint8_t VoxelGrid::at(VoxelIndex voxel) const {
    const core::VoxelLayout& layout = grid_or_refuse(cooked_.get()).layout;
    if (!layout.holds(as_voxel(voxel)))
        core::refuse("voxel " + text_of_voxel(as_voxel(voxel)) + " is outside a grid of " +
                     text_of_voxel(layout.size));
    return cooked_->value_at(as_voxel(voxel));
}

VoxelIndex VoxelGrid::voxel_of(std::uint32_t triangle) const {
    const core::VoxelLayout& layout = grid_or_refuse(cooked_.get()).layout;
    const core::Voxel voxel = layout.numbered(triangle / core::triangles_per_voxel);
    if (!layout.holds(voxel)) core::refuse("the grid has no triangle " + std::to_string(triangle));
    return {voxel.x, voxel.y, voxel.z};
}

VoxelGridDesc VoxelGrid::description() const {
    if (!cooked_) return {};
    const core::Voxel extent = cooked_->layout.size;
    VoxelGridDesc desc = {.size = size(), .materials = cooked_->materials};
    desc.voxels.reserve(std::size_t{extent.x} * extent.y * extent.z);
    VoxelBlock{{}, extent}.for_each(
        [&](const core::Voxel& at) { desc.voxels.push_back(cooked_->value_at(at)); });
    return desc;
}

}  // namespace cairn
