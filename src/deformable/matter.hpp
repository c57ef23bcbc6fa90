/// How kernels reach the particles and faces of all deformables.
#pragma once

#include "collision/pairs.hpp"
#include "deformable/clock.hpp"
#include "deformable/mesh_tables.hpp"
#include "geometry/axes.hpp"

namespace cairn::core {

/// An error that no material stands behind is mended no faster than in this time, or a very short step would
/// turn what the last one left into speed.
constexpr float least_mending_time = 6e-5f;

CAIRN_INLINE Quat quat_in(const ParticleHalf<float>& place) {
    return {place.xyz.x, place.xyz.y, place.xyz.z, place.w};
}
CAIRN_INLINE ParticleHalf<float> half_of(const Quat& q) { return {{q.x, q.y, q.z}, q.w}; }
CAIRN_INLINE Vec3 axis_of(const Quat& q) { return {q.x, q.y, q.z}; }

/// A particle or a face, by its place in the world's arrays.
struct Whose {
    u32 id;     ///< Of its deformable, or `none`.
    u32 local;  ///< Its number in the cooked mesh.
};

struct Matter {
    Deformables all;
    Geometry geometry;
    PartClock clock;
    List blocks;  ///< The awake ones.

    CAIRN_INLINE const DeformableBuild& build(u32 id) const { return all.records[id].build; }
    CAIRN_INLINE DeformableMemory& memory(u32 id) const { return all.records[id].memory; }
    CAIRN_INLINE MeshView mesh(u32 id) const { return {all.records[id].build.mesh, geometry}; }
    CAIRN_INLINE u32 first_particle(u32 id) const { return build(id).first_block * block_particles; }
    CAIRN_INLINE u32 first_face(u32 id) const { return build(id).first_block * block_faces; }
    CAIRN_INLINE bool is_asleep(u32 id) const { return memory(id).asleep != 0u; }

    CAIRN_INLINE ParticleHalf<float>& place(u32 particle) const { return all.particles[2u * particle]; }
    CAIRN_INLINE ParticleHalf<float>& speed(u32 particle) const { return all.particles[2u * particle + 1u]; }
    CAIRN_INLINE Vec3 position(u32 particle) const { return place(particle).xyz; }
    CAIRN_INLINE bool is_held(u32 particle) const {
        return (settled(all.held[particle / block_particles]) >> (particle % block_particles) & 1u) != 0u;
    }

    /// `none` for a free block.
    CAIRN_INLINE u32 owner(u32 block) const { return all.owners[block] - 1u; }

    CAIRN_INLINE Whose whose_particle(u32 particle) const {
        const u32 id = owner(particle / block_particles);
        if (id == none) return {none, 0u};
        const u32 local = particle - first_particle(id);
        return {local < build(id).mesh.particles ? id : none, local};
    }

    CAIRN_INLINE Whose whose_face(u32 face) const {
        const u32 id = owner(face / block_faces);
        if (id == none) return {none, 0u};
        const u32 local = face - first_face(id);
        return {local < build(id).mesh.faces ? id : none, local};
    }

    CAIRN_INLINE bool is_point(const Whose& particle) const {
        return particle.local < build(particle.id).mesh.points;
    }

    /// The items of a kernel over the awake particles, or faces. Some are padding.
    CAIRN_INLINE u32 awake_particles() const { return blocks.size() * block_particles; }
    CAIRN_INLINE u32 awake_particle(u32 i) const {
        return blocks.at(i / block_particles) * block_particles + i % block_particles;
    }
    CAIRN_INLINE u32 awake_faces() const { return blocks.size() * block_faces; }
    CAIRN_INLINE u32 awake_face(u32 i) const {
        return blocks.at(i / block_faces) * block_faces + i % block_faces;
    }

    /// A frame's inertia is that of a dumb-bell, and the same about every axis.
    CAIRN_INLINE float mass_of(const Whose& particle) const {
        const DeformableBuild& own = build(particle.id);
        const float measure = mesh(particle.id).measure(particle.local);
        const float arm_squared = 0.25f * measure * measure + 0.5f * own.radius * own.radius;
        if (!is_point(particle)) return own.density * measure * arm_squared;
        const bool fibrous = has(own.flags, deformable_flag::fibrous);
        return own.density * measure *
               (fibrous ? all.strands[first_particle(particle.id) + particle.local].mass_share : 1.0f);
    }
};

CAIRN_INLINE bool may_touch(const Matter& matter, u32 a, u32 b) {
    if (a == b) return has(matter.build(a).flags, deformable_flag::self_collision);
    return accepts(matter.build(a).filter, matter.build(b).filter) &&
           accepts(matter.build(b).filter, matter.build(a).filter);
}

/// The particles of a face. A segment has its second twice.
struct Corners {
    u32 a, b, c;

    CAIRN_INLINE bool is_segment() const { return b == c; }
    CAIRN_INLINE u32 at(u32 k) const { return select(k == 0u, a, select(k == 1u, b, c)); }
    CAIRN_INLINE bool holds(u32 particle) const { return a == particle || b == particle || c == particle; }
};

CAIRN_INLINE Corners corners_of(const Matter& matter, const Whose& face) {
    const GeometryCell cell = matter.mesh(face.id).face(face.local);
    const u32 first = matter.first_particle(face.id);
    return {first + cell.x, first + cell.y, first + (cell.z == none ? cell.y : cell.z)};
}

CAIRN_INLINE Mat3 positions_of(const Matter& matter, const Corners& face) {
    return {matter.position(face.a), matter.position(face.b), matter.position(face.c)};
}

CAIRN_INLINE Mat3 velocities_of(const Matter& matter, const Corners& face) {
    return {matter.speed(face.a).xyz, matter.speed(face.b).xyz, matter.speed(face.c).xyz};
}

CAIRN_INLINE Mat3 operator-(const Mat3& corners, const Vec3& origin) {
    return {corners.x - origin, corners.y - origin, corners.z - origin};
}

CAIRN_INLINE Vec3 lengths_of(const Mat3& m) { return {length(m.x), length(m.y), length(m.z)}; }

CAIRN_INLINE Aabb bounds_of(const Mat3& corners) {
    return {min(corners.x, min(corners.y, corners.z)), max(corners.x, max(corners.y, corners.z))};
}

/// Around the corners, as they are and after so long.
CAIRN_INLINE Aabb swept_bounds(const Mat3& at, const Mat3& velocity, float time) {
    return merge(bounds_of(at),
                 bounds_of({at.x + time * velocity.x, at.y + time * velocity.y, at.z + time * velocity.z}));
}

}  // namespace cairn::core
