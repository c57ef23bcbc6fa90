/// How the readers say what they leave out.
#pragma once

#include <functional>

#include "io/gltf/value.hpp"
#include "scene/notices.hpp"

namespace cairn::gltf {

using core::scene::Notices;

/// An object's pointer, and its name if it has one.
std::string with_name(const Value& object);

/// Names each member that is neither one of these nor one that any glTF object may have.
void note_unknown(const Value& object, std::initializer_list<std::string_view> known, Notices& notices);

/// Reads something that physics does not need. A fault in it becomes a notice, and the result is then false.
bool tolerate(std::string_view consequence, Notices& notices, const std::function<void()>& read);

}  // namespace cairn::gltf
