/// The engine's way into the public classes, which keep what they wrap private.
#pragma once

#include <utility>

namespace cairn::core {

struct Inside {
    template <class Public, class Wrapped>
    static Public wrap(Wrapped&& wrapped) {
        return Public(std::forward<Wrapped>(wrapped));
    }

    static auto& cooked(auto& geometry) { return geometry.cooked_; }
    static auto& data(const auto& immutable) { return *immutable.data_; }
    static auto& state(const auto& checkpoint) { return checkpoint.state(); }
    static auto& simulation(auto& world) { return world.simulation_; }
};

/// Null if it is empty. Copies of a hull, a mesh, a field or a grid have the same.
template <class Geometry>
requires requires(const Geometry& geometry) { geometry.empty(); }
const auto* cooked_of(const Geometry& geometry) { return Inside::cooked(geometry).get(); }

}  // namespace cairn::core
