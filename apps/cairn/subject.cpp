#include "apps/cairn/subject.hpp"

#include <array>
#include <utility>

#include "apps/cairn/staged.hpp"

namespace cairn::cli {
namespace {

class LoneWorld : public OneWorld {
public:
    LoneWorld(World world, const Notes& notes) : OneWorld(notes), world_(std::move(world)) { world_.wait(); }

    void step() override { world_.step(static_cast<float>(dt())); }
    void mark_start() override { start_ = world_.checkpoint(); }
    void reset() override { world_.restore(start_.value()); }

private:
    World& world() override { return world_; }

    World world_;
    std::optional<Checkpoint> start_;
};

class ManyWorlds : public Subject {
public:
    ManyWorlds(Ensemble ensemble, const Notes& notes) : Subject(notes), ensemble_(std::move(ensemble)) {
        worlds_.reserve(ensemble_.size());
        for (std::uint32_t i = 0; i < ensemble_.size(); ++i) worlds_.push_back(ensemble_.world(i));
        ensemble_.wait();
    }

    void step() override { ensemble_.step(static_cast<float>(dt())); }
    void wait() override { ensemble_.wait(); }
    void set_profiling(bool on) override { ensemble_.set_profiling(on); }
    void mark_start() override { start_ = ensemble_.checkpoint(); }
    void reset() override { ensemble_.restore(start_.value()); }

    std::span<World> worlds() override { return worlds_; }
    Ensemble* ensemble() override { return &ensemble_; }

    std::vector<BodyState> states() override {
        const std::vector<std::size_t> shape = ensemble_.array(Field::BodyStates).shape;
        std::vector<std::array<float, 13>> rows(shape[0] * shape[1]);
        ensemble_.read(Field::BodyStates, std::as_writable_bytes(std::span(rows)));
        std::vector<BodyState> states;
        states.reserve(rows.size());
        for (std::size_t world = 0; world < worlds_.size(); ++world) {
            for (const Body body : worlds_[world].bodies()) {
                const auto [px, py, pz, qx, qy, qz, qw, vx, vy, vz, wx, wy, wz] =
                    rows[world * shape[1] + body.index];
                states.push_back({{{px, py, pz}, {qx, qy, qz, qw}}, {{vx, vy, vz}, {wx, wy, wz}}});
            }
        }
        return states;
    }

    Stats stats() override {
        const EnsembleStats all = ensemble_.stats();
        const auto narrow = [](std::uint64_t count) { return static_cast<std::uint32_t>(count); };
        return {.steps = all.steps,
                .bodies = narrow(all.bodies),
                .awake_bodies = narrow(all.awake_bodies),
                .joints = narrow(all.joints),
                .pairs = narrow(all.pairs),
                .contacts = narrow(all.contacts),
                .repeated_steps = all.repeated_steps,
                .memory_bytes = all.memory_bytes,
                .stages = all.stages};
    }

    std::uint64_t hash() override { return combined_hash(ensemble_.hashes()); }
    Snapshot snapshot() override { return ensemble_.snapshot(); }
    [[nodiscard]] std::string prefix(std::size_t world) const override { return std::to_string(world) + '/'; }

private:
    Ensemble ensemble_;
    std::vector<World> worlds_;
    std::optional<Checkpoint> start_;
};

Settings overridden(Settings settings, const RunOptions& options) {
    settings.gravity = options.gravity.value_or(settings.gravity);
    settings.substeps = options.common.substeps.value_or(settings.substeps);
    if (options.no_sleep) settings.sleep = false;
    return settings;
}

Ensemble make_ensemble(const Input& input, const RunOptions& options) {
    if (options.record)
        throw Error(ErrorCode::InvalidArgument, "--record takes a lone world, not an ensemble");
    const MemoryOptions& memory = options.common.memory;
    const EnsembleOptions room = {.device = options.common.device,
                                  .pairs = memory.pairs,
                                  .contacts = memory.contacts,
                                  .max_bytes = memory.max_bytes};
    if (!input.snapshot)
        return {make_world(input, {.kind = DeviceKind::Cpu, .threads = 1}), input.scene.worlds, room};
    Ensemble ensemble(*input.snapshot, room);
    if (!options.gravity && !options.common.substeps && !options.no_sleep) return ensemble;
    for (std::uint32_t i = 0; i < ensemble.size(); ++i) {
        World world = ensemble.world(i);
        world.set_settings(overridden(world.settings(), options));
    }
    return ensemble;
}

}  // namespace

std::unique_ptr<Subject> make_subject(Input& input, const RunOptions& options) {
    if (input.tree) {
        input.tree->settings = overridden(input.tree->settings, options);
        auto staged = std::make_unique<Staged>(*std::exchange(input.tree, {}), input.notes, options);
        plant_deformables(*staged->scene(), input.transplants);
        scenes::add_continuum(staged->scene()->world(), input.scene.continuum);
        return staged;
    }
    input.scene.settings = overridden(input.scene.settings, options);
    if (input.is_ensemble()) return std::make_unique<ManyWorlds>(make_ensemble(input, options), input.notes);

    World world = make_world(input, options.common.device, options.common.memory);
    if (input.snapshot) world.set_settings(overridden(world.settings(), options));
    return std::make_unique<LoneWorld>(std::move(world), input.notes);
}

}  // namespace cairn::cli
