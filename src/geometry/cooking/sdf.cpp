#include "geometry/cooking/sdf.hpp"

#include <algorithm>
#include <cstring>
#include <string>
#include <tuple>

#include "geometry/refusal.hpp"
#include "geometry/sdf_layout.hpp"

namespace cairn::core::cooking {
namespace {

constexpr u32 least_resolution = 8, most_resolution = 512;
/// Nodes beyond the bounds on each side. The half keeps the nodes off the faces of the bounds.
constexpr double sdf_padding = 2.5;
/// In cells. A sharper corner than the samples resolve may sink in by about a cell.
constexpr double sample_width = 2;
constexpr u32 max_samples_of_sdf = 1u << sdf_sample_bits;
/// A sample's cone is widened by 10°, for the errors of the other field's normals.
constexpr double widening_cosine = 0.984807753, widening_sine = 0.173648178;

SdfGrid grid_around(const Aabb& bounds, u32 resolution) {
    const Vec3 size = bounds.high - bounds.low;
    const float spacing = largest(size) / float(resolution);
    const auto nodes = [&](float length) {
        return u32(std::ceil(length / spacing + 2 * sdf_padding - 1e-3)) + 1;
    };
    const std::array counts = {nodes(size.x), nodes(size.y), nodes(size.z)};
    const Vec3 half = {float(counts[0] - 1), float(counts[1] - 1), float(counts[2] - 1)};
    return {counts, 0.5f * (bounds.low + bounds.high - spacing * half), spacing};
}

std::vector<SdfTriangle> triangles_in(const SdfGrid& grid, const MeshParts& mesh) {
    const auto place = [&](u32 vertex) {
        const Vec3 v = mesh.vertices[vertex], origin = grid.origin;
        return (Vector{v.x, v.y, v.z} - Vector{origin.x, origin.y, origin.z}) / grid.spacing;
    };
    std::vector<SdfTriangle> triangles;
    triangles.reserve(mesh.triangles.size());
    for (const LinkedTriangle& t : mesh.triangles)
        triangles.push_back({place(t.corners[0]), place(t.corners[1]), place(t.corners[2])});
    return triangles;
}

/// Without those that lie inside another part.
std::vector<SdfSample> exposed_samples(const SdfGrid& grid, std::span<const SdfTriangle> triangles,
                                       std::span<const float> distances) {
    for (double width = sample_width;; width *= 1.25) {
        std::vector<SdfSample> samples = sample_surface(triangles, width);
        std::erase_if(samples, [&](const SdfSample& sample) {
            const Vector at = sample.place + Vector{0.5, 0.5, 0.5};
            return distances[grid.node_at(u32(at.x), u32(at.y), u32(at.z))] < -1;
        });
        if (samples.size() <= max_samples_of_sdf) return samples;
    }
}

Aabb bounds_of_samples(const SdfGrid& grid, std::span<const SdfSample> samples) {
    Aabb box = empty_box();
    for (const SdfSample& sample : samples)
        box = merge(box, {grid.in_mesh(sample.place), grid.in_mesh(sample.place)});
    return box;
}

/// Orders them so that each run of `sdf_cluster_size` lies close together.
void form_clusters(const SdfGrid& grid, std::span<SdfSample> samples) {
    const u32 clusters = divide_up(u32(samples.size()), sdf_cluster_size);
    if (clusters == 1) return;
    const Aabb box = bounds_of_samples(grid, samples);
    const u32 axis = leading_axis(box.high - box.low, 0);
    std::ranges::stable_sort(samples, {},
                             [&](const SdfSample& s) { return component(grid.in_mesh(s.place), axis); });
    const std::size_t half = std::size_t{clusters / 2} * sdf_cluster_size;
    form_clusters(grid, samples.first(half));
    form_clusters(grid, samples.subspan(half));
}

GeometryCell cluster_cell_of(const SdfGrid& grid, std::span<const SdfSample> samples) {
    const Aabb box = bounds_of_samples(grid, samples);
    const Vec3 center = 0.5f * (box.low + box.high);
    float radius = 0;
    for (const SdfSample& sample : samples) radius = max(radius, length(grid.in_mesh(sample.place) - center));
    return cell_of(center, radius);
}

GeometryCell sample_cell_of(const SdfGrid& grid, const SdfSample& sample) {
    const auto byte = [](double x) { return u32(std::floor(sdf_byte_scale * (x + 1) + 0.5)); };
    const double sine = std::sqrt(std::max(1 - sample.cosine * sample.cosine, 0.0));
    const double cosine =
        sample.cosine < -widening_cosine ? -1 : sample.cosine * widening_cosine - sine * widening_sine;
    GeometryCell cell = cell_of(grid.in_mesh(sample.place), 0);
    cell.w =
        byte(sample.axis.x) | byte(sample.axis.y) << 8u | byte(sample.axis.z) << 16u | byte(cosine) << 24u;
    return cell;
}

/// Each is centred on the node that has the most depth times distance from the balls before it.
void append_inner_balls(std::vector<GeometryCell>& cells, const SdfGrid& grid,
                        std::span<const float> distances) {
    struct Candidate {
        Vector place;
        double depth, room;
    };
    std::vector<Candidate> candidates;
    for (u32 node = 0; node < distances.size(); ++node) {
        // Off the ridges, where a neighbour along the row is deeper, no ball is the largest there.
        const bool on_ridge =
            distances[node] < 0 && distances[node] <= min(distances[node - 1], distances[node + 1]);
        if (on_ridge) candidates.push_back({grid.place_of(node), -distances[node], huge});
    }
    for (u32 ball = 0; ball < sdf_ball_count; ++ball) {
        const Candidate best =
            std::ranges::max(candidates, {}, [](const Candidate& c) { return c.depth * c.room; });
        cells.push_back(cell_of(grid.in_mesh(best.place), grid.spacing * float(best.depth)));
        for (Candidate& other : candidates)
            other.room = std::min(other.room, length(other.place - best.place));
    }
}

/// Returns the distance that a value of 1 stands for.
float append_values(std::vector<GeometryCell>& cells, std::span<const float> distances) {
    const auto [least, most] = std::ranges::minmax(distances);
    const float unit = max(-least, most) / (sdf_value_bias - 1);
    std::vector<std::uint16_t> values(distances.size());
    std::ranges::transform(distances, values.begin(), [&](float distance) {
        return std::uint16_t(distance / unit + (sdf_value_bias + 0.5f));
    });
    const std::size_t first = cells.size();
    cells.resize(first + divide_up(u32(values.size()), sdf_values_per_cell));
    std::memcpy(&cells[first], values.data(), values.size() * sizeof(std::uint16_t));
    return unit;
}

}  // namespace

void check_sdf_options(const MeshOptions& options) {
    if (options.sdf_resolution < least_resolution || options.sdf_resolution > most_resolution)
        refuse("sdf_resolution must be 0, or from 8 to 512, got " + std::to_string(options.sdf_resolution));
    if (!options.materials.empty()) refuse("a mesh with a distance field cannot have materials of its own");
}

std::vector<GeometryCell> cook_sdf(const MeshParts& mesh, u32 resolution) {
    if (mesh.half_thickness == 0)
        refuse(
            "a distance field needs a closed mesh, but this one has a hole, a triangle that is wound the "
            "wrong way, "
            "or no volume; mend it, or use its triangles or a decomposition");
    const SdfGrid grid = grid_around(mesh.bounds, resolution);
    if (largest(max(abs(mesh.bounds.low), abs(mesh.bounds.high))) > 1e5f * grid.spacing)
        refuse("the mesh is too far from its origin for floats to resolve its distance field");
    const std::vector<SdfTriangle> triangles = triangles_in(grid, mesh);
    const std::vector<float> distances = signed_distances(grid, triangles);
    if (std::ranges::min(distances) > -0.5f)
        refuse("at an sdf_resolution of " + std::to_string(resolution) + ", whose cells are " +
               text_of(grid.spacing) + " wide, no part of the mesh is two cells thick; raise it");

    std::vector<SdfSample> samples = exposed_samples(grid, triangles, distances);
    form_clusters(grid, samples);
    const u32 clusters = divide_up(u32(samples.size()), sdf_cluster_size);
    samples.resize(std::size_t{clusters} * sdf_cluster_size, SdfSample(samples.back()));

    std::vector<GeometryCell> cells(sdf_header_cells);
    append_inner_balls(cells, grid, distances);
    cells.reserve(cells.size() + clusters + samples.size() + distances.size() / sdf_values_per_cell + 1);
    for (std::size_t first = 0; first < samples.size(); first += sdf_cluster_size)
        cells.push_back(cluster_cell_of(grid, std::span(samples).subspan(first, sdf_cluster_size)));
    for (const SdfSample& sample : samples) cells.push_back(sample_cell_of(grid, sample));
    const float unit = grid.spacing * append_values(cells, distances);
    cells[0] = {grid.nodes[0], grid.nodes[1], grid.nodes[2], clusters};
    cells[1] = cell_of(grid.origin, grid.spacing);
    cells[2] = cell_of({unit, 0, 0}, 0);
    return cells;
}

void check_sdf(const MeshParts& mesh) {
    const std::vector<GeometryCell>& cells = mesh.sdf;
    const auto [columns, rows, layers, clusters] = cells[0];
    const u32 first_sample = sdf_header_cells + sdf_ball_count + clusters,
              first_value = first_sample + clusters * sdf_cluster_size;
    bool sound = mesh.half_thickness > 0 && std::min({columns, rows, layers}) >= 2 &&
                 std::max({columns, rows, layers}) <= 2 * most_resolution &&
                 clusters <= max_samples_of_sdf / sdf_cluster_size &&
                 cells.size() == first_value + divide_up(columns * rows * layers, sdf_values_per_cell);
    const auto is_length = [](u32 bits) { return float_of(bits) >= 1e-25f && float_of(bits) <= 1e10f; };
    sound = sound && is_length(cells[1].w) && is_length(cells[2].x);
    for (u32 i = 1; sound && i < first_value; ++i) {
        const bool is_ball = i >= sdf_header_cells && i < first_sample;
        const bool may_be_point = i >= sdf_header_cells + sdf_ball_count && cells[i].w == 0;
        sound = length(cell_vector(cells[i])) <= 1e10f && (!is_ball || may_be_point || is_length(cells[i].w));
    }
    if (!sound) refuse("a cooked mesh has a broken distance field");
}

}  // namespace cairn::core::cooking
