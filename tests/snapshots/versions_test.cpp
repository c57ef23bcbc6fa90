/// Files of every format version, and the guards that call for a new one.
#include <set>

#include "archive/archive.hpp"
#include "support.hpp"
#include "world/arrays.hpp"

namespace cairn::test {
namespace {

namespace fs = std::filesystem;

/// A fixture is never made again. One that is missing is written to the working folder, to be added.
template <class File>
File fixture(const File& sample, std::uint32_t version, const std::string& suffix) {
    const std::string name = "version-" + std::to_string(version) + suffix;
    const fs::path path = fs::path(CAIRN_FIXTURES) / name;
    if (version == File::format_version && !fs::exists(path)) sample.save(name);
    return File::load(path);
}

/// Physics may change, so this asks only for what `make_every_call` makes plain.
void expect_every_call_made(World world) {
    const Stats stats = world.stats();
    EXPECT_EQ(std::tuple(stats.steps, stats.bodies, stats.colliders, stats.joints),
              std::tuple(12u, 12u, 13u, 3u));
    EXPECT_EQ(world.origin(), (Vec3d{1e9 + 0.5, 0, 0.25}));
    EXPECT_EQ(world.settings().gravity, (Vec3{0, -10, 0}));
    const std::vector<Body> bodies = world.bodies();
    const BodyDesc crate = world.description(bodies.at(6));
    EXPECT_EQ(std::tuple(crate.mass, crate.linear_damping, crate.angular_damping),
              std::tuple(400, 0.1f, 0.2f));
    EXPECT_EQ(crate.colliders.at(1).material.static_friction, 0.4f);
    EXPECT_TRUE(is_near(crate.position, {-0.5f, 0.25f, 0}, 0.05f));
    EXPECT_EQ(count_awake(world, std::span(bodies).subspan(4, 2)), 0);
    EXPECT_TRUE(world.state(world.joints().back()).broken);
    EXPECT_EQ(world.take_events().breaks.size(), 1u);

    run(world, 0.3f);
    EXPECT_TRUE(is_valid(world));
    EXPECT_NEAR(position(world, bodies[7]).y, 1.3f, 0.1f) << "it left the mesh";
    EXPECT_NEAR(position(world, bodies[8]).y, 1.6f, 0.1f) << "it left the height field";
    EXPECT_NEAR(position(world, bodies.back()).x, -0.4f, 1e-5f);
}

TEST(Versions, ASnapshotOfEachOpensWhole) {
    for (std::uint32_t version = 1; version <= Snapshot::format_version; ++version) {
        const Snapshot snapshot = fixture(make_samples().snapshot, version, ".snapshot");
        EXPECT_EQ(snapshot.notes(), "a note");
        expect_every_call_made(World(snapshot, cpu()));
    }
}

TEST(Versions, AnEnsembleOfEachOpensWhole) {
    for (std::uint32_t version = 1; version <= Snapshot::format_version; ++version) {
        Ensemble ensemble(fixture(make_motley_ensemble(cpu()).snapshot(), version, "-ensemble.snapshot"),
                          {cpu()});
        const std::vector<WorldStatus> statuses = ensemble.statuses();
        ASSERT_EQ(statuses.size(), 6u);
        EXPECT_TRUE(statuses[1].paused);
        EXPECT_EQ(statuses[3].failure, Failure::NotFinite);
        EXPECT_EQ(statuses[4].resets, 1u);
        EXPECT_EQ(statuses[5].steps, 5u);

        ensemble.reset(2);
        EXPECT_EQ(ensemble.world(2).bodies().size(), 4u);
        for (int step = 0; step < 56; ++step) ensemble.step(dt);
        // After a second: 9 kN against half the weight of a tonne, and 30 N m on a ball of 52.4 kg m².
        const World driven = ensemble.world(0);
        EXPECT_NEAR(speed(driven, driven.bodies()[1]), 9 - 0.5f * g, 0.1f);
        EXPECT_NEAR(driven.state(driven.joints()[0]).main.velocity, 30 / 52.36f, 0.01f);
    }
}

TEST(Versions, ARecordingOfEachPlaysWhole) {
    for (std::uint32_t version = 1; version <= Recording::format_version; ++version) {
        Replay replay(fixture(make_samples().recording, version, ".recording"), cpu());
        while (replay.step()) {
        }
        expect_every_call_made(World(replay.world().snapshot(), cpu()));
    }
}

/// A rotor with 0.5 kg m² and as much armature, which has had 2 N m for half a second.
Samples make_articulated_samples() {
    World world({.device = cpu()});
    world.start_recording();
    const Body rotor = world.add_body({.mass = 1.0f, .inertia = Vec3{0.5f, 0.5f, 0.5f}});
    world.set_passive(world.add_joint({.type = HingeJoint{}, .b = rotor}), {.armature = 0.5f});
    world.remove_articulation(world.add_articulation({.root = rotor}));
    const IndexedArticulation desc = {.roots = {0}, .self_collision = false};
    const Articulation articulation = world.add_articulations({&desc, 1}, {&rotor, 1}).at(0);
    world.set_dof_positions(articulation, std::array{10.0f});
    world.set_dof_velocities(articulation, std::array{-1.0f});
    world.set_dof_targets(articulation, Control::Effort, std::array{2.0f});
    run(world, 0.5f);
    return {world.snapshot(), world.stop_recording()};
}

/// In the world of a snapshot, and in that which a recording ends with.
void expect_of_each(const Samples& samples, const std::string& name, void (*expect)(World)) {
    for (std::uint32_t version = 1; version <= Snapshot::format_version; ++version)
        expect(World(fixture(samples.snapshot, version, "-" + name + ".snapshot"), cpu()));
    for (std::uint32_t version = 1; version <= Recording::format_version; ++version) {
        Replay replay(fixture(samples.recording, version, "-" + name + ".recording"), cpu());
        while (replay.step()) {
        }
        expect(World(replay.world().snapshot(), cpu()));
    }
}

TEST(Versions, AnArticulationOfEachGoesOn) {
    expect_of_each(make_articulated_samples(), "articulation", [](World world) {
        const Articulation articulation = world.articulations().at(0);
        EXPECT_FALSE(world.description(articulation).self_collision);
        run(world, 0.5f);
        EXPECT_NEAR(world.state(articulation).at(0).position, 10, 0.01f);
        EXPECT_NEAR(world.state(articulation).at(0).velocity, 1, 1e-3f);
    });
}

/// A sedan that has reversed for a second, and a character that has walked 2 m and been moved by 1 m.
Samples make_controller_samples() {
    World world({.device = cpu()});
    world.start_recording();
    world.add_body(
        {.motion = Motion::Static, .colliders = {{.shape = Plane{}, .material = {.friction = 1}}}});
    VehicleKit sedan = vehicle_kit(VehiclePreset::Sedan);
    const Body chassis = world.add_body(sedan.chassis);
    world.remove_vehicle(world.add_vehicle(chassis, sedan.desc));
    const Vehicle car = world.add_vehicle(chassis, sedan.desc, world.add_bodies(sedan.wheels));
    sedan.desc.drag = 0.5f;
    world.set_description(car, sedan.desc);
    world.drive(car, {.throttle = -0.5f});

    const Body body = world.add_body(
        {.motion = Motion::Kinematic, .position = {5, 0.53f, 0}, .colliders = {{.shape = Box{}}}});
    world.remove_character(world.add_character(body));
    const Character walker = world.add_character(body);
    world.set_description(walker, {.mass = 60});
    world.walk(walker, {2, 0, 0});
    run(world, 1);
    world.move(walker, {0, 0, 1}, dt);
    return {world.snapshot(), world.stop_recording()};
}

TEST(Versions, AVehicleAndACharacterOfEachGoOn) {
    expect_of_each(make_controller_samples(), "controllers", [](World world) {
        const Vehicle car = world.vehicles().at(0);
        const Character walker = world.characters().at(0);
        EXPECT_EQ(std::tuple(world.description(car).drag, world.description(walker).mass),
                  std::tuple(0.5f, 60));
        const float speed = world.state(car).speed;
        EXPECT_LT(speed, -0.5f);
        run(world, 0.5f);
        EXPECT_LT(world.state(car).speed, speed - 0.5f);
        EXPECT_TRUE(is_near(world.state(walker).pose.position, {8, 0.52f, 1}, 0.01f));
    });
}

/// A pit has been dug in voxels. In it lies a tetrahedron with a distance field, and a breakable cube falls
/// towards it. Another has been broken aside.
Samples make_concave_samples() {
    World world({.device = cpu()});
    world.start_recording();
    const VoxelGrid grid({.size = {8, 3, 8}, .voxels = std::vector<std::uint8_t>(192, 1)});
    const Body ground = add_static(world, collider(Voxels{grid}));
    world.set_voxels(world.colliders(ground).at(0), std::array{VoxelEdit{{1, 2, 1}, {6, 1, 6}}});
    const std::array<Vec3, 4> corners = {{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    const std::array<std::uint32_t, 12> indices = {0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3};
    world.add_body(
        {.position = {2, 2, 2}, .colliders = {collider(Mesh{{corners, indices, {.sdf_resolution = 8}}})}});
    world.make_breakable(world.add_body({.position = {5, 6, 5}, .colliders = {cube(1)}}), {.pieces = 3});
    world.fracture(world.add_body({.position = {20, 0, 0}, .colliders = {cube(1)}}), {20, 0, 0},
                   {.pieces = 2});
    run(world, 0.5f);
    return {world.snapshot(), world.stop_recording()};
}

TEST(Versions, VoxelsAFieldAndABreakableBodyOfEachGoOn) {
    expect_of_each(make_concave_samples(), "concave", [](World world) {
        const std::vector<Body> bodies = world.bodies();
        ASSERT_EQ(bodies.size(), 9u);
        EXPECT_EQ(
            std::get<Mesh>(world.description(bodies[1]).colliders.at(0).shape).mesh.options().sdf_resolution,
            8u);
        EXPECT_TRUE(world.state(bodies[2]).enabled);
        run(world, 0.5f);
        EXPECT_TRUE(is_near(position(world, bodies[1]), {2, 2, 2}, 0.01f));
        EXPECT_EQ(world.take_events().fractures.size(), 1u);
        EXPECT_EQ(std::ranges::count(world.states(world.fragments(bodies[2])), true, &BodyState::enabled), 3);
    });
}

/// A rope of 1 m carries a cube. A cloth and a skinned block fall beside it, the block at 1 m/s sideways.
Samples make_deformable_samples() {
    World world({.device = cpu()});
    world.start_recording();
    DeformableDesc desc = {.form = Rope{DeformableMesh::line({0, 0, 0}, {0, -1, 0}, 2)}};
    world.remove_deformable(world.add_deformable(desc));
    const Deformable rope = world.add_deformable(desc);
    desc.friction = 0.25f;
    world.set_description(rope, desc);
    world.set_vertex_positions(rope, std::array<Vec3, 3>{{{0, 5, 0}, {0, 4.5f, 0}, {0, 4, 0}}});
    world.attach(rope, std::array{0u, 1u});
    world.detach(rope, std::array{1u});
    world.attach(rope, std::array{2u}, world.add_body({.position = {0, 3.9f, 0}, .colliders = {cube(0.1f)}}));
    world.wake(rope);

    world.add_deformable(
        {.form = Cloth{DeformableMesh::sheet(1, 1, 2, 2)}, .linear_damping = 0, .air_density = 0},
        {{3, 0, 0}});
    const std::array<Vec3, 4> corners = {{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    const auto mesh = DeformableMesh::solid(corners, std::array{0u, 1u, 2u, 3u}, std::span(corners).first(3),
                                            std::array{0u, 1u, 2u});
    const Deformable block = world.add_deformable({.form = SoftBody{mesh}, .linear_damping = 0}, {{6, 0, 0}});
    world.set_vertex_velocities(block, std::vector(4, Vec3{1, 0, 0}));
    run(world, 0.5f);
    return {world.snapshot(), world.stop_recording()};
}

TEST(Versions, ARopeAClothAndASoftBodyOfEachGoOn) {
    expect_of_each(make_deformable_samples(), "deformables", [](World world) {
        const std::vector<Deformable> all = world.deformables();
        ASSERT_EQ(all.size(), 3u);
        EXPECT_EQ(world.description(all[0]).friction, 0.25f);
        EXPECT_EQ(world.state(all[0]).held.size(), 2u);
        run(world, 0.5f);
        EXPECT_NEAR(position(world, world.bodies().at(0)).y, 3.9f, 0.01f);
        EXPECT_TRUE(is_near(world.state(all[1]).center_of_mass, {3, -g / 2, 0}, 0.02f));
        EXPECT_TRUE(is_near(world.surface(all[2]).positions.at(1), {8, -g / 2, 0}, 0.02f));
    });
}

/// Ice drifts at 1 m/s and melts, below a box of wind. A tap pours, and a wet rope lies aside.
Samples make_continuum_samples() {
    World world({.device = cpu(), .settings = {.gravity = {}}});
    world.start_recording();
    world.set_medium({.cell_size = 0.2f,
                      .substances = {substance(SubstancePreset::Ice), substance(SubstancePreset::Water)},
                      .phase_changes = {{0, 1}},
                      .reactions = {{.reactant = 1, .partner = 0u, .min_temperature = 5000}}});
    world.set_wind(Wind{.center = {0, 9, 0}, .size = {2, 1, 1}, .cell_size = 0.5f, .velocity = {3, 0, 0}});
    world.set_heat({.transfer = 0, .sources = {{.radius = 2, .transfer = 0, .power = 4e5f}}});
    world.remove_particles(world.add_particles({.positions = {{}}}));
    const ParticleGroup ice = world.add_particles({.shape = Box{{0.1f, 0.1f, 0.1f}}});
    world.set_particle_velocities(ice, std::array{x_axis});
    world.set_particle_temperatures(ice, std::array{273.15f});
    const ParticleGroup tap = world.add_emitter({.count = 20});
    world.set_emitter(tap, {.substance = 1, .position = {9, 0, 0}, .count = 20});
    world.add_deformable(
        {.form = Rope{.mesh = DeformableMesh::line({}, y_axis, 2), .fibers = Fibers{.water = 0.25f}}},
        {{-9, 0, 0}});
    run(world, 0.5f);
    return {world.snapshot(), world.stop_recording()};
}

TEST(Versions, ParticlesWindAndHeatOfEachGoOn) {
    expect_of_each(make_continuum_samples(), "continuum", [](World world) {
        const std::vector<ParticleGroup> all = world.particle_groups();
        ASSERT_EQ(all.size(), 2u);
        EXPECT_EQ(world.medium().reactions.at(0).min_temperature, 5000);
        EXPECT_NEAR(world.state(all[0]).latent_heats.at(0), 2e5f, 100);
        run(world, 0.5f);
        EXPECT_TRUE(is_near(world.state(all[0]).center_of_mass, x_axis, 0.01f));
        EXPECT_EQ(world.state(all[0]).substances, std::vector(8, 1u));
        EXPECT_EQ(world.state(all[1]).positions.size(), 7u);
        EXPECT_TRUE(is_near(world.sample_wind(std::array{9 * y_axis}).at(0), {3, 0, 0}, 1e-3f));
        EXPECT_FLOAT_EQ(world.state(world.deformables().at(0)).water.at(1), 0.25f);
    });
}

// The build's own guards can fail: a description that leaves out a field, and a change that is not recorded.
static_assert(core::field_counting::has_exactly<Pose, 2> && !core::field_counting::has_exactly<Pose, 1>);
template <class Access>
constexpr bool gets_through = requires(Access& simulation) {
    &*simulation;
};
static_assert(gets_through<const core::GuardedAccess> && !gets_through<core::GuardedAccess>);

/// If this fails, have src/snapshot store or rebuild what is new, and then list it here.
TEST(Versions, EveryStateArrayAndCounterIsAccountedFor) {
    const std::set<std::string> stored = {
        "body flags",     "body poses",       "body motions",    "body loads",
        "rest times",     "islands",          "fat boxes",       "collider status",
        "pairs",          "touching pairs",   "contacts",        "contact points",
        "contact status", "joint status",     "joint forces",    "events",
        "counters",       "burdens",          "link memory",     "vehicles",
        "wheels",         "characters",       "deformables",     "particles",
        "holds",          "held particles",   "torn faces",      "fibres",
        "motes",          "warmth of motes",  "groups of motes", "rules of the continuum",
        "populations",    "loads of the wind"};
    const std::set<std::string> converted_again = {
        "settings", "body properties", "colliders", "collider traits",   "geometry",
        "joints",   "joint axes",      "skeletons", "vehicles' numbers", "breakables"};
    const std::set<std::string> rebuilt = {"active bodies",
                                           "active pairs",
                                           "active contacts",
                                           "active joints",
                                           "free pairs",
                                           "free contacts",
                                           "first colliders",
                                           "next colliders",
                                           "collider bodies",
                                           "moved colliders",
                                           "body generations",
                                           "body colours",
                                           "first members",
                                           "next members",
                                           "wake requests",
                                           "first dormant pairs",
                                           "previous dormant pairs",
                                           "next dormant pairs",
                                           "contact ends",
                                           "joint ends",
                                           "first joints",
                                           "next joints",
                                           "jointed bodies",
                                           "skeleton addresses",
                                           "astray leaders",
                                           "owners of blocks",
                                           "owners of skins"};
    core::declare_arrays({}, {1, 1, 1}, [&](const core::ArrayDeclaration& array) {
        const bool known = stored.contains(array.name) || converted_again.contains(array.name) ||
                           rebuilt.contains(array.name);
        EXPECT_TRUE(known || array.role != core::Role::State) << array.name;
        return nullptr;
    });
    EXPECT_EQ(core::counter::first_per_step, 36u);
}

}  // namespace
}  // namespace cairn::test
