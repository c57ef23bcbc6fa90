/// The deformables' and the particles' part of what is published.
#pragma once

#include <cairn/deformable.hpp>

#include "publish/layout.hpp"
#include "world/arrays.hpp"

namespace cairn::core {

class Simulation;

void publish_surfaces(Pass& pass, const Arrays& arrays, const RenderLayout& layout, Span<Quad> buffer);
void publish_motes(Pass& pass, const Arrays& arrays, const RenderLayout& layout, Span<Quad> buffer);

/// The surface of one deformable, on the host.
DeformableSurface read_surface(Simulation& world, u32 id);
SurfaceRange surface_range(const Simulation& world, u32 id);

}  // namespace cairn::core
