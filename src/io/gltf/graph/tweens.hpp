/// Moves variables and properties to new values over time.
#pragma once

#include "io/gltf/graph/machine.hpp"

namespace cairn::gltf::graph {

/// Adds the inputs that say where to, how long and how. Fails at the setting unless the type is of floats.
void add_tween_inputs(NodeReader& reader, Type type, std::string_view setting);
/// Fires `out` or `err`.
void start_tween(Call& call, const Target& target, const Datum& from, bool spherical);
void advance_tweens(Machine& machine);

}  // namespace cairn::gltf::graph
