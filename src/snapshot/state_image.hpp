/// What a world's arrays hold beyond what follows from its `Contents`: the live records, in the order of
/// their keys. There are no slots, lists, capacities or addresses here, so it is the same on every device.
#pragma once

#include <array>
#include <vector>

#include "archive/archive.hpp"
#include "snapshot/continuum_image.hpp"
#include "snapshot/controller_images.hpp"
#include "snapshot/deformable_images.hpp"
#include "state/state.hpp"
#include "world/contents.hpp"

namespace cairn::core {

struct BodyImage {
    u32 flags;  ///< The lasting ones.
    BodyPose pose;
    Spatial<float> velocity, load;
    float rest_time, burden;
    u32 island;  ///< The lowest id in its island while it sleeps, else its own.
};

struct ColliderImage {
    u32 status;
    FatBoxes boxes;
};

/// A collider that was removed since the last step, and whose pairs have yet to report their end.
struct RemovedCollider {
    u32 id, status, body, reports, trigger_group;
};

struct PairImage {
    u32 first, second, clear_until;
    std::uint8_t touching;
    std::uint8_t contact_count;
    bool chained;   ///< Whether its contacts are numbered from 1, as a mesh's are.
    bool reversed;  ///< Whether their side a is `second`.
};

struct ContactImage {
    ContactRecord<float> record;  ///< Without its ids, its links, and the features of absent points.
    std::uint8_t color, brace;
};

struct DriveTarget {
    float position, velocity, effort;
};

struct JointImage {
    bool broken;
    std::uint8_t color, brace, kind;
    JointMemory<float> memory;
    /// An ensemble's shared array can change these two on the device alone.
    std::uint8_t driven;
    std::array<DriveTarget, joint_axes> targets;
};

/// The numbers of its `LinkMemory`.
using LinkImage = std::array<float, link_word::count - link_word::first_number>;

struct StateImage {
    std::vector<BodyImage> bodies;  ///< Without the world's own.
    std::vector<ColliderImage> colliders;
    std::vector<RemovedCollider> removed_colliders;
    std::vector<PairImage> pairs;
    std::vector<ContactImage> contacts;      ///< Pair by pair.
    std::vector<PointRecord<float>> points;  ///< Contact by contact.
    std::vector<JointImage> joints;
    std::vector<LinkImage> links;  ///< Articulation by articulation.
    ControllerImages controllers;
    std::vector<DeformableImage> deformables;
    std::optional<ContinuumImage> continuum;
    EventBatch events;  ///< The device's log.

    /// A bit for each that its colliders have.
    [[nodiscard]] u32 shape_kinds() const;
    [[nodiscard]] std::size_t memory_bytes() const;
};

void describe(Archive& io, EventKind& kind);
void describe(Archive& io, EventBatch& batch);
void describe(Archive& io, StateImage& image);

/// From a copy of a settled world's arrays in host memory.
StateImage gather_state(const State& state, const Contents& contents);

/// Fills zeroed arrays in host memory, which have room, and builds their lists. Geometry must be leased.
void scatter_state(const StateImage& image, const Contents& contents, std::uint64_t steps,
                   const State& state);

/// Throws `InvalidFile` unless it is safe to scatter the image, and unless it has diverged, to step on.
void check_state(const StateImage& image, const Contents& contents, std::uint64_t steps, bool diverged);

}  // namespace cairn::core
