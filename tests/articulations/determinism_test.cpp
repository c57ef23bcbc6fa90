/// Equal calls give equal bits, however they are run, watched, saved or replayed.
#include <algorithm>

#include "trees.hpp"

namespace cairn::test {
namespace {

CAIRN_WORLD_SUITE(ArticulationDeterminism);

/// Random edits of creatures and loose bodies in a pen. It keeps no handles, so it can go on in a copy of its
/// world.
class Menagerie {
public:
    explicit Menagerie(std::uint32_t seed) : dice_(seed) {}

    void fill(World& world, int creatures) {
        add_pen(world, 2 + std::sqrt(float(creatures)));
        for (int i = 0; i < creatures; ++i)
            add_creature(world, dice_.vector(std::sqrt(float(creatures))), i % 5 == 4);
        for (int i = 0; i < creatures; ++i) world.add_body(dice_.body(dice_.vector(1.5f) + 4 * y_axis));
        const Rig tray = add_rig(world, {.position = {30, 0, 0}, .colliders = {box({4, 0.2f, 4})}},
                                 HingeJoint{.limit = {-0.05f, 0.05f}}, {{30, 0, 0}});
        world.add_articulation({.root = tray.body});
        for (int i = 0; i < 25; ++i)
            world.add_body({.position = {29 + 0.5f * float(i % 5), 0.25f, 0.5f * row_of(i, 5) - 1},
                            .colliders = {cube(0.3f)}});
    }

    void edit(World& world) {
        const std::vector<Articulation> all = world.articulations();
        if (all.empty() || dice_.one_in(20)) return add_creature(world, dice_.vector(1), false);
        const Articulation one = all[dice_.below(all.size())];
        const ArticulationLayout layout = world.layout(one);
        const Body link = layout.links[dice_.below(layout.links.size())];
        const Joint joint = layout.joints[dice_.below(layout.joints.size())];
        const std::vector<float> numbers = random_numbers(dice_, layout.dofs.size(), 0.3f);
        switch (dice_.below(12)) {
            case 0:
                return world.set_dof_positions(one, numbers);
            case 1:
                return world.set_dof_velocities(one, numbers);
            case 2:
                return world.set_dof_targets(one, Control(dice_.below(3)), numbers);
            case 3:
                return world.apply_impulse(link, dice_.vector(300));
            case 4:
                return world.set_velocity(link, {dice_.vector(1), dice_.vector(1)});
            case 5:
                return world.set_pose(link, {dice_.vector(1) + 3 * y_axis, dice_.rotation()});
            case 6:
                return world.set_passive(joint,
                                         {.armature = 1, .damping = 5, .friction = dice_.between(0, 20)});
            case 7:
                return world.put_to_sleep(link);
            case 8:
                return world.set_mass(link, {.mass = dice_.between(50, 500)});
            case 9:
                return dice_.one_in(2) ? world.remove_body(link) : world.remove_joint(joint);
            case 10:
                return void(world.add_joint(
                    {.type = SpringJoint{1, 1000, 10}, .a = link, .b = other_than(world, link)}));
            default:
                world.remove_articulation(one);
                if (dice_.one_in(2)) world.apply_impulse(link, dice_.vector(100));
                world.add_articulation({.root = link, .self_collision = dice_.one_in(2)});
        }
    }

private:
    Body other_than(const World& world, Body link) {
        const std::vector<Body> near = world.layout(world.articulation_of(link).value()).links;
        const Body other = near[dice_.below(near.size())];
        return other == link ? Body{} : other;
    }

    void add_creature(World& world, Vec3 place, bool hung) {
        const Drive servo{.stiffness = 500, .damping = 50, .max_force = 300};
        const std::vector<JointType> types = {HingeJoint{{-1, 1}, servo}, BallJoint{0.8f, {-0.5f, 0.5f}},
                                              SliderJoint{{-0.1f, 0.1f}}, FixedJoint{}};
        Body last{}, first{};
        for (int i = 0; i < 4; ++i) {
            BodyDesc desc = dice_.body({place.x, 1 + 1.2f * float(i) + std::abs(place.y), place.z});
            desc.rotation = {};
            desc.lock_translation = desc.lock_rotation = {};
            const Body body = world.add_body(desc);
            const Quat frame = dice_.rotation();
            if (i > 0 || hung) {
                world.add_joint({.type = types[dice_.below(types.size())],
                                 .a = last,
                                 .b = body,
                                 .frame_a = {i == 0 ? desc.position - 0.6f * y_axis : 0.6f * y_axis, frame},
                                 .frame_b = {-0.6f * y_axis, frame}});
            }
            last = body;
            if (i == 0) first = body;
        }
        world.add_articulation({.root = first});
    }

    Dice dice_;
};

std::vector<std::uint64_t> keep_menagerie(const WorldOptions& desc, int creatures, int steps) {
    World world(desc);
    Menagerie keeper(1);
    keeper.fill(world, creatures);
    std::vector<std::uint64_t> hashes;
    for (int step = 1; step <= steps; ++step) {
        if (step % 3 == 0) keeper.edit(world);
        world.step(dt);
        if (step % 20 == 0) hashes.push_back(world.hash());
    }
    return hashes;
}

TEST(ArticulationsOnTheCpu, ThreadsAndLanesChangeNothing) {
    const auto with = [](std::uint32_t threads, std::uint32_t lanes) {
        return keep_menagerie({.device = {.kind = DeviceKind::Cpu, .threads = threads, .lanes = lanes}}, 300,
                              60);
    };
    EXPECT_EQ(with(3, 0), with(1, 1));
}

TEST(ArticulationsOnCuda, MatchTheCpu) {
    const DeviceInfo& cuda = device_info(DeviceKind::Cuda);
    if (!cuda.available) GTEST_SKIP() << cuda.description;
    for (const int creatures : {10, 400}) {
        EXPECT_EQ(keep_menagerie({.device = {.kind = DeviceKind::Cuda}}, creatures, 200),
                  keep_menagerie({.device = {.kind = DeviceKind::Cpu}}, creatures, 200));
    }
}

TEST_P(ArticulationDeterminism, ARunRepeatsWhateverTheBuffers) {
    const int creatures = sized(3, 20, 200), steps = sized(20, 200, 200);
    EXPECT_EQ(keep_menagerie({.device = options(), .memory = {1, 1}}, creatures, steps),
              keep_menagerie({.device = options(), .memory = {50000, 50000}}, creatures, steps));
}

TEST_P(ArticulationDeterminism, ReadsSnapshotsAndCheckpointsChangeNothing) {
    const auto edit_and_step = [](std::uint32_t seed, bool watched) {
        World world = make_world();
        Menagerie keeper(seed);
        keeper.fill(world, 5);
        Dice dice(seed), watcher(seed);
        for (int round = 0; round < sized(25, 150, 400) && !HasFailure(); ++round) {
            for (std::size_t edits = dice.below(4); edits > 0; --edits) {
                keeper.edit(world);
                if (!watched) continue;
                const std::uint64_t hash = world.hash();
                if (watcher.one_in(4)) world.restore(Snapshot::from_bytes(world.snapshot().bytes()));
                if (watcher.one_in(8)) world.restore(world.checkpoint());
                EXPECT_EQ(world.hash(), hash) << "round " << round;
            }
            run(world, dice.one_in(40) && !software() ? 3 : dt);
            if (watched) {
                EXPECT_TRUE(is_valid(world)) << "round " << round;
            }
        }
        return world.hash();
    };
    for (std::uint32_t seed = 0; seed < std::uint32_t(sized(1, 6, 30)) && !HasFailure(); ++seed) {
        SCOPED_TRACE("seed " + std::to_string(seed));
        EXPECT_EQ(edit_and_step(seed, true), edit_and_step(seed, false));
    }
}

TEST_P(ArticulationDeterminism, ARecordingReplays) {
    World world = make_world();
    Menagerie keeper(9);
    keeper.fill(world, 3);
    world.start_recording({.hash_every = 1});
    for (int step = 0; step < sized(15, 100, 100); ++step) {
        keeper.edit(world);
        world.step(dt);
    }
    Replay replay(Recording::from_bytes(world.stop_recording().bytes()), options());
    EXPECT_FALSE(replay.run().has_value());
    EXPECT_EQ(replay.world().hash(), world.hash());
}

TEST_P(ArticulationDeterminism, EachWorldOfAnEnsembleGoesAsItWouldAlone) {
    // The first needs neither colours nor the solver of other bodies, until it shares an ensemble with the
    // second.
    std::vector<World> alone;
    for (int i = 0; i < 2; ++i) {
        World& world = alone.emplace_back(make_world());
        add_floor(world);
        add_chain(world, {.links = 4, .start = 0.1f * y_axis, .type = BallJoint{}, .hung = false});
    }
    Ensemble ensemble(alone[0], 2, {.device = options()});
    World member = ensemble.world(1);
    Menagerie here(4), there(4);
    here.fill(alone[1], 3);
    there.fill(member, 3);
    for (int step = 0; step < sized(15, 120, 120); ++step) {
        here.edit(alone[1]);
        there.edit(member);
        for (World& world : alone) world.step(dt);
        ensemble.step(dt);
    }
    EXPECT_EQ(ensemble.hashes(), (std::vector{alone[0].hash(), alone[1].hash()}));
}

}  // namespace
}  // namespace cairn::test
