#pragma once

#include <cairn/world.hpp>
#include <vector>

#include "world/edit_kernels.hpp"

namespace cairn::core {

/// A body in the device's terms, but for its ids and the places of its hulls.
struct ConvertedBody {
    NewBody body;
    MassProperties mass;
};

/// Appends the body's colliders to `colliders`. Throws `InvalidArgument` naming the field at fault.
ConvertedBody convert_body(const BodyDesc& desc, const Settings& settings,
                           std::vector<NewCollider>& colliders);

}  // namespace cairn::core
