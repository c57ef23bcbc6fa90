/// Takes worlds off their device, and puts them on one. Registries are copied each way, since an image may
/// serve other threads, but worlds that share one share its copy.
#pragma once

#include <unordered_map>
#include <vector>

#include "snapshot/world_image.hpp"
#include "world/simulation.hpp"

namespace cairn::core {

class RegistryCopies {
public:
    /// The copies lease their geometry from the store, or without one lease none.
    Contents copy(const Contents& contents, GeometryStore* store);

private:
    template <class T>
    using Copies = std::unordered_map<const T*, CopyOnWrite<T>>;

    Copies<Registry> registries_;
    Copies<JointRegistry> joints_;
    Copies<ArticulationRegistry> articulations_;
    Copies<ControllerRegistry> controllers_;
    Copies<DeformableRegistry> deformables_;
    Copies<ContinuumRegistry> continua_;
};

class ImageMaker {
public:
    /// `state` is a copy in host memory of a settled world's arrays.
    SharedImage make(const Contents& contents, const State& state, std::uint64_t hash);

private:
    RegistryCopies copies_;
};

class ImageLoader {
public:
    /// Makes room for any of the images in each of the host's worlds. If it throws, they are as they were.
    ImageLoader(Host& host, std::span<const WorldImage* const> images);

    /// Fills a world's zeroed arrays in host memory, and returns the contents that go with them.
    Contents load(const WorldImage& image, const State& state);

private:
    Host& host_;
    std::vector<GeometryLease> new_geometry_;
    RegistryCopies copies_;
};

SharedImage capture(Simulation& world);

/// If it throws, the world is as it was.
void restore(Simulation& world, const WorldImage& image);

}  // namespace cairn::core
