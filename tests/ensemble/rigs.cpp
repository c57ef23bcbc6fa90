#include "rigs.hpp"

namespace cairn::test {

Yard::Yard(World& world) {
    add_floor(world);
    for (int i = 0; i < 10; ++i) {
        const Vec3 place = {0.6f * float(i % 5), i < 5 ? 0.3f : 0.9f, i < 5 ? 0 : 0.1f};
        cubes.push_back(world.add_body({.position = place, .colliders = {cube(0.5f)}}));
    }
    bob = world.add_body({.position = {-3, 2, 1}, .colliders = {ball(0.1f)}, .mass = 2.0f});
    hinge = world.add_joint({.type = HingeJoint{}, .b = bob, .anchor = Pose{{-3, 2, 0}}});
}

void run(Ensemble& ensemble, int steps) {
    for (int step = 0; step < steps; ++step) ensemble.step(dt);
}

void run_steps(World& world, int steps) {
    for (int step = 0; step < steps; ++step) world.step(dt);
}

void reset_by_mask(Ensemble& ensemble, std::initializer_list<std::uint32_t> chosen) {
    Table<std::uint32_t> mask(ensemble, Field::ResetMask);
    for (const std::uint32_t world : chosen) mask.at(world) = 1;
    mask.write();
    ensemble.reset_masked();
}

}  // namespace cairn::test
