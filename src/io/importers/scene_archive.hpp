/// How a scene description is stored, but for the behaviours and the source of a glTF file.
#pragma once

#include <cairn/scene_desc.hpp>

#include "archive/archive.hpp"

namespace cairn::core {

void describe(Archive& io, SceneDesc& scene);

}  // namespace cairn::core
