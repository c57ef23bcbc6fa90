/// A kinematic pusher topples a pyramid, beside a sleeping stack, a jointed chain and a trigger.
#pragma once

#include <functional>

#include "support.hpp"

namespace cairn::test {

class Impact {
public:
    static constexpr int saved_step = 90;

    /// Builds the scene in an empty world, and runs it to the middle of the impact.
    explicit Impact(World& world);

    /// Runs the world on to `last_step`, and notes what happens in each step.
    void learn(World& world, int last_step);
    /// For a world that is back at `saved_step`.
    [[nodiscard]] testing::AssertionResult is_repeated_by(World& world) const;
    [[nodiscard]] testing::AssertionResult is_repeated_by(World& world,
                                                          const std::function<void()>& step) const;

private:
    struct Moment {
        std::uint64_t hash;
        std::vector<BodyState> states;
        Events events;
        friend bool operator==(const Moment&, const Moment&) = default;
    };
    static Moment observe(World& world);

    std::vector<Moment> moments_;
};

}  // namespace cairn::test
