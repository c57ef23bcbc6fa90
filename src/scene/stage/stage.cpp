#include "scene/stage/stage.hpp"

#include <algorithm>

#include "device/device.hpp"
#include "geometry/refusal.hpp"

namespace cairn::core {
namespace {

namespace live = scene::live;

const SceneOptions& checked_options(const SceneOptions& options) {
    check_range("dt", float(options.dt), 1e-9f, 1e6f);
    if (options.max_steps == 0) refuse("max_steps must be at least 1");
    return options;
}

/// At least one, since none would stand for an unknown count.
std::uint64_t count_bodies(const SceneDesc& desc) {
    const auto is_body = [](const NodeDesc& node) { return node.body.has_value(); };
    return std::max<std::uint64_t>(std::ranges::count_if(desc.nodes, is_body), 1);
}

}  // namespace

Stage::Stage(SceneDesc desc, const SceneOptions& scene_options)
    : options(checked_options(scene_options)),
      world(WorldOptions{expecting(options.device, count_bodies(desc)), desc.settings, options.memory}),
      show(live::open_show(std::make_shared<const SceneDesc>(std::move(desc)), {options.exact}, world)) {
    show.clock.set_dt(options.dt);
}

template <class Call>
bool Stage::call_listeners(const Call& call) {
    // Copies, since any of them may change these lists.
    const std::vector<std::shared_ptr<Behavior>> behaviors = show.behaviors;
    const std::map<std::uint32_t, std::shared_ptr<const Callback>> callbacks = callbacks_;
    const std::uint64_t replacements = replacements_;
    for (const std::shared_ptr<Behavior>& behavior : behaviors) {
        if (replacements_ == replacements) call(*behavior);
    }
    for (const auto& [number, callback] : callbacks) {
        if (replacements_ == replacements && callbacks_.contains(number)) call(*callback);
    }
    return replacements_ == replacements;
}

void Stage::step(Scene& scene) {
    check_not_stepping();
    live::Journal on_leaving;
    on_leaving.set(stepping_, true);

    // If a callback throws, the next try must not take the animations a step further.
    if (!show.sampled) show.player.advance(show.rig, world, options.dt);
    show.sampled = true;
    if (!call_listeners([&](auto& listener) { listener.before_step(scene); })) return;
    live::lead_followers(show.rig, world, options.dt);

    world.step(float(options.dt));
    show.sampled = false;
    show.clock.tick();

    if (!wants_events()) return;
    const Events events = world.take_events();
    show.backlog.add(events, options.memory.events);
    call_listeners([&](auto& listener) { listener.after_step(scene, events); });
}

Update Stage::update(Scene& scene, double elapsed) {
    check_not_stepping();
    const Update due = show.clock.spend(elapsed, options.max_steps);
    const std::uint64_t replacements = replacements_;
    std::uint32_t steps = 0;
    for (; steps < due.steps && replacements_ == replacements; ++steps) step(scene);
    return {steps, show.clock.alpha(), due.dropped};
}

std::uint32_t Stage::add_callback(Callback callback) {
    if (!callback.before && !callback.after) refuse("the callback is empty");
    callbacks_[next_callback_] = std::make_shared<const Callback>(std::move(callback));
    return next_callback_++;
}

void Stage::remove_callback(std::uint32_t callback) {
    if (callbacks_.erase(callback) == 0) refuse("the scene has no callback " + std::to_string(callback));
}

/// The new world is filled on the side, and comes over as a snapshot, which is restored whole or not at all.
void Stage::reopen(std::shared_ptr<const SceneDesc> authored, bool keep_state) {
    World workshop({.device = {.kind = DeviceKind::Cpu, .threads = 1}, .settings = authored->settings});
    live::Show next =
        live::open_show(std::move(authored), {options.exact}, workshop, show.rig.shapes,
                        keep_state ? std::optional(live::Performance{show, world}) : std::nullopt);
    replace(std::move(next), workshop.snapshot());
}

void Stage::replace(live::Show next, const Snapshot& snapshot) {
    world.restore(snapshot);
    show = std::move(next);
    // A capture may come from a scene with other options.
    show.clock.set_dt(options.dt);
    show.rig.options = {options.exact};
    ++revision;
    ++replacements_;
}

bool Stage::wants_events() const {
    return !show.behaviors.empty() ||
           std::ranges::any_of(callbacks_, [](const auto& entry) { return bool(entry.second->after); });
}

void Stage::check_not_stepping() const {
    if (stepping_) refuse("a scene cannot be stepped from within its own step");
}

}  // namespace cairn::core
