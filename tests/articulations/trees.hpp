/// What the tests of articulations share.
#pragma once

#include "../joints/rigs.hpp"
#include "../world/shapes.hpp"

namespace cairn::test {

struct Tree {
    std::vector<Body> bodies{};
    std::vector<Joint> joints{};
    Articulation articulation{};
};

/// Turns a frame so that its X axis is the world's Z.
inline const Quat about_z = turn(y_axis, -90 * degree);

struct ChainDesc {
    int links = 2;
    float length = 0.5f;  ///< Of each, along X.
    float mass = 1;
    Vec3 start{};
    JointType type = HingeJoint{};  ///< About Z.
    Passive passive{};
    bool hung = true;  ///< From the world, at `start`.
};

/// Level rods of a tenth of their length across.
Tree add_chain(World& world, const ChainDesc& desc);

/// Lopsided bodies that touch nothing, on askew joints of every kind, some of which have the parent for their
/// body b. It is not yet an articulation.
Tree add_random_tree(World& world, Dice& dice, int links, bool hung);

std::vector<float> random_numbers(Dice& dice, std::size_t count, float size);
std::vector<float> positions_of(const World& world, Articulation articulation);
/// With those of a floating root first.
std::vector<float> speeds_of(const World& world, Articulation articulation);
/// The greatest distance between the two anchors of a hinge, ball or fixed joint.
float widest_gap(const World& world, std::span<const Joint> joints);

}  // namespace cairn::test
