/// Makes one call of `World` with random arguments. It takes its handles from the world, so equal seeds make
/// equal calls on equal worlds.
#pragma once

#include "world/shapes.hpp"

namespace cairn::test {

enum class Temper {
    Mild,     ///< Each value is sound, though it may not suit the world.
    Hostile,  ///< Some are not finite, negative, zero, out of range or stale.
    Absurd,   ///< Some are finite, and vast or minute.
};

class Monkey {
public:
    Monkey(World& victim, std::uint32_t seed, Temper temper) : world(victim), dice(seed), temper_(temper) {}

    float number(float low, float high);
    std::uint32_t below(std::size_t count);
    bool flag() { return dice.one_in(2); }
    Vec3 vector(float size) { return {number(-size, size), number(-size, size), number(-size, size)}; }
    Vec3 place() { return {number(-1.5f, 1.5f), number(0.3f, 2), number(-1.5f, 1.5f)}; }
    Quat rotation() { return {number(-1, 1), number(-1, 1), number(-1, 1), number(-1, 1)}; }
    Pose pose() { return {place(), rotation()}; }
    Filter filter() { return dice.one_in(5) ? Filter{2, 1} : Filter{}; }
    Shape solid();
    Shape shape();

    template <class Enum>
    Enum up_to(Enum last) {
        return Enum(below(std::size_t(last) + 1));
    }

    /// Of about `count` items.
    template <class Make>
    auto list(std::size_t count, Make make) {
        std::vector<std::invoke_result_t<Make>> items;
        for (std::size_t left = lies() ? dice.below(count + 2) : count; left != 0; --left)
            items.push_back(make());
        return items;
    }

    template <class Handle>
    Handle any(const std::vector<Handle>& live) {
        if (live.empty()) return {};
        Handle handle = live[dice.below(live.size())];
        if (!lies()) return handle;
        if (flag()) handle.world = 0;
        (flag() ? handle.generation : handle.index) += 1000;
        return handle;
    }

    /// Never the pen.
    Body body();
    Body body(Motion motion);
    Collider collider();
    Joint joint() { return any(world.joints()); }
    Articulation articulation() { return any(world.articulations()); }
    Vehicle vehicle() { return any(world.vehicles()); }
    Character character() { return any(world.characters()); }
    Deformable deformable() { return any(world.deformables()); }
    ParticleGroup group() { return any(world.particle_groups()); }

    World& world;
    Dice dice;

private:
    bool lies() { return temper_ == Temper::Hostile && dice.one_in(12); }

    Temper temper_;
};

/// `make` changes the world in its last call only.
struct Call {
    const char* name;
    int weight;
    void (*make)(Monkey& m);
};
using Calls = std::vector<Call>;

Calls body_calls();
Calls joint_calls();
Calls controller_calls();
Calls deformable_calls();
Calls continuum_calls();
Calls reads();

/// Adds the pen, which is the first body.
void prepare_for_monkeys(World& world);
/// The steps, the calls on bodies, and those of a random choice of the other features.
Calls some_features(Dice& dice);
Calls all_features();
const Call& draw(const Calls& calls, Dice& dice);

}  // namespace cairn::test
