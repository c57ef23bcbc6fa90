#pragma once

#include <span>

#include "continuum/plan.hpp"
#include "deformable/stages.hpp"
#include "dynamics/stages.hpp"

namespace cairn::core {

/// A world that holds nothing but one articulation and its scenery needs neither of these.
namespace solver_part {
constexpr u32 loose = 1u << 0u;   ///< For bodies that are no links.
constexpr u32 shared = 1u << 1u;  ///< For constraints that an articulation does not have to itself.
}  // namespace solver_part

/// Which stages a step has.
struct StageChoice {
    u32 substeps = 0;
    u32 pair_kinds = 0;
    u32 features = 0;
    bool sleep = false;
    bool lull = false;  ///< Some bodies have been told to sleep.
    u32 solver_parts = 0;
    DeformablePlan deformables{};
    ContinuumRounds continuum{};

    friend bool operator==(const StageChoice&, const StageChoice&) = default;
};

/// A bit for each `PairKind` that shapes of these kinds can form.
u32 pair_kinds_among(u32 shape_kinds);

/// What decides a step's list of dispatches, apart from the arrays.
struct Schedule {
    StageChoice stages{};
    SolverSchedule solver{};

    friend bool operator==(const Schedule&, const Schedule&) = default;
};

/// How many of the first colours get dispatches of their own.
struct LargeColors {
    u32 count = 0;
    u32 steps_overestimated = 0;

    void note(u32 wanted);
};

/// Guesses, from the counters of steps that are already over, how the next is best run. A wrong guess costs
/// time, and never changes a result.
class Planner {
public:
    explicit Planner(bool on_gpu) : on_gpu_(on_gpu) {}

    void note_new_colliders(std::size_t count);
    void forget_tree() { tree_leaves_ = 0; }
    void note_step(std::span<const u32> counters);

    [[nodiscard]] SolverSchedule solver_schedule(u32 body_capacity) const;

    /// Whether to rebuild the search tree before the next step. A tree of a new size has to be.
    bool take_tree_rebuild(u32 leaf_count);

private:
    bool on_gpu_;
    LargeColors large_colors_, braced_colors_;
    bool large_split_color_ = false;
    bool many_shared_ = false;
    bool expect_many_contacts_ = false;
    u32 tree_leaves_ = 0;
    std::size_t tree_disorder_ = 0;
};

/// The number of contacts, or of joints, that a step solved with a colour.
u32 color_size(std::span<const u32> counters, u32 first_bucket, u32 color);
/// Of both together.
u32 color_size(std::span<const u32> counters, u32 color);
/// Of the braced ones, which those leave out.
u32 braced_size(std::span<const u32> counters, u32 color);

}  // namespace cairn::core
