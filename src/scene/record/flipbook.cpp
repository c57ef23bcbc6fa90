#include "scene/record/flipbook.hpp"

#include <cairn/error.hpp>
#include <string>

#include "scene/record/palette.hpp"

namespace cairn::core::scene {
namespace {

bool is_torn(const DeformableSurface& surface, std::size_t first) {
    return surface.indices[first] == surface.indices[first + 1];
}

/// A triangle that tears on the way gets vertices of its own, which then come together.
Primitive primitive_of(std::span<const DeformableSurface> pages) {
    const DeformableSurface& start = pages.front();
    Primitive primitive;
    std::vector<std::size_t> tearing;
    for (std::size_t first = 0; first < start.indices.size(); first += 3) {
        if (is_torn(start, first)) continue;
        const bool tears = is_torn(pages.back(), first);
        for (std::size_t k = 0; k < 3; ++k)
            primitive.indices.push_back(tears ? std::uint32_t(start.positions.size() + 3 * tearing.size() + k)
                                              : start.indices[first + k]);
        if (tears) tearing.push_back(first);
    }

    for (const DeformableSurface& page : pages) {
        std::vector<Vec3> points = page.positions;
        for (const std::size_t first : tearing) {
            for (std::size_t k = 0; k < 3; ++k) points.push_back(page.positions[page.indices[first + k]]);
        }
        if (&page == &start) {
            primitive.positions = std::move(points);
            continue;
        }
        for (std::size_t i = 0; i < points.size(); ++i) {
            const Vec3 from = primitive.positions[i];
            points[i] = {points[i].x - from.x, points[i].y - from.y, points[i].z - from.z};
        }
        primitive.morph_targets.push_back(std::move(points));
    }
    if (pages.size() == 1) primitive.normals = start.normals;
    return primitive;
}

}  // namespace

void Flipbook::sample(const World& world, float time) {
    if (times_.empty()) deformables_ = world.deformables();
    if (world.deformables() != deformables_)
        throw Error(ErrorCode::InvalidArgument,
                    "a deformable was added or removed while the scene was baked");
    times_.push_back(time);
    surfaces_.resize(deformables_.size());
    for (std::size_t i = 0; i < deformables_.size(); ++i)
        surfaces_[i].push_back(world.surface(deformables_[i]));
}

void Flipbook::add_to(SceneDesc& desc, std::vector<Track>& tracks) const {
    const std::size_t targets = times_.size() - 1;
    std::vector<float> weights(times_.size() * targets);
    for (std::size_t target = 0; target < targets; ++target) weights[(target + 1) * targets + target] = 1;

    for (std::size_t i = 0; i < deformables_.size(); ++i) {
        const std::string name = "deformable " + std::to_string(deformables_[i].index);
        SceneMesh mesh = {.name = name, .primitives = {primitive_of(surfaces_[i])}};
        mesh.primitives[0].appearance = std::uint32_t(desc.appearances.size());
        desc.appearances.push_back({.color = deformable_color(deformables_[i].index),
                                    .roughness = deformable_roughness,
                                    .double_sided = true});
        desc.meshes.push_back(std::make_shared<const SceneMesh>(std::move(mesh)));
        const NodeIndex node = desc.add_node({.name = name, .mesh = std::uint32_t(desc.meshes.size() - 1)});
        if (targets != 0)
            tracks.push_back({.pointer = "/nodes/" + std::to_string(node) + "/weights",
                              .times = times_,
                              .values = weights});
    }
}

void add_surfaces(SceneDesc& desc, const World& world) {
    Flipbook still;
    still.sample(world, 0);
    std::vector<Track> none;
    still.add_to(desc, none);
    desc.notices.push_back(
        {.kind = NoticeKind::Unsupported,
         .message = "a scene has no place for soft bodies, cloth and rope, so only their surfaces are kept"});
}

}  // namespace cairn::core::scene
