#include "world/fracture_editor.hpp"

#include "geometry/cooking/mass.hpp"
#include "world/body_editor.hpp"
#include "world/checks.hpp"
#include "world/inspection.hpp"

namespace cairn::core {

std::vector<Fragment> FractureEditor::make_breakable(u32 body, const BreakableDesc& desc) {
    check_is_loose(body);
    if (world_.registry().breakables().contains(body))
        refuse("the body is breakable already; remove its fragments first");
    if (desc.impulse) check_range("impulse", *desc.impulse, least_breaking_impulse, max_magnitude);
    if (desc.focus) check_vector("focus", *desc.focus);

    BodyDesc whole = world_.registry().description(body);
    whole.enabled = false;
    Shattering shattering = shatter(whole, {desc.pieces, desc.seed, desc.bond_strength}, desc.focus);
    const float usual = default_breaking_speed * world_.settings().length_scale * shattering.mass;
    const float impulse = desc.impulse.value_or(clamp(usual, least_breaking_impulse, max_magnitude));
    std::vector<Fragment> fragments = add(std::move(shattering), feature::breakables | feature::events);

    Breakable breakable = {impulse, {}};
    breakable.fragments.reserve(fragments.size());
    for (const Fragment& fragment : fragments) breakable.fragments.push_back(fragment.body.index);
    world_.edit().registry.own().add_breakable(body, std::move(breakable));
    BodyEditor editor(world_);
    editor.stage_breakage(body);
    for (const Fragment& fragment : fragments) editor.stage_breakage(fragment.body.index);
    return fragments;
}

std::vector<Fragment> FractureEditor::fracture(u32 body, cairn::Vec3 point, const FractureDesc& desc) {
    check_is_loose(body);
    const Vec3 focus = check_vector("point", point);
    std::vector<u32> ids = world_.registry().fragments_of(body);
    ids.push_back(body);
    const std::vector<BodyState> states = read_states(world_, ids);
    const BodyState& now = states.back();
    if (!now.enabled) refuse("the body is disabled, or has broken already");

    BodyDesc whole = world_.registry().description(body);
    whole.enabled = true;
    whole.position = now.pose.position;
    whole.rotation = now.pose.rotation;
    const Transform pose = check_pose("pose", now.pose);
    Shattering shattering = shatter(whole, desc, to_public(inverse(pose) * focus));

    const Vec3 center = check_vector("center", world_.registry().body(body).mass.center_of_mass);
    const Vec3 linear = check_vector("velocity", now.velocity.linear);
    const Vec3 angular = check_vector("velocity", now.velocity.angular);
    for (BodyDesc& fragment : shattering.bodies) {
        const Vec3 arm =
            rotate(pose.rotation, check_vector("center", body_mass(fragment).center_of_mass) - center);
        fragment.linear_velocity = to_public(linear + cross(angular, arm));
        fragment.angular_velocity = now.velocity.angular;
    }
    std::vector<Fragment> fragments = add(std::move(shattering), 0);

    std::vector<Body> unused;
    for (std::size_t i = 0; i + 1 < ids.size(); ++i) {
        if (!states[i].enabled) unused.push_back(world_.registry().handle_of(ids[i]));
    }
    BodyEditor(world_).remove_bodies(unused);
    world_.set_enabled(body, false);
    return fragments;
}

void FractureEditor::check_is_loose(u32 body) const {
    const ArticulationRegistry& articulations = world_.articulations();
    if (articulations.membership(body).id != none || !articulations.based_on(body).empty())
        refuse("a link or the base of an articulation cannot break: remove the articulation first");
}

std::vector<Fragment> FractureEditor::add(Shattering shattering, u32 features) {
    std::vector<JointModel> bonds;
    bonds.reserve(shattering.bonds.size());
    for (const IndexedJoint& bond : shattering.bonds) bonds.push_back(model_of(bond.desc));
    // Once the bodies are there, nothing may fail.
    std::ignore = world_.host().make_room({.joints = world_.joints().ids().extent_after(bonds.size()),
                                           .features = features | (bonds.empty() ? 0 : feature::events)});
    const std::vector<Body> bodies = BodyEditor(world_).add_bodies(shattering.bodies);
    world_.use(features);

    for (std::size_t i = 0; i < bonds.size(); ++i) {
        bonds[i].body_a = bodies[shattering.bonds[i].a.value()].index;
        bonds[i].body_b = bodies[shattering.bonds[i].b.value()].index;
    }
    world_.add_joints(bonds);
    for (std::size_t i = 0; i < bodies.size(); ++i) shattering.surfaces[i].body = bodies[i];
    return std::move(shattering.surfaces);
}

}  // namespace cairn::core
