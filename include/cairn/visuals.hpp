/// What a scene looks like. Physics reads only the geometry. See docs/scene-descriptions.md.
#pragma once

#include <array>
#include <cairn/math.hpp>
#include <cairn/shape.hpp>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace cairn {

/// A node's place in `SceneDesc::nodes`.
using NodeIndex = std::uint32_t;

/// Linear, and not premultiplied.
struct Color {
    float r = 1, g = 1, b = 1, a = 1;
    friend bool operator==(const Color&, const Color&) = default;
};

enum class Wrap { Repeat, Mirror, Clamp };

/// A picture as its file holds it, such as a PNG or a JPEG.
struct Texture {
    std::shared_ptr<const std::vector<std::byte>> bytes{};
    Wrap wrap_u = Wrap::Repeat, wrap_v = Wrap::Repeat;
    bool nearest = false;  ///< Magnified without blending.
};

enum class Transparency { Opaque, Mask, Blend };

struct Appearance {
    std::string name{};
    Color color{};
    std::optional<Texture> texture{};  ///< Multiplies `color`.
    float metallic = 0;
    float roughness = 0.6f;
    Transparency transparency = Transparency::Opaque;
    float alpha_cutoff = 0.5f;
    /// Asks other viewers to draw the backs of its triangles, as ours always does.
    bool double_sided = false;
};

/// How much one of a skin's joints moves a vertex.
struct Influence {
    std::uint32_t joint = 0;  ///< A place in `Skin::joints`.
    float weight = 0;
};

/// Triangles of one appearance. Each list but `indices` is empty, or follows `positions`.
struct Primitive {
    std::vector<Vec3> positions{};
    /// Three to a triangle, anticlockwise from the front. With none, the points still count for a hull.
    std::vector<std::uint32_t> indices{};
    std::vector<Vec3> normals{};
    std::vector<std::array<float, 2>> texcoords{};  ///< Of the appearance's texture.
    std::vector<Color> colors{};
    std::vector<std::vector<Vec3>> morph_targets{};  ///< Each is a displacement of every vertex.
    std::vector<Influence> influences{};             ///< Equally many for each vertex, one after another.
    std::optional<std::uint32_t> appearance{};
};

struct SceneMesh {
    std::string name{};
    std::vector<Primitive> primitives{};
    std::vector<float> weights{};  ///< Of the morph targets, where a node gives none.
};

struct Skin {
    std::vector<NodeIndex> joints{};
    std::vector<Mat4> inverse_binds{};  ///< One for each joint.
};

/// A shape's surface, with normals. An infinite plane reaches `reach` from its origin.
[[nodiscard]] Primitive tessellate(const Shape& shape, std::uint32_t segments = 32, float reach = 100);

}  // namespace cairn
