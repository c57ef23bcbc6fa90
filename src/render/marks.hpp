/// The lines that show contacts and joints. `size` is the length of a mark, in metres.
#pragma once

#include <cairn/world.hpp>
#include <vector>

#include "render/draw_list.hpp"

namespace cairn::render {

/// A dot for each point, and its normal. It reads the contacts, and so waits.
void mark_contacts(std::vector<Line>& lines, const World& world, u32 number, float size);

/// Each frame's axes, and lines from body to anchor to anchor to body. It waits only if a joint can break.
void mark_joints(std::vector<Line>& lines, const World& world, u32 number, float size);

/// A thin line for each joint that holds a distance and cannot break, which would else be invisible.
std::vector<Line> ropes_of(const World& world);

/// The line, with a dot at each end.
void mark_tether(std::vector<Line>& lines, const Line& tether);

}  // namespace cairn::render
