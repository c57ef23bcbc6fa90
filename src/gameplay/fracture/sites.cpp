#include "gameplay/fracture/sites.hpp"

#include <algorithm>
#include <array>

#include "kernel/scalar.hpp"

namespace cairn::core::cooking {
namespace {

/// Draws points that are equally likely anywhere in the solids.
class VolumeSampler {
public:
    VolumeSampler(std::span<const Polyhedron> solids, u32 seed) : state_(scramble(seed)) {
        for (const Polyhedron& solid : solids) {
            solid.for_each_tetrahedron([&](Vector a, Vector b, Vector c, Vector d, double volume) {
                volume_ += std::max(volume, 0.0);
                tetrahedra_.push_back({{a, b, c, d}, volume_});
            });
        }
    }

    /// The gaps between sorted uniform numbers are uniform barycentric weights.
    Vector draw() {
        const auto chosen =
            std::ranges::lower_bound(tetrahedra_, volume_ * uniform(), {}, &Tetrahedron::volume_so_far);
        std::array marks = {uniform(), uniform(), uniform()};
        std::ranges::sort(marks);
        const auto& [a, b, c, d] = chosen->corners;
        return marks[0] * a + (marks[1] - marks[0]) * b + (marks[2] - marks[1]) * c + (1 - marks[2]) * d;
    }

    /// Of so many draws, the one that scores highest.
    Vector best_of(u32 draws, const auto& score) {
        Vector best = draw();
        for (u32 k = 1; k < draws; ++k) {
            if (const Vector other = draw(); score(other) > score(best)) best = other;
        }
        return best;
    }

private:
    struct Tetrahedron {
        std::array<Vector, 4> corners;
        double volume_so_far;
    };

    double uniform() { return scramble(state_ += 0x9e3779b9u) / 4294967296.0; }

    u32 state_;
    double volume_ = 0;
    std::vector<Tetrahedron> tetrahedra_;
};

}  // namespace

std::vector<Vector> scatter_sites(std::span<const Polyhedron> solids, u32 count, u32 seed,
                                  std::optional<Vector> focus) {
    VolumeSampler sampler(solids, seed);
    std::vector<Vector> sites;
    sites.reserve(count);
    // Mitchell's best candidate keeps sites apart, which avoids slivers.
    const auto room_around = [&](Vector point) {
        double least = huge;
        for (const Vector site : sites) least = std::min(least, length_squared(point - site));
        return least;
    };
    const auto nearness = [&](Vector point) { return -length_squared(point - *focus); };
    for (u32 i = 0; i < count; ++i) {
        // The nearest of k draws lies in about the nearest k-th of the volume.
        const u32 eagerness = 1 + 5 * i / count;
        sites.push_back(focus ? sampler.best_of(eagerness * eagerness, nearness)
                              : sampler.best_of(3, room_around));
    }
    return sites;
}

}  // namespace cairn::core::cooking
