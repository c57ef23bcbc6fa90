#include "render/exhibit.hpp"

#include <algorithm>
#include <glm/gtc/matrix_transform.hpp>

#include "io/importers/robot_summary.hpp"
#include "scene/deform.hpp"
#include "scene/record/palette.hpp"
#include "scene/record/unit_form.hpp"
#include "scene/upright.hpp"

namespace cairn::render {
namespace {

/// Blended surfaces hide what is behind them, and cast shadows, where they are more opaque than this.
constexpr float nearly_opaque = 0.99f;

u32 finish_of(float metallic, float roughness, bool grid = false, bool seams = false) {
    return glm::packUnorm4x8({metallic, roughness, grid, seams});
}

Instance instance_at(const std::optional<Body>& body, const mat4& matrix) {
    Instance instance{.body = body ? body->index : no_body};
    instance.set_matrix(matrix);
    return instance;
}

void dress(Instance& instance, const Appearance& appearance) {
    instance.color = to_glm(appearance.color);
    instance.finish = finish_of(appearance.metallic, appearance.roughness);
    instance.cutoff = appearance.transparency == Transparency::Blend  ? nearly_opaque
                      : appearance.transparency == Transparency::Mask ? appearance.alpha_cutoff
                                                                      : -1;
}

vec4 trigger_color(float alpha) { return to_glm(core::color_from_hex(0x19C37D, alpha)); }

vec4 outline_color(Motion motion) {
    return to_glm(core::color_from_hex(motion == Motion::Static ? 0x2F6FED : 0x14161F));
}

bool is_closed(const Shape& shape) {
    return !std::holds_alternative<Mesh>(shape) && !std::holds_alternative<Terrain>(shape);
}

/// Crowds get coarser shapes. Each count is a multiple of four, as outlines need.
u32 segments_for(std::size_t bodies) {
    return bodies <= 500 ? 48 : bodies <= 5'000 ? 24 : bodies <= 50'000 ? 16 : bodies <= 200'000 ? 12 : 8;
}

Vec3 down_of(const Source& source) {
    return source.scene ? core::down_in(source.scene->description())
                        : source.worlds.front().settings().gravity;
}

}  // namespace

Exhibit::Exhibit(const Source& source, Assets& assets)
    : source_(source),
      assets_(assets),
      upright_(glm::mat3_cast(to_glm(core::scene::upright(down_of(source))))) {}

void Exhibit::survey() {
    constexpr std::size_t at_once = 65536;  // Descriptions are large.
    const World& world = source_.worlds.front();
    const std::vector<Body> handles = world.bodies();
    bodies_.assign(handles.empty() ? 0 : handles.back().index + 1, {});
    Bounds moving;
    for (std::size_t first = 0; first < handles.size(); first += at_once) {
        const auto some = std::span(handles).subspan(first, std::min(at_once, handles.size() - first));
        const std::vector<BodyDesc> descs = world.descriptions(some);
        for (std::size_t i = 0; i < some.size(); ++i) {
            bodies_[some[i].index] = {some[i], {descs[i].position, descs[i].rotation}, descs[i].motion};
            if (descs[i].motion != Motion::Static) moving.add(upright_ * to_glm(descs[i].position));
        }
    }
    clouds_.clear();
    const auto add_cloud = [&](std::span<const Vec3> positions) {
        if (positions.empty()) return;
        Bounds& box = clouds_.emplace_back();
        for (const Vec3 position : positions) box.add(upright_ * to_glm(position));
        moving.add(box.center());
    };
    for (const Deformable deformable : world.deformables()) add_cloud(world.state(deformable).positions);
    for (const ParticleGroup group : world.particle_groups()) {
        add_cloud(world.state(group).positions);
        if (const std::optional<EmitterDesc> emitter = world.emitter(group))
            add_cloud({&emitter->position, 1});
    }
    top_of_moving_ = moving.empty() ? infinity : moving.high.y;
    detail_ = {segments_for(handles.size() * source_.worlds.size()), 2000 * world.settings().length_scale};
}

DrawList Exhibit::list(bool outlines) {
    DrawList list;
    if (source_.scene) {
        const std::vector<NodeDesc>& nodes = source_.scene->description().nodes;
        for (std::size_t i = 0; i < nodes.size(); ++i)
            add_node(list, nodes[i], source_.scene->attachments()[i]);
        list.has_meshes = !list.batches().empty();
    }

    const World& world = source_.worlds.front();
    const std::vector<bool> shown = shown_by_meshes();
    for (const Sighting& owner : bodies_) {
        if (!world.contains(owner.body) || (shown[owner.body.index] && !outlines)) continue;
        for (const Collider handle : world.colliders(owner.body)) {
            const ColliderDesc collider = world.description(handle);
            if (!shown[owner.body.index]) add_collider(list, owner, collider, /*outline=*/false);
            if (outlines) add_collider(list, owner, collider, /*outline=*/true);
        }
    }
    for (u32 i = 0; i < core::deformable_colors; ++i)
        list.deformable_colors.push_back(
            {.color = to_glm(core::deformable_color(i)), .finish = finish_of(0, core::deformable_roughness)});
    assets_.sweep();
    return list;
}

void Exhibit::add_node(DrawList& list, const NodeDesc& node, const Attachment& attachment) {
    if (!node.mesh || !attachment.visible) return;
    const SceneDesc& desc = source_.scene->description();
    const std::shared_ptr<const SceneMesh>& mesh = desc.meshes[*node.mesh];
    const u32 first_joint = node.skin ? add_skin(list, desc.skins[*node.skin]) : no_body;
    for (std::size_t i = 0; i < mesh->primitives.size(); ++i) {
        const Primitive& primitive = mesh->primitives[i];
        Instance instance = instance_at(attachment.body, to_glm(attachment.matrix));
        if (!primitive.influences.empty()) instance.first_joint = first_joint;

        // A file without materials would be all white, so its bodies get the colours of those without meshes.
        const Motion motion = moves(instance.body) ? bodies_[instance.body].motion : Motion::Static;
        const Appearance unnamed{.color = primitive.colors.empty() ? core::body_color(motion, instance.body)
                                                                   : Color{}};
        const Appearance& appearance =
            primitive.appearance ? desc.appearances[*primitive.appearance] : unnamed;
        dress(instance, appearance);
        list.add(appearance.transparency == Transparency::Blend ? Style::Blended : Style::Surface,
                 assets_.primitive(mesh, i, core::scene::morph_weights(desc, node)),
                 assets_.texture(appearance), instance);
    }
}

u32 Exhibit::add_skin(DrawList& list, const Skin& skin) const {
    if (skin.joints.empty()) return no_body;
    const auto first = static_cast<u32>(list.joints.size());
    for (std::size_t i = 0; i < skin.joints.size(); ++i) {
        const Attachment& joint = source_.scene->attachments()[skin.joints[i]];
        const mat4 inverse_bind = to_glm(core::scene::to_mat4(core::scene::inverse_bind(skin, i)));
        list.joints.push_back(instance_at(joint.body, to_glm(joint.matrix) * inverse_bind));
    }
    return first;
}

/// Scenery and its colliders are often on different nodes, so any mesh that stands still speaks for all that
/// does.
std::vector<bool> Exhibit::shown_by_meshes() const {
    std::vector<bool> shown(bodies_.size());
    if (!source_.scene) return shown;
    const SceneDesc& desc = source_.scene->description();
    bool has_scenery = false;
    const auto mark = [&](NodeIndex node) {
        const Attachment& attachment = source_.scene->attachments()[node];
        const u32 body = attachment.body ? attachment.body->index : no_body;
        if (body < shown.size()) shown[body] = true;
        return body;
    };
    for (NodeIndex i = 0; i < desc.nodes.size(); ++i) {
        const NodeDesc& node = desc.nodes[i];
        if (!node.mesh) continue;
        const bool is_still = !moves(mark(i)) && source_.scene->attachments()[i].visible;
        if (node.skin)
            std::for_each(desc.skins[*node.skin].joints.begin(), desc.skins[*node.skin].joints.end(), mark);
        has_scenery = has_scenery || (is_still && !node.skin);
    }
    for (u32 body = 0; body < shown.size(); ++body)
        shown[body] = shown[body] || (has_scenery && !moves(body));
    return shown;
}

void Exhibit::add_collider(DrawList& list, const Sighting& owner, const ColliderDesc& collider,
                           bool outline) {
    const auto [shape, scale] = core::scene::unit_form(collider.shape);
    const mat4 matrix = glm::scale(to_glm(Pose{collider.position, collider.rotation}), to_glm(scale));
    Instance instance = instance_at(owner.body, matrix);
    if (outline) {
        instance.color = collider.trigger ? trigger_color(1) : outline_color(owner.motion);
        return list.add(Style::Outline, assets_.outline(shape, detail_), plain_, instance);
    }

    const Geometry& geometry = assets_.surface(shape, detail_);
    const bool is_static = owner.motion == Motion::Static;
    const bool is_box = std::holds_alternative<Box>(shape);
    const Bounds box = transform(mat4(upright_) * to_glm(owner.pose) * matrix, geometry.bounds);
    const bool is_glass =
        is_static && is_box && core::hides_the_action(from_glm(box.half()), box.high.y, top_of_moving_);
    if (collider.trigger || is_glass) {
        instance.color = collider.trigger ? trigger_color(0.15f) : to_glm(core::glass_color);
        instance.finish = finish_of(0, core::body_roughness);
        return list.add(Style::Glass, geometry, plain_, instance);
    }
    instance.color = to_glm(core::body_color(owner.motion, owner.body.index));
    instance.finish = is_static ? finish_of(0, 0.9f, /*grid=*/true)
                                : finish_of(0, core::body_roughness, false, /*seams=*/is_box);
    // Scenery is darker than the ground that it stands on.
    if (is_static && box.radius() < 0.02f * detail_.reach) instance.color *= vec4(0.5f, 0.55f, 0.62f, 1);
    list.add(is_closed(shape) ? Style::Solid : Style::Surface, geometry, plain_, instance);
}

Extents Exhibit::extents(const DrawList& list) const {
    Extents extents = {.moving = clouds_};
    for (const Batch& batch : list.batches()) {
        if (batch.style == Style::Outline) continue;
        for (const Instance& instance : batch.instances) {
            // A skin is taken to follow its first joint.
            const Instance& place =
                instance.first_joint == no_body ? instance : list.joints[instance.first_joint];
            if (batch.style == Style::Glass && !moves(place.body) && !source_.scene) continue;
            const mat4 body = place.body < bodies_.size() ? to_glm(bodies_[place.body].pose) : mat4(1);
            const Bounds box = transform(mat4(upright_) * body * place.matrix(), batch.geometry->bounds);
            if (std::isfinite(box.radius()))
                (moves(place.body) ? extents.moving : extents.fixed).push_back(box);
        }
    }
    return extents;
}

}  // namespace cairn::render
