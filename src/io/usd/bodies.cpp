/// Gravity, and bodies but for their masses.
#include <pxr/usd/usdGeom/metrics.h>

#include "io/usd/physics.hpp"
#include "scene/checks.hpp"

namespace cairn::usd {

void read_gravity(Reading& in, const Parsed& parsed) {
    constexpr double earths = 9.81;
    Vec3& gravity = in.scene.settings.gravity;
    if (parsed.scenes.empty()) {
        const bool is_z_up = UsdGeomGetStageUpAxis(in.stage) == UsdGeomTokens->z;
        gravity = narrow(is_z_up ? Vector{0, 0, -earths} : Vector{0, -earths, 0});
        if (!parsed.bodies.empty())
            in.notices.add(NoticeKind::Assumed, "",
                           "there is no PhysicsScene, so gravity is Earth's, down the up axis");
        return;
    }

    const UsdPhysicsSceneDesc& scene = parsed.scenes[0];
    const double strength = scene.gravityMagnitude < 0 ? earths : in.units.length * scene.gravityMagnitude;
    const bool is_on = in.extension<bool>(in.prim(scene.primPath), {"newton:gravityEnabled"}).value_or(true);
    gravity = is_on ? narrow(strength * to_vector(scene.gravityDirection)) : Vec3{};
    about_prim(scene.primPath, [&] { core::scene::check_world_settings(in.scene.settings); });
    for (const UsdPhysicsSceneDesc& other : std::span(parsed.scenes).subspan(1)) {
        in.note(NoticeKind::Approximated, other.primPath,
                "all bodies are in one world, with the gravity of " + scene.primPath.GetString());
    }
}

void read_bodies(Reading& in, const Parsed& parsed) {
    for (const UsdPhysicsRigidBodyDesc& desc : parsed.bodies) {
        const UsdPrim prim = in.prim(desc.primPath);
        NodeBody body{.motion = Motion::Static};
        if (desc.rigidBodyEnabled) {
            body = {.motion = desc.kinematicBody ? Motion::Kinematic : Motion::Dynamic,
                    .linear_velocity = narrow(in.units.length * to_vector(desc.linearVelocity)),
                    .angular_velocity = narrow(degree * to_vector(desc.angularVelocity)),
                    .asleep = desc.startsAsleep};
        }
        if (body.asleep && (body.linear_velocity != Vec3{} || body.angular_velocity != Vec3{})) {
            body.asleep = false;
            in.note(NoticeKind::Assumed, desc.primPath, "it has a velocity, so it starts awake");
        }
        body.linear_damping = in.extension<float>(prim, {"physxRigidBody:linearDamping"}).value_or(0);
        body.angular_damping = in.extension<float>(prim, {"physxRigidBody:angularDamping"}).value_or(0);
        body.gravity_scale =
            in.extension<bool>(prim, {"physxRigidBody:disableGravity"}).value_or(false) ? 0 : 1;
        body.continuous = in.extension<bool>(prim, {"physxRigidBody:enableCCD"}).value_or(false);
        about_prim(desc.primPath, [&] { core::scene::check_body(body); });
        in.scene.nodes[in.nodes.at(desc.primPath)].body = body;
    }
}

}  // namespace cairn::usd
