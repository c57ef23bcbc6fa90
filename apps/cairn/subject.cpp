#include "apps/cairn/subject.hpp"

#include <utility>

namespace cairn::cli {
namespace {

class LoneWorld : public Subject {
public:
    explicit LoneWorld(World world) : world_(std::move(world)) { world_.wait(); }

    void step(float dt) override {
        world_.step(dt);
        world_.wait();
    }
    void set_profiling(bool on) override { world_.set_profiling(on); }

    std::span<World> worlds() override { return {&world_, 1}; }
    std::vector<BodyState> states() override { return world_.states(world_.bodies()); }
    [[nodiscard]] Stats stats() const override { return world_.stats(); }
    [[nodiscard]] std::uint64_t hash() const override { return world_.hash(); }
    [[nodiscard]] Snapshot snapshot() const override { return world_.snapshot(); }
    [[nodiscard]] std::string prefix(std::size_t /*world*/) const override { return ""; }

private:
    World world_;
};

Settings overridden(Settings settings, const RunOptions& options) {
    settings.gravity = options.gravity.value_or(settings.gravity);
    settings.substeps = options.common.substeps.value_or(settings.substeps);
    if (options.no_sleep) settings.sleep = false;
    return settings;
}

World make_world(const Input& input, const RunOptions& options) {
    const CommonOptions& common = options.common;
    if (input.snapshot) {
        World world(*input.snapshot, common.device, common.memory);
        world.set_settings(overridden(world.settings(), options));
        return world;
    }
    World world({common.device, overridden(input.scene.settings, options), common.memory});
    build_scene(world, input);
    return world;
}

}  // namespace

std::unique_ptr<Subject> make_subject(const Input& input, const RunOptions& options) {
    return std::make_unique<LoneWorld>(make_world(input, options));
}

}  // namespace cairn::cli
