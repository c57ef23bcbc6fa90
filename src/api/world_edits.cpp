/// The public `World`'s changes to what bodies are made of.
#include <cairn/world.hpp>

#include "api/calls.hpp"
#include "geometry/refusal.hpp"
#include "world/body_editor.hpp"
#include "world/controller_editor.hpp"

namespace cairn {
namespace {

using core::change;
using Change = core::BodyEditor::Change;

template <class Edit>
void edit_body(core::Simulation& simulation, Body body, Edit edit) {
    BodyDesc desc = simulation.registry().description(simulation.registry().id_of(body));
    edit(desc);
    core::BodyEditor(simulation).revise_body(body.index, desc);
}

template <class Edit>
void edit_collider(core::Simulation& simulation, Collider collider, Change extent, Edit edit) {
    ColliderDesc desc = simulation.registry().collider(simulation.registry().id_of(collider)).desc;
    edit(desc);
    core::BodyEditor(simulation).change_collider(collider.index, desc, extent);
}

}  // namespace

void World::set_motion(Body body, Motion motion) {
    const auto simulation = change<&World::set_motion>(simulation_, body, motion);
    edit_body(*simulation, body, [&](BodyDesc& desc) { desc.motion = motion; });
    if (motion != Motion::Dynamic) simulation->ignore_waking(body.index);
    if (motion != Motion::Kinematic) simulation->edit().orders.release(body.index);
}

void World::set_mass(Body body, const MassDesc& mass) {
    const auto simulation = change<&World::set_mass>(simulation_, body, mass);
    edit_body(*simulation, body, [&](BodyDesc& desc) {
        desc.mass = mass.mass;
        desc.center_of_mass = mass.center_of_mass;
        desc.inertia = mass.inertia;
        desc.inertia_rotation = mass.inertia_rotation;
    });
}

void World::set_damping(Body body, float linear, float angular) {
    const auto simulation = change<&World::set_damping>(simulation_, body, linear, angular);
    edit_body(*simulation, body, [&](BodyDesc& desc) {
        desc.linear_damping = linear;
        desc.angular_damping = angular;
    });
}

void World::set_gravity_scale(Body body, float scale) {
    const auto simulation = change<&World::set_gravity_scale>(simulation_, body, scale);
    edit_body(*simulation, body, [&](BodyDesc& desc) { desc.gravity_scale = scale; });
}

void World::set_locks(Body body, Axes translation, Axes rotation) {
    const auto simulation = change<&World::set_locks>(simulation_, body, translation, rotation);
    edit_body(*simulation, body, [&](BodyDesc& desc) {
        desc.lock_translation = translation;
        desc.lock_rotation = rotation;
    });
}

void World::set_continuous(Body body, bool continuous) {
    const auto simulation = change<&World::set_continuous>(simulation_, body, continuous);
    edit_body(*simulation, body, [&](BodyDesc& desc) { desc.continuous = continuous; });
}

void World::set_sleep(Body body, bool may_sleep, std::optional<float> threshold) {
    const auto simulation = change<&World::set_sleep>(simulation_, body, may_sleep, threshold);
    edit_body(*simulation, body, [&](BodyDesc& desc) {
        desc.may_sleep = may_sleep;
        desc.sleep_threshold = threshold;
    });
}

void World::set_report_sleep(Body body, bool report) {
    const auto simulation = change<&World::set_report_sleep>(simulation_, body, report);
    if (simulation->registry().at(body).desc.report_sleep == report) return wake(body);
    edit_body(*simulation, body, [&](BodyDesc& desc) { desc.report_sleep = report; });
    simulation->edit().events.ignore_waking(body.index, simulation->steps() + 1);
}

BodyDesc World::description(Body body) const { return std::move(descriptions({&body, 1}).front()); }

std::vector<BodyDesc> World::descriptions(std::span<const Body> bodies) const {
    std::vector<BodyDesc> descs;
    descs.reserve(bodies.size());
    for (const BodyState& now : states(bodies)) {
        BodyDesc& desc = descs.emplace_back(simulation_->registry().description(bodies[descs.size()].index));
        desc.position = now.pose.position;
        desc.rotation = now.pose.rotation;
        desc.linear_velocity = now.velocity.linear;
        desc.angular_velocity = now.velocity.angular;
        desc.enabled = now.enabled;
        desc.asleep = desc.motion == Motion::Dynamic && desc.enabled && !now.awake;
    }
    return descs;
}

std::vector<Collider> World::colliders(Body body) const {
    const core::Registry& registry = simulation_->registry();
    std::vector<Collider> handles;
    for (const core::u32 id : registry.colliders_of(registry.id_of(body)))
        handles.push_back(registry.collider_handle(id));
    return handles;
}

bool World::contains(Collider collider) const { return simulation_->registry().contains(collider); }

Body World::body_of(Collider collider) const {
    const core::Registry& registry = simulation_->registry();
    return registry.handle_of(registry.collider(registry.id_of(collider)).body);
}

ColliderDesc World::description(Collider collider) const {
    const core::Registry& registry = simulation_->registry();
    return registry.collider(registry.id_of(collider)).desc;
}

Collider World::add_collider(Body body, const ColliderDesc& desc) {
    const auto simulation = change<&World::add_collider>(simulation_, body, desc);
    const core::u32 owner = simulation->registry().id_of(body);
    core::ControllerEditor(*simulation).check_filter(owner, desc.filter);
    const core::u32 id = core::BodyEditor(*simulation).add_collider(owner, desc);
    return simulation->registry().collider_handle(id);
}

void World::remove_collider(Collider collider) {
    const auto simulation = change<&World::remove_collider>(simulation_, collider);
    core::BodyEditor(*simulation).remove_collider(simulation->registry().id_of(collider));
}

void World::set_shape(Collider collider, const Shape& shape) {
    const auto simulation = change<&World::set_shape>(simulation_, collider, shape);
    edit_collider(*simulation, collider, Change::Shape, [&](ColliderDesc& desc) { desc.shape = shape; });
    simulation->stage_for_deformables({.deed = core::Deed::Wake});
}

void World::set_voxels(Collider collider, std::span<const VoxelEdit> edits) {
    const auto simulation = change<&World::set_voxels>(simulation_, collider, edits);
    edit_collider(*simulation, collider, Change::Mass, [&](ColliderDesc& desc) {
        auto* voxels = std::get_if<Voxels>(&desc.shape);
        if (voxels == nullptr) core::refuse("the collider's shape is not Voxels");
        voxels->grid = voxels->grid.edited(edits);
    });
    simulation->stage_for_deformables({.deed = core::Deed::Wake});
}

void World::set_local_pose(Collider collider, const Pose& in_body) {
    const auto simulation = change<&World::set_local_pose>(simulation_, collider, in_body);
    edit_collider(*simulation, collider, Change::Mass, [&](ColliderDesc& desc) {
        desc.position = in_body.position;
        desc.rotation = in_body.rotation;
    });
}

void World::set_density(Collider collider, float density) {
    const auto simulation = change<&World::set_density>(simulation_, collider, density);
    edit_collider(*simulation, collider, Change::Mass, [&](ColliderDesc& desc) { desc.density = density; });
}

void World::set_material(Collider collider, const Material& material) {
    const auto simulation = change<&World::set_material>(simulation_, collider, material);
    edit_collider(*simulation, collider, Change::Surface,
                  [&](ColliderDesc& desc) { desc.material = material; });
}

void World::set_surface_velocity(Collider collider, Vec3 velocity) {
    const auto simulation = change<&World::set_surface_velocity>(simulation_, collider, velocity);
    edit_collider(*simulation, collider, Change::Surface,
                  [&](ColliderDesc& desc) { desc.surface_velocity = velocity; });
}

void World::set_filter(Collider collider, const Filter& filter) {
    const auto simulation = change<&World::set_filter>(simulation_, collider, filter);
    const core::Registry& registry = simulation->registry();
    core::ControllerEditor(*simulation)
        .check_filter(registry.collider(registry.id_of(collider)).body, filter);
    edit_collider(*simulation, collider, Change::Pairing, [&](ColliderDesc& desc) { desc.filter = filter; });
}

void World::set_reports(Collider collider, const Reports& reports) {
    const auto simulation = change<&World::set_reports>(simulation_, collider, reports);
    edit_collider(*simulation, collider, Change::Pairing,
                  [&](ColliderDesc& desc) { desc.reports = reports; });
}

}  // namespace cairn
