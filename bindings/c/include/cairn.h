/// The whole C API, in C99. Each name means what its C++ namesake does. See docs/c.md.
///
/// - A call that can fail returns a `cairn_status`. It has then changed nothing, not even its outputs.
/// - Whatever comes out through a `T**` is the caller's, to be freed with `cairn_free`.
/// - A pointer may be null only if it is marked `CAIRN_NULLABLE`, or if its count is 0.
/// - Start each description from its `_default()`.
#pragma once

#include <cairn/c/articulations.h>
#include <cairn/c/base.h>
#include <cairn/c/batch.h>
#include <cairn/c/behaviors.h>
#include <cairn/c/bodies.h>
#include <cairn/c/characters.h>
#include <cairn/c/decompose.h>
#include <cairn/c/deformables.h>
#include <cairn/c/ensemble.h>
#include <cairn/c/events.h>
#include <cairn/c/fracture.h>
#include <cairn/c/gltf.h>
#include <cairn/c/heat.h>
#include <cairn/c/joints.h>
#include <cairn/c/load.h>
#include <cairn/c/nodes.h>
#include <cairn/c/particles.h>
#include <cairn/c/queries.h>
#include <cairn/c/render.h>
#include <cairn/c/scene.h>
#include <cairn/c/scene_desc.h>
#include <cairn/c/shapes.h>
#include <cairn/c/snapshots.h>
#include <cairn/c/usd.h>
#include <cairn/c/vehicles.h>
#include <cairn/c/visuals.h>
#include <cairn/c/voxels.h>
#include <cairn/c/wind.h>
#include <cairn/c/world.h>
