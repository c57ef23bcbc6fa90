/// What a frame draws. It names bodies and holds no poses, so it lasts while they move.
#pragma once

#include <cairn/render.hpp>
#include <map>
#include <tuple>
#include <vector>

#include "render/assets.hpp"

namespace cairn::render {

/// A mesh on a body, as in shaders/poses.wgsl.
struct Instance {
    glm::mat3x4 rows{1};  ///< Of its matrix in the body, or in the world if it has none.
    vec4 color{1};
    u32 body = no_body;
    u32 first_joint = no_body;  ///< For a skinned mesh, the first of the instances that place its joints.
    u32 finish = 0;             ///< A byte each: metallic, roughness, a grid, and a unit box's seams.
    float cutoff = 0;           ///< Less alpha than this is a hole.

    [[nodiscard]] mat4 matrix() const { return mat4(glm::transpose(rows)); }
    void set_matrix(const mat4& matrix) { rows = glm::transpose(glm::mat4x3(matrix)); }
};

/// Each end is in a body's frame, or in the world's. With both in one place it is a dot.
struct Line {
    vec3 a{0};
    u32 body_a = no_body;
    vec3 b{0};
    u32 body_b = no_body;
    u32 color = 0;  ///< 0xRRGGBB
    float width = 2;
    u32 world = 0;
};

enum class Style {
    Solid,    ///< Closed and plain, and so the quickest.
    Surface,  ///< Two-sided and textured, with holes.
    Blended,  ///< The same, but what would be holes is seen through.
    Glass,    ///< Closed, and seen through.
    Outline,
};

/// Instances that one call draws.
struct Batch {
    Style style = Style::Solid;
    const Geometry* geometry = nullptr;
    const BindGroup* texture = nullptr;
    std::vector<Instance> instances{};
};

class DrawList {
public:
    std::vector<Instance> joints;  ///< Of skins.
    std::vector<Instance> deformable_colors;
    bool has_meshes = false;  ///< Of a scene. They may hide colliders, whose outlines then show through.

    void add(Style style, const Geometry& geometry, const BindGroup& texture, const Instance& instance) {
        if (geometry.count == 0) return;
        const auto [place, is_new] = places_.try_emplace({style, &geometry, &texture}, batches_.size());
        if (is_new) batches_.push_back({style, &geometry, &texture});
        batches_[place->second].instances.push_back(instance);
    }

    [[nodiscard]] const std::vector<Batch>& batches() const { return batches_; }

private:
    std::vector<Batch> batches_;
    std::map<std::tuple<Style, const Geometry*, const BindGroup*>, std::size_t> places_;
};

}  // namespace cairn::render
