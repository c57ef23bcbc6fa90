// Live edits: a sleeping crate rides a belt, grows, and falls when the belt is taken away.
#include <cairn/cairn.hpp>
#include <cstdio>

int main() {
    cairn::World world;
    world.add_body({.motion = cairn::Motion::Static, .colliders = {{.shape = cairn::Plane{}}}});
    const cairn::Body conveyor = world.add_body({.motion = cairn::Motion::Static, .position = {0, 1, 0}});
    const cairn::Collider belt = world.add_collider(conveyor, {.shape = cairn::Box{{10, 0.1f, 1}}});
    const cairn::Body crate =
        world.add_body({.position = {0, 1.6f, 0}, .colliders = {{.shape = cairn::Box{}}}});

    const auto run_and_tell = [&](const char* stage) {
        for (int i = 0; i < 90; ++i) world.step(1.0f / 60);
        const cairn::BodyState state = world.state(crate);
        std::printf("%-10s x = %.2f, y = %.2f, %.0f kg, %s\n", stage, state.pose.position.x,
                    state.pose.position.y, world.mass_properties(crate).mass,
                    state.awake ? "awake" : "asleep");
    };
    run_and_tell("At rest:");

    world.set_surface_velocity(belt, {1, 0, 0});  // wakes the crate
    run_and_tell("Riding:");

    world.set_shape(world.colliders(crate).front(), cairn::Box{{1, 0.5f, 0.5f}});  // its mass follows
    run_and_tell("Grown:");

    world.remove_collider(belt);
    run_and_tell("Dropped:");
}
