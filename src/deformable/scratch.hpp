/// The deformables' scratch.
#pragma once

#include "collision/tree.hpp"

namespace cairn::core {

struct Proxy;
struct ContactPlane;
struct ParticleTouch;

struct DeformableScratch {
    Counters tallies;      ///< Their own: see `tally` in records.hpp.
    Span<Atomic> surveys;  ///< By deformable: see sleep.hpp.
    List restless;         ///< Of the deformables.
    List patches;          ///< A block stands for each patch that an awake deformable has in a phase.
    List blocks;           ///< The awake ones.
    Span<u32> outlooks;    ///< By block: the bits of how far the colliders near it may travel, or 0 for none.

    List bodies;  ///< Those that a particle may meet in this step.
    Span<Proxy> proxies;
    Span<Atomic> body_words;  ///< See contact/proxies.hpp.

    Span<ContactPlane> planes;
    Span<u32> plane_counts;  ///< By particle.

    Span<ParticleTouch> touches;
    u32 touches_per_face;
    List listed_touches;
    Span<Atomic> particle_words;  ///< See contact/touches.hpp.
    Span<u32> breezes;            ///< By particle, if the world has wind: the air's velocity.

    Tree face_tree;         ///< Only its nodes and its shape are used.
    Span<u32> owned_parts;  ///< By face: see contact/face_tree.hpp.
};

}  // namespace cairn::core
