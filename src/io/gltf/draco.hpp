/// KHR_draco_mesh_compression, by Google's Draco, which is an optional part of the build.
#pragma once

#include <map>

#include "io/gltf/allowance.hpp"

namespace cairn::gltf {

struct DracoAttribute {
    std::size_t width = 0;
    std::vector<float> values{};  ///< Integers are not yet normalised.
};

struct DracoMesh {
    std::vector<std::uint32_t> indices{};  ///< Three to a triangle.
    std::map<std::string, DracoAttribute> attributes{};
};

bool has_draco();

/// Decodes the bytes that a primitive's extension names.
DracoMesh decode_draco(const Value& extension, std::string_view bytes, Allowance& allowance);

}  // namespace cairn::gltf
