/// How a scene description is stored, but for its behaviours and its source, which only glTF has.
#pragma once

#include <cairn/scene_desc.hpp>

#include "archive/archive.hpp"

namespace cairn::core {

void describe(Archive& io, SceneDesc& scene);

}  // namespace cairn::core
