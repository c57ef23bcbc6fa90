// Finds how hard to kick a ball by trying a thousand kicks at once.
#include <cairn/cairn.hpp>
#include <cmath>
#include <cstdio>
#include <vector>

int main() {
    cairn::World pitch({.device = {.kind = cairn::DeviceKind::Cpu}});
    pitch.add_body({.motion = cairn::Motion::Static, .colliders = {{.shape = cairn::Plane{}}}});
    const cairn::Body ball = pitch.add_body(
        {.position = {0, 0.1f, 0},
         .colliders = {{.shape = cairn::Sphere{.radius = 0.1f}, .material = {.rolling_resistance = 0.2f}}}});

    cairn::Ensemble trials(pitch, 1000);
    const auto speed_in = [](std::uint32_t trial) { return 0.01f * float(trial); };
    for (std::uint32_t i = 0; i < trials.size(); ++i)
        trials.world(i).set_velocity(ball, {{speed_in(i), 2, 0}});
    // A world whose ball has come to rest costs next to nothing.
    do {
        for (int i = 0; i < 30; ++i) trials.step(1.0f / 60);
    } while (trials.stats().active_worlds != 0);

    const std::vector<std::size_t> shape = trials.array(cairn::Field::BodyStates).shape;
    std::vector<float> states(shape[0] * shape[1] * shape[2]);
    trials.read(cairn::Field::BodyStates, std::as_writable_bytes(std::span(states)));
    const auto miss_in = [&](std::uint32_t trial) {
        return std::abs(states[(trial * shape[1] + ball.index) * shape[2]] - 10);
    };
    std::uint32_t best = 0;
    for (std::uint32_t i = 0; i < trials.size(); ++i) {
        if (miss_in(i) < miss_in(best)) best = i;
    }
    std::printf("A kick of %.2f m/s stops %.3f m from the 10 m line\n", speed_in(best), miss_in(best));
}
