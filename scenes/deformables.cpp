/// Soft bodies, cloth and rope: one scene to look at for each, and three to time.
#include <algorithm>

#include "scenes/props.hpp"
#include "scenes/solids.hpp"

namespace cairn::scenes {
namespace {

/// Each edge of an element, against its length at rest. Those that are torn do not count.
Quality judge_shapes(std::span<const PlacedDeformable> start, std::span<const DeformableState> end,
                     double most_strain) {
    double lowest = infinity, strain = 0, edges = 0;
    for (std::size_t i = 0; i < start.size(); ++i) {
        for (const Vec3 position : end[i].positions) lowest = -worse(-lowest, -position.y);
        const DeformableMesh& mesh = mesh_of(start[i]);
        const std::size_t corners = 4 - static_cast<std::size_t>(mesh.kind());
        for (std::size_t k = 0; k < mesh.indices().size(); ++k) {
            if (std::ranges::binary_search(end[i].torn, k / corners)) continue;
            const std::uint32_t a = mesh.indices()[k],
                                b = mesh.indices()[k / corners * corners + (k + 1) % corners];
            strain += std::abs(distance(end[i].positions[a], end[i].positions[b]) /
                                   distance(mesh.vertices()[a], mesh.vertices()[b]) -
                               1);
            ++edges;
        }
    }
    return {{{.name = "lowest_vertex", .value = lowest, .unit = "m", .at_least = -0.01},
             {.name = "mean_strain", .value = 100 * strain / edges, .unit = "%", .at_most = most_strain}}};
}

/// The bodies of `aloft` have to end above the ground, and so many deformables torn.
Scene judged(Scene scene, double most_strain, const Vertices& aloft = {}, double torn = 0) {
    scene.check = [aloft](auto /*start*/, std::span<const BodyState> end) {
        Quality quality;
        double lowest = infinity;
        for (const std::uint32_t body : aloft) lowest = -worse(-lowest, -end[body].pose.position.y);
        if (!aloft.empty())
            quality.measures.push_back(
                {.name = "lowest_load", .value = lowest, .unit = "m", .at_least = 0.25});
        return quality;
    };
    scene.check_deformables = [most_strain, torn](auto start, std::span<const DeformableState> end) {
        Quality quality = judge_shapes(start, end, most_strain);
        const auto count =
            std::ranges::count_if(end, [](const DeformableState& state) { return !state.torn.empty(); });
        quality.measures.push_back(
            {.name = "torn", .value = static_cast<double>(count), .at_least = torn, .at_most = torn});
        return quality;
    };
    return scene;
}

/// The place of one of so many on a square grid about the origin.
Vec3 on_grid(std::uint32_t index, std::uint32_t count, float pitch) {
    const auto width = static_cast<std::uint32_t>(std::ceil(std::sqrt(count)));
    const std::uint32_t row = index / width;
    const float middle = static_cast<float>(width - 1) / 2;
    return {pitch * (static_cast<float>(index % width) - middle), 0,
            pitch * (static_cast<float>(row) - middle)};
}

}  // namespace

Scene make_soft() {
    Scene scene = benchmark_stage(300);
    Vertices loads;
    const auto cube = DeformableMesh::block({0.4f, 0.4f, 0.4f}, 4, 4, 4);
    for (int preset = 0; preset < 6; ++preset) {
        const float x = 0.8f * static_cast<float>(preset) - 2;
        scene.deformables.push_back(
            {{.form = SoftBody{cube, soft_material(SoftPreset(preset))}}, {{x, 0.8f, 1}}});
        loads.push_back(add_solid(scene,
                                  {.position = {x, 1.5f, 1},
                                   .mass = 15.0f,
                                   .lock_translation = {true, false, true},
                                   .lock_rotation = {true, true, true}},
                                  Box{{0.15f, 0.05f, 0.15f}}));
    }

    const TriangleMesh ring = ring_mesh(0.3f, 0.12f, 0);
    const auto doughnut = DeformableMesh::filled(ring.vertices(), ring.indices(), 9);
    add_fixture(scene, Capsule{0.07f, 1.6f}, {-1.3f, 0.3f, -0.7f});
    Scatter scatter;
    for (int i = 0; i < 3; ++i) {
        scene.deformables.push_back(
            {{.form = SoftBody{doughnut, soft_material(SoftPreset::Flesh)}},
             {Vec3{-1.3f, 1.5f + 0.6f * static_cast<float>(i), -0.7f} + scatter.vector(0.05f),
              rotation_between({0, 1, 0}, Vec3{0, 1, 0} + scatter.vector(0.3f))}});
    }

    const auto plank = DeformableMesh::block({1.4f, 0.2f, 0.5f}, 14, 2, 4);
    add_fixture(scene, Box{{0.15f, 0.6f, 0.4f}}, {0.14f, 0.6f, -0.7f});
    scene.deformables.push_back({{.form = SoftBody{plank, {2e6f, 0.3f, 400}}},
                                 {{1, 1, -0.7f}},
                                 {},
                                 {{vertices_where(plank, [](Vec3 v) { return v.x < -0.69f; })}}});
    add_solid(scene, {.position = {1.4f, 2.5f, -0.7f}}, Sphere{0.15f});
    return judged(std::move(scene), 6, loads);
}

Scene make_cloth() {
    Scene scene = benchmark_stage(300);
    add_fixture(scene, Sphere{0.4f}, {-1.8f, 0.6f, 0.8f});
    add_post(scene, {-1.8f, 0.3f, 0.8f});
    scene.deformables.push_back(
        {{.form = Cloth{DeformableMesh::sheet(1.6f, 1.6f, 32, 32)}}, {{-1.8f, 1.4f, 0.8f}}});

    const auto flag = DeformableMesh::sheet(1.4f, 0.9f, 21, 14);
    add_post(scene, {-1.05f, 2.5f, -1.2f});
    scene.deformables.push_back(
        {{.form = Cloth{.mesh = flag, .density = 0.1f, .shear = 200}, .wind = {9, 0, 2}},
         {{-0.3f, 2, -1.2f}, about_x},
         {},
         {{vertices_where(flag, [](Vec3 v) { return v.x < -0.69f; })}}});

    // Two trampolines, of which the second is too weak for its ball.
    const auto mat = DeformableMesh::sheet(1.2f, 1.2f, 18, 18);
    const Vertices rim =
        vertices_where(mat, [](Vec3 v) { return std::max(std::abs(v.x), std::abs(v.z)) > 0.59f; });
    Vertices balls;
    for (const float x : {0.3f, 2.0f}) {
        for (const Vec3 corner : {Vec3{-1, 0, -1}, Vec3{1, 0, -1}, Vec3{-1, 0, 1}, Vec3{1, 0, 1}})
            add_post(scene, Vec3{x, 0.8f, 0.8f} + 0.63f * corner);
        scene.deformables.push_back(
            {{.form = Cloth{.mesh = mat, .density = 1, .shear = 300, .strength = x < 1 ? infinity : 350}},
             {{x, 0.8f, 0.8f}},
             {},
             {{rim}}});
        balls.push_back(add_solid(scene, {.position = {x, 2.2f, 0.8f}, .mass = 8.0f, .linear_damping = 0.5f},
                                  Sphere{0.16f}));
    }
    return judged(std::move(scene), 3, {balls[0]}, 1);
}

Scene make_rope() {
    Scene scene = benchmark_stage(300);
    Vertices loads;
    const auto hang = [&](const Rope& rope, std::optional<std::uint32_t> top, std::uint32_t load) {
        const auto last = static_cast<std::uint32_t>(rope.mesh.vertices().size() - 1);
        scene.deformables.push_back({{.form = rope}, {}, {}, {{{0}, top}, {{last}, load}}});
    };
    const auto add_crate = [&](Vec3 hook, float mass) {
        return add_solid(scene, {.position = hook - Vec3{0, 0.13f, 0}, .mass = mass},
                         Box{{0.13f, 0.13f, 0.13f}});
    };
    add_fixture(scene, Box{{2.9f, 0.04f, 0.04f}}, {0, 2.56f, 0});

    // A wrecking ball.
    loads.push_back(add_solid(scene, {.position = {-4.1f, 2.2f, 0}, .mass = 15.0f}, Sphere{0.18f}));
    hang({DeformableMesh::line({-2.1f, 2.5f, 0}, {-3.92f, 2.23f, 0}, 30)}, {}, loads.back());
    for (int i = 0; i < 4; ++i)
        add_solid(scene, {.position = {-1.8f, 0.1f + 0.2f * static_cast<float>(i), 0}, .mass = 1.0f},
                  Box{{0.1f, 0.1f, 0.1f}});

    // Friction on a bar holds two unequal crates.
    add_fixture(scene, Cylinder{0.2f, 0.6f}, {-0.4f, 2.1f, 0}, about_x);
    const std::uint32_t left = add_crate({-1.3f, 2.33f, 0}, 4), right = add_crate({0.5f, 2.33f, 0}, 7);
    hang({DeformableMesh::line({-1.3f, 2.33f, 0}, {0.5f, 2.33f, 0}, 36)}, left, right);
    loads.insert(loads.end(), {left, right});

    // A winch lifts a crate, and a thin rope breaks under another.
    const std::uint32_t drum = add_solid(scene,
                                         {.motion = Motion::Kinematic,
                                          .position = {1.1f, 2.3f, 0},
                                          .rotation = about_x,
                                          .angular_velocity = {0, 0, 2.2f}},
                                         Cylinder{0.12f, 0.5f});
    loads.push_back(add_crate({1.235f, 0.26f, 0.1f}, 5));
    hang({DeformableMesh::line({1.235f, 2.3f, 0.1f}, {1.235f, 0.26f, 0}, 50)}, drum, loads.back());
    hang({.mesh = DeformableMesh::line({2.4f, 2.5f, 0}, {2.4f, 2.3f, 1.2f}, 20),
          .radius = 0.008f,
          .strength = 250},
         {}, add_crate({2.4f, 2.3f, 1.2f}, 12));

    // A loose one coils up where it lands.
    scene.deformables.push_back(
        {{.form = Rope{.mesh = DeformableMesh::line({0, 0.1f, 1.2f}, {0.05f, 4.1f, 1.25f}, 80),
                       .bending = 0.02f,
                       .twist = 0.02f},
          .self_collision = true}});
    return judged(std::move(scene), 1, loads, 1);
}

Scene make_drapes(std::uint32_t vertices) {
    Scene scene = benchmark_stage(120);
    const auto sheet = DeformableMesh::sheet(1.5f, 1.5f, 31, 31);
    const std::uint32_t count = (vertices + 1023) / 1024;
    for (std::uint32_t i = 0; i < count; ++i) {
        const Vec3 place = on_grid(i, count, 2);
        add_fixture(scene, Sphere{0.4f}, place + Vec3{0, 0.4f, 0});
        scene.deformables.push_back({{.form = Cloth{sheet}}, {place + Vec3{0, 1, 0}}});
    }
    return judged(std::move(scene), 3);
}

Scene make_laundry(std::uint32_t vertices) {
    Scene scene = make_drapes(vertices / 2);
    const std::vector<PlacedDeformable> lower = scene.deformables;
    for (PlacedDeformable upper : lower) {
        upper.pose = {upper.pose.position + Vec3{0, 0.1f, 0}, rotation_between({1, 0, 0}, {2, 0, 1})};
        scene.deformables.push_back(std::move(upper));
    }
    for (PlacedDeformable& each : scene.deformables) each.desc.penetration_free = true;
    return scene;
}

Scene make_jellies(std::uint32_t tetrahedra) {
    Scene scene = benchmark_stage(120);
    const auto cube = DeformableMesh::block({0.6f, 0.6f, 0.6f}, 10, 10, 10);
    const std::uint32_t count = (tetrahedra + 4999) / 5000;
    Scatter scatter;
    for (std::uint32_t i = 0; i < count; ++i) {
        const Vec3 place = on_grid(i, count, 2);
        scene.deformables.push_back(
            {{.form = SoftBody{cube}}, {place + Vec3{0, 0.8f, 0}, scatter.rotation()}});
        add_solid(scene, {.position = place + Vec3{0, 1.8f, 0}}, Sphere{0.15f});
    }
    return judged(std::move(scene), 3);
}

}  // namespace cairn::scenes
