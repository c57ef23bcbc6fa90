/// Each cube that the surface passes through gives the point that stands out most along its normals' mean.
/// That is a corner or a point of an edge, if the cube has one.
#include <algorithm>
#include <unordered_map>

#include "geometry/cooking/sdf.hpp"

namespace cairn::core::cooking {
namespace {

struct Tangent {
    Vector point, normal;
};

Vector mean_normal(std::span<const Tangent> tangents) {
    Vector sum;
    for (const Tangent& tangent : tangents) sum = sum + tangent.normal;
    return length(sum) > 1e-3 ? normalize(sum) : tangents[0].normal;
}

struct SurfaceCube {
    Vector center;
    std::vector<Tangent> tangents{};  ///< No two are alike, so a narrow face counts as much as a wide one.
    Tangent best{};
    double prominence = -huge;

    void include(const Tangent& tangent) {
        const auto is_alike = [&](const Tangent& known) {
            return dot(known.normal, tangent.normal) > 0.9995;
        };
        if (std::ranges::none_of(tangents, is_alike)) tangents.push_back(tangent);
    }

    /// On a face or along an edge all stand out alike, and the nearest to the centre wins.
    void offer(const Tangent& tangent) {
        const Vector offset = tangent.point - center;
        const double merit = dot(mean_normal(tangents), offset) - 0.01 * length_squared(offset);
        if (merit <= prominence) return;
        prominence = merit;
        best = tangent;
    }

    /// It cannot touch anything along the normal of a face that it is in front of, across a hollow.
    [[nodiscard]] SdfSample sample() const {
        std::vector<Tangent> offered = tangents;
        std::erase_if(offered, [&](const Tangent& t) { return dot(t.normal, best.point - t.point) > 0.05; });
        if (offered.empty()) offered.push_back(best);
        SdfSample result = {best.point, mean_normal(offered), 1};
        for (const Tangent& tangent : offered)
            result.cosine = std::min(result.cosine, dot(result.axis, tangent.normal));
        return result;
    }
};

class SurfaceCubes {
public:
    explicit SurfaceCubes(double width) : width_(width) {}

    /// Shows points all over the triangles to the cubes that hold them.
    void scan(std::span<const SdfTriangle> triangles, void (SurfaceCube::*visit)(const Tangent&)) {
        for (const SdfTriangle& triangle : triangles) {
            const Vector area = cross(triangle[1] - triangle[0], triangle[2] - triangle[0]);
            if (length_squared(area) == 0) continue;
            const Vector normal = normalize(area);
            for_each_small_part(triangle, width_, [&](const SdfTriangle& part) {
                for (const Vector point : part) (cube_at(point).*visit)({point, normal});
            });
        }
    }

    [[nodiscard]] std::span<const SurfaceCube> all() const { return cubes_; }

private:
    SurfaceCube& cube_at(Vector point) {
        const u32 x = u32(point.x / width_), y = u32(point.y / width_), z = u32(point.z / width_);
        const auto [place, is_new] = places_.try_emplace(z << 20u | y << 10u | x, cubes_.size());
        if (is_new) cubes_.push_back({width_ * Vector{x + 0.5, y + 0.5, z + 0.5}});
        return cubes_[place->second];
    }

    double width_;
    std::unordered_map<u32, std::size_t> places_;
    std::vector<SurfaceCube> cubes_;
};

}  // namespace

std::vector<SdfSample> sample_surface(std::span<const SdfTriangle> triangles, double width) {
    SurfaceCubes cubes(width);
    cubes.scan(triangles, &SurfaceCube::include);
    cubes.scan(triangles, &SurfaceCube::offer);
    std::vector<SdfSample> samples;
    samples.reserve(cubes.all().size());
    for (const SurfaceCube& cube : cubes.all()) samples.push_back(cube.sample());
    return samples;
}

}  // namespace cairn::core::cooking
