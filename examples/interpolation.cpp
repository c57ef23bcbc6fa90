// Interpolation: the world steps 60 times a second, and a display of 144 Hz still sees even motion.
#include <algorithm>
#include <cairn/cairn.hpp>
#include <iomanip>
#include <iostream>
#include <vector>

int main() {
    constexpr double step = 1.0 / 60, frame = 1.0 / 144;

    cairn::World world({.settings = {.gravity = {}}});
    const cairn::Body cart =
        world.add_body({.linear_velocity = {3, 0, 0}, .colliders = {{.shape = cairn::Box{}}}});

    // Slot 0 draws the cart, and slot 1 a flag above it.
    cairn::Mat4 raised = cairn::identity_matrix;
    raised[13] = 2;
    const cairn::Visual visuals[] = {{.body = cart}, {.body = cart, .local = raised}};
    world.set_visuals(visuals);
    world.publish();  // from here on, steps remember the poses before them

    std::vector<float> flag_x;
    double shown = 0, simulated = 0;
    for (int i = 0; i < 144; ++i) {
        shown += frame;
        for (; simulated < shown - 1e-9; simulated += step) world.step(float(step));
        const auto alpha = float(std::clamp(1 - (simulated - shown) / step, 0.0, 1.0));

        // A renderer on a GPU would leave out `on_host`, and bind the buffer.
        const cairn::RenderPoses poses = world.publish({.on_host = true, .matrices = true, .alpha = alpha});
        flag_x.push_back(static_cast<const cairn::Mat4*>(poses.matrices.data)[1][12]);
    }

    std::vector<float> moves;
    for (std::size_t i = 1; i < flag_x.size(); ++i) moves.push_back(1000 * (flag_x[i] - flag_x[i - 1]));
    const auto [least, most] = std::ranges::minmax(moves);
    std::cout << std::fixed << std::setprecision(1) << "In " << flag_x.size() << " frames of "
              << world.stats().steps << " steps, the flag moved between " << least << " and " << most
              << " mm a frame\n";
}
