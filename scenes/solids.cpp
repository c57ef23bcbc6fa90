#include "scenes/solids.hpp"

#include <algorithm>
#include <span>

#include "kernel/scalar.hpp"

namespace cairn::scenes {
namespace {

/// Steps in a turn. A nut loses energy to every facet, so a thread has more, and several strips to a flank.
constexpr int turn_steps = 48, steps_per_hull = 4, thread_steps = 144, strips_per_flank = 4;

struct OutlinePoint {
    float radius, y;
};

using Outline = std::vector<OutlinePoint>;

core::SinCos angle_of(int step, int steps) {
    return core::sin_cos(2 * core::pi * static_cast<float>(step % steps) / static_cast<float>(steps));
}

Vec3 turned(OutlinePoint point, int step, int steps) {
    const auto [sine, cosine] = angle_of(step, steps);
    return {point.radius * cosine, point.y, point.radius * sine};
}

class Lathe {
public:
    explicit Lathe(int steps) : steps_(steps) {}

    /// Turns a line of so many segments about the axis. It faces outwards where it runs upwards.
    void add(int segments, const auto& point_at) {
        const auto first = static_cast<std::uint32_t>(vertices_.size());
        const auto number = [&](int step, int row) {
            return first + std::uint32_t(row * (steps_ + 1) + step);
        };
        for (int row = 0; row <= segments; ++row) {
            for (int step = 0; step <= steps_; ++step) {
                vertices_.push_back(turned(point_at(step, row), step, steps_));
                if (row == 0 || step == 0) continue;
                const std::uint32_t start = number(step - 1, row - 1), end = number(step, row);
                indices_.insert(indices_.end(),
                                {start, number(step - 1, row), end, start, end, number(step, row - 1)});
            }
        }
    }

    [[nodiscard]] TriangleMesh cook(std::uint32_t sdf_resolution) const {
        return {vertices_, indices_, {.sdf_resolution = sdf_resolution}};
    }

private:
    int steps_;
    std::vector<Vec3> vertices_;
    std::vector<std::uint32_t> indices_;
};

/// The hull of a convex outline, between two steps of its turn.
ColliderDesc wedge_of(const Outline& outline, int from, int to) {
    std::vector<Vec3> points;
    for (int step = from; step <= to; step += steps_per_hull) {
        for (const OutlinePoint point : outline) points.push_back(turned(point, step, turn_steps));
    }
    return {.shape = Convex{Hull(points)}};
}

std::vector<ColliderDesc> wedges_of(const Outline& outline) {
    std::vector<ColliderDesc> wedges;
    for (int step = 0; step < turn_steps; step += steps_per_hull)
        wedges.push_back(wedge_of(outline, step, step + steps_per_hull));
    return wedges;
}

Outline tube_outline(float radius, float tube_radius, int sides) {
    Outline outline;
    for (int side = 0; side <= sides; ++side) {
        const auto [sine, cosine] = angle_of(side, sides);
        outline.push_back({radius + tube_radius * cosine, tube_radius * sine});
    }
    return outline;
}

/// A thread's rows wind upwards side by side, and are cut off flat at both ends.
struct Helix {
    static constexpr int rows_per_turn = 2 * strips_per_flank, half_turn = thread_steps / 2;

    Thread thread;
    float widening;
    int turns;

    [[nodiscard]] int rows() const { return rows_per_turn * (turns + 1); }

    [[nodiscard]] OutlinePoint at(int step, int row) const {
        const int unbounded = (row - rows_per_turn) * (thread_steps / rows_per_turn) + step;
        const int rise = std::clamp(unbounded, 0, turns * thread_steps);
        const int from_crest = std::abs((rise - step + thread_steps) % thread_steps - half_turn);
        const float depth = (thread.crest - thread.root) * static_cast<float>(from_crest) / half_turn;
        return {thread.crest + widening - depth, thread.pitch * static_cast<float>(rise) / thread_steps};
    }
};

/// The radius of a hexagon's side, whose corners are at radius 1.
float hexagon_radius(int step) {
    constexpr int side = thread_steps / 6;
    return angle_of(side / 2, thread_steps).cos /
           angle_of(std::abs(step % side - side / 2), thread_steps).cos;
}

}  // namespace

TriangleMesh ring_mesh(float radius, float tube_radius, std::uint32_t sdf_resolution) {
    constexpr int sides = 16;
    const Outline outline = tube_outline(radius, tube_radius, sides);
    Lathe lathe(turn_steps);
    lathe.add(sides, [&](int /*step*/, int row) { return outline[row]; });
    return lathe.cook(sdf_resolution);
}

std::vector<ColliderDesc> ring_hulls(float radius, float tube_radius) {
    return wedges_of(tube_outline(radius, tube_radius, 8));
}

TriangleMesh Cup::mesh(std::uint32_t sdf_resolution) const {
    const Outline outline = {
        {0, 0}, {radius, 0}, {radius, height}, {radius - wall, height}, {radius - wall, wall}, {0, wall}};
    Lathe lathe(turn_steps);
    for (std::size_t i = 0; i + 1 < outline.size(); ++i)
        lathe.add(1, [&](int /*step*/, int row) { return outline[i + row]; });
    return lathe.cook(sdf_resolution);
}

std::vector<ColliderDesc> Cup::hulls() const {
    std::vector<ColliderDesc> parts =
        wedges_of({{radius, wall}, {radius, height}, {radius - wall, height}, {radius - wall, wall}});
    parts.push_back(wedge_of({{radius, 0}, {radius, wall}}, 0, turn_steps));
    return parts;
}

TriangleMesh Thread::bolt(std::uint32_t turns, std::uint32_t sdf_resolution) const {
    const Helix helix = {*this, 0, static_cast<int>(turns)};
    const float top = helix.at(0, helix.rows()).y;
    Lathe lathe(thread_steps);
    lathe.add(1, [&](int step, int row) { return row == 0 ? OutlinePoint{0, 0} : helix.at(step, 0); });
    lathe.add(helix.rows(), [&](int step, int row) { return helix.at(step, row); });
    lathe.add(1, [&](int step, int row) {
        return row == 0 ? helix.at(step, helix.rows()) : OutlinePoint{0, top};
    });
    return lathe.cook(sdf_resolution);
}

TriangleMesh Thread::nut(std::uint32_t turns, std::uint32_t sdf_resolution) const {
    const Helix helix = {*this, clearance, static_cast<int>(turns)};
    const float top = helix.at(0, helix.rows()).y;
    const auto outer = [&](int step, float y) {
        return OutlinePoint{1.6f * crest * hexagon_radius(step), y};
    };
    Lathe lathe(thread_steps);
    lathe.add(1, [&](int step, int row) { return row == 0 ? helix.at(step, 0) : outer(step, 0); });
    lathe.add(1, [&](int step, int row) { return outer(step, row == 0 ? 0 : top); });
    lathe.add(1,
              [&](int step, int row) { return row == 0 ? outer(step, top) : helix.at(step, helix.rows()); });
    lathe.add(helix.rows(), [&](int step, int row) { return helix.at(step, helix.rows() - row); });
    return lathe.cook(sdf_resolution);
}

}  // namespace cairn::scenes
