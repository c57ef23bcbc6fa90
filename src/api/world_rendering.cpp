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
    core::Host& host = own_host(simulation_);
    return core::Publisher::of(host).publish(options,
                                             simulation_.unrecorded().registry().body_ids().extent_after(0));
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

void World::begin_encoding(WGPUCommandEncoderImpl* encoder) {
    core::Host& host = own_host(simulation_);
    if (webgpu() && is_recording()) core::refuse("a recording reads hashes, so its world cannot be encoded");
    host.begin_encoding(encoder);
}

void World::end_encoding() { own_host(simulation_).device().encode_into(nullptr); }
std::shared_ptr<WebGpu> World::webgpu() const { return simulation_->device().webgpu(); }
Transfers World::transfers() const { return core::Publisher::transfers_of(simulation_->host()); }

}  // namespace cairn
