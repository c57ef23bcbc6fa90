/// Writes the deformables' skins as `cairn::RenderVertex`es and indices.
#pragma once

#include "deformable/matter.hpp"
#include "deformable/strands.hpp"
#include "publish/kernels.hpp"

namespace cairn::core {

/// A buffer, and the blocks of skins that go there.
struct Canvas {
    Matter matter;
    Span<Quad> out;
    Span<u32> world;  ///< Its number.
    u32 first_block, blocks;
    u32 blocks_per_world;   ///< Zero if the buffer holds one.
    u32 vertices, indices;  ///< Where they start, in quads.

    CAIRN_INLINE u32 owner(u32 block) const { return matter.all.skin_owners[first_block + block] - 1u; }
    CAIRN_INLINE u32 offset_of(u32 id) const { return matter.build(id).first_skin_block - first_block; }
    CAIRN_INLINE u32 place_of(u32 vertex) const {
        return vertices + 2u * (world[0u] * blocks_per_world * block_particles + vertex);
    }

    CAIRN_INLINE Vec3 position(u32 vertex) const { return vector_in(out[place_of(vertex)]); }

    CAIRN_INLINE bool is_torn(u32 id, u32 face) const {
        return face != none && matter.all.torn[matter.first_face(id) + face] != 0u;
    }

    CAIRN_INLINE Whose whose_vertex(u32 vertex) const {
        const u32 id = owner(vertex / block_particles);
        if (id == none) return {none, 0u};
        const u32 local = vertex - offset_of(id) * block_particles;
        return {local < matter.build(id).mesh.skin_vertices ? id : none, local};
    }
};

struct DrawPositions {
    Canvas canvas;

    static constexpr u32 cpu_grain = 1024;

    CAIRN_KERNEL u32 size() const { return canvas.blocks * block_particles; }

    CAIRN_KERNEL void operator()(u32 vertex) const {
        const Whose own = canvas.whose_vertex(vertex);
        canvas.out[canvas.place_of(vertex)] =
            quad_of(own.id == none ? splat(0.0f) : position_of(own), own.id);
    }

    CAIRN_INLINE Vec3 position_of(const Whose& own) const {
        const Matter& matter = canvas.matter;
        const MeshView mesh = matter.mesh(own.id);
        const GeometryCell of = mesh.cell(mesh.tables.skin_vertices_at + cells_per_skin_vertex * own.local);
        const GeometryCell weights =
            mesh.cell(mesh.tables.skin_vertices_at + cells_per_skin_vertex * own.local + 1u);
        const u32 first = matter.first_particle(own.id);
        const Vec3 origin = matter.position(first + of.x);
        if (matter.build(own.id).form != Form::Rope) {
            const Mat3 edges = positions_of(matter, {first + of.y, first + of.z, first + of.w}) - origin;
            return origin + edges * Vec3{float_of(weights.y), float_of(weights.z), float_of(weights.w)};
        }
        Vec3 way = splat(0.0f);
        for (u32 k = 0; k < 2u; ++k) {
            const u32 frame = k == 0u ? of.y : of.z;
            if (!canvas.is_torn(own.id, frame - mesh.tables.points))
                way += rotate(quat_in(matter.place(first + frame)), cell_vector(weights));
        }
        return origin + matter.build(own.id).radius * normalize_or(way, splat(0.0f));
    }
};

/// An item is a vertex, and two triangles. Normals are the means of the triangles around them, by area.
struct DrawTriangles {
    Canvas canvas;

    static constexpr u32 cpu_grain = 512;

    CAIRN_KERNEL u32 size() const { return canvas.blocks * block_particles; }

    CAIRN_KERNEL void operator()(u32 vertex) const {
        const Whose own = canvas.whose_vertex(vertex);
        canvas.out[canvas.place_of(vertex) + 1u] =
            own.id == none ? quad_of(splat(0.0f), 0u) : quad_of(normal_of(own), bits_of(temperature_of(own)));
        for (u32 k = 0; k < 2u; ++k) draw(2u * vertex + k);
    }

    CAIRN_INLINE float temperature_of(const Whose& own) const {
        if (!has(canvas.matter.build(own.id).flags, deformable_flag::fibrous)) return 0.0f;
        const MeshView mesh = canvas.matter.mesh(own.id);
        const u32 point = mesh.cell(mesh.tables.skin_vertices_at + cells_per_skin_vertex * own.local).x;
        const Strand strand = canvas.matter.all.strands[canvas.matter.first_particle(own.id) + point];
        return strand.plies[outer_ply(strand)].temperature;
    }

    CAIRN_INLINE Vec3 normal_of(const Whose& own) const {
        const MeshView mesh = canvas.matter.mesh(own.id);
        const GeometryCell ring =
            mesh.cell(mesh.tables.skin_vertices_at + cells_per_skin_vertex * own.local + 2u);
        const u32 first = canvas.offset_of(own.id) * block_particles;
        Vec3 sum = splat(0.0f);
        for (u32 place = ring.x; place < ring.y; ++place) {
            const GeometryCell t = mesh.cell(mesh.tables.skin_triangles_at + mesh.in_ring(place));
            const Vec3 a = canvas.position(first + t.x);
            if (!canvas.is_torn(own.id, t.w))
                sum += cross(canvas.position(first + t.y) - a, canvas.position(first + t.z) - a);
        }
        return normalize_or(sum, {0.0f, 1.0f, 0.0f});
    }

    CAIRN_INLINE void draw(u32 triangle) const {
        const Corners corners = corners_at(triangle);
        const u32 word = 3u * (canvas.world[0u] * canvas.blocks_per_world * block_faces + triangle);
        for (u32 k = 0; k < 3u; ++k)
            canvas.out[canvas.indices + (word + k) / 4u].words[(word + k) % 4u] = corners.at(k);
    }

    CAIRN_INLINE Corners corners_at(u32 triangle) const {
        const u32 id = canvas.owner(triangle / block_faces);
        if (id == none) return {0u, 0u, 0u};
        const MeshView mesh = canvas.matter.mesh(id);
        const u32 local = triangle - canvas.offset_of(id) * block_faces;
        if (local >= mesh.tables.skin_triangles) return {0u, 0u, 0u};
        const GeometryCell t = mesh.cell(mesh.tables.skin_triangles_at + local);
        const u32 first = canvas.offset_of(id) * block_particles;
        if (canvas.is_torn(id, t.w)) return {first + t.x, first + t.x, first + t.x};
        return {first + t.x, first + t.y, first + t.z};
    }
};

}  // namespace cairn::core
