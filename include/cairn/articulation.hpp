/// Trees of jointed bodies in reduced coordinates. See docs/articulations.md.
#pragma once

#include <cairn/body.hpp>
#include <cairn/joint.hpp>
#include <cstdint>
#include <vector>

namespace cairn {

struct LinkPair {
    Body a{}, b{};
};

/// An articulation takes in all that hinge, slider, ball and fixed joints reach from its root.
struct ArticulationDesc {
    /// A dynamic body is the floating base, unless one of those joints leads to the world or a static body. A
    /// static one is the fixed base, and a null handle stands for the world.
    Body root{};
    bool self_collision = true;
    std::vector<LinkPair> ignored_pairs{};  ///< Links that do not collide, besides jointed ones.
};

struct IndexPair {
    std::uint32_t a = 0, b = 0;
};

/// Articulations of a scene whose bodies have no handles yet. It names them by their places in a list.
struct IndexedArticulation {
    /// Each in turn is the root of one, unless it is a link by then, or no tree can grow from it.
    std::vector<std::uint32_t> roots{};
    bool self_collision = true;
    std::vector<IndexPair> ignored_pairs{};  ///< Each goes to the one that has both.
};

/// Names an articulation until it is removed.
struct Articulation {
    std::uint32_t index = 0;
    std::uint32_t generation = 0;
    std::uint64_t world = 0;
    friend auto operator<=>(const Articulation&, const Articulation&) = default;
};

/// A degree of freedom, and the coordinate whose drive acts on it.
struct Dof {
    Joint joint{};
    Coordinate coordinate = Coordinate::X;
};

/// Each list goes depth first, with siblings in the order of their joints.
struct ArticulationLayout {
    bool floating = false;  ///< If so, its matrices begin with six columns for the first link's velocity.
    std::vector<Body> links{};
    std::vector<Joint> joints{};  ///< Those of its tree.
    std::vector<Dof> dofs{};
    /// Where its part begins in an ensemble's arrays of dofs, and in the columns of its matrices.
    std::uint32_t first_row = 0, first_column = 0;
};

/// One of a drive's targets, in the order of their columns in an ensemble's arrays.
enum class Control { Position, Velocity, Effort };

}  // namespace cairn
