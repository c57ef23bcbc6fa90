/// What the arrays of state/deformables.hpp and scratch.hpp hold.
#pragma once

#include "dynamics/articulations/spatial.hpp"
#include "state/colliders.hpp"
#include "state/deformables.hpp"

namespace cairn::core {

/// A particle is a point or, in a rope, the frame of a segment. Its *place* is a position, or a rotation. Its
/// *speed* is a velocity or a spin, with the inverse of its mass or inertia in `w`.
template <class Real>
struct [[gnu::aligned(16)]] ParticleHalf {
    Vector<Real> xyz;
    Real w;
};

/// Where a particle last stuck to a body that can give way, from that one's centre and in its axes.
struct Grip {
    Vec3 point;
    u32 body;  ///< `world_body` if there is none.
};

/// How a body holds a particle.
struct alignas(16) Hold {
    Quat place;  ///< In the body's frame.
    u32 body, generation;
    u32 padding[2];
    Grip grip;  ///< While none does.
};

enum class Form : u32 { None, Solid, Cloth, Rope };

/// Where the tables of a cooked mesh start in the geometry buffer: see mesh_tables.hpp.
struct MeshTables {
    u32 first_cell;
    u32 points, particles, faces, phases, patches;  ///< Counts. The last is the most in one phase.
    u32 skin_vertices, skin_triangles;              ///< Counts too.
    u32 rest_at, traits_at, faces_at, blocks_at, rings_at, phases_at, skin_vertices_at, skin_triangles_at;
};

namespace deformable_flag {
constexpr u32 self_collision = 1u << 0u;
constexpr u32 guarded = 1u << 1u;
constexpr u32 may_sleep = 1u << 2u;
constexpr u32 tears = 1u << 3u;
constexpr u32 keeps_shape = 1u << 4u;
constexpr u32 limp = 1u << 5u;  ///< A cloth that needs no hinges.
constexpr u32 fibrous = 1u << 6u;
}  // namespace deformable_flag

/// As in `cairn::Fibers`.
struct FiberBuild {
    float heat_capacity, conductivity;
    float ignition, burn_rate, flame_temperature;
    float absorption, wet_strength, corrodibility;
    float heat_rate;  ///< So many rounds of conduction in a second are stable.
};

/// A layer of fibres. Each has an equal share of the mass, and the outermost comes first.
struct Ply {
    float temperature;
    float left;   ///< The share of its fibres.
    float water;  ///< As a share of their mass.
};

constexpr u32 strand_plies = 4;

/// The fibres at a point of a rope or a cloth. See continuum/heat/fibers.hpp.
struct Strand {
    Ply plies[strand_plies];
    float mass_share, strength_share;  ///< These follow from the plies.
    u32 alight;
    u32 padding;
};

/// What follows from a description. Compliances are the inverses of its stiffnesses.
struct DeformableBuild {
    Form form;
    u32 flags;
    u32 first_block, first_skin_block;
    u32 substeps;
    float density, radius, friction;
    float stretch, shear, bending, twist;  ///< A solid has 1 / 3K and 1 / 2μ in the first two.
    float damping, strength;
    float gravity_scale, linear_damping;
    Vec3 wind;
    float drag, lift;  ///< Times half of the air's density.
    CollisionFilter filter;
    FiberBuild fibers;
    u32 padding[6];
    MeshTables mesh;
};

struct DeformableMemory {
    u32 asleep;
    float rest_time;
    u32 signature;  ///< Of what is near it while it sleeps, or 0 if that is not known.
    Aabb bounds;    ///< While it sleeps.
    u32 padding[7];
};

struct DeformableRecord {
    DeformableBuild build;
    DeformableMemory memory;
};

/// Indices into `DeformableScratch::tallies`, which each step clears.
namespace tally {
constexpr u32 restless = 1;  // `Counters` take word 0 for a halt
constexpr u32 patches = 2;
constexpr u32 blocks = 3;
constexpr u32 bodies = 4;
constexpr u32 touches = 5;
constexpr u32 substeps = 6;    ///< The most that a deformable asks for.
constexpr u32 top_travel = 7;  ///< The bits of the farthest that a body may go in this step.
constexpr u32 parts = 8;       ///< Of each substep of the bodies.
constexpr u32 overdrawn = 9;   ///< A particle has gone beyond its bound in this substep.
constexpr u32 any_guarded = 10;
constexpr u32 any_poke = 11;
constexpr u32 timing = 12;  ///< The bits of a `Timing`.
constexpr u32 count = timing + 7;
}  // namespace tally

namespace survey_word {
constexpr u32 bounds = 0;  ///< Six.
constexpr u32 moving = 6;
constexpr u32 disturbed = 7;
constexpr u32 signature = 8;
constexpr u32 settling = 9;   ///< It falls asleep in this step.
constexpr u32 sociable = 10;  ///< It may touch itself or another in this step.
constexpr u32 weakest = 11;   ///< How far a segment is overloaded, and below `bid_shift` its face.
constexpr u32 count = 12;
}  // namespace survey_word

constexpr u32 bid_shift = 23;

/// A body as particles see it during one of its substeps.
struct alignas(16) Proxy {
    Twist velocity;
    Twist gain;     ///< What all else adds to that in each part.
    Twist moved;    ///< Since the substep began.
    Wrench given;   ///< By particles, in this substep.
    Wrench last;    ///< The same in the one before.
    Quat rotation;  ///< With `center`, when the substep began.
    Vec3 center;
    float reach;
    Vec3 local_center;
    float mobility;  ///< The size of `response`, in 1/kg. Zero if particles cannot move it.
    SpatialMatrix response;
    u32 is_static;
    u32 padding[2];
};

namespace body_word {
constexpr u32 impulse = 0;      ///< Twelve.
constexpr u32 claim = 12;       ///< Two, for the whole substep.
constexpr u32 part_claim = 14;  ///< Two more, for this part.
constexpr u32 listed = 16;
constexpr u32 links = 17;   ///< On a leader: how many links of its articulation are listed.
constexpr u32 travel = 18;  ///< The bits of how far it may go in this step, if it is awake.
constexpr u32 count = 19;
}  // namespace body_word

/// A collider's surface, near a particle or a face.
struct alignas(16) ContactPlane {
    Vec3 normal;
    float offset;  ///< The gap is normal · position less this, until the body moves.
    Vec3 arm;      ///< From the body's centre.
    u32 body;      ///< `none` between deformables.
    Vec3 belt;
    float friction;
};

constexpr u32 max_planes = 3;

/// A contact at a weighted sum of particles. Between deformables, those of one side have negative weights.
struct alignas(16) ParticleTouch {
    u32 particles[4];
    float weights[4];
    ContactPlane plane;
};

/// For each face.
constexpr u32 max_pokes = 3;
constexpr u32 max_mutual_touches = 8;

namespace particle_word {
constexpr u32 change = 0;  ///< Three.
constexpr u32 claim = 3;
constexpr u32 bound = 4;  ///< The bits of how much farther it may go unguarded: see contact/guard.hpp.
constexpr u32 count = 5;
}  // namespace particle_word

}  // namespace cairn::core
