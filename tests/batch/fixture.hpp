#pragma once

#include "world/fixture.hpp"

namespace cairn::test {

/// Each batch has the template "yard": a floor, and a crate that falls onto a stack of two.
class BatchTest : public WorldTest {
protected:
    World make_yard() {
        World world = make_world();
        add_floor(world);
        add_stack(world, 2, 1);
        crate = world.add_body({.position = {0.3f, 2.7f, 0}, .colliders = {cube(1)}});
        return world;
    }

    Batch make_batch(const Budget& budget = {}, const DeviceOptions& device = options()) {
        Batch batch({.device = device, .budget = budget});
        batch.add_template("yard", make_yard());
        return batch;
    }

    /// Cubes in a square, whose bottoms are at `height`.
    static std::vector<BodyDesc> rain(int side, float height) {
        std::vector<BodyDesc> descs;
        descs.reserve(side * side);
        for (int i = 0; i < side * side; ++i) {
            descs.push_back({.position = {2 + 0.3f * float(i % side), height + 0.1f, 0.3f * row_of(i, side)},
                             .colliders = {cube(0.2f)}});
        }
        return descs;
    }

    static void advance(Batch& batch, std::uint32_t steps) {
        for (const LeaseFailure& failure : batch.step(dt, steps)) ADD_FAILURE() << failure.message;
    }

    static std::uint64_t hash_after(World world, int steps) {
        for (int i = 0; i < steps; ++i) world.step(dt);
        return world.hash();
    }

    Body crate;  ///< Of the last yard that was made.
};

}  // namespace cairn::test
