/// The lists of calls, and what they share.
#pragma once

#include "bindings/web/native/schema.hpp"

// NOLINTNEXTLINE(bugprone-macro-parentheses): it names a template
#define CAIRN_FOR_BOTH_BINDERS(bind) \
    template void bind(Table&);      \
    template void bind(Schema&)

namespace cairn::web {

template <class Binder>
void bind_worlds(Binder& calls);
template <class Binder>
void bind_queries(Binder& calls);
template <class Binder>
void bind_rendering(Binder& calls);
template <class Binder>
void bind_many_worlds(Binder& calls);

template <class Binder>
void bind_core(Binder& calls) {
    bind_worlds(calls);
    bind_queries(calls);
    bind_rendering(calls);
    bind_many_worlds(calls);
}

/// These two parts are downloaded later, and in this order: the first on request, and the second when one of
/// its calls is first made.
template <class Binder>
void bind_gameplay(Binder& calls);
template <class Binder>
void bind_scenes(Binder& calls);

/// Pieces of the first.
template <class Binder>
void bind_concave(Binder& calls);
template <class Binder>
void bind_deformables(Binder& calls);
template <class Binder>
void bind_continuum(Binder& calls);

void choose_variant(std::uint32_t threads, bool webgpu);
/// The options, with the GPU or the threads of the variant that was loaded.
DeviceOptions on_variant(DeviceOptions options);
/// The device to publish to, if a call names none.
std::shared_ptr<WebGpu> default_renderer();

/// Without timestamps the host would time each stage, and so have to wait in the middle of a step.
void check_can_profile(const std::shared_ptr<WebGpu>& gpu);

template <class Options>
Options with_variant(Options options) {
    options.device = on_variant(options.device);
    return options;
}

/// Picks one of a method's overloads: `overload<Body, Vec3>(&World::apply_force)`.
template <class... Parameters, class Result, class Class>
constexpr auto overload(Result (Class::*method)(Parameters...)) {
    return method;
}
template <class... Parameters, class Result, class Class>
constexpr auto overload(Result (Class::*method)(Parameters...) const) {
    return method;
}

constexpr Waits sometimes = Waits::Sometimes, always = Waits::Always;

}  // namespace cairn::web
