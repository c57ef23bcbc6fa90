/// A block of ice carries a ball, until a heater melts it.
#include <algorithm>
#include <cairn/cairn.hpp>
#include <cstdio>

int main() {
    using namespace cairn;
    World world;
    world.add_body({.motion = Motion::Static, .colliders = {{.shape = Plane{}}}});

    enum : std::uint32_t { ice, water };
    world.set_medium(
        {.cell_size = 0.1f,
         .substances = {substance(SubstancePreset::Ice), substance(SubstancePreset::Water)},
         .phase_changes = {{.cold = ice, .hot = water, .temperature = 273.15f, .latent_heat = 334e3f}},
         .max_speed = 8});
    const ParticleGroup block = world.add_particles({.substance = ice,
                                                     .shape = Box{{0.2f, 0.15f, 0.2f}},
                                                     .pose = {{0, 0.15f, 0}},
                                                     .temperature = 263.15f});
    const Body ball = world.add_body({.position = {0, 0.45f, 0}, .colliders = {{.shape = Sphere{0.1f}}}});
    world.set_heat({.sources = {{.radius = 1, .power = 3e5f}}});

    for (int half_second = 1; half_second <= 4; ++half_second) {
        for (int step = 0; step < 30; ++step) world.step(1.0f / 60);
        const ParticleState state = world.state(block);
        std::printf("%.1f s: %td particles of ice, at %.0f K; the ball is at %.2f m\n", 0.5 * half_second,
                    std::ranges::count(state.substances, ice), double(state.temperatures[0]),
                    double(world.pose(ball).position.y));
    }
    return world.pose(ball).position.y < 0.2f ? 0 : 1;
}
