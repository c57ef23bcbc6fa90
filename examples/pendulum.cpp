#include <cairn/cairn.hpp>
#include <cstdio>

int main() {
    cairn::World world;
    const cairn::Body bob = world.add_body(
        {.position = {0, 0, 1}, .colliders = {{.shape = cairn::Sphere{.radius = 0.1f}}}, .mass = 2.0f});

    // With no body a, the hinge is fixed to the world. It turns about its anchor's X axis.
    const cairn::Joint hinge =
        world.add_joint({.type = cairn::HingeJoint{}, .b = bob, .anchor = cairn::Pose{}});

    const auto run = [&](const char* label, int steps) {
        for (int i = 0; i < steps; ++i) world.step(1.0f / 60);
        const cairn::JointState state = world.state(hinge);
        std::printf("%s: %.2f rad, pulling up with %.1f N\n", label, state.main.position, state.force.y);
    };
    run("Swinging", 36);

    world.set_drive(hinge, {.stiffness = 2000, .damping = 200, .position = 0, .max_force = 50});
    run("Driven back to level", 180);
}
