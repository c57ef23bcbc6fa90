/// What the public `World` gives a renderer. None of it changes a result, so none of it is recorded.
#include <cairn/render.hpp>
#include <cairn/world.hpp>
#include <tuple>

#include "publish/publisher.hpp"
#include "world/checks.hpp"
#include "world/simulation.hpp"

namespace cairn {
namespace {

core::Host& own_host(const core::GuardedAccess& simulation) {
    core::Host& host = simulation->host();
    if (!host.is_lone()) core::refuse("a world of an ensemble is published and encoded through the ensemble");
    return host;
}

void check_body(const core::Registry& registry, const Visual& visual) {
    if (visual.body != Body{}) std::ignore = registry.id_of(visual.body);
}

}  // namespace

RenderPoses World::publish() { return publish({}); }
RenderPoses World::publish(const PublishOptions& options) {
    return core::Publisher::of(own_host(simulation_)).publish(options);
}

void World::set_visuals(std::span<const Visual> visuals) {
    core::Host& host = own_host(simulation_);
    const core::Registry& registry = simulation_.unrecorded().registry();
    core::check_each("visual", visuals, [&](const Visual& visual) { check_body(registry, visual); });
    core::Publisher::of(host).visuals().assign(visuals);
}

void World::set_visual(std::uint32_t slot, const Visual& visual) {
    core::Host& host = own_host(simulation_);
    check_body(simulation_.unrecorded().registry(), visual);
    core::Publisher::of(host).visuals().set(slot, visual);
}

void World::begin_encoding(WGPUCommandEncoderImpl* encoder) { own_host(simulation_).begin_encoding(encoder); }
void World::end_encoding() { own_host(simulation_).device().encode_into(nullptr); }
std::shared_ptr<WebGpu> World::webgpu() const { return simulation_->device().webgpu(); }
Transfers World::transfers() const { return core::Publisher::transfers_of(simulation_->host()); }

}  // namespace cairn
