/// Edits the deformables on the device, and adds them to the hash.
#pragma once

#include "deformable/begin.hpp"
#include "deformable/commands.hpp"
#include "deformable/strands.hpp"
#include "world/edit_records.hpp"
#include "world/inspection_kernels.hpp"

namespace cairn::core {

/// One group takes a world's commands in order, and shares out the particles of each, or the commands of a
/// run.
struct CommandDeformables {
    Span<DeformableCommand> staged;
    Portion portion;
    Matter matter;
    Bodies bodies;
    Colliders colliders;
    u32 collider_capacity;

    CAIRN_KERNEL u32 size() const { return min(portion.size(), 1u); }

    CAIRN_INLINE void operator()(Group group) const {
        const u32 count = group_settled(portion.size());
        for (u32 done = 0; done < count;) {
            const u32 first = portion.first() + done;
            const u32 run = min(group_settled(staged[first].run), count - done);
            if (staged[first].deed >= Deed::Hold) {
                for (u32 k = group.thread; k < run; k += group.threads) do_to_particle(staged[first + k]);
            } else {
                do_to_all(staged[first], group);
            }
            group_barrier();
            done += run;
        }
    }

    CAIRN_INLINE void do_to_all(const DeformableCommand& command, Group group) const {
        const u32 id = command.id;
        if (command.deed == Deed::Vacate || command.deed == Deed::VacateSkin) {
            const Span<u32> owners =
                command.deed == Deed::Vacate ? matter.all.owners : matter.all.skin_owners;
            for (u32 k = group.thread; k < command.count; k += group.threads) owners[command.index + k] = 0u;
            return;
        }
        if (command.deed == Deed::Stir) {
            stir(id, group);
            return;
        }
        if (group.thread == 0u) note(command);
        if (command.deed == Deed::Wake) return;
        if (command.deed == Deed::Create) take_blocks(command, group);
        for (u32 local = group.thread; local < matter.build(id).mesh.particles; local += group.threads)
            do_to_each(command, matter.first_particle(id) + local, {id, local});
    }

    /// One that is restless has kept all those awake. The tree may be out of date here.
    CAIRN_INLINE void stir(u32 id, Group group) const {
        if (matter.memory(id).rest_time < time_to_sleep) return;
        const Aabb bounds = inflate(matter.memory(id).bounds, colliders.margin);
        for (u32 collider = group.thread; collider < collider_capacity; collider += group.threads) {
            if (overlaps(bounds, colliders.boxes[collider].now))
                bodies.request_wake(colliders.body[collider]);
        }
        for (u32 local = group.thread; local < matter.build(id).mesh.points; local += group.threads) {
            const u32 holder = holder_of(matter.first_particle(id) + local);
            if (holder != none) bodies.request_wake(holder);
        }
        for (u32 other = group.thread; other < matter.all.capacity; other += group.threads) {
            if (other != id && overlaps(bounds, matter.memory(other).bounds)) wake(other);
        }
    }

    CAIRN_INLINE void wake(u32 id) const { matter.memory(id) = {}; }

    CAIRN_INLINE void note(const DeformableCommand& command) const {
        if (command.deed != Deed::Translate) {
            wake(command.id);
            return;
        }
        DeformableMemory& memory = matter.memory(command.id);
        memory.signature = 0u;
        memory.bounds = {memory.bounds.low + command.vector, memory.bounds.high + command.vector};
    }

    CAIRN_INLINE void take_blocks(const DeformableCommand& command, Group group) const {
        const DeformableBuild& build = matter.build(command.id);
        const Deformables& all = matter.all;
        for (u32 k = group.thread; k < command.index; k += group.threads) {
            all.owners[build.first_block + k] = command.id + 1u;
            atomic_store(all.held[build.first_block + k], 0u);
        }
        for (u32 k = group.thread; k < command.count; k += group.threads)
            all.skin_owners[build.first_skin_block + k] = command.id + 1u;
        for (u32 k = group.thread; k < build.mesh.faces; k += group.threads)
            all.torn[matter.first_face(command.id) + k] = 0u;
    }

    CAIRN_INLINE void do_to_each(const DeformableCommand& command, u32 particle, const Whose& own) const {
        const bool is_point = matter.is_point(own);
        if (command.deed == Deed::Create) {
            const Quat rest = matter.mesh(own.id).rest(own.local);
            matter.place(particle) = half_of(normalize(command.rotation * (is_point ? no_rotation() : rest)));
            matter.all.holds[particle] = {};
            if (is_point)
                matter.place(particle) = {command.vector + rotate(command.rotation, axis_of(rest)), 0.0f};
        } else if (command.deed == Deed::Launch) {
            const Vec3 spin = axis_of(command.rotation);
            matter.speed(particle) = {
                is_point ? command.vector + cross(spin, matter.position(particle) - command.point) : spin,
                0.0f};
        } else if (command.deed == Deed::Realign) {
            if (!is_point) realign(particle, particle - matter.build(own.id).mesh.points);
        } else if (command.deed == Deed::Season) {
            matter.all.strands[particle] =
                whole_strand(command.vector.x, command.vector.y, matter.build(own.id).fibers);
        } else if (is_point) {
            matter.place(particle).xyz = matter.position(particle) + command.vector;
            if (!is_held_now(particle) || matter.all.holds[particle].body != world_body) return;
            matter.all.holds[particle].place =
                quat_in({axis_of(matter.all.holds[particle].place) + command.vector, 0.0f});
        }
    }

    CAIRN_INLINE void do_to_particle(const DeformableCommand& command) const {
        const u32 particle = matter.first_particle(command.id) + command.index;
        if (command.deed == Deed::Hold) {
            hold(particle, command.body, true);
        } else if (command.deed == Deed::Release) {
            release(particle);
        } else if (command.deed == Deed::SetVelocity) {
            matter.speed(particle).xyz = command.vector;
        } else {
            matter.place(particle).xyz = command.vector;
            if (holder_of(particle) != none) hold(particle, holder_of(particle), true);
        }
    }

    /// Unlike `Matter::is_held`, it sees what this kernel has written.
    CAIRN_INLINE bool is_held_now(u32 particle) const {
        return has(atomic_load(matter.all.held[particle / block_particles]),
                   1u << (particle % block_particles));
    }

    CAIRN_INLINE u32 holder_of(u32 particle) const {
        return is_held_now(particle) && is_attached(matter.all.holds[particle], bodies)
                   ? matter.all.holds[particle].body
                   : none;
    }

    CAIRN_INLINE void hold(u32 particle, u32 body, bool is_point) const {
        const BodyPose pose = bodies.poses[body];
        const Vec3 point =
            unrotate(pose.rotation, matter.position(particle) - (pose.center + pose.residual)) +
            bodies.properties[body].local_center;
        const Quat place =
            is_point ? quat_in({point, 0.0f}) : conjugate(pose.rotation) * quat_in(matter.place(particle));
        matter.all.holds[particle] = {place, body, bodies.generations[body], {0u, 0u}, {}};
        atomic_or(matter.all.held[particle / block_particles], 1u << (particle % block_particles));
    }

    CAIRN_INLINE void release(u32 particle) const {
        atomic_and(matter.all.held[particle / block_particles], ~(1u << (particle % block_particles)));
    }

    /// Lays a frame along its segment. It is held if one body holds both ends.
    CAIRN_INLINE void realign(u32 frame, u32 start) const {
        const Quat rotation = quat_in(matter.place(frame));
        const Vec3 from = rotate(rotation, {1.0f, 0.0f, 0.0f});
        const Vec3 to = normalize_or(matter.position(start + 1u) - matter.position(start), from);
        const float w = 1.0f + dot(from, to);
        const Vec3 axis = w > 1e-6f ? cross(from, to) : perpendicular(from);
        matter.place(frame) = half_of(normalize(Quat{axis.x, axis.y, axis.z, w} * rotation));
        if (holder_of(start) != none && holder_of(start) == holder_of(start + 1u)) {
            hold(frame, holder_of(start), false);
        } else {
            release(frame);
        }
    }
};

/// An item is a particle, and two faces. They go by the mesh's own numbers.
struct DigestDeformables {
    Counters counters;
    Matter matter;

    CAIRN_KERNEL u32 size() const { return matter.all.block_capacity * block_particles; }

    CAIRN_KERNEL void operator()(u32 particle) const {
        for (u32 face = 2u * particle; face < 2u * particle + 2u; ++face) {
            const Whose torn = matter.whose_face(face);
            if (torn.id == none || matter.all.torn[face] == 0u) continue;
            Digest digest = {torn.id, 8u};
            digest.add_word(matter.mesh(torn.id).face(torn.local).w);
            digest.sum_into(counters);
        }

        const Whose own = matter.whose_particle(particle);
        if (own.id == none) return;
        Digest digest = {own.id, 7u};
        digest.add_word(matter.mesh(own.id).number_of(own.local));
        digest.add(quat_in(matter.place(particle)));
        digest.add(matter.speed(particle).xyz);
        digest.add_word(matter.memory(own.id).asleep);
        digest.add(matter.memory(own.id).rest_time);
        digest.add(matter.all.holds[particle].grip.point);
        if (has(matter.build(own.id).flags, deformable_flag::fibrous) && matter.is_point(own)) {
            const Strand strand = matter.all.strands[particle];
            for (u32 k = 0; k < strand_plies; ++k)
                digest.add(Vec3{strand.plies[k].temperature, strand.plies[k].left, strand.plies[k].water});
            digest.add_word(strand.alight);
        }
        if (matter.is_held(particle)) {
            digest.add_word(matter.all.holds[particle].body);
            digest.add(matter.all.holds[particle].place);
        }
        digest.sum_into(counters);
    }
};

}  // namespace cairn::core
