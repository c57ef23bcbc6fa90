#pragma once

#include <cairn/ensemble.hpp>
#include <cairn/scene.hpp>
#include <span>

namespace cairn::render {

/// What is viewed: one world, with its scene if it has one, or all the worlds of an ensemble.
struct Source {
    std::span<World> worlds{};
    Scene* scene = nullptr;
    Ensemble* ensemble = nullptr;
};

}  // namespace cairn::render
