/// Cuts a body into fragments, on the host. A browser downloads this code only on request.
#pragma once

#include <cairn/fracture.hpp>
#include <cairn/joint.hpp>
#include <optional>
#include <vector>

namespace cairn::core {

struct Shattering {
    /// Each is like the whole, but dynamic, and with hulls that together have the whole's mass and inertia.
    std::vector<BodyDesc> bodies;
    std::vector<Fragment> surfaces;   ///< For each body, and without its handle.
    std::vector<IndexedJoint> bonds;  ///< Between places in `bodies`.
    float mass = 0;
};

/// `focus` is in the body's frame. Throws `InvalidArgument` for a body that cannot be cut, naming why.
Shattering shatter(const BodyDesc& whole, const FractureDesc& desc, std::optional<cairn::Vec3> focus);

}  // namespace cairn::core
