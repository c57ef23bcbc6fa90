#include "world/lone_host.hpp"

#include <utility>

#include "world/checks.hpp"
#include "world/step_queue.hpp"
#include "world/step_settings.hpp"

namespace cairn::core {
namespace {

class LoneHost final : public Host {
public:
    explicit LoneHost(const WorldOptions& options)
        : Host(options.device, options.memory, 1, options.settings.length_scale),
          queue_(device(), storage()),
          world_(*this, 0) {
        world_.begin(options.settings);
    }

    Simulation& world() { return world_; }

    [[nodiscard]] Progress progress() const override {
        return {queue_.steps_submitted(), queue_.steps_finished(), queue_.steps_repeated()};
    }
    [[nodiscard]] bool is_lone() const override { return true; }
    void drain() override { queue_.drain(); }

    void step(Simulation& world, float dt, u32 substeps) override {
        const StepLength length = step_length(dt, substeps);
        const ContinuumRounds rounds =
            continuum_rounds(world.continuum().plan, world.deformables().plan(), length);
        queue_.make_room();
        collect_geometry();
        Contents& contents = world.edit();
        StepOrders::Targets targets = contents.orders.begin_step(dt, world.edits().commands);
        queue_.submit({.edits = std::exchange(world.edits(), {}),
                       .length = length,
                       .stages = {.substeps = substeps,
                                  .pair_kinds = pair_kinds_among(contents.shape_kinds),
                                  .features = storage().capacities().features,
                                  .sleep = contents.settings.sleep,
                                  .lull = contents.settings.sleep && contents.orders.any_lulled(),
                                  .solver_parts = contents.solver_parts(),
                                  .deformables = contents.deformables->plan(),
                                  .continuum = rounds}});
        try {
            queue_.retire_finished();
        } catch (...) {
            contents.orders.renew(std::move(targets));
            throw;
        }
        contents.orders.end_step(world.edits().commands);
        contents.recycle_ids();
    }

    std::uint64_t steps_of(Simulation& /*world*/) override { return queue_.own_steps(); }
    void settle(Simulation& world) override { queue_.apply(world.edits()); }
    void fit_tree(Simulation& /*world*/) override { queue_.update_tree(); }
    void note_replaced(Simulation& /*world*/, std::uint64_t steps) override { queue_.restart(steps); }

    std::uint64_t send_all_edits() override {
        queue_.append(world_.edits());
        return queue_.revision();
    }

private:
    void prepare_to_encode() override { queue_.make_room(); }

    StepQueue queue_;
    Simulation world_;
};

}  // namespace

std::shared_ptr<Simulation> make_lone_world(const WorldOptions& options) {
    check_settings(options.settings);
    const auto host = std::make_shared<LoneHost>(options);
    return {host, &host->world()};
}

}  // namespace cairn::core
