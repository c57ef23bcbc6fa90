/// The build of each articulation, which only the host changes. It lies in a table of words: a `Skeleton`,
/// its `Link`s level by level from the root, and the lists that those point to.
#pragma once

#include "kernel/scalar.hpp"

namespace cairn::core {

/// What holds a link to its parent, or to a fixed base. Only a floating root is `Free`.
enum class LinkJoint : u32 { Free, Fixed, Hinge, Slider, Ball };

constexpr u32 free_dofs = 6;

/// The table is written in cells of so many words.
constexpr u32 skeleton_cell = 8;
constexpr u32 skeleton_words = 2 * skeleton_cell;
constexpr u32 link_words = 3 * skeleton_cell;

/// Slots and degrees of freedom (dofs) number the solver's scratch, and no result depends on them.
struct Skeleton {
    u32 address;
    u32 id;
    u32 link_count;
    u32 first_slot;
    u32 first_dof;
    u32 root_dofs;  ///< Six or none. They come first, and the others depth first.
    u32 dof_count;
    u32 axis_count;  ///< One for each dof, and then one for each ball joint's cone.
    u32 dof_links;   ///< The address of the index of each axis' link.
    u32 self_collision;
    u32 apart;  ///< The address of a bit for each two links that never collide, or `none`.
};

struct Link {
    u32 body;
    u32 parent;  ///< Or `none`.
    u32 joint;
    LinkJoint kind;
    u32 axis;    ///< Which of the joint's is its first dof.
    float sign;  ///< -1 if the link is the joint's body a.
    u32 first_dof, dof_count;
    u32 cone;  ///< Its axis, if the joint is a ball.
    u32 first_child, end_child;
    u32 level_start, level_end;
    u32 depth;    ///< How many dofs move it.
    u32 path;     ///< The address of their list, from the root down.
    u32 reaches;  ///< Where its six and then its axes' begin in the solver's scratch, with `depth` words
                  ///< each.
    float armature, damping, friction, stiffness, rest;

    CAIRN_INLINE u32 axis_count() const {
        return kind == LinkJoint::Ball ? 4u : kind == LinkJoint::Free ? 0u : dof_count;
    }
    /// Of its k-th axis, in the solver's scratch.
    CAIRN_INLINE u32 axis_slot(u32 k) const { return k == 3u ? cone : first_dof + k; }
};

struct Skeletons {
    Span<u32> table;

    CAIRN_INLINE Skeleton at(u32 a) const {
        return {a,
                table[a + 1u],
                table[a + 2u],
                table[a + 3u],
                table[a + 4u],
                table[a + 5u],
                table[a + 6u],
                table[a + 7u],
                table[a + 8u],
                table[a + 9u],
                table[a + 10u]};
    }

    CAIRN_INLINE Link link(u32 skeleton, u32 index) const {
        const u32 a = skeleton + skeleton_words + index * link_words;
        return {table[a],        table[a + 1u],   table[a + 2u],   LinkJoint(table[a + 3u]),
                table[a + 4u],   number(a + 5u),  table[a + 6u],   table[a + 7u],
                table[a + 8u],   table[a + 9u],   table[a + 10u],  table[a + 11u],
                table[a + 12u],  table[a + 13u],  table[a + 14u],  table[a + 15u],
                number(a + 16u), number(a + 17u), number(a + 18u), number(a + 19u),
                number(a + 20u)};
    }

    /// The first link stands for the whole articulation.
    CAIRN_INLINE u32 leader(u32 skeleton) const { return link(skeleton, 0u).body; }

    CAIRN_INLINE bool keeps_apart(u32 skeleton, u32 a, u32 b) const {
        const Skeleton own = at(skeleton);
        const u32 bit = a * own.link_count + b;
        return own.self_collision == 0u ||
               (own.apart != none && ((table[own.apart + bit / 32u] >> (bit % 32u)) & 1u) != 0u);
    }

    CAIRN_INLINE float number(u32 address) const { return float_of(table[address]); }
};

}  // namespace cairn::core
