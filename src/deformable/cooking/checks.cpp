#include <string>

#include "deformable/cooking/draft.hpp"
#include "geometry/refusal.hpp"

namespace cairn::core::cooking {
namespace {

constexpr std::size_t max_vertices = 1u << 23u;
constexpr std::size_t max_indices = 1u << 26u;
constexpr float max_coordinate = 1e6f;
constexpr double least_edge = 1e-5;
/// Of an element's height to its longest edge. Beyond this, floats cannot tell its shape.
constexpr double least_aspect = 1e-4;

void check_points(const char* noun, std::span<const cairn::Vec3> points) {
    if (points.size() > max_vertices)
        refuse("a deformable mesh has at most " + std::to_string(max_vertices) + " vertices");
    for (std::size_t i = 0; i < points.size(); ++i) {
        const auto [x, y, z] = points[i];
        if (!(abs(x) <= max_coordinate && abs(y) <= max_coordinate && abs(z) <= max_coordinate))
            refuse(noun + (" " + std::to_string(i)) + " is not finite, or lies more than " +
                   text_of(max_coordinate) + " m out");
    }
}

void check_indices(const std::string& noun, std::span<const u32> indices, u32 each, std::size_t vertices) {
    if (indices.empty() || indices.size() % each != 0 || indices.size() > max_indices) {
        refuse("each " + noun + " takes " + std::to_string(each) + " indices, from " + std::to_string(each) +
               " to " + std::to_string(max_indices) + " in all, got " + std::to_string(indices.size()));
    }
    for (std::size_t i = 0; i < indices.size(); ++i) {
        if (indices[i] < vertices) continue;
        refuse(noun + " " + std::to_string(i / each) + " names vertex " + std::to_string(indices[i]) +
               ", but there are " + std::to_string(vertices));
    }
}

bool is_degenerate(std::span<const Vector> p) {
    double longest = 0;
    for (std::size_t i = 0; i < p.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            if (length(p[i] - p[j]) < least_edge) return true;
            longest = std::max(longest, length(p[i] - p[j]));
        }
    }
    if (p.size() == 3) return length(cross(p[1] - p[0], p[2] - p[0])) < least_aspect * longest * longest;
    if (p.size() == 2) return false;
    double widest = least_aspect * longest * longest;
    for (std::size_t k = 0; k < 4; ++k)
        widest = std::max(widest, length(cross(p[(k + 1) % 4] - p[k], p[(k + 2) % 4] - p[k])));
    return 6 * std::abs(signed_volume(p[0], p[1], p[2], p[3])) < least_aspect * longest * widest;
}

}  // namespace

void check_source(const MeshSource& source) {
    const auto kind = std::size_t(source.kind);
    const std::string noun = std::array{"tetrahedron", "triangle", "segment"}[kind];
    check_points("vertex", source.vertices);
    check_points("skin vertex", source.skin_vertices);
    if (source.kind == ElementKind::Segment && source.vertices.size() < 2)
        refuse("a rope needs at least 2 points");
    check_indices(noun, source.indices, source.corners(), source.vertices.size());
    if (!source.skin_vertices.empty() || !source.skin_indices.empty())
        check_indices("skin triangle", source.skin_indices, 3, source.skin_vertices.size());
    const double warp = length(widen(source.warp));
    if (source.kind == ElementKind::Triangle && !(warp > 0 && std::isfinite(warp)))
        refuse("warp must be a finite direction");

    std::vector<bool> used(source.vertices.size());
    std::vector<Vector> corners(source.corners());
    for (std::size_t element = 0; element < source.elements(); ++element) {
        for (std::size_t k = 0; k < corners.size(); ++k) {
            const u32 vertex = source.indices[element * corners.size() + k];
            corners[k] = widen(source.vertices[vertex]);
            used[vertex] = true;
        }
        if (is_degenerate(corners))
            refuse(noun + " " + std::to_string(element) +
                   std::array{" is flat", " is degenerate: it has no area", " has no length"}[kind]);
    }
    if (const auto unused = std::find(used.begin(), used.end(), false); unused != used.end())
        refuse("vertex " + std::to_string(unused - used.begin()) + " is in no " + noun +
               ", and so would have no mass");
}

}  // namespace cairn::core::cooking
