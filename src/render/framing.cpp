#include "render/framing.hpp"

#include <algorithm>
#include <cmath>

namespace cairn::render {
namespace {

/// The value that this share of the boxes lie below.
float quantile(const std::vector<Bounds>& boxes, double share, auto measure) {
    std::vector<float> values(boxes.size());
    std::transform(boxes.begin(), boxes.end(), values.begin(), measure);
    const auto chosen = values.begin() + std::lround(share * double(values.size() - 1));
    std::nth_element(values.begin(), chosen, values.end());
    return *chosen;
}

bool is_smaller(const Bounds& a, const Bounds& b) { return a.radius() < b.radius(); }

void drop_fallen(std::vector<Bounds>& moving, const Bounds& fixed) {
    const auto has_fallen = [&](const Bounds& box) { return box.high.y < fixed.low.y - 4 * fixed.radius(); };
    if (!fixed.empty() && !std::all_of(moving.begin(), moving.end(), has_fallen))
        std::erase_if(moving, has_fallen);
}

void drop_strays(std::vector<Bounds>& moving) {
    if (moving.empty()) return;
    vec3 middle;
    for (int axis = 0; axis < 3; ++axis)
        middle[axis] = quantile(moving, 0.5, [&](const Bounds& box) { return box.center()[axis]; });
    const auto reach = [&](const Bounds& box) { return glm::distance(box.center(), middle) + box.radius(); };
    const float limit = 2 * quantile(moving, 0.9, reach);
    std::erase_if(moving, [&](const Bounds& box) { return reach(box) > limit; });
}

}  // namespace

Bounds around(const std::vector<Bounds>& boxes) {
    Bounds all;
    for (const Bounds& box : boxes) all.add(box);
    return all;
}

float median_radius(const std::vector<Bounds>& boxes) {
    return boxes.empty() ? 1 : quantile(boxes, 0.5, [](const Bounds& box) { return box.radius(); });
}

std::vector<Bounds> action_in(Extents extents) {
    std::vector<Bounds> action = std::move(extents.moving), fixed = std::move(extents.fixed);
    drop_fallen(action, around(fixed));
    drop_strays(action);

    // From the smallest up, fixed things join the action unless they dwarf it.
    std::sort(fixed.begin(), fixed.end(), is_smaller);
    Bounds all = around(action);
    for (Bounds box : fixed) {
        if (!all.empty() && box.radius() > 4 * all.radius()) {
            const vec3 nearest = glm::clamp(all.center(), box.low, box.high);
            box = {nearest, nearest};
        }
        action.push_back(box);
        all.add(box);
    }
    return action;
}

Tiling::Tiling(u32 count, const Bounds& action, const mat3& turn)
    : worlds(count), columns(static_cast<u32>(std::ceil(std::sqrt(count)))), upright(turn) {
    if (action.empty()) return;
    const vec3 half = glm::max(action.half() + 0.25f * action.radius(), 0.6f * action.radius());
    cell = {action.center() - half, action.center() + half};
    pitch = 2.0f * vec2(half.x, half.z) + 0.15f * action.radius();
}

vec3 Tiling::offset(u32 world) const {
    const u32 column = world % columns, row = world / columns;
    return {pitch.x * float(column), 0, -pitch.y * float(row)};
}

}  // namespace cairn::render
