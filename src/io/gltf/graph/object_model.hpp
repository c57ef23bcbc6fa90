/// Properties by their pointers: the scene's, those that KHR_interactivity adds, and the rest of the file's.
#pragma once

#include "io/gltf/graph/machine.hpp"

namespace cairn::gltf::graph {

/// Each of these finds no property where it has another type.
[[nodiscard]] std::optional<Datum> read_property(Machine& machine, const std::string& pointer, Type type);
[[nodiscard]] bool is_writable(Machine& machine, const std::string& pointer, Type type);

/// It must be writable. A value that the scene refuses is the node's problem, and changes nothing.
void write_property(Machine& machine, NodeId node, const std::string& pointer, const Datum& value);

}  // namespace cairn::gltf::graph
