/// For the host.
#pragma once

#include <cairn/body.hpp>

#include "state/colliders.hpp"

namespace cairn::core {

inline CollisionFilter filter_of(const Filter& filter) {
    return {{u32(filter.membership), u32(filter.membership >> 32u)},
            {u32(filter.mask), u32(filter.mask >> 32u)}};
}

}  // namespace cairn::core
