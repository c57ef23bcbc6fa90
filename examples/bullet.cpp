// Continuous collision: a bullet that flies 5 m in a step hits a loose plate 1 cm thick.
#include <cairn/cairn.hpp>
#include <cstdio>

int main() {
    for (const bool continuous : {false, true}) {
        cairn::World world({.settings = {.gravity = {}}});
        world.add_body({.linear_velocity = {300, 0, 0},
                        .colliders = {{.shape = cairn::Sphere{.radius = 0.01f}}},
                        .mass = 0.01f,
                        .continuous = continuous});  // a static plate would not need this
        const cairn::Body plate = world.add_body({.position = {7, 0, 0},
                                                  .colliders = {{.shape = cairn::Box{{0.005f, 0.5f, 0.5f}}}},
                                                  .mass = 0.99f});

        for (int i = 0; i < 6; ++i) world.step(1.0f / 60);
        std::printf("With continuous %s, the plate moves at %.2f m/s\n", continuous ? "on" : "off",
                    world.velocity(plate).linear.x);
    }
}
