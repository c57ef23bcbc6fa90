#pragma once

#include <cairn/scene_desc.hpp>

#include "io/gltf/dialect.hpp"
#include "io/gltf/notices.hpp"

namespace cairn::gltf {

/// Maps collision filters, with any number of named systems, onto masks under which exactly the same pairs
/// collide. The scene must have its colliders. Fails if 64 bits do not do for the filters that they use.
void read_filters(const Spelling& spelling, SceneDesc& scene, Notices& notices);

}  // namespace cairn::gltf
