/// Balls that are shot through a pane and at a bonded pillar, and things that break where they fall.
#include <algorithm>

#include "scenes/builders.hpp"
#include "scenes/solids.hpp"

namespace cairn::scenes {
namespace {

constexpr float pane_z = 0;
constexpr Material rough = {.friction = 0.8f, .rolling_resistance = 0.1f};

void add_breakable(Scene& scene, BodyDesc body, const BreakableDesc& desc) {
    for (ColliderDesc& collider : body.colliders) collider.material = rough;
    scene.breakables.push_back({static_cast<std::uint32_t>(scene.bodies.size()), desc});
    scene.bodies.push_back(std::move(body));
}

/// It flies for half a second, and arrives level.
void add_cannonball(Scene& scene, Vec3 target) {
    scene.bodies.push_back({.position = target + Vec3{0, -1.25f, 9},
                            .linear_velocity = {0, 5, -18},
                            .colliders = {{.shape = Sphere{0.2f}, .density = 7800, .material = rough}},
                            .continuous = true});
}

/// The fragments' states come after those of the scene's own bodies.
Quality judge_fracture(std::span<const PlacedBreakable> breakables, std::span<const BodyDesc> start,
                       std::span<const BodyState> end) {
    const auto is_whole = [&](const PlacedBreakable& breakable) { return end[breakable.body].enabled; };
    const std::span<const BodyState> fragments = end.subspan(start.size());
    double fastest = 0;
    for (const BodyState& fragment : fragments) fastest = worse(fastest, length(fragment.velocity.linear));
    const auto count = [](auto number) { return static_cast<double>(number); };
    return {
        {{.name = "bodies_left_whole",
          .value = count(std::ranges::count_if(breakables, is_whole)),
          .at_most = 0},
         {.name = "share_of_fragments_in_play",
          .value = count(std::ranges::count(fragments, true, &BodyState::enabled)) / count(fragments.size()),
          .at_least = 1},
         {.name = "ball_beyond_pane", .value = pane_z - end[1].pose.position.z, .unit = "m", .at_least = 5},
         {.name = "fastest_fragment", .value = fastest, .unit = "m/s", .at_most = 0.5}}};
}

}  // namespace

Scene make_fracture() {
    Scene scene = benchmark_stage(420);
    add_cannonball(scene, {-2, 1.8f, pane_z});
    add_breakable(scene,
                  {.motion = Motion::Static,
                   .position = {-2, 1.5f, pane_z},
                   .colliders = {{.shape = Box{{1.5f, 1.5f, 0.05f}}}}},
                  {.pieces = 60, .impulse = 200.0f, .focus = Vec3{0, 0.3f, 0}});

    add_cannonball(scene, {1.5f, 2, 0});
    add_breakable(scene,
                  {.position = {1.5f, 1.5f, 0}, .colliders = {{.shape = Cylinder{0.4f, 3}, .density = 2400}}},
                  {.pieces = 40, .bond_strength = 2e5f, .impulse = 1500.0f});

    Scatter scatter;
    const std::vector<ColliderDesc> kinds[] = {{{.shape = Box{}}}, {{.shape = Sphere{}}}, Cup{}.hulls()};
    for (std::uint32_t i = 0; i < 6; ++i) {
        const float place = static_cast<float>(i);
        add_breakable(scene,
                      {.position = {3 * place - 7, 5 + place, -3.5f + scatter.within(0.5f)},
                       .rotation = scatter.rotation(),
                       .colliders = kinds[i % 3]},
                      {.seed = i});
    }
    scene.check = [breakables = scene.breakables](auto start, auto end) {
        return judge_fracture(breakables, start, end);
    };
    return scene;
}

}  // namespace cairn::scenes
