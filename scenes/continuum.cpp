/// Particles, wind and heat: one scene to look at for each, and two to time.
#include <algorithm>

#include "scenes/props.hpp"

namespace cairn::scenes {
namespace {

using enum SubstancePreset;

ParticlesDesc block_of(std::uint32_t substance, Vec3 foot, Vec3 size) {
    return {.substance = substance, .shape = Box{0.5f * size}, .pose = {foot + Vec3{0, size.y / 2, 0}}};
}

void add_basin(Scene& scene, Vec3 foot, Vec3 size) {
    const Vec3 half = 0.5f * size, middle = foot + Vec3{0, half.y, 0};
    for (const float side : {-1.0f, 1.0f}) {
        add_fixture(scene, Box{{0.03f, half.y, half.z}}, middle + Vec3{side * (half.x + 0.03f), 0, 0});
        add_fixture(scene, Box{{half.x + 0.06f, half.y, 0.03f}},
                    middle + Vec3{0, 0, side * (half.z + 0.03f)});
    }
}

Measure lowest_particle(const ContinuumState& end) {
    double lowest = infinity;
    for (const ParticleState& group : end.groups) {
        for (const Vec3 position : group.positions) lowest = -worse(-lowest, -position.y);
    }
    return {.name = "lowest_particle", .value = lowest, .unit = "m", .at_least = 0};
}

double speed_of(const ParticleState& group) {
    double sum = 0;
    for (const Vec3 velocity : group.velocities) sum += length(velocity);
    return sum / static_cast<double>(group.velocities.size());
}

double percentage_of(const ParticleState& group, std::uint32_t substance) {
    return 100 * static_cast<double>(std::ranges::count(group.substances, substance)) /
           static_cast<double>(group.substances.size());
}

/// The body has to end between these heights.
QualityCheck height_check(const char* name, std::uint32_t body, double low, double high) {
    return [=](auto /*start*/, std::span<const BodyState> end) {
        return Quality{{{name, end[body].pose.position.y, "m", low, high}}};
    };
}

/// A crate on a cord of 1 m, with a flame at the middle of that.
void hang_over_flame(Scene& scene, Vec3 top, float water) {
    const Vec3 hook = top - Vec3{0, 1, 0};
    const std::uint32_t crate =
        add_solid(scene, {.position = hook - Vec3{0, 0.12f, 0}, .mass = 5.0f}, Box{{0.12f, 0.12f, 0.12f}});
    scene.deformables.push_back(
        {{.form = Rope{.mesh = DeformableMesh::line(top, hook, 16),
                       .radius = 0.01f,
                       .density = 0.1f,
                       .strength = 300,
                       .fibers = Fibers{.water = water, .burn_rate = 0.6f, .absorption = 3}}},
         {},
         {},
         {{{0}}, {{16}, crate}}});
    scene.continuum.heat->sources.push_back({.position = top - Vec3{0, 0.5f, 0}, .transfer = 600});
}

}  // namespace

Scene make_sand() {
    enum : std::uint32_t { sand, water, snow };
    Scene scene = benchmark_stage(300);
    PlacedContinuum& all = scene.continuum;
    all.medium = {.cell_size = 0.08f,
                  .substances = {substance(Sand), substance(Water), substance(Snow)},
                  .max_speed = 10};

    all.particles.push_back(block_of(sand, {-0.9f, 0, 0.2f}, {0.48f, 0.96f, 0.48f}));
    all.emitters.push_back({.position = {-0.9f, 1.4f, 0.2f}, .radius = 0.07f, .count = 600});
    for (const Vec3 place : {Vec3{-0.4f, 0.08f, 0.3f}, Vec3{-1, 0.08f, 0.72f}, Vec3{-1.42f, 0.08f, 0.1f}})
        add_solid(scene, {.position = place, .mass = 1.0f}, Box{{0.08f, 0.08f, 0.08f}});

    const Vec3 pond = {1.1f, 0, 0.3f};
    add_basin(scene, pond, {0.8f, 0.4f, 0.64f});
    all.particles.push_back(block_of(water, pond, {0.8f, 0.28f, 0.64f}));
    const std::uint32_t raft =
        add_solid(scene, {.position = pond + Vec3{0, 0.6f, 0}, .mass = 7.0f}, Box{{0.18f, 0.07f, 0.14f}});

    add_fixture(scene, Box{{0.5f, 0.5f, 0.05f}}, {0.2f, 0.5f, -1});
    all.particles.push_back(
        {.substance = snow, .shape = Sphere{0.2f}, .pose = {{0.2f, 0.8f, 1.2f}}, .velocity = {{0, 1, -8}}});

    scene.check = height_check("raft_height", raft, 0.25, 0.38);
    scene.check_continuum = [](const ContinuumState& end) {
        return Quality{
            {lowest_particle(end),
             {.name = "sand_speed", .value = speed_of(end.groups[sand]), .unit = "m/s", .at_most = 0.02},
             {"water_depth", 2 * end.groups[water].center_of_mass.y, "m", 0.25, 0.33}}};
    };
    return scene;
}

Scene make_wind() {
    Scene scene = benchmark_stage(300);
    PlacedContinuum& all = scene.continuum;
    const Vec3 breeze = {8, 0, 0};
    all.wind = {.center = {0.5f, 2, 0},
                .size = {10, 4, 6},
                .velocity = breeze,
                .max_speed = 12,
                .sides = {.low_y = WindSide::Wall}};
    all.medium = {.cell_size = 0.15f, .substances = {substance(Smoke)}, .max_speed = 15};
    for (const float y : {0.4f, 1.0f, 1.6f}) {
        for (const float z : {-0.9f, -0.3f})
            all.emitters.push_back(
                {.position = {-4, y, z}, .velocity = breeze, .count = 220, .recycles = true});
    }

    add_fixture(scene, Box{{0.6f, 0.5f, 0.7f}}, {-1, 0.5f, -0.6f});
    add_fixture(scene, Box{{0.42f, 0.42f, 0.69f}}, {-1, 1, -0.6f}, rotation_between({1, 0, 0}, {1, 1, 0}));
    all.probes = {{0, 0.5f, -0.6f}, {-1, 2.2f, -0.6f}};

    const auto flag = DeformableMesh::sheet(1.2f, 0.8f, 15, 10);
    add_fixture(scene, Cylinder{0.03f, 2.8f}, {1.15f, 1.4f, 1.2f});
    // The wind would take the pole for one that is two cells thick.
    all.wind->filter.mask = 1;
    scene.bodies.back().colliders[0].filter.membership = 2;
    scene.deformables.push_back({{.form = Cloth{.mesh = flag, .density = 0.1f, .shear = 200}},
                                 {{1.8f, 2.35f, 1.2f}, about_x},
                                 {},
                                 {{vertices_where(flag, [](Vec3 v) { return v.x < -0.59f; })}}});
    scene.deformables.push_back(
        {{.form = Rope{.mesh = DeformableMesh::line({1.2f, 1.7f, 1.2f}, {1.25f, 0.3f, 1.2f}, 14),
                       .density = 0.05f}},
         {},
         {},
         {{{0}}}});

    std::uint32_t carton = 0;
    for (const float y : {0.25f, 0.75f, 1.25f})
        carton = add_solid(scene, {.position = {-2, y, 2.1f}, .mass = 1.2f}, Box{{0.25f, 0.25f, 0.25f}});

    scene.check = height_check("top_carton_height", carton, 0.2, 0.8);
    scene.check_deformables = [](auto /*start*/, std::span<const DeformableState> end) {
        return Quality{
            {{.name = "flag_height", .value = end[0].center_of_mass.y, .unit = "m", .at_least = 2.1}}};
    };
    scene.check_continuum = [](const ContinuumState& end) {
        return Quality{{lowest_particle(end),
                        {.name = "wind_in_the_lee", .value = end.winds[0].x, .unit = "m/s", .at_most = 3},
                        {"wind_over_the_roof", end.winds[1].x, "m/s", 7, 12}}};
    };
    return scene;
}

/// Its flames and its cold are far fiercer than real ones, so that all is over in seconds.
Scene make_melt() {
    enum : std::uint32_t { ice, water, steam, stone, lava };
    Scene scene = benchmark_stage(420);
    PlacedContinuum& all = scene.continuum;
    all.medium = {
        .cell_size = 0.08f,
        .substances = {substance(Ice), substance(Water), substance(Steam), substance(Stone), substance(Lava)},
        .phase_changes = {{ice, water}, {water, steam, 373.15f, 2.257e6f}, {stone, lava, 1300, 4e5f}},
        .max_speed = 8};
    const Vec3 stove = {-1.3f, 0, 0.5f}, slab = {0, 0, 0.5f};
    all.heat = {
        .sources = {{.position = stove - Vec3{0, 0.35f, 0}, .radius = 0.55f, .transfer = 2e4f, .power = 1e5f},
                    {.position = slab, .radius = 0.6f, .temperature = 293, .transfer = 1.5e4f}}};

    add_basin(scene, stove, {0.72f, 0.16f, 0.72f});
    all.particles.push_back(block_of(ice, stove, {0.4f, 0.4f, 0.4f}));
    all.particles.back().temperature = 263.15f;
    all.emitters.push_back({.substance = lava,
                            .position = slab + Vec3{0, 0.9f, 0},
                            .radius = 0.07f,
                            .count = 1000,
                            .temperature = 1500.0f});

    add_fixture(scene, Box{{1.4f, 0.03f, 0.03f}}, {0.5f, 1.85f, -0.6f});
    hang_over_flame(scene, {1, 1.8f, -0.6f}, 0);
    hang_over_flame(scene, {1.6f, 1.8f, -0.6f}, 3);
    const auto curtain = DeformableMesh::sheet(0.6f, 0.6f, 16, 16);
    scene.deformables.push_back({{.form = Cloth{.mesh = curtain,
                                                .density = 0.05f,
                                                .thickness = 0.004f,
                                                .fibers = Fibers{.burn_rate = 0.03f}}},
                                 {{-0.4f, 1.5f, -0.6f}, about_x},
                                 {},
                                 {{vertices_where(curtain, [](Vec3 v) { return v.z < -0.29f; })}}});
    all.heat->sources.push_back({.position = {-0.7f, 1.2f, -0.6f}});

    scene.check = [](auto /*start*/, std::span<const BodyState> end) {
        return Quality{
            {{.name = "dry_rope_load",
              .value = end[end.size() - 2].pose.position.y,
              .unit = "m",
              .at_most = 0.2},
             {.name = "wet_rope_load", .value = end.back().pose.position.y, .unit = "m", .at_least = 0.6}}};
    };
    scene.check_continuum = [](const ContinuumState& end) {
        return Quality{
            {lowest_particle(end),
             {.name = "ice", .value = percentage_of(end.groups[0], ice), .unit = "%", .at_most = 50},
             {.name = "steam", .value = percentage_of(end.groups[0], steam), .unit = "%", .at_least = 1},
             {.name = "stone", .value = percentage_of(end.groups[1], stone), .unit = "%", .at_least = 25}}};
    };
    return scene;
}

Scene make_dunes(std::uint32_t particles) {
    Scene scene = benchmark_stage(120);
    // Its section is 40 by 40 particles.
    const float length = 0.025f * std::round(static_cast<float>(particles) / 1600);
    scene.continuum.medium = {.substances = {substance(Sand)}, .max_speed = 10};
    const auto rows = static_cast<int>(std::ceil(length / 100));
    for (int row = 0; row < rows; ++row) {
        const Vec3 foot = {0, 0, 5 * static_cast<float>(row)};
        scene.continuum.particles.push_back(block_of(0, foot, {length / static_cast<float>(rows), 1, 1}));
    }
    const auto balls = static_cast<int>(std::min(length, 100.0f) / 2);
    for (int i = 0; i <= balls; ++i)
        add_solid(scene, {.position = {static_cast<float>(2 * i - balls), 0.15f, 0.8f}}, Sphere{0.15f});

    scene.check = height_check("ball_height", 1, 0.14, 0.5);
    scene.check_continuum = [](const ContinuumState& end) {
        return Quality{{lowest_particle(end),
                        {.name = "speed", .value = speed_of(end.groups[0]), .unit = "m/s", .at_most = 0.02},
                        {"center_height", end.groups[0].center_of_mass.y, "m", 0.04, 0.35}}};
    };
    return scene;
}

Scene make_tunnel(std::uint32_t cells) {
    Scene scene = benchmark_stage(60);
    // It is 8 by 4 by 4 m, and a whole number of 8 cells across.
    int across = 16;
    while (2.0 * (across + 4) * (across + 4) * (across + 4) < cells) across += 8;
    scene.continuum.wind = {.center = {1.5f, 2, 0},
                            .size = {8, 4, 4},
                            .cell_size = 4 / static_cast<float>(across),
                            .velocity = {8, 0, 0},
                            .max_speed = 12};
    scene.continuum.probes = {{0.75f, 2, 0}, {0, 3, 0}};
    add_fixture(scene, Sphere{0.5f}, {0, 2, 0});
    scene.check = [](auto /*start*/, auto /*end*/) { return Quality{}; };
    scene.check_continuum = [](const ContinuumState& end) {
        return Quality{
            {{"wind_behind", end.winds[0].x, "m/s", -8, 4}, {"wind_beside", end.winds[1].x, "m/s", 8, 10}}};
    };
    return scene;
}

}  // namespace cairn::scenes
