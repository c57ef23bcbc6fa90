#pragma once

#include <span>
#include <unordered_map>
#include <vector>

#include "world/arrays.hpp"

namespace cairn::core {

/// The edits made between two steps. An id that is removed is not used again before the next step, so all
/// creations can go first.
struct Edits {
    std::vector<StepSettings> settings;  ///< At most one.
    std::vector<NewBody> bodies;
    std::vector<ColliderEdit> colliders;
    std::size_t new_colliders = 0;
    std::vector<JointEdit> joints;
    std::unordered_map<u32, std::size_t> joint_places;  ///< By id: where in `joints`.
    std::vector<WordEdit> words;
    std::unordered_map<std::uint64_t, std::size_t>
        word_places;  ///< By table and first word: where in `words`.
    std::vector<Command> commands;
    std::vector<NewBody> revisions;  ///< Commands name them.
    std::vector<DeformableCommand> deformables;
    std::vector<MoteEdit> motes;
    bool restarts_wind = false;

    /// Two writes to the same words must begin at the same word, or a whole number of cells apart.
    void write_words(WordTable table, u32 first, std::span<const std::byte> bytes);

    /// An edit of a collider comes with a new body or a command.
    [[nodiscard]] bool empty() const {
        return settings.empty() && bodies.empty() && joints.empty() && words.empty() && commands.empty() &&
               deformables.empty() && motes.empty() && !restarts_wind;
    }
};

inline BodyActions body_actions(const Arrays& arrays) {
    return {arrays.state.bodies, arrays.state.colliders, arrays.state.joints,
            arrays.solver.integration.mobility, arrays.state.articulations};
}

struct WorldEdits {
    u32 world;
    const Edits* edits;
};

/// Queues the edits on the device, those of all the worlds in the same dispatches. The worlds must ascend.
void apply_edits(Device& device, const Arrays& arrays, std::span<const WorldEdits> worlds);
/// The last parts of that.
void apply_continuum_edits(Device& device, const Arrays& arrays, std::span<const WorldEdits> worlds);
void apply_deformable_edits(Device& device, const Arrays& arrays, std::span<const WorldEdits> worlds);
/// For a lone world.
void apply_edits(Device& device, const Arrays& arrays, const Edits& edits);

/// What follows any edit on the device: moved colliders get their boxes, and sleepers wake.
void follow_edits(Pass& pass, const Arrays& arrays);
/// The same, once the links of edited articulations are where their joints say. Steps see to that by
/// themselves.
void align_and_follow_edits(Pass& pass, const Arrays& arrays);

/// These run a pass in the worlds of a list. One that is uploaded lasts until the next is.
Worlds listed_worlds(const Arrays& arrays, Span<u32> list, u32 expected);
Worlds upload_worlds(Device& device, const Arrays& arrays, std::span<const u32> worlds);

}  // namespace cairn::core
