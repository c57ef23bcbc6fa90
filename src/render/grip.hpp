/// Drags a body by a point on it, with a spring that the solver works like any other joint.
#pragma once

#include <cairn/queries.hpp>
#include <memory>
#include <span>

#include "render/camera.hpp"
#include "render/draw_list.hpp"
#include "render/framing.hpp"

namespace cairn::render {

class Grip {
public:
    /// Takes the first dynamic body in sight, through glass walls and all else. Null if there is none.
    static std::unique_ptr<Grip> take(std::span<World> worlds, const Tiling& tiling, const Sight& sight);

    /// `depth` is along the sight that found the hit.
    Grip(World& world, u32 number, const Tiling& tiling, const Hit& hit, float depth);

    /// Pulls towards the point of this sight that is as deep as the first was.
    void pull(const Sight& sight);
    /// Leaves the world as it was, but for the motion.
    void release();

    [[nodiscard]] const Line& tether() const { return tether_; }

private:
    World& world_;
    Tiling tiling_;
    float depth_;
    Body body_;
    BodyDesc before_;
    vec3 start_;
    Drive spring_;
    Joint joint_;
    Line tether_;
};

}  // namespace cairn::render
