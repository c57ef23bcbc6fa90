/// The rest shapes of the elements in deformable/elements, and the faces.
#include <tuple>

#include "deformable/cooking/draft.hpp"
#include "geometry/cooking/tensor.hpp"

namespace cairn::core::cooking {
namespace {

/// Each starts at its lowest corner, and they are sorted by that.
void sort_faces(std::vector<GeometryCell>& faces) {
    for (GeometryCell& f : faces) {
        while (f.x > min(f.y, f.z)) f = {f.y, f.z, f.x, f.w};
    }
    std::ranges::sort(faces, {}, [](const GeometryCell& f) { return std::tuple(f.x, f.y, f.z, f.w); });
}

/// The sides that only one tetrahedron has, facing outwards.
std::vector<GeometryCell> boundary_of(std::span<const u32> tetrahedra) {
    std::vector<GeometryCell> sides;
    sides.reserve(tetrahedra.size());
    for (std::size_t i = 0; i < tetrahedra.size(); i += 4) {
        const u32 a = tetrahedra[i], b = tetrahedra[i + 1], c = tetrahedra[i + 2], d = tetrahedra[i + 3];
        sides.insert(sides.end(), {{a, c, b, 0}, {a, b, d, 0}, {a, d, c, 0}, {b, c, d, 0}});
    }
    const auto key = [](const GeometryCell& f) {
        return std::tuple(min(f.x, min(f.y, f.z)), max(f.x, max(f.y, f.z)), f.x + f.y + f.z);
    };
    std::ranges::sort(sides, {}, key);
    std::vector<GeometryCell> boundary;
    for (std::size_t i = 0; i < sides.size(); ++i) {
        if ((i == 0 || key(sides[i - 1]) != key(sides[i])) &&
            (i + 1 == sides.size() || key(sides[i + 1]) != key(sides[i])))
            boundary.push_back(sides[i]);
    }
    sort_faces(boundary);
    return boundary;
}

void add_tetrahedron(ElementList& list, const Draft& draft, std::span<const u32> corners) {
    const Vector origin = draft.points[corners[0]];
    const Vector e1 = draft.points[corners[1]] - origin, e2 = draft.points[corners[2]] - origin,
                 e3 = draft.points[corners[3]] - origin;
    const double determinant = dot(e1, cross(e2, e3));
    const Vector b1 = cross(e2, e3) / determinant, b2 = cross(e3, e1) / determinant,
                 b3 = cross(e1, e2) / determinant;
    const std::array b = {b1 + b2 + b3, b1, b2, b3};

    Tensor g;
    for (std::size_t k = 0; k < 4; ++k) g = g + (1 / draft.measures[corners[k]]) * outer(b[k]);
    const PrincipalAxes axes = principal_axes(g);
    const Rotation back = {-1 * axes.rotation.axis, axes.rotation.w};
    list.cells.push_back({corners[0], corners[1], corners[2], corners[3]});
    for (u32 k = 0; k < 3; ++k) {
        const Vector turned = rotate(back, b[k + 1]);
        list.cells.push_back(float_cell(turned.x, turned.y, turned.z, along(axes.values, k)));
    }
}

void add_triangle(ElementList& list, Draft& draft, u32 face, Vector warp) {
    const GeometryCell f = draft.faces[face];
    const Vector e1 = draft.points[f.y] - draft.points[f.x], e2 = draft.points[f.z] - draft.points[f.x];
    const double area = length(cross(e1, e2)) / 2;
    const Vector normal = normalize(cross(e1, e2));
    const Vector across = cross(normal, warp);
    const Vector v = normalize(length(across) > 1e-3 ? across : e1), u = cross(v, normal);
    list.cells.push_back({f.x, f.y, f.z, face});
    list.cells.push_back(float_cell(dot(e2, v) / (2 * area), -dot(e1, v) / (2 * area),
                                    -dot(e2, u) / (2 * area), dot(e1, u) / (2 * area)));
    for (const u32 corner : {f.x, f.y, f.z}) draft.measures[corner] += area / 3;
}

struct Wing {
    u32 low, high, face, far;
    friend auto operator<=>(const Wing&, const Wing&) = default;
};

ElementList hinges_of(const Draft& draft) {
    std::vector<Wing> wings;
    wings.reserve(3 * draft.faces.size());
    for (u32 face = 0; face < draft.faces.size(); ++face) {
        const auto [a, b, c, number] = draft.faces[face];
        wings.insert(wings.end(), {{a, b, face, c}, {a, c, face, b}, {min(b, c), max(b, c), face, a}});
    }
    std::ranges::sort(wings);

    ElementList hinges = {Element::Hinge, 4, 2};
    for (std::size_t i = 1; i < wings.size(); ++i) {
        const Wing &p = wings[i - 1], &q = wings[i];
        if (p.low != q.low || p.high != q.high || p.far == q.far) continue;
        const Vector origin = draft.points[p.low], edge = draft.points[p.high] - origin;
        const Vector n2 = cross(edge, draft.points[p.far] - origin),
                     n3 = cross(draft.points[q.far] - origin, edge);
        const float angle = core::atan2(float(dot(cross(normalize(n3), normalize(n2)), normalize(edge))),
                                        float(dot(normalize(n2), normalize(n3))));
        hinges.cells.push_back({p.low, p.high, p.far, q.far});
        hinges.cells.push_back({bits_of(angle),
                                bits_of(float((length(n2) + length(n3)) / (2 * length_squared(edge)))),
                                p.face, q.face});
    }
    return hinges;
}

/// Puts the two triangles at an edge on different sides, wherever it can. A sweep over each side then solves
/// each edge once, which makes a cloth twice as stiff as solving an edge twice in a row does.
std::vector<u32> sides_of(const ElementList& hinges, std::size_t faces) {
    std::vector<std::array<u32, 3>> neighbors(faces, {none, none, none});
    const auto join = [&](u32 face, u32 other) {
        const auto free = std::ranges::find(neighbors[face], none);
        if (free != neighbors[face].end()) *free = other;
    };
    for (std::size_t i = 1; i < hinges.cells.size(); i += 2) {
        join(hinges.cells[i].z, hinges.cells[i].w);
        join(hinges.cells[i].w, hinges.cells[i].z);
    }
    std::vector<u32> sides(faces, none), reached;
    for (u32 seed = 0, next = 0; seed < faces; ++seed) {
        if (sides[seed] != none) continue;
        sides[seed] = 0;
        for (reached.push_back(seed); next < reached.size(); ++next) {
            for (const u32 other : neighbors[reached[next]]) {
                if (other == none || sides[other] != none) continue;
                sides[other] = 1 - sides[reached[next]];
                reached.push_back(other);
            }
        }
    }
    return sides;
}

Rotation shortest_turn(Vector from, Vector to) {
    Rotation turn = {cross(from, to), 1 + dot(from, to)};
    if (turn.w < 1e-12) turn = {cross(from, std::abs(from.x) < 0.6 ? Vector{1, 0, 0} : Vector{0, 1, 0}), 0};
    const double scale = 1 / std::sqrt(length_squared(turn.axis) + turn.w * turn.w);
    return {scale * turn.axis, scale * turn.w};
}

}  // namespace

void draft_solid(Draft& draft) {
    draft.measures.resize(draft.points.size());
    std::vector<u32>& indices = draft.indices;
    for (std::size_t i = 0; i < indices.size(); i += 4) {
        const auto corner = [&](std::size_t k) { return draft.points[indices[i + k]]; };
        const double volume = signed_volume(corner(0), corner(1), corner(2), corner(3));
        if (volume < 0) std::swap(indices[i + 2], indices[i + 3]);
        for (std::size_t k = 0; k < 4; ++k) draft.measures[indices[i + k]] += std::abs(volume) / 4;
    }
    ElementList& list = draft.elements.emplace_back(ElementList{Element::Tetrahedron, 4, 4});
    list.cells.reserve(indices.size());
    for (std::size_t i = 0; i < indices.size(); i += 4)
        add_tetrahedron(list, draft, std::span(indices).subspan(i, 4));
    draft.faces = boundary_of(indices);
}

void draft_cloth(Draft& draft, Vector warp) {
    draft.measures.resize(draft.points.size());
    for (std::size_t i = 0; i < draft.indices.size(); i += 3)
        draft.faces.push_back({draft.indices[i], draft.indices[i + 1], draft.indices[i + 2], u32(i / 3)});
    sort_faces(draft.faces);
    // What comes last is met best.
    draft.elements = {hinges_of(draft), {Element::Triangle, 3, 2}, {Element::Triangle, 3, 2}};
    const std::vector<u32> sides = sides_of(draft.elements[0], draft.faces.size());
    // Meshes are mostly made row by row, and in that order they get few and regular colours.
    std::vector<u32> in_given_order(draft.faces.size());
    for (u32 face = 0; face < draft.faces.size(); ++face) in_given_order[draft.faces[face].w] = face;
    for (const u32 face : in_given_order)
        add_triangle(draft.elements[1 + sides[face]], draft, face, normalize(warp));
}

/// Each frame is the last one, turned as little as will lay it along its segment.
void draft_rope(Draft& draft) {
    const auto points = u32(draft.points.size());
    draft.measures.resize(2 * std::size_t{points} - 1);
    ElementList bends = {Element::Bend, 2, 2}, segments = {Element::Segment, 3, 2};
    Rotation frame;
    for (u32 i = 0; i + 1 < points; ++i) {
        const Vector edge = draft.points[i + 1] - draft.points[i];
        const double size = length(edge);
        const Rotation before = frame;
        frame = shortest_turn(normalize(rotate(before, Vector{1, 0, 0})), edge / size) * before;
        draft.frames.push_back(
            {float(frame.axis.x), float(frame.axis.y), float(frame.axis.z), float(frame.w)});
        draft.faces.push_back({i, i + 1, none, i});
        draft.measures[i] += size / 2;
        draft.measures[i + 1] += size / 2;
        draft.measures[points + i] = size;
        segments.cells.insert(segments.cells.end(), {{i, i + 1, points + i, i}, float_cell(size, 0, 0, 0)});
        if (i == 0) continue;
        const Vector turn = 2 * (Rotation{-1 * before.axis, before.w} * frame).axis;
        bends.cells.insert(bends.cells.end(),
                           {{points + i - 1, points + i, i - 1, i},
                            float_cell(turn.x, turn.y, turn.z, (size + draft.measures[points + i - 1]) / 2)});
    }
    draft.elements = {std::move(bends), std::move(segments)};
}

}  // namespace cairn::core::cooking
