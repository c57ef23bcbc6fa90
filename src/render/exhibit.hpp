/// Chooses what stands for each body: the meshes of its scene, or else its colliders.
#pragma once

#include <vector>

#include "render/draw_list.hpp"
#include "render/framing.hpp"
#include "render/source.hpp"

namespace cairn::render {

class Exhibit {
public:
    Exhibit(const Source& source, Assets& assets);

    /// Turns the world so that Y is up, by what is down at the start.
    [[nodiscard]] const mat3& upright() const { return upright_; }

    /// Reads where the bodies are, and so waits. Only the choice of view and of glass walls depends on that.
    void survey();
    /// It reads nothing from the device.
    [[nodiscard]] DrawList list(bool outlines);
    /// As of the last survey.
    [[nodiscard]] Extents extents(const DrawList& list) const;

private:
    struct Sighting {
        Body body{};
        Pose pose{};
        Motion motion = Motion::Static;
    };

    void add_node(DrawList& list, const NodeDesc& node, const Attachment& attachment);
    u32 add_skin(DrawList& list, const Skin& skin) const;
    /// By a body's index, whether the scene's meshes show it.
    [[nodiscard]] std::vector<bool> shown_by_meshes() const;
    void add_collider(DrawList& list, const Sighting& owner, const ColliderDesc& collider, bool outline);
    [[nodiscard]] bool moves(u32 body) const {
        return body < bodies_.size() && bodies_[body].motion != Motion::Static;
    }

    Source source_;
    Assets& assets_;
    mat3 upright_;
    std::vector<Sighting> bodies_;  ///< By index, with null handles in the gaps.
    std::vector<Bounds> clouds_;    ///< Around each deformable, and each group of particles.
    float top_of_moving_ = 0;
    Detail detail_;
    const BindGroup& plain_ = assets_.texture({});
};

}  // namespace cairn::render
