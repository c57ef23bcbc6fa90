/// The whole public API. SI units, radians, Y up, quaternions in xyzw order.
#pragma once

#include <cairn/batch.hpp>
#include <cairn/behavior_graph.hpp>
#include <cairn/body.hpp>
#include <cairn/checkpoint.hpp>
#include <cairn/device.hpp>
#include <cairn/ensemble.hpp>
#include <cairn/error.hpp>
#include <cairn/events.hpp>
#include <cairn/gltf.hpp>
#include <cairn/gltf_export.hpp>
#include <cairn/hull.hpp>
#include <cairn/joint.hpp>
#include <cairn/material.hpp>
#include <cairn/math.hpp>
#include <cairn/mesh.hpp>
#include <cairn/queries.hpp>
#include <cairn/ray_sensor.hpp>
#include <cairn/recording.hpp>
#include <cairn/render.hpp>
#include <cairn/scene.hpp>
#include <cairn/scene_desc.hpp>
#include <cairn/shape.hpp>
#include <cairn/snapshot.hpp>
#include <cairn/webgpu.hpp>
#include <cairn/world.hpp>
