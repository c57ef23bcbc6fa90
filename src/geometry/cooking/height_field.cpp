/// Checks a height field, and lays it out as geometry/mesh_layout.hpp says.
#include <cstring>
#include <string>
#include <utility>

#include "geometry/cooked.hpp"
#include "geometry/cooking/material_table.hpp"
#include "geometry/mesh_layout.hpp"
#include "geometry/refusal.hpp"

namespace cairn::core::cooking {
namespace {

constexpr u32 max_samples = 4097;
constexpr float max_height = 1e9f;
constexpr HeightRange no_heights = {huge, -huge};
static_assert(HeightFieldDesc::hole == field_hole);

void check_count(const char* name, std::size_t count, u32 columns, u32 rows) {
    if (count == std::size_t(columns) * rows) return;
    refuse("the height field needs " + std::to_string(columns) + " x " + std::to_string(rows) + " " + name +
           ", got " + std::to_string(count));
}

void check(const HeightFieldDesc& desc) {
    if (min(desc.columns, desc.rows) < 2 || max(desc.columns, desc.rows) > max_samples) {
        refuse("a height field's columns and rows must be from 2 to 4097, got " +
               std::to_string(desc.columns) + " x " + std::to_string(desc.rows));
    }
    check_range("the height field's thickness", desc.thickness, 0, max_height);
    check_count("heights", desc.heights.size(), desc.columns, desc.rows);
    if (!desc.cells.empty() || desc.materials.size() > 1)
        check_count("cells", desc.cells.size(), desc.columns - 1, desc.rows - 1);
    for (std::size_t i = 0; i < desc.heights.size(); ++i) {
        if (!(abs(desc.heights[i]) <= max_height))
            refuse("height " + std::to_string(i) + " must be finite and within 1e9, got " +
                   text_of(desc.heights[i]));
    }
    for (std::size_t i = 0; i < desc.cells.size(); ++i) {
        const u32 material = desc.cells[i];
        if (material == 0 || material == field_hole || material < desc.materials.size()) continue;
        refuse("cell " + std::to_string(i) + " has material " + std::to_string(material) +
               ", but there are " + std::to_string(desc.materials.size()));
    }
}

HeightRange merged(HeightRange a, HeightRange b) { return {min(a.low, b.low), max(a.high, b.high)}; }

struct Level {
    u32 columns, rows;
    std::vector<HeightRange> blocks = std::vector(std::size_t(columns) * rows, no_heights);

    void include(u32 x, u32 z, HeightRange range) {
        HeightRange& block = blocks[z * columns + x];
        block = merged(block, range);
    }
};

Level finest_level(const HeightFieldDesc& desc) {
    constexpr u32 width = 1u << field_block_shift;
    Level level = {divide_up(desc.columns - 1, width), divide_up(desc.rows - 1, width)};
    for (u32 z = 0; z + 1 < desc.rows; ++z) {
        const float* near = &desc.heights[std::size_t(z) * desc.columns];
        const float* far = near + desc.columns;
        for (u32 x = 0; x + 1 < desc.columns; ++x) {
            if (!desc.cells.empty() && desc.cells[z * (desc.columns - 1) + x] == field_hole) continue;
            level.include(x / width, z / width,
                          {min(min(near[x], near[x + 1]), min(far[x], far[x + 1])),
                           max(max(near[x], near[x + 1]), max(far[x], far[x + 1]))});
        }
    }
    return level;
}

Level coarser_level(const Level& fine) {
    Level level = {divide_up(fine.columns, 2), divide_up(fine.rows, 2)};
    for (u32 z = 0; z < fine.rows; ++z) {
        for (u32 x = 0; x < fine.columns; ++x) level.include(x / 2, z / 2, fine.blocks[z * fine.columns + x]);
    }
    return level;
}

/// Returns the first of the new cells, or 0 if there are none.
template <class T>
u32 append(std::vector<GeometryCell>& cells, const std::vector<T>& items) {
    if (items.empty()) return 0;
    const u32 first = u32(cells.size());
    const u32 bytes = u32(items.size() * sizeof(T));
    cells.resize(first + divide_up(bytes, sizeof(GeometryCell)));
    std::memcpy(&cells[first], items.data(), bytes);
    return first;
}

CookedField cook(HeightFieldDesc desc) {
    check(desc);
    std::vector<Level> levels;
    levels.push_back(finest_level(desc));
    while (levels.back().blocks.size() > 1) levels.push_back(coarser_level(levels.back()));
    const HeightRange all = levels.back().blocks[0];
    if (all.low > all.high) refuse("every cell of the height field is a hole");
    const float half_x = 0.5f * float(desc.columns - 1), half_z = 0.5f * float(desc.rows - 1);
    const Aabb bounds = {{-half_x, all.low - desc.thickness, -half_z}, {half_x, all.high, half_z}};

    std::vector<GeometryCell> cells(mesh_header_cells + levels.size());
    const u32 materials = append_materials(cells, desc.materials);
    for (std::size_t i = 0; i < levels.size(); ++i) {
        const u32 first = append(cells, levels[i].blocks);
        cells[mesh_header_cells + i] = {first, levels[i].columns, levels[i].rows, 0};
    }
    cells.reserve(cells.size() + desc.heights.size() / 4 + desc.cells.size() / 16 + 2);
    const u32 heights = append(cells, desc.heights);
    const u32 cell_materials = append(cells, desc.cells);
    cells[0] = {u32(MeshForm::Field), materials, heights, cell_materials};
    cells[1] = {mesh_header_cells, desc.columns, desc.rows, u32(levels.size())};
    cells[2] = cell_of(bounds.low, desc.thickness);
    cells[3] = cell_of(bounds.high, 0);
    cells[4] = cell_of(0.5f * (bounds.low + bounds.high), 0);
    return {std::move(desc), std::move(cells), bounds};
}

}  // namespace
}  // namespace cairn::core::cooking

namespace cairn {

HeightField::HeightField(HeightFieldDesc desc)
    : cooked_(std::make_shared<const core::CookedField>(core::cooking::cook(std::move(desc)))) {}

const HeightFieldDesc& HeightField::description() const {
    static const HeightFieldDesc nothing;
    return cooked_ ? cooked_->desc : nothing;
}

}  // namespace cairn
