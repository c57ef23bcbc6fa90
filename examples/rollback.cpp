// Rollback: a player's input arrives late, so the game goes back to its step and runs the steps since again.
#include <cairn/cairn.hpp>
#include <iostream>
#include <map>
#include <vector>

namespace {

constexpr std::size_t window = 16;  // how many steps late an input may be

struct Game {
    cairn::World world;
    cairn::Body puck;
    std::map<std::size_t, cairn::Vec3> kicks;  // by the step that they come before
    std::vector<cairn::Checkpoint> history;    // a ring, which stays on the device
    std::size_t now = 0;

    Game() {
        world.add_body({.motion = cairn::Motion::Static, .colliders = {{.shape = cairn::Plane{}}}});
        puck = world.add_body({.position = {0, 0.5f, 0}, .colliders = {{.shape = cairn::Box{}}}, .mass = 1});
        for (std::size_t i = 0; i < window; ++i) history.push_back(world.checkpoint());
    }

    void run_to(std::size_t step) {
        for (; now < step; ++now) {
            world.checkpoint_into(history[now % window]);
            if (kicks.contains(now)) world.apply_impulse(puck, kicks[now]);
            world.step(1.0f / 60);
        }
    }

    void kick_late(std::size_t step, cairn::Vec3 impulse) {
        const std::size_t present = now;
        kicks[step] = impulse;
        now = step;
        world.restore(history[now % window]);
        run_to(present);
    }
};

}  // namespace

int main() {
    Game server, client;
    server.kicks[20] = {4, 0, 0};
    server.run_to(30);
    client.run_to(30);
    const auto verdict = [&](const cairn::World& world) {
        return world.hash() == server.world.hash() ? "agrees" : "differs";
    };
    std::cout << "Before the input, the client " << verdict(client.world) << '\n';
    client.kick_late(20, {4, 0, 0});
    std::cout << "After the rollback, it " << verdict(client.world) << '\n';

    // A snapshot leaves the device, and can go to a file or over a network.
    const std::vector<std::byte> message = server.world.snapshot().bytes();
    const cairn::World latecomer(cairn::Snapshot::from_bytes(message));
    std::cout << "A latecomer who is sent " << message.size() << " bytes " << verdict(latecomer) << '\n';
}
