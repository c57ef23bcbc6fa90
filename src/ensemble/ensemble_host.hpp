#pragma once

#include <cairn/ensemble.hpp>
#include <deque>
#include <span>
#include <vector>

#include "ensemble/starts.hpp"
#include "ensemble/stepper.hpp"
#include "world/simulation.hpp"

namespace cairn::core {

/// What the worlds of an ensemble run on. The host's work in a step follows the worlds that were edited.
/// Lists of worlds given to it must ascend.
class EnsembleHost final : public Host {
public:
    /// The worlds are all zeros. Each must be replaced or copied over, and be given a start.
    EnsembleHost(u32 worlds, const EnsembleOptions& options, const Contents& typical);

    [[nodiscard]] u32 size() const { return roster_.size(); }
    /// Throws if there is no such world.
    [[nodiscard]] u32 checked(u32 number) const;
    [[nodiscard]] Simulation& world(u32 number) { return worlds_[number]; }
    [[nodiscard]] Roster& roster() { return roster_; }
    [[nodiscard]] Exchange& exchange() { return exchange_; }
    [[nodiscard]] Starts& starts() { return starts_; }

    /// From now on all worlds must have the `substeps` and `length_scale` that the first has.
    void fix_settings() { shared_settings_ = worlds_[0].settings(); }
    [[nodiscard]] u32 substeps() const { return shared_settings_.value_or(Settings{}).substeps; }

    void step_all(float dt, u32 substeps);
    /// The ensemble's own count, which restoring sets.
    [[nodiscard]] std::uint64_t steps() const { return steps_; }
    void set_steps(std::uint64_t steps) { steps_ = steps; }
    void flush();
    /// Flushes, and begins a pass in all worlds that fits their search trees to where everything is.
    void fit_trees(Pass& pass);

    void set_paused(std::span<const u32> worlds, bool paused);
    void reset(std::span<const u32> worlds);
    void reset_masked();
    void mark_start(std::span<const u32> worlds);
    void copy(u32 from, std::span<const u32> to);

    [[nodiscard]] u32 resets_of(u32 world) const { return listed_resets_[world] + masked_resets_[world]; }
    void set_resets(u32 world, u32 resets) { listed_resets_[world] = resets - masked_resets_[world]; }
    /// Flushes, and waits for a report on each world, after whatever `inspect` adds to the pass.
    std::vector<WorldReport> report(void (*inspect)(Pass&, const State&) = nullptr);

    /// For a world whose state arrays are overwritten whole. `refresh` must follow.
    void assume(u32 number, const Contents& contents);
    void refresh(const Worlds& worlds, bool clear_forces = false);

    [[nodiscard]] Progress progress() const override { return stepper_.progress(); }
    void drain() override { stepper_.drain(); }
    void catch_up() override;
    void note_edit(Simulation& world) override;
    void check_settings(const Settings& settings) const override;
    void step(Simulation& world, float dt, u32 substeps) override;
    std::uint64_t steps_of(Simulation& world) override;
    void settle(Simulation& world) override;
    void send_edits_of(Simulation& world) override { settle(world); }
    void fit_tree(Simulation& world) override;
    void note_replaced(Simulation& world, std::uint64_t steps) override;
    std::uint64_t send_all_edits() override;
    [[nodiscard]] Worlds all_worlds() const override { return roster_.all(); }

private:
    void note_moves(Pass& pass) override;
    void prepare_to_encode() override;
    void reserve(const Capacities& needed) override;

    [[nodiscard]] Worlds choose(std::span<const u32> worlds);
    /// Takes in the arrays' values of these worlds, and then sends their edits.
    void send(std::span<const u32> worlds);
    [[nodiscard]] std::vector<u32> with_edits(std::span<const u32> worlds);
    void note_needs(const Contents& contents);
    ContinuumRounds rounds_for(const StepLength& length);
    void send_edits(std::span<const u32> worlds);

    Roster roster_{device(), storage()};
    Exchange exchange_{device(), storage(), roster_};
    Stepper stepper_;
    Starts starts_{device(), storage()};
    std::deque<Simulation> worlds_;
    std::optional<Settings> shared_settings_;
    std::uint64_t steps_ = 0;
    std::uint64_t revision_ = 0;
    u32 shape_kinds_ = 0;  ///< This and the next are of all that any world has held.
    u32 solver_parts_ = 0;
    DeformablePlan deformables_;
    ContinuumPlan continuum_;

    /// Those with edits to send, or with orders or ids that await a step.
    std::vector<u32> pending_;
    std::vector<bool> is_pending_;

    /// Only the device knows at first which worlds a mask has reset.
    bool has_unseen_resets_ = false;
    DeviceArray<u32> resets_on_device_{device(), "worlds' resets"};
    std::vector<u32> masked_resets_, listed_resets_;
};

/// Of all of the worlds.
Checkpoint make_checkpoint(EnsembleHost& host);
void save_checkpoint(EnsembleHost& host, Checkpoint& checkpoint);
void restore_checkpoint(EnsembleHost& host, const Checkpoint& checkpoint);

}  // namespace cairn::core
