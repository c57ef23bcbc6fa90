/// Writes scenes as USD text. See docs/usd-export.md.
#pragma once

#include <cairn/scene_desc.hpp>
#include <filesystem>
#include <string>
#include <vector>

namespace cairn {

/// Writes a .usda, or a .usd as text, and returns what USD could not hold exactly.
std::vector<Notice> save_usda(const SceneDesc& desc, const std::filesystem::path& path);

struct Usda {
    std::string text{};
    std::vector<Notice> notices{};
};

/// What `save_usda` would write.
[[nodiscard]] Usda to_usda(const SceneDesc& desc);

}  // namespace cairn
