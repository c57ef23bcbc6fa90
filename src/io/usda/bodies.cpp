/// Rigid bodies and their masses.
#include <cmath>

#include "geometry/cooking/mass.hpp"
#include "io/usda/draft.hpp"

namespace cairn::usda {
namespace {

/// USD has no infinite mass or moment, so it gets this many times what its colliders give.
constexpr float nearly_infinite = 1e6f;

/// The whole result is written, so that no reader's own rules or tessellation come into it.
void write_mass(Draft& draft, NodeIndex node, const BodyDesc& body) {
    MassProperties mass = core::body_mass(body);
    if (std::isinf(mass.mass + mass.inertia.x + mass.inertia.y + mass.inertia.z)) {
        BodyDesc finite{.colliders = body.colliders};
        if (!std::isinf(mass.mass)) finite.mass = mass.mass;
        const MassProperties natural = core::body_mass(finite);
        if (std::isinf(mass.mass)) mass.mass = nearly_infinite * natural.mass;
        for (float* moment : {&mass.inertia.x, &mass.inertia.y, &mass.inertia.z}) {
            if (std::isinf(*moment)) *moment = nearly_infinite * narrow(length(widen(natural.inertia)));
        }
        draft.note(NoticeKind::Approximated, node,
                   "USD Physics has no infinite mass or inertia, so it is very large");
    }
    Prim& prim = *draft.nodes[node].prim;
    prim.apply("PhysicsMassAPI");
    prim.set("float physics:mass", mass.mass);
    prim.set("point3f physics:centerOfMass", mass.center_of_mass);
    prim.set("float3 physics:diagonalInertia", mass.inertia);
    prim.set("quatf physics:principalAxes", mass.inertia_rotation);
}

void write_motion(Draft& draft, NodeIndex node, const BodyDesc& body) {
    Prim& prim = *draft.nodes[node].prim;
    const core::scene::Matrix to_body = transpose(draft.placements[node].rotation);
    if (body.motion == Motion::Kinematic) prim.set("bool physics:kinematicEnabled", "true");
    if (body.asleep) prim.set("uniform bool physics:startsAsleep", "true");
    if (body.linear_velocity != Vec3{})
        prim.set("vector3f physics:velocity", narrow(to_body * widen(body.linear_velocity)));
    if (body.angular_velocity != Vec3{}) {
        prim.set("vector3f physics:angularVelocity",
                 narrow(degrees_per_radian * (to_body * widen(body.angular_velocity))));
    }
    if (body.motion == Motion::Dynamic || body.center_of_mass) write_mass(draft, node, body);
}

void write_physx_settings(Draft& draft, NodeIndex node, const BodyDesc& body) {
    Prim& prim = *draft.nodes[node].prim;
    const auto extend = [&](const char* what) -> Prim& {
        prim.apply("PhysxRigidBodyAPI");
        draft.note_physx(node, what);
        return prim;
    };
    if (body.linear_damping != 0 || body.angular_damping != 0) {
        extend("damping of bodies").set("float physxRigidBody:linearDamping", body.linear_damping);
        prim.set("float physxRigidBody:angularDamping", body.angular_damping);
    }
    if (body.gravity_scale == 0)
        extend("weightless bodies").set("bool physxRigidBody:disableGravity", "true");
    if (body.continuous)
        extend("setting for continuous collision").set("bool physxRigidBody:enableCCD", "true");
}

void note_losses(Draft& draft, NodeIndex node, const BodyDesc& body) {
    const auto any = [](Axes axes) { return axes.x || axes.y || axes.z; };
    draft.lose_if(body.gravity_scale != 1 && body.gravity_scale != 0, node, "gravity factor");
    draft.lose_if(any(body.lock_translation) || any(body.lock_rotation), node, "locked axes of bodies");
    draft.lose_if(!body.may_sleep || body.sleep_threshold || body.report_sleep, node, "settings for sleep");
}

/// Colliders with no body above them are static. A static body needs to be one, but switched off, only if a
/// joint names it or another would take its colliders.
bool needs_body(const Draft& draft, NodeIndex index, const BodyDesc& body) {
    if (body.motion != Motion::Static || draft.nodes[index].jointed) return true;
    const std::optional<NodeIndex> parent = draft.scene.nodes[index].parent;
    if (!parent) return false;
    const core::scene::Owners& above = draft.owners[*parent];
    return above.mover || (above.body && draft.nodes[*above.body].jointed);
}

}  // namespace

void write_bodies(Draft& draft) {
    for (std::size_t i = 0; i < draft.resolved.bodies.size(); ++i) {
        const BodyDesc& body = draft.resolved.bodies[i];
        const NodeIndex node = draft.resolved.body_nodes[i];
        if (!needs_body(draft, node, body)) continue;
        Prim& prim = *draft.nodes[node].prim;
        prim.apply("PhysicsRigidBodyAPI");
        if (body.motion == Motion::Static || !body.enabled)
            prim.set("bool physics:rigidBodyEnabled", "false");
        if (body.motion == Motion::Static) continue;
        write_motion(draft, node, body);
        write_physx_settings(draft, node, body);
        note_losses(draft, node, body);
    }
}

}  // namespace cairn::usda
