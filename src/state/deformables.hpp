/// Soft bodies, cloth and rope on the device. Each has a run of *blocks*, and a block has room for so many
/// particles and faces. deformable/records.hpp says what the arrays hold.
#pragma once

#include "kernel/atomic.hpp"
#include "kernel/word_records.hpp"

namespace cairn::core {

constexpr u32 block_particles = 32;
constexpr u32 block_faces = 64;

struct DeformableRecord;
struct Hold;
struct Strand;
template <class Real>
struct ParticleHalf;

struct Deformables {
    WordRecords<DeformableRecord> records;
    Span<ParticleHalf<float>> particles;  ///< Two each, in one sector of the cache: its place and its speed.
    Span<Hold> holds;                     ///< By particle.
    Span<Atomic> held;                    ///< By block, a bit for each particle.
    Span<u32> torn;                       ///< By face: 1 or 0.
    Span<u32> owners;                     ///< By block: one more than its deformable's id, or 0.
    Span<u32> skin_owners;                ///< The same for the blocks of what is drawn.
    WordRecords<Strand> strands;          ///< By particle, once any has fibres.
    Span<u32> soundness;  ///< Scratch for those, by face: the bits of its share of the strength.
    u32 capacity, block_capacity, skin_capacity;
};

}  // namespace cairn::core
