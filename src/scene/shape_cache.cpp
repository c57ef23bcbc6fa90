#include "scene/shape_cache.hpp"

namespace cairn::core::scene {

void ShapeCache::forget_deformed() {
    morphed.clear();
    shown.clear();
    merged.clear();
    // No description has these any more.
    std::erase_if(meshes, [](const auto& entry) { return entry.first.use_count() == 1; });
}

}  // namespace cairn::core::scene
