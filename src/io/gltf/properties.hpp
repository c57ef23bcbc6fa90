/// The plain properties of physics: materials and motions.
#pragma once

#include <cairn/scene_desc.hpp>

#include "io/gltf/reading.hpp"

namespace cairn::gltf {

Material read_material(Reading& in, const Value& material);

/// `node` is for the notices.
NodeBody read_motion(Reading& in, const Value& motion, const Value& node);

}  // namespace cairn::gltf
