/// Triangles as the shaders take them.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "render/math.hpp"

namespace cairn::render {

/// In an outline, each edge is a strip of four of these, which the shader pulls apart on the screen:
/// `normal` is then the edge's other end, and `texcoord.x` the side.
struct Vertex {
    vec3 position{0};
    vec3 normal{0};  ///< Zero shades the triangle flat.
    vec2 texcoord{0};
    u32 color = ~0u;
    std::array<std::uint16_t, 4> joints{}, weights{};
};

struct Triangles {
    std::vector<Vertex> vertices{};
    std::vector<u32> indices{};
};

/// Morphed by the weights. Each vertex keeps its four strongest joints.
Triangles triangles_of(const Primitive& primitive, std::span<const float> morph_weights = {});

/// The edges that tell a shape: its creases, the circles of a round one, and all those of a mesh.
Triangles outline_of(const Shape& shape, const Primitive& surface);

}  // namespace cairn::render
