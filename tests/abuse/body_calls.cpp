/// Steps, settings, bodies, colliders and fracture.
#include "monkey.hpp"

namespace cairn::test {
namespace {

Material any_material(Monkey& m) {
    return {.friction = m.number(0, 1),
            .restitution = m.flag() ? 0 : m.number(0, 0.8f),
            .rolling_resistance = m.number(0, 0.1f)};
}

Reports any_reports(Monkey& m) { return {m.flag(), m.dice.one_in(6), m.flag() ? m.number(0, 2) : infinity}; }

ColliderDesc any_collider(Monkey& m) {
    if (m.dice.one_in(8)) return {.shape = m.solid(), .trigger = true};
    return {.shape = m.shape(),
            .position = m.vector(0.2f),
            .density = m.number(200, 2000),
            .material = any_material(m),
            .filter = m.filter(),
            .reports = any_reports(m)};
}

Motion any_motion(Monkey& m) { return m.dice.one_in(4) ? m.up_to(Motion::Dynamic) : Motion::Dynamic; }

BodyDesc any_body(Monkey& m) {
    return {.motion = any_motion(m),
            .position = m.place(),
            .rotation = m.rotation(),
            .colliders = m.list(m.dice.one_in(4) ? 2 : 1, [&] { return any_collider(m); }),
            .asleep = m.dice.one_in(6),
            .enabled = !m.dice.one_in(15),
            .continuous = m.dice.one_in(5),
            .report_sleep = m.flag()};
}

Settings any_settings(Monkey& m) {
    return {.gravity = {m.number(-1, 1), m.number(-12, -2), 0},
            .substeps = 1 + m.below(6),
            .sleep = !m.dice.one_in(4),
            .contact_hertz = m.number(30, 240),
            .max_speed = m.number(50, 400),
            .brace_ratio = m.number(1, 20),
            .shock_propagation = m.flag() ? 0 : m.number(0, 0.1f)};
}

void dig(Monkey& m) {
    std::vector<Collider> grids;
    for (const Body body : m.world.bodies()) {
        for (const Collider part : m.world.colliders(body)) {
            if (std::holds_alternative<Voxels>(m.world.description(part).shape)) grids.push_back(part);
        }
    }
    const auto edit = [&] { return VoxelEdit{{m.below(3), m.below(2), 0}, {1, 1, 1}, m.flag()}; };
    m.world.set_voxels(m.any(grids), m.list(2, edit));
}

}  // namespace

Calls body_calls() {
    return {
        {"step", 40, [](Monkey& m) { m.world.step(m.flag() ? dt : m.number(0.005f, 0.02f)); }},
        {"step with substeps", 4, [](Monkey& m) { m.world.step(dt, 1 + m.below(6)); }},
        {"set_settings", 1, [](Monkey& m) { m.world.set_settings(any_settings(m)); }},
        {"take_events", 2, [](Monkey& m) { std::ignore = m.world.take_events(); }},
        {"shift_origin", 1, [](Monkey& m) { m.world.shift_origin(m.vector(0.1f)); }},
        {"set_origin", 1,
         [](Monkey& m) {
             m.world.set_origin({m.number(-1e6f, 1e6f), 0, 0});
         }},
        {"add_body", 12, [](Monkey& m) { m.world.add_body(any_body(m)); }},
        {"add_bodies", 4, [](Monkey& m) { m.world.add_bodies(m.list(3, [&] { return any_body(m); })); }},
        {"remove_body", 4, [](Monkey& m) { m.world.remove_body(m.body()); }},
        {"remove_bodies", 1, [](Monkey& m) { m.world.remove_bodies(m.list(2, [&] { return m.body(); })); }},
        {"set_motion", 2, [](Monkey& m) { m.world.set_motion(m.body(), any_motion(m)); }},
        {"set_mass", 1,
         [](Monkey& m) {
             m.world.set_mass(m.body(), {m.number(20, 200), m.vector(0.1f)});
         }},
        {"set_damping", 1, [](Monkey& m) { m.world.set_damping(m.body(), m.number(0, 1), m.number(0, 1)); }},
        {"set_gravity_scale", 1, [](Monkey& m) { m.world.set_gravity_scale(m.body(), m.number(0, 2)); }},
        {"set_locks", 1, [](Monkey& m) { m.world.set_locks(m.body(), {.x = m.flag()}, {.y = m.flag()}); }},
        {"set_continuous", 1, [](Monkey& m) { m.world.set_continuous(m.body(), m.flag()); }},
        {"set_sleep", 1, [](Monkey& m) { m.world.set_sleep(m.body(), m.flag(), m.number(0, 1)); }},
        {"set_report_sleep", 1, [](Monkey& m) { m.world.set_report_sleep(m.body(), m.flag()); }},
        {"add_collider", 2, [](Monkey& m) { m.world.add_collider(m.body(), any_collider(m)); }},
        {"remove_collider", 2, [](Monkey& m) { m.world.remove_collider(m.collider()); }},
        {"set_shape", 2, [](Monkey& m) { m.world.set_shape(m.collider(), m.shape()); }},
        {"set_local_pose", 1,
         [](Monkey& m) {
             m.world.set_local_pose(m.collider(), {m.vector(0.2f), m.rotation()});
         }},
        {"set_density", 1, [](Monkey& m) { m.world.set_density(m.collider(), m.number(200, 2000)); }},
        {"set_material", 1, [](Monkey& m) { m.world.set_material(m.collider(), any_material(m)); }},
        {"set_filter", 1, [](Monkey& m) { m.world.set_filter(m.collider(), m.filter()); }},
        {"set_surface_velocity", 1,
         [](Monkey& m) { m.world.set_surface_velocity(m.collider(), m.vector(1)); }},
        {"set_reports", 1, [](Monkey& m) { m.world.set_reports(m.collider(), any_reports(m)); }},
        {"set_voxels", 2, dig},
        {"make_breakable", 2,
         [](Monkey& m) {
             m.world.make_breakable(m.body(), {2 + m.below(3), 1, 0, m.number(10, 200)});
         }},
        {"fracture", 1,
         [](Monkey& m) {
             m.world.fracture(m.body(), m.place(), {2 + m.below(3), 1, m.number(0, 1e5f)});
         }},
        {"apply_impulse", 1, [](Monkey& m) { m.world.apply_impulse(m.body(), m.vector(100)); }},
        {"apply_impulse at", 1, [](Monkey& m) { m.world.apply_impulse(m.body(), m.vector(20), m.place()); }},
        {"apply_angular_impulse", 1, [](Monkey& m) { m.world.apply_angular_impulse(m.body(), m.vector(5)); }},
        {"apply_force", 1, [](Monkey& m) { m.world.apply_force(m.body(), m.vector(500)); }},
        {"apply_force at", 1, [](Monkey& m) { m.world.apply_force(m.body(), m.vector(500), m.place()); }},
        {"apply_torque", 1, [](Monkey& m) { m.world.apply_torque(m.body(), m.vector(100)); }},
        {"set_pose", 2, [](Monkey& m) { m.world.set_pose(m.body(), m.pose()); }},
        {"set_assembly_pose", 1, [](Monkey& m) { m.world.set_assembly_pose(m.body(), m.pose()); }},
        {"set_velocity", 2,
         [](Monkey& m) {
             m.world.set_velocity(m.body(), {m.vector(20), m.vector(10)});
         }},
        {"set_enabled", 2, [](Monkey& m) { m.world.set_enabled(m.body(), m.flag()); }},
        {"wake", 1, [](Monkey& m) { m.world.wake(m.body()); }},
        {"put_to_sleep", 2, [](Monkey& m) { m.world.put_to_sleep(m.body()); }},
        {"move_to", 1, [](Monkey& m) { m.world.move_to(m.body(Motion::Kinematic), m.pose()); }},
    };
}

}  // namespace cairn::test
