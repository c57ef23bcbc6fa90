/// What the public `Ensemble` gives a renderer.
#include <cairn/ensemble.hpp>
#include <cairn/render.hpp>
#include <tuple>

#include "ensemble/ensemble_host.hpp"
#include "publish/publisher.hpp"
#include "world/checks.hpp"

namespace cairn {
namespace {

/// It is enough that one of the worlds has the body. In the others the slot is empty.
void check_body(core::EnsembleHost& host, const Visual& visual) {
    if (visual.body == Body{}) return;
    for (core::u32 number = 0; number < host.size(); ++number) {
        if (host.world(number).registry().contains(visual.body)) return;
    }
    std::ignore = host.world(0).registry().id_of(visual.body);
}

}  // namespace

RenderPoses Ensemble::publish() { return publish({}); }
RenderPoses Ensemble::publish(const PublishOptions& options) {
    return core::Publisher::of(host()).publish(options);
}

void Ensemble::set_visuals(std::span<const Visual> visuals) {
    core::check_each("visual", visuals, [&](const Visual& visual) { check_body(host(), visual); });
    core::Publisher::of(host()).visuals().assign(visuals);
}

void Ensemble::set_visual(std::uint32_t slot, const Visual& visual) {
    check_body(host(), visual);
    core::Publisher::of(host()).visuals().set(slot, visual);
}

void Ensemble::begin_encoding(WGPUCommandEncoderImpl* encoder) { host().begin_encoding(encoder); }
void Ensemble::end_encoding() { host().device().encode_into(nullptr); }
std::shared_ptr<WebGpu> Ensemble::webgpu() const { return host().device().webgpu(); }
Transfers Ensemble::transfers() const { return core::Publisher::transfers_of(host()); }

}  // namespace cairn
