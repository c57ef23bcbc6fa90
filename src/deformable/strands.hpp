/// What follows from the fibres at a point, and from the mesh around it.
#pragma once

#include "deformable/mesh_tables.hpp"

namespace cairn::core {

/// Of its mass, what stays when all its fibres are gone.
constexpr float ash_share = 0.1f;

/// The first that has fibres left, or else the innermost.
CAIRN_INLINE u32 outer_ply(const Strand& strand) {
    u32 outer = 0;
    while (outer + 1u < strand_plies && strand.plies[outer].left == 0.0f) ++outer;
    return outer;
}

/// As shares of the dry mass that it began with.
struct StrandContents {
    float fibers, water;
};

CAIRN_INLINE StrandContents contents_of(const Strand& strand) {
    StrandContents sum = {};
    for (u32 k = 0; k < strand_plies; ++k) {
        sum.fibers += strand.plies[k].left * (1.0f / float(strand_plies));
        sum.water += strand.plies[k].left * strand.plies[k].water * (1.0f / float(strand_plies));
    }
    return sum;
}

CAIRN_INLINE void reckon_shares(Strand& strand, const FiberBuild& fibers) {
    const StrandContents contents = contents_of(strand);
    const float soaked = min(contents.water * inverse_or_zero(fibers.absorption), contents.fibers);
    strand.mass_share = max(contents.fibers, ash_share) + contents.water;
    strand.strength_share = contents.fibers - (1.0f - fibers.wet_strength) * soaked;
}

CAIRN_INLINE Strand whole_strand(float temperature, float water, const FiberBuild& fibers) {
    Strand strand = {};
    for (u32 k = 0; k < strand_plies; ++k) strand.plies[k] = {temperature, 1.0f, water};
    reckon_shares(strand, fibers);
    return strand;
}

/// A way for heat from a point to a neighbour, through one face.
struct HeatPath {
    u32 to;
    float width;  ///< Its section over its length, m.
    float length;
};

/// A face has up to two from each corner. A triangle's are half the cotangents of the angles opposite them.
CAIRN_INLINE HeatPath heat_path(const MeshView& mesh, u32 face, u32 point, u32 way, float radius) {
    const GeometryCell corners = mesh.face(face);
    const u32 first = corners.x == point ? corners.y : corners.x;
    const u32 second = corners.z == point ? corners.y : corners.z;
    const u32 to = way == 0u ? first : second;
    if (to == none) return {point, 0.0f, huge};

    const Vec3 here = cell_vector(mesh.cell(mesh.tables.rest_at + point));
    const Vec3 there = cell_vector(mesh.cell(mesh.tables.rest_at + to));
    const float apart = length(there - here);
    if (second == none) return {to, pi * radius * radius / apart, apart};
    const Vec3 apex = cell_vector(mesh.cell(mesh.tables.rest_at + (way == 0u ? second : first)));
    const float cotangent =
        dot(here - apex, there - apex) * inverse_or_zero(length(cross(here - apex, there - apex)));
    return {to, radius * max(cotangent, 0.0f), apart};
}

}  // namespace cairn::core
