#include "scene/record/stand_ins.hpp"

#include <algorithm>
#include <array>

#include "scene/record/frames.hpp"
#include "scene/record/identity.hpp"
#include "scene/record/palette.hpp"
#include "scene/record/unit_form.hpp"
#include "scene/upright.hpp"

namespace cairn::core::scene {
namespace {

/// Further sizes are scaled copies of unit meshes, which costs a node each instead of a mesh.
constexpr std::size_t most_sized_meshes = 64;

/// Half the size of a box's bounds in the world.
Vector reach_of(const Box& box, const Affine& in_world) {
    const Matrix m = transpose(in_world.linear * scaling(widen(box.half_extents)));
    const auto sum = [](Vector v) { return std::abs(v.x) + std::abs(v.y) + std::abs(v.z); };
    return {sum(m.x), sum(m.y), sum(m.z)};
}

class StandIns {
public:
    StandIns(SceneDesc& desc, std::span<const BareCollider> colliders)
        : desc_(desc),
          appearances_(desc.appearances),
          meshes_(desc.meshes),
          segments_(colliders.size() > 20'000 ? 16 : 32) {
        for (const BareCollider& collider : colliders) {
            all_.add(collider.in_world.translation);
            if (collider.motion != Motion::Static) moving_.add(upright_ * collider.in_world.translation);
        }
    }

    void add(const BareCollider& collider) {
        const std::uint32_t appearance = appearance_of(collider);
        const auto identity = [&](const Shape& shape) {
            return shape_identity(shape) + identity_of(appearance);
        };
        const bool sized = meshes_.added() < most_sized_meshes || meshes_.contains(identity(collider.shape));
        const ScaledShape form = sized ? ScaledShape{collider.shape} : unit_form(collider.shape);
        const std::uint32_t mesh =
            meshes_.find_or_make(identity(form.shape), [&] { return mesh_of(form.shape, appearance); });

        const Affine in_node = collider.in_node * Affine{scaling(widen(form.scale))};
        const bool fits = !desc_.nodes[collider.node].mesh && moves_nothing(in_node);
        const NodeIndex node = fits ? collider.node : add_frame(desc_, collider.node, in_node);
        desc_.nodes[node].mesh = mesh;
    }

private:
    [[nodiscard]] bool is_glass(const BareCollider& collider) const {
        const auto* box = std::get_if<Box>(&collider.shape);
        if (!box || collider.motion != Motion::Static || moving_.empty()) return false;
        const Affine standing = upright_ * collider.in_world;
        const Vector half = reach_of(*box, standing);
        return hides_the_action(narrow(half), narrow(standing.translation.y + half.y),
                                narrow(moving_.high.y));
    }

    std::uint32_t appearance_of(const BareCollider& collider) {
        constexpr std::array names{"Static", "Kinematic", "Dynamic"};
        const bool glass = is_glass(collider);
        const Color color = glass ? glass_color : body_color(collider.motion, collider.body);
        return appearances_.find_or_make(identity_of(color), [&] {
            return Appearance{.name = glass ? "Glass" : names.at(std::size_t(collider.motion)),
                              .color = color,
                              .roughness = collider.motion == Motion::Static ? 0.9f : body_roughness,
                              .transparency = glass ? Transparency::Blend : Transparency::Opaque};
        });
    }

    [[nodiscard]] std::shared_ptr<const SceneMesh> mesh_of(const Shape& shape, std::uint32_t look) const {
        constexpr std::array names{"Sphere", "Box",  "Capsule", "Cylinder", "Plane",
                                   "Hull",   "Mesh", "Terrain", "Voxels"};
        // Viewers frame all that a file holds, so a far larger ground would leave the bodies tiny.
        const double reach = std::max(length(all_.low), length(all_.high)) + 5 * desc_.settings.length_scale;
        Primitive surface = tessellate(shape, segments_, narrow(reach));
        surface.appearance = look;
        return std::make_shared<const SceneMesh>(SceneMesh{names.at(shape.index()), {std::move(surface)}});
    }

    SceneDesc& desc_;
    Affine upright_{to_matrix(upright(desc_.settings.gravity))};
    SharedList<Appearance> appearances_;
    SharedList<std::shared_ptr<const SceneMesh>> meshes_;
    std::uint32_t segments_;
    Extents all_, moving_;  ///< Of the colliders' origins.
};

}  // namespace

void add_stand_ins(SceneDesc& desc, std::span<const BareCollider> colliders) {
    StandIns stand_ins(desc, colliders);
    for (const BareCollider& collider : colliders) stand_ins.add(collider);
}

}  // namespace cairn::core::scene
