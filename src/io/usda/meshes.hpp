/// Mesh prims, of which those with the same points refer to one prototype.
#pragma once

#include <span>

#include "io/usda/draft.hpp"

namespace cairn::usda {

/// With no `corner_counts`, all faces are triangles.
void write_faces(Prim& mesh, const std::vector<Vec3>& points, const std::vector<std::uint32_t>& corners,
                 std::vector<std::uint32_t> corner_counts = {});

/// Geometry goes by its address. All uses are counted first, and then each is written.
class SharedMeshes {
public:
    explicit SharedMeshes(Draft& draft) : draft_(draft) {}

    void count_use(const void* geometry) { ++entries_[geometry].uses; }
    /// The prim that must be given the geometry: `user` itself, a new prototype, or none.
    Prim* home_of(const void* geometry, Prim& user, std::string_view name);

private:
    struct Entry {
        std::size_t uses = 0;
        Prim* prototype = nullptr;
    };
    Draft& draft_;
    std::map<const void*, Entry> entries_;
};

}  // namespace cairn::usda
