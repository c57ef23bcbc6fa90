#include "render/meshes.hpp"

#include <algorithm>
#include <glm/gtc/packing.hpp>
#include <set>
#include <unordered_set>

#include "scene/deform.hpp"

#include "scene/record/identity.hpp"

namespace cairn::render {
namespace {

void set_joints(Vertex& vertex, std::span<const Influence> influences) {
    std::array<Influence, 4> strongest{};
    std::partial_sort_copy(influences.begin(), influences.end(), strongest.begin(), strongest.end(),
                           [](Influence a, Influence b) { return a.weight > b.weight; });
    float total = 0;
    for (const Influence influence : strongest) total += influence.weight;
    for (std::size_t i = 0; i < strongest.size(); ++i) {
        vertex.joints[i] = static_cast<std::uint16_t>(strongest[i].joint);
        vertex.weights[i] = glm::packUnorm1x16(total > 0 ? strongest[i].weight / total : float(i == 0));
    }
}

/// A round shape shows four meridians, its rims, and the ends of a capsule's side. Others show their creases.
bool tells_shape(const Shape& shape, vec3 a, vec3 b, bool is_crease) {
    const auto* capsule = std::get_if<Capsule>(&shape);
    if (!capsule && !std::holds_alternative<Sphere>(shape) && !std::holds_alternative<Cylinder>(shape))
        return is_crease;
    const float tolerance = 1e-3f * glm::distance(a, b);
    const bool is_rim = is_crease && a.y == b.y && std::abs(glm::length(a) - glm::length(b)) < tolerance;
    const vec3 planes{0, capsule ? capsule->height / 2 : 0, 0};
    const vec3 apart = glm::abs(glm::abs(a) - planes) + glm::abs(a - b);
    return is_rim || std::min({apart.x, apart.y, apart.z}) < tolerance;
}

void add_edge(Triangles& outline, vec3 a, vec3 b) {
    const auto first = static_cast<u32>(outline.vertices.size());
    outline.vertices.insert(outline.vertices.end(),
                            {{a, b, {1, 0}}, {a, b, {-1, 0}}, {b, a, {1, 0}}, {b, a, {-1, 0}}});
    outline.indices.insert(outline.indices.end(), {first, first + 1, first + 2, first, first + 2, first + 3});
}

}  // namespace

Triangles triangles_of(const Primitive& primitive, std::span<const float> morph_weights) {
    const std::vector<Vec3> positions = core::scene::deform(primitive, morph_weights).positions;
    Triangles triangles{std::vector<Vertex>(positions.size()), primitive.indices};
    for (std::size_t i = 0; i < positions.size(); ++i) {
        Vertex& vertex = triangles.vertices[i];
        vertex.position = to_glm(positions[i]);
        if (!primitive.normals.empty()) vertex.normal = to_glm(primitive.normals[i]);
        if (!primitive.texcoords.empty()) vertex.texcoord = glm::make_vec2(primitive.texcoords[i].data());
        // Square roots spend a byte's steps as the eye does.
        if (!primitive.colors.empty())
            vertex.color = glm::packUnorm4x8(glm::sqrt(to_glm(primitive.colors[i])));
        if (const std::size_t each = primitive.influences.size() / positions.size())
            set_joints(vertex, std::span(primitive.influences).subspan(i * each, each));
    }
    return triangles;
}

Triangles outline_of(const Shape& shape, const Primitive& surface) {
    constexpr std::size_t most_edges = 1'000'000;  // Beyond them a wireframe is a blur.
    const std::vector<u32>& indices = surface.indices;
    const bool whole = indices.size() <= 2 * most_edges && core::scene::is_made_of_triangles(shape);
    const auto next = [&](std::size_t corner) { return indices[corner % 3 == 2 ? corner - 2 : corner + 1]; };
    const auto key = [](u32 from, u32 to) { return std::uint64_t{from} << 32u | to; };
    std::unordered_set<std::uint64_t> edges;
    for (std::size_t corner = 0; corner < indices.size(); ++corner)
        edges.insert(key(indices[corner], next(corner)));

    Triangles outline;
    std::set<std::array<float, 3>> middles;  // Each side of an edge offers it.
    for (std::size_t corner = 0; corner < indices.size(); ++corner) {
        const vec3 a = to_glm(surface.positions[indices[corner]]),
                   b = to_glm(surface.positions[next(corner)]);
        const bool crease = !edges.contains(key(next(corner), indices[corner]));
        if ((whole || tells_shape(shape, a, b, crease)) &&
            middles.insert({a.x + b.x, a.y + b.y, a.z + b.z}).second)
            add_edge(outline, a, b);
    }
    return outline;
}

}  // namespace cairn::render
