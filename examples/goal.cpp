// Events: a ball bounces through a trigger, and its impacts are loud enough to hear.
#include <cairn/cairn.hpp>
#include <iostream>

int main() {
    cairn::World world;
    world.add_body({.motion = cairn::Motion::Static, .colliders = {{.shape = cairn::Plane{}}}});
    world.add_body({.motion = cairn::Motion::Static,
                    .position = {6, 1.25f, 0},
                    .colliders = {{.shape = cairn::Box{{0.5f, 1.2f, 3.6f}}, .trigger = true}}});
    world.add_body(
        {.position = {0, 2, 0},
         .linear_velocity = {6, 0, 0},
         .colliders = {{.shape = cairn::Sphere{.radius = 0.11f},
                        .material = {.restitution = 0.7f, .restitution_combine = cairn::Combine::Maximum},
                        .reports = {.impact_speed = 2}}},
         .mass = 0.43f});

    for (int i = 0; i < 180; ++i) world.step(1.0f / 60);

    const cairn::Events events = world.take_events();  // those of all 180 steps
    for (const cairn::ContactEvent& impact : events.impacts)
        std::cout << "Step " << impact.step << ": a bounce of " << impact.impulse << " N s at "
                  << impact.speed << " m/s\n";
    for (const cairn::TriggerEvent& event : events.body_triggers)
        std::cout << "Step " << event.step
                  << (event.phase == cairn::Phase::Begin ? ": goal\n" : ": out the back\n");
}
