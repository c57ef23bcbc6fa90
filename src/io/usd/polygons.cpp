#include "io/usd/polygons.hpp"

#include <algorithm>
#include <numeric>

namespace cairn::usd {

/// By clipping ears: a corner that turns left, and whose triangle holds no other, can be cut off.
std::vector<std::size_t> triangulate(std::span<const core::cooking::Vector> corners) {
    core::cooking::Vector normal;
    for (std::size_t i = 2; i < corners.size(); ++i)
        normal = normal + cross(corners[i - 1] - corners[0], corners[i] - corners[0]);
    const auto turn = [&](std::size_t a, std::size_t b, std::size_t c) {
        return dot(cross(corners[b] - corners[a], corners[c] - corners[a]), normal);
    };
    const auto coincide = [&](std::size_t a, std::size_t b) {
        return length_squared(corners[a] - corners[b]) == 0;
    };

    std::vector<std::size_t> ring(corners.size()), triangles;
    std::iota(ring.begin(), ring.end(), 0);
    for (std::size_t tip = 1, misses = 0; ring.size() >= 3; tip %= ring.size()) {
        const std::size_t count = ring.size();
        const std::size_t a = ring[(tip + count - 1) % count], b = ring[tip], c = ring[(tip + 1) % count];
        const auto is_within = [&](std::size_t p) {
            return turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0 && !coincide(p, a) &&
                   !coincide(p, b) && !coincide(p, c);
        };
        // A polygon that crosses itself, or has no area, may have no ear.
        if (count == 3 || misses >= count || (turn(a, b, c) > 0 && std::ranges::none_of(ring, is_within))) {
            triangles.insert(triangles.end(), {a, b, c});
            ring.erase(ring.begin() + std::ptrdiff_t(tip));
            if (misses < count) misses = 0;
        } else {
            ++tip;
            ++misses;
        }
    }
    return triangles;
}

}  // namespace cairn::usd
