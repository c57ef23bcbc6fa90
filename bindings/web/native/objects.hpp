/// What JavaScript holds, by numbers that are never used again.
#pragma once

#include <cairn/device.hpp>
#include <cairn/error.hpp>
#include <memory>

#include "bindings/web/native/types.hpp"

namespace cairn::web {

using ObjectNumber = std::uint64_t;

ObjectNumber keep(std::shared_ptr<void> object, const void* type);
/// Throws unless it is live and of that type.
const std::shared_ptr<void>& kept(ObjectNumber number, const void* type);
/// A call that is using the object keeps it until it returns.
void forget(ObjectNumber number);

template <Object T>
ObjectNumber keep(std::shared_ptr<T> object) {
    return keep(std::move(object), &object_name<T>);
}

template <Object T>
std::shared_ptr<T> kept(ObjectNumber number) {
    return std::static_pointer_cast<T>(kept(number, &object_name<T>));
}

/// The one `WebGpu` of a `GPUDevice`, by that device's handle. It keeps the compiled kernels.
std::shared_ptr<WebGpu> adopted(std::uint32_t device);
void report_loss(std::uint32_t device, const std::string& reason);

}  // namespace cairn::web
