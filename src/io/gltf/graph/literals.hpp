/// Types, values and pointers as a graph's JSON writes them.
#pragma once

#include "io/gltf/graph/program.hpp"

namespace cairn::gltf::graph {

/// An object's members, which must be few enough to be a node's sockets.
[[nodiscard]] std::vector<std::string> socket_names(const Value& object);

/// Empty unless it is a number that 32 bits hold exactly.
[[nodiscard]] std::optional<std::int32_t> as_integer(const Value& value);
/// Fails unless it is an index into a list of this many things.
[[nodiscard]] std::uint32_t read_index(const Value& index, std::size_t count, std::string_view things);

/// An object with a `type` and, unless it has that type's default, a `value`.
[[nodiscard]] Datum read_literal(const Value& literal, Program& program);
[[nodiscard]] Fields read_fields(const Value& object, Program& program);

/// The steps of a JSON pointer, still escaped. Empty if it is not one.
[[nodiscard]] std::optional<std::vector<std::string_view>> pointer_steps(std::string_view pointer);
[[nodiscard]] std::string unescaped(std::string_view step);
/// Digits with no leading zero.
[[nodiscard]] std::optional<std::uint64_t> as_index(std::string_view step);
/// What the document holds at a pointer, if anything.
[[nodiscard]] std::optional<Value> value_at(const Json& document, std::string_view pointer);

}  // namespace cairn::gltf::graph
