/// The shared arrays of articulations. Each world's follow one another in the order of their ids.
#pragma once

#include "dynamics/articulations/matrices.hpp"
#include "ensemble/exchange_kernels.hpp"

namespace cairn::core {

struct FoundDof {
    u32 skeleton;  ///< `none` if the world has too few.
    u32 dof;       ///< Its number in the articulation.
};

struct DofRows {
    Articulations articulations;
    Skeletons skeletons;

    /// A column of the matrices counts floating roots, and a row of the other arrays does not.
    CAIRN_INLINE FoundDof find(u32 place, bool is_column) const {
        for (u32 id = 0; id < articulations.slots(); ++id) {
            const u32 address = articulations.addresses[id];
            if (address == none) continue;
            const Skeleton skeleton = skeletons.at(address);
            const u32 first = is_column ? 0u : skeleton.root_dofs;
            if (first + place < skeleton.dof_count) return {address, first + place};
            place -= skeleton.dof_count - first;
        }
        return {none, 0u};
    }

    CAIRN_INLINE Link link_of(const FoundDof& found) const {
        return skeletons.link(found.skeleton,
                              skeletons.table[skeletons.at(found.skeleton).dof_links + found.dof]);
    }

    /// Which of its link's it is.
    CAIRN_INLINE u32 place_in(const Link& link, const FoundDof& found) const {
        return skeletons.at(found.skeleton).first_dof + found.dof - link.first_dof;
    }
};

/// The thread of a joint's first row takes them all.
struct TakeDofStates {
    Member world;
    Watched states;
    DofRows rows;
    BodyActions act;
    Disturbances disturbed;

    CAIRN_KERNEL u32 size() const { return states.table.rows; }

    CAIRN_KERNEL void operator()(u32 item) const {
        const u32 row = states.table.row(world, item);
        if (!states.differs(row, 3u * min(3u, size() - item))) return;
        disturbed.note(world);
        const FoundDof found = rows.find(item, false);
        if (found.skeleton == none) return;
        const Link link = rows.link_of(found);
        if (rows.place_in(link, found) != 0u) return;

        for (u32 k = 0; k < link.dof_count; ++k) {
            if (states.table.are_within(row + 3u * k, 2u, endless)) continue;
            disturbed.spoil(world);
            return;
        }
        if (has_changed(link, row))
            act.set_joint_position(link.body, position_at(link, numbers_of(link, row)));
        if (has_changed(link, row + 1u)) act.set_joint_rates(link.body, numbers_of(link, row + 1u));
        if (has_changed(link, row) || has_changed(link, row + 1u)) act.rouse(link.body);
    }

    CAIRN_INLINE bool has_changed(const Link& link, u32 first) const {
        bool changed = false;
        for (u32 k = 0; k < link.dof_count; ++k) changed = changed || states.differs(first + 3u * k);
        return changed;
    }

    CAIRN_INLINE Vec3 numbers_of(const Link& link, u32 first) const {
        Vec3 numbers = splat(0.0f);
        for (u32 k = 0; k < link.dof_count; ++k)
            numbers += float_of(states.table.words[first + 3u * k]) * unit_axis<float>(k);
        return numbers;
    }
};

/// Likewise, as a joint's drives share its record.
struct TakeDofTargets {
    Member world;
    Watched targets;
    DofRows rows;
    BodyActions act;
    Disturbances disturbed;

    CAIRN_KERNEL u32 size() const { return targets.table.rows; }

    CAIRN_KERNEL void operator()(u32 item) const {
        const FoundDof found = rows.find(item, false);
        if (found.skeleton == none) return;
        const Link link = rows.link_of(found);
        if (rows.place_in(link, found) != 0u) return;
        for (u32 k = 0; k < link.dof_count; ++k) {
            const u32 row = targets.table.row(world, item + k);
            if (!targets.differs(row, 3u)) continue;
            if (!targets.table.holds_target(row)) {
                disturbed.spoil(world);
                continue;
            }
            store_vector(targets.published, row, targets.table.vector(row));
            if (retarget(act.joints, link.joint, link.axis + k, targets.table.vector(row)))
                disturbed.wake(world, act, link.body);
        }
    }
};

struct PublishDofs {
    Member world;
    Watched array;
    DofRows rows;
    Stance stance;
    u32 of_targets;

    CAIRN_KERNEL u32 size() const { return array.table.rows; }

    CAIRN_KERNEL void operator()(u32 item) const {
        const FoundDof found = rows.find(item, false);
        Vec3 values = splat(0.0f);
        if (found.skeleton != none && of_targets != 0u) {
            const Link link = rows.link_of(found);
            const AxisSetting<float>& drive =
                stance.joints.axes[link.joint * joint_axes + link.axis + rows.place_in(link, found)];
            values = {drive.position, drive.velocity, drive.effort};
        } else if (found.skeleton != none) {
            values = Matrices{stance, rows.skeletons.at(found.skeleton)}.state(found.dof);
        }
        array.publish(array.table.row(world, item), values);
    }
};

struct PublishMassMatrices {
    Member world;
    Table matrix;
    DofRows rows;
    Stance stance;

    CAIRN_KERNEL u32 size() const { return matrix.rows * matrix.rows; }

    CAIRN_KERNEL void operator()(u32 entry) const {
        const FoundDof a = rows.find(entry / matrix.rows, true);
        const FoundDof b = rows.find(entry % matrix.rows, true);
        float mass = 0.0f;
        if (a.skeleton != none && a.skeleton == b.skeleton)
            mass = Matrices{stance, rows.skeletons.at(a.skeleton)}.mass(a.dof, b.dof);
        matrix.words[matrix.row(world, 0u) + entry] = bits_of(mass);
    }
};

/// An item is a column of one body's.
struct PublishJacobians {
    Member world;
    Table jacobians;
    DofRows rows;
    Stance stance;

    CAIRN_INLINE u32 columns() const { return jacobians.row_words / 6u; }
    CAIRN_KERNEL u32 size() const { return jacobians.rows * columns(); }

    CAIRN_KERNEL void operator()(u32 item) const {
        const u32 body = item / columns();
        const FoundDof found = rows.find(item % columns(), true);
        Twist column = no_motion();
        if (body < world.counters.get(counter::body_slots) && stance.bodies.is_link(body) &&
            stance.bodies.links.skeleton(body) == found.skeleton) {
            const Matrices matrices = {stance, rows.skeletons.at(found.skeleton)};
            column =
                matrices.jacobian(matrices.column(found.dof), matrices.link(stance.bodies.links.index(body)));
        }
        store_column(jacobians.words, jacobians.row(world, body) + item % columns(), columns(), column);
    }
};

}  // namespace cairn::core
