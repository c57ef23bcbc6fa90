/// Where a file's images and its buffer go.
#pragma once

#include <filesystem>
#include <string>

#include "io/gltf/write/draft.hpp"

namespace cairn::gltf::write {

/// By its first bytes, such as "image/png". Empty if they are unknown.
std::string media_type(std::string_view image);

/// Moves the source's image files into the buffer, for a file that will not lie beside them.
void embed_images(Draft& draft);

struct BufferHome {
    std::string uri{};
    std::filesystem::path file{};  ///< Empty if there is nothing to write.
    bool in_use = false;           ///< The .gltf that is to be replaced needs the bytes that are there now.
};

/// For a .gltf. It is in the URI if the source's was, and else a file that is new or is the target's own.
/// A file of the source's is the target's own only if the target is the source.
BufferHome find_buffer_home(const Draft& draft, const std::filesystem::path& target);
BufferHome find_vacant_home(const std::filesystem::path& target);

bool same_file(const std::filesystem::path& a, const std::filesystem::path& b);

}  // namespace cairn::gltf::write
