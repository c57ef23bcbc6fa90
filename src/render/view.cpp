#include "render/view.hpp"

#include <algorithm>

#include "render/marks.hpp"

namespace cairn::render {
namespace {

/// Each world's marks take a trip to the device.
constexpr u32 most_marked_worlds = 16;

}  // namespace

View::View(const Graphics& graphics, const Source& source, Quality quality, WGPUTextureFormat format)
    : graphics_(graphics),
      source_(source),
      assets_(graphics),
      exhibit_(source, assets_),
      renderer_(graphics, assets_, format, quality) {
    tiling_.upright = exhibit_.upright();
    survey();
}

void View::survey() {
    exhibit_.survey();
    const DrawList list = exhibit_.list(shown_.colliders);
    renderer_.show(list);
    scene_revision_ = source_.scene ? source_.scene->revision() : 0;

    Extents extents = exhibit_.extents(list);
    mark_size_ = 0.35f * median_radius(extents.moving);
    ropes_ = list.has_meshes ? std::vector<Line>{} : ropes_of(source_.worlds.front());
    for (const Line& rope : ropes_) {
        if (rope.body_a == no_body) extents.fixed.emplace_back().add(tiling_.upright * rope.a);
        if (rope.body_b == no_body) extents.fixed.emplace_back().add(tiling_.upright * rope.b);
    }
    action_ = action_in(std::move(extents));
    if (source_.worlds.size() > 1) spread_over_worlds();
    all_action_ = around(action_);
    show_marks();
}

/// The cells are those of the first survey, so that worlds keep their places.
void View::spread_over_worlds() {
    Bounds box = around(action_);
    if (tiling_.worlds == 1) tiling_ = Tiling(source_.worlds.size(), box, tiling_.upright);
    if (box.empty()) return;
    box.add(vec3{tiling_.cell.low.x, box.low.y, tiling_.cell.low.z});
    box.add(vec3{tiling_.cell.high.x, box.low.y, tiling_.cell.high.z});

    action_.clear();
    const std::vector<Line> ropes = std::exchange(ropes_, {});
    for (u32 world = 0; world < tiling_.worlds; ++world) {
        action_.push_back({box.low + tiling_.offset(world), box.high + tiling_.offset(world)});
        for (const Line& rope : ropes) ropes_.emplace_back(rope).world = world;
    }
}

void View::frame(vec2 screen) { camera.fit(action_, screen); }

/// Animations and behaviours may move, scale, hide or morph any node in any step.
bool View::is_animated() const {
    const Scene* scene = source_.scene;
    return scene && (!scene->description().animations.empty() || !scene->description().behaviors.empty());
}

void View::draw(const Target& target, float alpha) {
    if (source_.scene && source_.scene->revision() != scene_revision_) survey();
    const PublishOptions options{.renderer = graphics_.shared()};
    const RenderPoses poses =
        source_.ensemble ? source_.ensemble->publish(options) : source_.worlds.front().publish(options);

    const bool moved = std::exchange(poses_revision_, poses.revision) != poses.revision;
    if (overlays.colliders != shown_.colliders || (moved && is_animated()))
        renderer_.show(exhibit_.list(overlays.colliders));
    if ((moved && (overlays.contacts || overlays.joints)) || overlays != shown_ || tether || shown_tether_)
        show_marks();
    shown_ = overlays;
    shown_tether_ = tether.has_value();

    const Line held = tether.value_or(Line{});
    renderer_.draw(target, poses,
                   {camera, all_action_, tiling_, alpha, overlays.sleep, held.world, held.body_a,
                    source_.scene == nullptr});
}

void View::show_marks() {
    std::vector<Line> lines;
    for (u32 number = 0; number < std::min(tiling_.worlds, most_marked_worlds); ++number) {
        if (overlays.contacts) mark_contacts(lines, source_.worlds[number], number, mark_size_);
        if (overlays.joints) mark_joints(lines, source_.worlds[number], number, mark_size_);
    }
    if (tether) mark_tether(lines, *tether);
    renderer_.show(lines, ropes_);
}

Image View::offscreen(uvec2 size) const {
    return graphics_.image(
        {size, offscreen_format, WGPUTextureUsage_RenderAttachment | WGPUTextureUsage_CopySrc});
}

Pixels View::picture(uvec2 size, float alpha) {
    const Image image = offscreen(size);
    draw({image.view.get(), size, std::max(1.0f, float(size.y) / 900)}, alpha);
    return graphics_.read(image);
}

}  // namespace cairn::render
