#include "geometry/cooking/mesh_topology.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <tuple>

#include "geometry/triangle.hpp"

namespace cairn::core::cooking {
namespace {

/// Of more triangles than this on one edge, the rest are not considered as wings.
constexpr std::size_t max_rivals = 16;

/// Fills `places` with the distinct positions in use, and returns the indices into them.
std::vector<u32> weld(std::span<const cairn::Vec3> vertices, std::span<const u32> indices,
                      std::vector<Vec3>& places) {
    std::vector<u32> table(std::bit_ceil(2 * std::min(vertices.size(), indices.size())), none);
    const auto place_of = [&](const cairn::Vec3& v) {
        const Vec3 p = {v.x + 0.0f, v.y + 0.0f, v.z + 0.0f};  // Adding zero turns -0 into 0.
        for (u32 slot = scramble(bits_of(p.x) + scramble(bits_of(p.y) + scramble(bits_of(p.z))));; ++slot) {
            u32& entry = table[slot & (table.size() - 1)];
            if (entry == none) {
                entry = u32(places.size());
                places.push_back(p);
            }
            if (largest(abs(places[entry] - p)) == 0) return entry;
        }
    };
    std::vector<u32> known(vertices.size(), none);
    std::vector<u32> welded(indices.size());
    for (std::size_t i = 0; i < indices.size(); ++i) {
        u32& place = known[indices[i]];
        if (place == none) place = place_of(vertices[indices[i]]);
        welded[i] = place;
    }
    return welded;
}

/// False if the triangle is so thin that rounding decides its normal.
bool has_area(const Vec3& a, const Vec3& b, const Vec3& c) {
    const float longest = max(length(b - a), max(length(c - b), length(a - c)));
    return longest > 1e-15f && length((1 / longest) * triangle_normal(a, b, c)) > 1e-6f * longest;
}

/// Corners are numbered through all triangles, and each names the edge that starts at it.
u32 next_corner(u32 corner) { return corner % 3 == 2 ? corner - 2 : corner + 1; }

struct EdgeUse {
    u32 high_vertex, corner;
};

/// Gives a wing to each triangle on one edge: of several, the one that continues it most nearly flat.
void link_edge(std::span<const EdgeUse> uses, std::span<const u32> corners, Topology& mesh) {
    const auto apex = [&](const EdgeUse& use) { return corners[next_corner(next_corner(use.corner))]; };
    const auto heading = [&](const EdgeUse& use) {
        const Vec3 start = mesh.vertices[corners[uses[0].corner]];
        const Vec3 along = mesh.vertices[corners[next_corner(uses[0].corner)]] - start;
        return normalize_or(cross(normalize_or(along, {}), mesh.vertices[apex(use)] - start), {});
    };
    int balance = 0;
    for (const EdgeUse& use : uses) {
        balance += corners[use.corner] == use.high_vertex ? 1 : -1;
        float flattest = huge;
        for (const EdgeUse& other : uses.first(std::min(uses.size(), max_rivals))) {
            if (apex(other) == apex(use) || mesh.triangles[other.corner / 3].user_index == none) continue;
            const float fold = uses.size() == 2 ? 0 : dot(heading(use), heading(other));
            if (fold >= flattest) continue;
            flattest = fold;
            mesh.triangles[use.corner / 3].wings[use.corner % 3] = apex(other);
        }
    }
    if (balance != 0) mesh.watertight = false;
}

/// Brings the uses of each edge together, with a counting sort by its lower vertex.
void link_edges(std::span<const u32> corners, Topology& mesh) {
    const auto ends = [&](u32 corner) { return std::minmax(corners[corner], corners[next_corner(corner)]); };
    std::vector<u32> starts(mesh.vertices.size() + 1);
    for (u32 corner = 0; corner < corners.size(); ++corner) ++starts[ends(corner).first];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    std::vector<EdgeUse> uses(corners.size());
    for (u32 corner = 0; corner < corners.size(); ++corner)
        uses[--starts[ends(corner).first]] = {ends(corner).second, corner};

    for (u32 low = 0; low < mesh.vertices.size(); ++low) {
        std::span<EdgeUse> rest = std::span(uses).subspan(starts[low], starts[low + 1] - starts[low]);
        std::ranges::sort(rest, {},
                          [](const EdgeUse& use) { return std::tuple(use.high_vertex, use.corner); });
        while (!rest.empty()) {
            std::size_t count = 1;
            while (count < rest.size() && rest[count].high_vertex == rest[0].high_vertex) ++count;
            if (rest[0].high_vertex != low) link_edge(rest.first(count), corners, mesh);
            rest = rest.subspan(count);
        }
    }
}

}  // namespace

Topology link_triangles(std::span<const cairn::Vec3> vertices, std::span<const u32> indices) {
    Topology mesh;
    const std::vector<u32> corners = weld(vertices, indices, mesh.vertices);
    mesh.triangles.reserve(corners.size() / 3);
    for (std::size_t i = 0; i < corners.size(); i += 3) {
        const u32 a = corners[i], b = corners[i + 1], c = corners[i + 2];
        const bool kept = has_area(mesh.vertices[a], mesh.vertices[b], mesh.vertices[c]);
        mesh.triangles.push_back({{a, b, c}, kept ? u32(i / 3) : none, {none, none, none}});
    }
    // Triangles with no area stay until now, since they may be what seals the mesh.
    link_edges(corners, mesh);
    std::erase_if(mesh.triangles, [](const LinkedTriangle& t) { return t.user_index == none; });
    return mesh;
}

}  // namespace cairn::core::cooking
