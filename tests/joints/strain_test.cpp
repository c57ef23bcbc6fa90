/// Joints that start far out of place, or that contradict each other.
#include <algorithm>

#include "../world/shapes.hpp"
#include "rigs.hpp"

namespace cairn::test {
namespace {

CAIRN_WORLD_SUITE(Strain);

constexpr int rig_count = 40;

/// Rigs of three crates that collide with nothing. Each crate starts metres from where its joint would have
/// it.
class Tangles {
public:
    explicit Tangles(World& world) : world_(world) {
        for (int i = 0; i < 3 * rig_count; ++i) {
            const Vec3 place = dice_.vector(2);
            BodyDesc crate = lump(dice_.between(10, 100), 1, place);
            crate.rotation = dice_.rotation();
            crate.linear_damping = crate.angular_damping = 2;
            bodies.push_back(world.add_body(crate));
            joints.push_back(join(i % 3 == 0 ? Body{} : bodies[i - 1], bodies[i]));
        }
    }

    void contradict() {
        for (int i = 0; i < rig_count; ++i) {
            join({}, bodies[3 * i + 2]);
            join(bodies[3 * i + 2], bodies[3 * i]);
        }
    }

    float fastest_spin_within(float seconds) {
        float fastest = 0;
        for (int step = 0; float(step) * dt < seconds; ++step) {
            world_.step(dt);
            for (const BodyState& body : world_.states(bodies))
                fastest = std::max(fastest, length(body.velocity.angular));
        }
        return fastest;
    }

    std::vector<Body> bodies;
    std::vector<Joint> joints;

private:
    Joint join(Body a, Body b) {
        const JointType types[] = {FixedJoint{}, HingeJoint{{-0.5f, 0.5f}}, BallJoint{1}};
        return world_.add_joint({.type = types[dice_.below(std::size(types))],
                                 .a = a,
                                 .b = b,
                                 .frame_a = {dice_.vector(1), dice_.rotation()},
                                 .frame_b = {dice_.vector(1), dice_.rotation()}});
    }

    World& world_;
    Dice dice_{7};
};

/// Half a turn in a substep, beyond which a joint cannot tell which way a body went.
constexpr float wild_spin = pi * 4 / dt;

TEST_P(Strain, MisplacedChainsComeTogether) {
    SKIP_ON_SOFTWARE();
    World world = make_world(weightless);
    Tangles tangles(world);
    EXPECT_LT(tangles.fastest_spin_within(5), wild_spin);
    for (const JointState& joint : world.states(tangles.joints))
        EXPECT_LT(joint[Coordinate::Distance].position, 1e-3f);
}

TEST_P(Strain, JointsThatContradictEachOtherSpinNothingUp) {
    for (const bool articulated : {false, true}) {
        World world = make_world();
        Tangles tangles(world);
        for (int i = 0; articulated && i < rig_count; ++i)
            world.add_articulation({.root = tangles.bodies[3 * i]});
        tangles.contradict();
        EXPECT_LT(tangles.fastest_spin_within(software() ? 0.2f : 2), wild_spin);
        EXPECT_FALSE(world.stats().diverged);
    }
}

TEST_P(Strain, ASoftJointSagsByItsSpringLawHoweverFar) {
    SKIP_ON_SOFTWARE();
    constexpr float hertz = 1.5f, omega = 2 * pi * hertz;
    World world = make_world({.sleep = false, .joint_hertz = hertz});
    const Rig rig = add_rig(world, lump(3, 1), BallJoint{});
    run(world, 20);
    EXPECT_NEAR(position(world, rig.body).y, -g / (omega * omega), 0.002f);
}

}  // namespace
}  // namespace cairn::test
