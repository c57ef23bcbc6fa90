// A scene: an animated arm throws a ball at a row of pins, and the throw is tried again with a heavier ball.
#include <algorithm>
#include <cairn/scene.hpp>
#include <cmath>
#include <iostream>

namespace {

cairn::SceneDesc describe_alley() {
    cairn::SceneDesc desc;
    desc.add_collider(desc.add_node({.name = "floor"}), {.shape = cairn::Plane{}});

    const cairn::NodeIndex arm = desc.add_node({.name = "arm", .transform = {.translation = {0, 1.2f, 0}}});
    const cairn::NodeIndex ball = desc.add_node(
        {.name = "ball", .parent = arm, .transform = {.translation = {0, -1, 0}}, .body = cairn::NodeBody{}});
    desc.add_collider(ball, {.shape = cairn::Sphere{.radius = 0.15f}});
    // The arm swings down through 1.5 radians about Z, and takes the ball along while it plays.
    desc.animations.push_back({.name = "throw",
                               .tracks = {{.pointer = "/nodes/" + std::to_string(arm) + "/rotation",
                                           .times = {0, 0.25f},
                                           .values = {0, 0, -std::sin(0.75f), std::cos(0.75f), 0, 0, 0, 1}}},
                               .autoplay = true});

    const cairn::NodeIndex pin = desc.add_node({.name = "pin",
                                                .transform = {.translation = {3, 0.3f, 0}},
                                                .body = cairn::NodeBody{.mass = {.mass = 2}}});
    desc.add_collider(pin, {.shape = cairn::Box{{0.08f, 0.3f, 0.15f}}});
    for (int i = 1; i < 8; ++i) desc.clone(pin, {}, {.translation = {3 + 0.9f * float(i), 0.3f, 0}});
    return desc;
}

}  // namespace

int main() {
    cairn::Scene scene(describe_alley());
    // Stopping hands the ball to physics, with the velocity that it has.
    scene.after_step([](cairn::Scene& own, const cairn::Events&) {
        if (own.animation(0).state == cairn::PlayState::Finished) own.stop(0);
    });
    const cairn::Capture start = scene.capture();

    for (const double mass : {0.2, 2.0, 40.0}) {
        scene.restore(start);
        scene.set("/nodes/" + std::to_string(scene.find("arm/ball")) + "/motion/mass", mass);
        cairn::Update update;
        while (scene.time() < 5) update = scene.update(1.0 / 144);  // a frame of the display

        const std::vector<cairn::Mat4> matrices = scene.world_matrices(update.alpha);
        const auto has_moved = [&](cairn::NodeIndex pin) {
            return std::abs(matrices[pin][12] - scene.description().nodes[pin].transform.translation.x) >
                   0.05f;
        };
        std::cout << "A ball of " << mass << " kg moves "
                  << std::ranges::count_if(scene.description().find_all("pin"), has_moved) << " of 8 pins\n";
    }
}
