#pragma once

#include <functional>
#include <vector>

#include "scene/stage/poses.hpp"
#include "scene/stage/properties.hpp"

namespace cairn::core::scene::live {

/// Writes the tracks of a rig's animations into its properties. A call that throws has changed nothing.
class Player {
public:
    /// Finds each track's property, and makes the rig's claims. Call it again when tracks are added.
    void bind(Rig& rig, Notices& notices);
    /// Before `bind`: the animations that are not stopped, in the order in which they were started.
    void cue(std::vector<std::uint32_t> active) { active_ = std::move(active); }
    /// Jumps to where every playhead is.
    void show_all(Rig& rig, World& world);

    /// Takes over the animation's bodies, and jumps to the playhead.
    void start(Rig& rig, World& world, std::uint32_t animation, const Playhead& playhead);
    void stop(Rig& rig, World& world, std::uint32_t animation);
    /// To the end of the next step.
    void advance(Rig& rig, World& world, double dt);

    [[nodiscard]] const Glides& glides() const { return glides_; }

private:
    struct BoundTrack {
        std::uint32_t animation = 0, track = 0;
        Property property;
        // What each step needs of the property.
        std::size_t width = 0;
        bool is_rotation = false;
        std::optional<NodeIndex> moved_node{};
    };
    struct Sample {
        const BoundTrack* track = nullptr;
        double time = 0;  ///< Among the keys.
        Manner manner = Manner::Jump;
    };
    using Prelude = std::function<void(Edit&)>;

    [[nodiscard]] Claims claims_of(const Rig& rig, std::span<const std::uint32_t> active) const;
    void hand_over(Edit& edit, std::uint32_t animation, const Playhead& playhead);
    void add_samples(std::uint32_t animation, const Playhead& playhead, std::vector<Sample>& samples) const;
    static void write(Rig& rig, World& world, std::span<const Sample> samples, const Prelude& prelude);

    std::vector<std::vector<BoundTrack>> tracks_;  ///< Of each animation.
    std::vector<std::uint32_t> active_;            ///< Those that are not stopped. The last one wins.
    Glides glides_;
};

}  // namespace cairn::core::scene::live
