/// The public `World`: it checks its arguments, and hands them to the simulation.
#include <cairn/world.hpp>
#include <string>
#include <utility>

#include "api/calls.hpp"
#include "world/body_editor.hpp"
#include "world/checks.hpp"
#include "world/controller_editor.hpp"
#include "world/inspection.hpp"
#include "world/lone_host.hpp"

namespace cairn {
namespace {

namespace call = core::call;
using core::Action;
using core::change;
using core::check_vector;

void push(core::Simulation& simulation, Body body, Action action, const char* name, Vec3 vector,
          Vec3 point = {}) {
    if (simulation.registry().at(body).desc.motion != Motion::Dynamic) {
        core::refuse(std::string("the ") + name +
                     " needs a dynamic body, and this one is static or kinematic");
    }
    simulation.stage({body.index, action, check_vector(name, vector), check_vector("point", point), {}});
}

}  // namespace

World::World(const WorldOptions& options) : simulation_(core::make_lone_world(options)) {}
World::World(std::shared_ptr<core::Simulation> simulation) : simulation_(std::move(simulation)) {}
World::World(core::Access simulation) : simulation_(std::move(simulation)) {}
World::~World() = default;
World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;

DeviceInfo World::device() const { return simulation_->device().info(); }
Settings World::settings() const { return simulation_->settings(); }
void World::set_settings(const Settings& settings) {
    change<&World::set_settings>(simulation_, settings)->set_settings(settings);
}

Body World::add_body(const BodyDesc& desc) { return add_bodies({&desc, 1}).front(); }
std::vector<Body> World::add_bodies(std::span<const BodyDesc> descs) {
    return core::BodyEditor(*change<&World::add_bodies>(simulation_, descs)).add_bodies(descs);
}
void World::remove_body(Body body) { remove_bodies({&body, 1}); }
void World::remove_bodies(std::span<const Body> bodies) {
    const auto simulation = change<&World::remove_bodies>(simulation_, bodies);
    core::BodyEditor(*simulation).remove_bodies(bodies);
    for (const Body body : bodies) simulation->ignore_waking(body.index);
    for (const Body body : bodies) simulation->edit().orders.release(body.index);
}
bool World::contains(Body body) const { return simulation_->registry().contains(body); }

std::vector<Body> World::bodies() const {
    const core::Registry& registry = simulation_->registry();
    std::vector<Body> handles;
    handles.reserve(registry.body_count());
    for (const core::u32 id : registry.bodies()) handles.push_back(registry.handle_of(id));
    return handles;
}

void World::step(float dt) { step(dt, settings().substeps); }
void World::step(float dt, std::uint32_t substeps) {
    core::Simulation& simulation = simulation_.unrecorded();
    if (simulation.recorder()) return simulation.recorder()->step(dt, substeps);
    simulation.step(dt, substeps);
}

// Every world answers these, even in a browser that has not loaded the rest.
bool World::contains(ParticleGroup group) const {
    return simulation_->continuum().groups.contains(group, simulation_->registry());
}
std::vector<ParticleGroup> World::particle_groups() const {
    return simulation_->continuum().groups.handles(simulation_->registry());
}
Medium World::medium() const { return simulation_->continuum().climate.medium; }
std::optional<Wind> World::wind() const { return simulation_->continuum().climate.wind; }
Heat World::heat() const { return simulation_->continuum().climate.heat; }

bool World::contains(Deformable deformable) const {
    return simulation_->deformables().contains(deformable, simulation_->registry());
}

std::vector<Deformable> World::deformables() const {
    return simulation_->deformables().handles(simulation_->registry());
}

void World::wait() { simulation_.unrecorded().wait(); }

void World::apply_impulse(Body body, Vec3 impulse) {
    push(*change<call::impulse>(simulation_, body, impulse), body, Action::Impulse, "impulse", impulse);
}
void World::apply_impulse(Body body, Vec3 impulse, Vec3 point) {
    push(*change<call::impulse_at>(simulation_, body, impulse, point), body, Action::ImpulseAtPoint,
         "impulse", impulse, point);
}
void World::apply_angular_impulse(Body body, Vec3 impulse) {
    push(*change<&World::apply_angular_impulse>(simulation_, body, impulse), body, Action::AngularImpulse,
         "angular impulse", impulse);
}
void World::apply_force(Body body, Vec3 force) {
    push(*change<call::force>(simulation_, body, force), body, Action::Force, "force", force);
}
void World::apply_force(Body body, Vec3 force, Vec3 point) {
    push(*change<call::force_at>(simulation_, body, force, point), body, Action::ForceAtPoint, "force", force,
         point);
}
void World::apply_torque(Body body, Vec3 torque) {
    push(*change<&World::apply_torque>(simulation_, body, torque), body, Action::Torque, "torque", torque);
}

void World::set_pose(Body body, const Pose& pose) {
    const auto simulation = change<&World::set_pose>(simulation_, body, pose);
    simulation->place(simulation->registry().id_of(body), {core::check_rotation("rotation", pose.rotation),
                                                           check_vector("position", pose.position)});
}

void World::set_velocity(Body body, const Velocity& velocity) {
    const auto simulation = change<&World::set_velocity>(simulation_, body, velocity);
    if (simulation->registry().at(body).desc.motion == Motion::Static)
        core::refuse("a static body cannot have a velocity");
    simulation->stage({body.index,
                       Action::SetVelocity,
                       check_vector("linear velocity", velocity.linear),
                       check_vector("angular velocity", velocity.angular),
                       {}});
    simulation->edit().orders.release(body.index);
    const auto [x, y, z] = velocity.linear;
    core::ControllerEditor(*simulation).take_velocity(body.index, {x, y, z});
}

void World::move_to(Body body, const Pose& target) {
    const auto simulation = change<&World::move_to>(simulation_, body, target);
    if (simulation->registry().at(body).desc.motion != Motion::Kinematic)
        core::refuse("only a kinematic body can be given a target");
    simulation->edit().orders.aim(body.index, core::check_pose("target", target));
}

void World::put_to_sleep(Body body) {
    const auto simulation = change<&World::put_to_sleep>(simulation_, body);
    const BodyDesc& desc = simulation->registry().at(body).desc;
    if (desc.motion != Motion::Dynamic) core::refuse("only a dynamic body can be put to sleep");
    if (!desc.may_sleep) core::refuse("the body may not sleep");
    if (!settings().sleep) core::refuse("sleep is switched off in this world");
    simulation->lull(body.index);
}

void World::set_enabled(Body body, bool enabled) {
    const auto simulation = change<call::enable_body>(simulation_, body, enabled);
    simulation->set_enabled(simulation->registry().id_of(body), enabled);
}

void World::wake(Body body) {
    const auto simulation = change<call::wake_body>(simulation_, body);
    simulation->stage({simulation->registry().id_of(body), Action::Wake});
}

void World::shift_origin(Vec3 new_origin) {
    change<&World::shift_origin>(simulation_, new_origin)
        ->shift_origin(core::check_vector("new_origin", new_origin));
}

Vec3d World::origin() const { return simulation_->contents().origin; }

void World::set_origin(Vec3d origin) {
    const auto simulation = change<&World::set_origin>(simulation_, origin);
    core::check_origin(origin);
    simulation->edit().origin = origin;
}

Vec3 World::translation_from(Vec3d camera) const {
    const Vec3d own = origin();
    const Vec3 offset = {float(own.x - camera.x), float(own.y - camera.y), float(own.z - camera.z)};
    return core::to_public(check_vector("the origin's offset from the camera", offset));
}

Pose World::pose(Body body) const { return state(body).pose; }
Velocity World::velocity(Body body) const { return state(body).velocity; }
BodyState World::state(Body body) const { return states({&body, 1}).front(); }
std::vector<BodyState> World::states(std::span<const Body> bodies) const {
    return core::read_states(*simulation_, simulation_->registry().ids_of(bodies));
}
MassProperties World::mass_properties(Body body) const { return simulation_->registry().at(body).mass; }
std::vector<Contact> World::contacts() const { return core::read_contacts(*simulation_, core::none); }
std::vector<Contact> World::contacts(Body body) const {
    return core::read_contacts(*simulation_, simulation_->registry().id_of(body));
}
std::vector<Overlap> World::overlaps() const { return core::read_overlaps(*simulation_); }
Events World::take_events() {
    const auto simulation = change<&World::take_events>(simulation_);
    return simulation->edit().events.take(*simulation, core::take_event_log(*simulation));
}

std::uint64_t World::hash() const { return core::read_hash(*simulation_); }
Stats World::stats() const { return core::read_stats(*simulation_); }
void World::set_profiling(bool on) { simulation_.unrecorded().host().set_profiling(on); }
std::vector<std::string> World::validate() const { return core::validate(*simulation_); }

}  // namespace cairn
