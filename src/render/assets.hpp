/// The meshes and textures on the GPU. Each is uploaded once, and kept for as long as it is asked for.
#pragma once

#include <any>
#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "render/graphics.hpp"
#include "render/meshes.hpp"

namespace cairn::render {

struct Geometry {
    Buffer vertices{}, indices{};
    u32 count = 0;  ///< Of indices.
    Bounds bounds{};
};

/// How finely shapes are tessellated, and how far an infinite plane reaches.
struct Detail {
    u32 segments = 32;
    float reach = 1000;
};

class Assets {
public:
    explicit Assets(const Graphics& graphics);

    const Geometry& surface(const Shape& shape, Detail detail);
    const Geometry& outline(const Shape& shape, Detail detail);
    const Geometry& primitive(const std::shared_ptr<const SceneMesh>& mesh, std::size_t index,
                              std::span<const float> morph_weights);
    /// Frees the geometry that was not asked for since the last sweep.
    void sweep();

    /// The appearance's texture and sampler. It is white if there is none, or if it cannot be decoded.
    const BindGroup& texture(const Appearance& appearance);
    [[nodiscard]] const BindGroupLayout& texture_layout() const { return texture_layout_; }

    /// What could not be shown, since the last call.
    std::vector<std::string> take_warnings() { return std::exchange(warnings_, {}); }

private:
    struct Entry {
        Geometry geometry;
        std::any source;  ///< Keeps the addresses in its identity from being used again.
        bool wanted = true;
    };

    const Geometry& find_or_upload(const std::string& identity, const auto& source, const auto& make);
    [[nodiscard]] Image upload(Pixels pixels) const;
    const Image& image_of(const Appearance& appearance);

    const Graphics& graphics_;
    BindGroupLayout texture_layout_;
    Image white_;
    std::unordered_map<std::string, Entry> geometries_;
    std::map<std::shared_ptr<const std::vector<std::byte>>, Image> images_;
    std::unordered_map<std::string, BindGroup> textures_;
    std::vector<std::string> warnings_;
};

}  // namespace cairn::render
