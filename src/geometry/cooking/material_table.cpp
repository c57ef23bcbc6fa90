#include "geometry/cooking/material_table.hpp"

#include <cairn/error.hpp>
#include <string>

#include "geometry/mesh_layout.hpp"
#include "geometry/packing.hpp"
#include "geometry/refusal.hpp"

namespace cairn::core::cooking {

u32 append_materials(std::vector<GeometryCell>& cells, std::span<const Material> materials) {
    if (materials.size() > field_hole)
        refuse("at most 255 materials are allowed, got " + std::to_string(materials.size()));
    const u32 first = materials.empty() ? 0 : u32(cells.size());
    for (std::size_t i = 0; i < materials.size(); ++i) {
        try {
            const Surface s = surface_of(materials[i]);
            cells.push_back(cell_of({s.static_friction, s.friction, s.restitution}, s.rolling_resistance));
            cells.push_back({u32(s.friction_combine), u32(s.restitution_combine), 0, 0});
        } catch (const Error& error) {
            refuse("material " + std::to_string(i) + ": " + error.what());
        }
    }
    return first;
}

}  // namespace cairn::core::cooking
