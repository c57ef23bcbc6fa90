/// The kernels of each part that work in lanes.
#pragma once

#include "deformable/elements/cloth.hpp"
#include "deformable/elements/rod.hpp"
#include "deformable/elements/solid.hpp"
#include "kernel/group.hpp"

namespace cairn::core {

template <class Real>
CAIRN_INLINE Word<Real> counting_from(u32 first) {
    Word<Real> steps = Word<Real>(0u);
    for (u32 k = 0; k < LaneTraits<Real>::count; ++k) set_lane(steps, k, k);
    return steps + Word<Real>(first);
}

/// A group takes a patch through all of its batches: see cooking/patches.hpp.
template <class Real>
struct SolveElements {
    Matter matter;
    List patches;
    Span<Atomic> surveys;
    u32 phase, part;
    u32 last_substep;

    CAIRN_KERNEL u32 size() const { return matter.clock.in_part(part, patches.size()); }

    CAIRN_INLINE void operator()(Group group) const {
        const u32 block = patches.at(group.index);
        const u32 id = matter.owner(block);
        const GeometryCell patch = patch_of(id, block - matter.build(id).first_block);
        const Fabric fabric = fabric_of(id);
        const u32 first_cell = matter.build(id).mesh.first_cell;
        const u32 first_particle = matter.first_particle(id);
        const u32 first_face = matter.first_face(id);

        const u32 batches = group_settled(patch.y);
        for (u32 k = 0; k < batches; ++k) {
            const GeometryCell batch = matter.geometry[first_cell + patch.x + k];
            const auto kind = Element(batch.x);
            const u32 count =
                kind == Element::Hinge && has(fabric.flags, deformable_flag::limp) ? 0u : batch.z;
            for (u32 i = group.thread * LaneTraits<Real>::count; i < count;
                 i += group.threads * LaneTraits<Real>::count) {
                const Word<Real> index = counting_from<Real>(i);
                Bundle<Real> bundle = {matter.all.particles,
                                       matter.geometry,
                                       matter.all.torn,
                                       matter.all.soundness,
                                       surveys,
                                       id,
                                       min(index, Word<Real>(count - 1u)) + Word<Real>(first_cell + batch.y),
                                       select(index < Word<Real>(count), Word<Real>(1u), Word<Real>(0u)),
                                       count,
                                       first_particle,
                                       first_face};
                solve(kind, bundle, fabric);
            }
            group_barrier();
        }
    }

    CAIRN_INLINE GeometryCell patch_of(u32 id, u32 number) const {
        const MeshView mesh = matter.mesh(id);
        if (phase >= mesh.tables.phases) return {};
        const GeometryCell all = mesh.cell(mesh.tables.phases_at + phase);
        if (number >= all.y) return {};
        return mesh.cell(all.x + number);
    }

    CAIRN_INLINE Fabric fabric_of(u32 id) const {
        const DeformableBuild& build = matter.build(id);
        const float h = matter.clock.part_length();
        return {h,
                build.stretch / h,
                build.shear / h,
                build.bending / h,
                build.twist / h,
                build.damping,
                1.0f / build.density,
                build.strength * h,
                build.flags,
                last_substep != 0u && part + 1u == matter.clock.parts()};
    }

    CAIRN_INLINE void solve(Element kind, Bundle<Real>& bundle, const Fabric& fabric) const {
        switch (kind) {
            case Element::Tetrahedron:
                solve_tetrahedra(bundle, fabric);
                break;
            case Element::Triangle:
                solve_triangles(bundle, fabric);
                break;
            case Element::Hinge:
                solve_hinges(bundle, fabric);
                break;
            case Element::Segment:
                solve_segments(bundle, fabric);
                break;
            case Element::Bend:
                solve_bends(bundle, fabric);
                break;
        }
    }
};

/// What gravity and damping do to a speed in one part.
template <class Real>
CAIRN_INLINE Vector<Real> accelerated(const ParticleHalf<Real>& speed, Real weight,
                                      const DeformableBuild& build, const Timing& timing) {
    const Vec3 gain = (timing.part * build.gravity_scale) * timing.gravity;
    const Vector<Real> slowed = Real(1.0f / (1.0f + timing.part * build.linear_damping)) * speed.xyz;
    return select(speed.w > Real(0.0f),
                  slowed + weight * Vector<Real>{Real(gain.x), Real(gain.y), Real(gain.z)}, speed.xyz);
}

/// Ends a part, and begins the next. Padding has neither speed nor inverse mass, and so stays as it is.
template <class Real>
struct MoveParticles {
    Matter matter;
    Counters counters;
    u32 part;

    static constexpr u32 cpu_grain = 2048 / LaneTraits<Real>::count;

    CAIRN_KERNEL u32 size() const {
        return matter.clock.in_part(part, matter.awake_particles() / LaneTraits<Real>::count);
    }

    CAIRN_INLINE void operator()(u32 i) const {
        const u32 first = matter.awake_particle(i * LaneTraits<Real>::count);
        const u32 id = matter.owner(first / block_particles);
        const DeformableBuild& build = matter.build(id);
        const Timing timing = matter.clock.timing();
        const Word<Real> local = counting_from<Real>(first - matter.first_particle(id));
        const auto exists = local < Word<Real>(build.mesh.particles);
        const auto is_point = local < Word<Real>(build.mesh.points);
        const Word<Real> index = (local + local) + Word<Real>(2u * matter.first_particle(id));

        const ParticleHalf<Real> place = gather(matter.all.particles, index);
        ParticleHalf<Real> speed = gather(matter.all.particles, index + Word<Real>(1u));
        const Real squared = length_squared(speed.xyz);
        const Real limit = select(is_point, Real(timing.max_speed), Real(1.0f / timing.part));
        if (any(!(squared <= limit * limit))) {
            if (any((bits_of(squared) & Word<Real>(0x7f800000u)) == Word<Real>(0x7f800000u)))
                counters.fail(Fault::NotFinite);
            speed.xyz =
                select(squared > limit * limit, limit * inverse_length(speed.xyz), Real(1.0f)) * speed.xyz;
        }

        ParticleHalf<Real> moved = {place.xyz + Real(timing.part) * speed.xyz, place.w};
        if (build.form == Form::Rope) {
            const ParticleHalf<Real> frame = turned(place, Real(0.5f * timing.part) * speed.xyz);
            moved = {select(is_point, moved.xyz, frame.xyz), select(is_point, moved.w, frame.w)};
        }
        if (part + 1u < matter.clock.parts())
            speed.xyz = accelerated(speed, select(is_point, Real(1.0f), Real(0.0f)), build, timing);
        scatter(matter.all.particles, index, exists, moved);
        scatter(matter.all.particles, index + Word<Real>(1u), exists, speed);
    }

    CAIRN_INLINE ParticleHalf<Real> turned(const ParticleHalf<Real>& q, const Vector<Real>& half_turn) const {
        const Vector<Real> axis = q.xyz + q.w * half_turn + cross(half_turn, q.xyz);
        const Real w = q.w - dot(half_turn, q.xyz);
        const Real scale = Real(1.0f) / sqrt(max(length_squared(axis) + w * w, Real(1e-30f)));
        return {scale * axis, scale * w};
    }
};

}  // namespace cairn::core
