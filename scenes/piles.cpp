#include <bit>
#include <utility>

#include "scenes/builders.hpp"

namespace cairn::scenes {
namespace {

constexpr int layers = 25;
constexpr float wall_height = 60;
constexpr float sphere_radius = 0.5f;

/// The walled square into which `side` × `side` columns of bodies fall.
struct Pit {
    int side;

    static Pit for_count(std::uint32_t count) {
        // The benchmark's 100k is the round 64 × 64, a little more than asked for.
        if (count == 100'000) return {64};
        return {static_cast<int>(std::lround(std::sqrt(count / double{layers})))};
    }

    [[nodiscard]] float half_width() const { return 0.75f * static_cast<float>(side) + 1; }

    [[nodiscard]] double columns_per_area() const { return std::pow(side / (2.0 * half_width()), 2); }

    [[nodiscard]] bool contains(Vec3 p) const {
        return std::abs(p.x) < half_width() && std::abs(p.z) < half_width() && p.y > 0 && p.y < wall_height;
    }
};

void add_walls(Scene& scene, Pit pit) {
    const float middle = pit.half_width() + 1, reach = pit.half_width() + 2, y = wall_height / 2;
    const auto add = [&](Vec3 position, Vec3 half_extents) {
        scene.bodies.push_back(
            {.motion = Motion::Static, .position = position, .colliders = {{.shape = Box{half_extents}}}});
    };
    for (const float offset : {-middle, middle}) {
        add({offset, y, 0}, {1, y, reach});
        add({0, y, offset}, {reach, y, 1});
    }
}

Scene fill_pit(Pit pit, const std::vector<Shape>& shapes) {
    Scene scene = benchmark_stage(400);
    add_walls(scene, pit);
    scene.bodies.reserve(scene.bodies.size() + static_cast<std::size_t>(pit.side * pit.side * layers));
    const auto place = [&](int column, int shift) {
        return 0.75f * static_cast<float>(2 * column - (pit.side - 1)) +
               0.25f * static_cast<float>(shift % 2);
    };
    for (int k = 0; k < layers; ++k) {
        for (int i = 0; i < pit.side; ++i) {
            for (int j = 0; j < pit.side; ++j) {
                BodyDesc& body = scene.bodies.emplace_back();
                body.position = {place(i, k), 1 + 1.5f * static_cast<float>(k), place(j, k / 2)};
                body.colliders.push_back(
                    {.shape = shapes[static_cast<std::size_t>(i + j + k) % shapes.size()]});
            }
        }
    }
    return scene;
}

struct Survey {
    std::vector<Vec3> inside;  ///< Centres of the bodies that stayed in the pit.
    double outside = 0;
    double mean_speed = 0;
    double mean_height = 0;
};

Survey survey(Pit pit, std::span<const BodyDesc> start, std::span<const BodyState> end) {
    Survey result{.inside = {}, .mean_speed = mean_speed(start, end)};
    for (std::size_t i = 0; i < start.size(); ++i) {
        if (start[i].motion == Motion::Static) continue;
        const Vec3 center = end[i].pose.position;
        if (pit.contains(center)) {
            result.inside.push_back(center);
        } else {
            ++result.outside;
        }
        result.mean_height += center.y;
    }
    const double count = static_cast<double>(result.inside.size()) + result.outside;
    result.mean_height /= count;
    return result;
}

/// A pile that ends lower than this has sunk into itself. The benchmark asks for 5.5 m at 10k and 5.9 m
/// from 100k. Other sizes are held to the 10k pile's density.
double least_mean_height(Pit pit) {
    return std::min(5.9, 5.5 * (pit.columns_per_area() / Pit{20}.columns_per_area()));
}

/// Found from the positions alone, so that it does not rest on an engine's account of its own contacts.
double deepest_overlap(Pit pit, const std::vector<Vec3>& centers) {
    // A hashed grid of cells one diameter wide; each bucket is a chain through `next`.
    constexpr std::uint32_t none = ~0u;
    std::vector<std::uint32_t> first(std::bit_ceil(2 * centers.size()), none), next(centers.size());
    const auto bucket = [&](Vec3 p, int dx, int dy, int dz) -> std::uint32_t& {
        const auto cell = [](float x, int step) {
            return static_cast<std::uint32_t>(static_cast<int>(std::floor(x / (2 * sphere_radius))) + step);
        };
        return first[(cell(p.x, dx) * 73856093u + cell(p.y, dy) * 19349663u + cell(p.z, dz)) % first.size()];
    };

    double deepest = 0;
    for (std::uint32_t i = 0; i < centers.size(); ++i) {
        const Vec3 p = centers[i];
        const float to_wall = pit.half_width() - std::max(std::abs(p.x), std::abs(p.z));
        deepest = worse(deepest, sphere_radius - std::min(p.y, to_wall));
        for (int n = 0; n < 27; ++n) {
            for (auto j = bucket(p, n / 9 - 1, n / 3 % 3 - 1, n % 3 - 1); j != none; j = next[j]) {
                deepest = worse(deepest, 2 * sphere_radius - distance(p, centers[j]));
            }
        }
        next[i] = std::exchange(bucket(p, 0, 0, 0), i);
    }
    return deepest;
}

}  // namespace

Scene make_pile(std::uint32_t count) {
    const Pit pit = Pit::for_count(count);
    Scene scene = fill_pit(pit, {Box{}, Sphere{sphere_radius}, Capsule{.radius = 0.35f, .height = 0.6f}});
    scene.check = [pit](auto start, auto end) {
        const Survey pile = survey(pit, start, end);
        return Quality{{
            {.name = "bodies_outside", .value = pile.outside, .at_most = 0},
            {.name = "mean_speed", .value = pile.mean_speed, .unit = "m/s", .at_most = 0.01},
            {.name = "mean_height",
             .value = pile.mean_height,
             .unit = "m",
             .at_least = least_mean_height(pit)},
        }};
    };
    return scene;
}

Scene make_spheres(std::uint32_t count) {
    const Pit pit = Pit::for_count(count);
    Scene scene = fill_pit(pit, {Sphere{sphere_radius}});
    scene.check = [pit](auto start, auto end) {
        const Survey pile = survey(pit, start, end);
        return Quality{{
            {.name = "bodies_outside", .value = pile.outside, .at_most = 0},
            {.name = "mean_speed", .value = pile.mean_speed, .unit = "m/s"},
            {.name = "mean_height", .value = pile.mean_height, .unit = "m"},
            {.name = "deepest_overlap", .value = deepest_overlap(pit, pile.inside), .unit = "m"},
        }};
    };
    return scene;
}

}  // namespace cairn::scenes
