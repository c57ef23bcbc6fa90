/// Puts descriptions in the device's terms, but for ids and the places of geometry. The conversions throw
/// `InvalidArgument`, naming the field at fault.
#pragma once

#include <cairn/world.hpp>
#include <vector>

#include "world/edit_records.hpp"

namespace cairn::core {

struct ConvertedBody {
    NewBody body;
    MassProperties mass;
};

/// Appends the body's colliders to `colliders`.
ConvertedBody convert_body(const BodyDesc& desc, const Settings& settings,
                           std::vector<ColliderEdit>& colliders);

/// For a body with this motion and centre of mass.
ColliderEdit convert_collider(const ColliderDesc& desc, Motion motion, cairn::Vec3 center);

/// Bits of `feature`.
u32 features_of(const BodyDesc& desc);

}  // namespace cairn::core
