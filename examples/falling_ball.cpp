#include <cairn/cairn.hpp>
#include <cstdio>

int main() {
    cairn::World world;  // on the best device here
    world.add_body({.motion = cairn::Motion::Static, .colliders = {{.shape = cairn::Plane{}}}});
    const cairn::Body ball =
        world.add_body({.position = {0, 4, 0}, .colliders = {{.shape = cairn::Sphere{.radius = 0.5f}}}});

    world.apply_impulse(ball, {1, 0, 0});
    for (int i = 0; i < 120; ++i) world.step(1.0f / 60);  // queued; does not wait for a GPU

    const cairn::Pose pose = world.pose(ball);  // a read, which waits
    std::printf("The ball rests at y = %.2f\n", pose.position.y);
}
