#pragma once

#include <cairn/body.hpp>

namespace cairn::core {

/// The mass of a dynamic body, by the rules of `BodyDesc`. Each value in `desc` must be valid by itself.
/// A diagonal inertia gets the identity as its rotation, and moments that are equal but for rounding come out
/// exactly equal. Throws `InvalidArgument` if a result or its inverse does not fit a float.
cairn::MassProperties body_mass(const cairn::BodyDesc& desc);

}  // namespace cairn::core
