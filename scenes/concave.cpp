/// A nut that runs down its bolt, chains, and cups that catch balls, as distance fields and as hulls. Rings
/// tumble down a hill of voxels.
#include <numbers>

#include "scenes/builders.hpp"
#include "scenes/solids.hpp"

namespace cairn::scenes {
namespace {

constexpr float ring_radius = 0.3f, ring_tube = 0.07f, ring_pitch = 2 * (ring_radius - ring_tube) - 0.02f;
constexpr std::size_t rings_in_chain = 6;
constexpr Thread screw;
constexpr Cup beaker;

using Colliders = std::vector<ColliderDesc>;

/// Places in the scene's bodies.
struct Exhibits {
    std::size_t nut = 0;
    std::vector<std::size_t> first_links{}, cups{};  ///< A cup's ball comes after it.
};

void add_screw(Scene& scene, Vec3 foot) {
    const Material oiled = {.friction = 0.005f};
    scene.bodies.push_back({.motion = Motion::Static,
                            .position = foot,
                            .colliders = {{.shape = Mesh{screw.bolt(14, 160)}, .material = oiled}}});
    scene.bodies.push_back({.position = foot + Vec3{0, 12 * screw.pitch, 0},
                            .colliders = {{.shape = Mesh{screw.nut(2, 64)}, .material = oiled}}});
}

/// It starts level, and swings down from its first link.
void add_ring_chain(Scene& scene, const Colliders& ring, Vec3 hook) {
    for (std::size_t i = 0; i < rings_in_chain; ++i) {
        scene.bodies.push_back({.motion = i == 0 ? Motion::Static : Motion::Dynamic,
                                .position = hook + Vec3{0, 0, ring_pitch * static_cast<float>(i)},
                                .rotation = i % 2 == 0 ? rotation_between({0, 1, 0}, {1, 0, 0}) : Quat{},
                                .colliders = ring});
    }
}

void add_cup(Scene& scene, const Colliders& cup, Vec3 place) {
    scene.bodies.push_back({.position = place + Vec3{0, 0.3f, 0}, .colliders = cup});
    scene.bodies.push_back({.position = place + Vec3{0.15f, 3, 0}, .colliders = {{.shape = Sphere{0.2f}}}});
}

void add_hill(Scene& scene, const Colliders& ring, Vec3 middle) {
    constexpr std::uint32_t width = 20, levels = 8;
    constexpr float size = 0.2f;
    std::vector<VoxelEdit> terraces;
    terraces.reserve(levels);
    for (std::uint32_t y = 0; y < levels; ++y)
        terraces.push_back({{y, y, y}, {width - 2 * y, 1, width - 2 * y}, 1});
    const VoxelGrid grid = VoxelGrid({.size = {width, levels, width}}).edited(terraces);
    scene.bodies.push_back({.motion = Motion::Static,
                            .position = middle - (0.5f * width * size) * Vec3{1, 0, 1},
                            .colliders = {{.shape = Voxels{grid, {size, size, size}}}}});
    Scatter scatter;
    for (int i = 0; i < 12; ++i) {
        scene.bodies.push_back(
            {.position = middle + Vec3{scatter.within(0.8f), 2.5f + 0.8f * static_cast<float>(i),
                                       scatter.within(0.8f)},
             .rotation = scatter.rotation(),
             .colliders = ring});
    }
}

Quality judge_concave(const Exhibits& at, std::span<const BodyDesc> start, std::span<const BodyState> end) {
    double widest_link = 0, stray_ball = 0;
    for (const std::size_t first : at.first_links) {
        for (std::size_t i = first + 1; i < first + rings_in_chain; ++i)
            widest_link = worse(widest_link, distance(end[i].pose.position, end[i - 1].pose.position));
    }
    for (const std::size_t cup : at.cups) {
        const Vec3 ball = seen_from(end[cup].pose, end[cup + 1].pose).position;
        stray_ball = worse(stray_ball, length({ball.x, 0, ball.z}));
    }
    const BodyState& nut = end[at.nut];
    const double descent = start[at.nut].position.y - nut.pose.position.y;
    // A quaternion turns by half of the angle.
    const double turns = std::atan2(nut.pose.rotation.y, nut.pose.rotation.w) / std::numbers::pi;
    return {{{.name = "nut_descent", .value = descent, .unit = "m", .at_least = 3 * screw.pitch},
             {.name = "nut_off_its_thread",
              .value = screw.pitch * std::abs(std::remainder(descent / screw.pitch - turns, 1.0)),
              .unit = "m",
              .at_most = screw.clearance + 0.005},
             {.name = "widest_link", .value = widest_link, .unit = "m", .at_most = ring_pitch + 0.06},
             {.name = "ball_from_cups_axis",
              .value = stray_ball,
              .unit = "m",
              .at_most = beaker.radius - beaker.wall}}};
}

}  // namespace

Scene make_concave() {
    Scene scene = benchmark_stage(420);
    Exhibits at;
    add_screw(scene, {-1, 0, 1});
    at.nut = scene.bodies.size() - 1;

    const Colliders field_ring = {{.shape = Mesh{ring_mesh(ring_radius, ring_tube, 48)}}};
    float x = -4;
    for (const Colliders& ring : {field_ring, ring_hulls(ring_radius, ring_tube)}) {
        at.first_links.push_back(scene.bodies.size());
        add_ring_chain(scene, ring, {x, 3.2f, -1});
        x += 1.2f;
    }
    for (const Colliders& cup : {Colliders{{.shape = Mesh{beaker.mesh(48)}}}, beaker.hulls()}) {
        at.cups.push_back(scene.bodies.size());
        add_cup(scene, cup, {x - 2, 0, 3});
        x += 1.2f;
    }
    add_hill(scene, field_ring, {4, 0, -1});
    scene.check = [at](auto start, auto end) { return judge_concave(at, start, end); };
    return scene;
}

}  // namespace cairn::scenes
