#include "render/grip.hpp"

#include <algorithm>
#include <cmath>

namespace cairn::render {
namespace {

constexpr float spring_rate = 25;       ///< rad/s, critically damped.
constexpr float strongest_pull = 1000;  ///< m/s², scaled.
constexpr float spin_damping = 4;       ///< 1/s, or the body would swing for ever.

/// Whether the sight passes through the ball around a box.
bool passes(const Sight& sight, vec3 center, float radius) {
    return glm::length(glm::cross(center - sight.origin, glm::normalize(sight.direction))) <= radius;
}

}  // namespace

std::unique_ptr<Grip> Grip::take(std::span<World> worlds, const Tiling& tiling, const Sight& sight) {
    std::optional<Hit> nearest;
    u32 chosen = 0;
    for (u32 number = 0; number < worlds.size(); ++number) {
        const vec3 offset = tiling.offset(number);
        if (worlds.size() > 1 && !passes(sight, tiling.cell.center() + offset, tiling.cell.radius()))
            continue;
        const mat3 back = glm::transpose(tiling.upright);
        const Ray ray{from_glm(back * (sight.origin - offset)), from_glm(back * sight.direction)};
        for (const Hit& hit : Queries(worlds[number]).all(ray)) {
            if (nearest && nearest->distance <= hit.distance) break;
            if (hit.inside || worlds[number].description(hit.body).motion != Motion::Dynamic) continue;
            nearest = hit;
            chosen = number;
        }
    }
    if (!nearest) return nullptr;
    return std::make_unique<Grip>(worlds[chosen], chosen, tiling, *nearest,
                                  nearest->distance / glm::length(sight.direction));
}

Grip::Grip(World& world, u32 number, const Tiling& tiling, const Hit& hit, float depth)
    : world_(world),
      tiling_(tiling),
      depth_(depth),
      body_(hit.body),
      before_(world.description(hit.body)),
      start_(to_glm(hit.point)),
      spring_{
          .stiffness = spring_rate * spring_rate,
          .damping = 2 * spring_rate,
          .max_force = strongest_pull * world.settings().length_scale * world.mass_properties(hit.body).mass,
          .per_mass = true} {
    const vec3 in_body = glm::conjugate(to_glm(before_.rotation)) * (start_ - to_glm(before_.position));
    SixAxisJoint springs;
    for (Freedom& freedom : springs.linear) freedom.drive = spring_;
    joint_ = world.add_joint({.type = springs,
                              .b = body_,
                              .frame_a = {hit.point},
                              .frame_b = {from_glm(in_body)},
                              .collide_connected = true});
    world.set_damping(body_, before_.linear_damping, std::max(before_.angular_damping, spin_damping));
    tether_ = {in_body, body_.index, start_, no_body, 0x14161F, 2, number};
}

void Grip::pull(const Sight& sight) {
    const vec3 wanted = glm::transpose(tiling_.upright) *
                        (sight.origin + depth_ * sight.direction - tiling_.offset(tether_.world));
    if (wanted == tether_.b || !world_.contains(joint_)) return;
    tether_.b = wanted;
    for (int axis = 0; axis < 3; ++axis) {
        spring_.position = wanted[axis] - start_[axis];
        world_.set_drive(joint_, spring_, Coordinate(axis));
    }
}

void Grip::release() {
    if (world_.contains(joint_)) world_.remove_joint(joint_);
    if (world_.contains(body_)) world_.set_damping(body_, before_.linear_damping, before_.angular_damping);
}

}  // namespace cairn::render
