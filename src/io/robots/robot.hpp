/// What both formats are read into: a tree of links as the file has them, in Cairn's terms. See
/// docs/robots.md.
#pragma once

#include <array>
#include <cairn/scene_desc.hpp>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "io/importers/robot_summary.hpp"
#include "io/robots/frames.hpp"
#include "scene/notices.hpp"

namespace cairn::robots {

using core::scene::in_quotes;
using core::scene::Notices;

/// Triangles, with the appearance that their own file gives each primitive, if any.
struct Surface {
    SceneMesh mesh{};
    std::vector<std::optional<Appearance>> appearances{};
};

using Geometry = std::variant<Shape, std::shared_ptr<const Surface>>;

/// Two parts may collide if the `type` of either shares a bit with the `affinity` of the other.
struct ContactBits {
    int type = 1, affinity = 1;
    friend auto operator<=>(const ContactBits&, const ContactBits&) = default;
};

inline bool match(ContactBits a, ContactBits b) { return (a.type & b.affinity) || (b.type & a.affinity); }

/// A piece of a link, which is seen, or collides, or both. A surface collides as its hull.
struct Part {
    std::string name{};
    std::size_t link = 0;
    Frame frame{};  ///< In the link.
    Vec3 scale{1, 1, 1};
    Geometry geometry{};
    std::optional<Appearance> appearance{};  ///< Without one it is not shown.
    bool collides = false;
    ContactBits bits{};
    Material material{};
    Vec3 surface_velocity{};
};

enum class JointKind { Hinge, Slider, Ball };

struct LinkJoint {
    std::string name{};
    JointKind kind = JointKind::Hinge;
    Frame frame{};     ///< In the link that it moves. X is its axis.
    double start = 0;  ///< Its coordinate in the file's pose.
    Limit limit{};     ///< Of a ball joint, on its whole angle.
    Passive passive{};
    std::array<Drive, 3> drives{};  ///< Only a ball joint has more than the first.
};

/// The slide or turn from a coordinate of zero to `start`, in the joint's frame.
Frame start_motion(const LinkJoint& joint);

struct Inertia {
    double mass = 0;
    Vector center{};
    Tensor tensor{};  ///< About the centre.
};

enum class Attachment {
    Welded,     ///< It is one body with its parent.
    Jointed,    ///< By its joints, one after another.
    Free,       ///< Nothing holds it.
    Kinematic,  ///< The application moves it.
};

struct Link {
    std::string name{};
    std::string label{};  ///< For notices, such as: link "wrist"
    std::size_t parent = 0;
    Frame frame{};  ///< In the parent.
    Attachment attachment = Attachment::Welded;
    std::vector<LinkJoint> joints{};
    Inertia inertia{};
    double gravity_scale = 1;
    std::vector<std::pair<std::string, Frame>> sites{};
};

/// An actuator, whose `joint` is yet to be found.
struct Motor {
    Actuator actuator{};
    std::size_t link = 0, joint = 0;
};

/// A joint beside the tree.
struct Loop {
    std::string name{};
    JointType type{};
    std::size_t a = 0, b = 0;
    Frame frame_a{}, frame_b{};
    bool enabled = true;
};

using IndexPair = std::pair<std::size_t, std::size_t>;

struct Robot {
    std::string name{};
    Settings settings{.gravity = {0, 0, -9.81f}, .sleep = false};
    /// Depth first, after the world.
    std::vector<Link> links{Link{.name = "world", .label = "the world"}};
    std::vector<Part> parts{};
    std::vector<Motor> motors{};
    std::vector<Loop> loops{};

    bool self_collision = true;
    bool parents_collide = false;  ///< With their children, if both move.
    bool static_parents_collide = true;
    std::vector<IndexPair> excluded_links{};
    std::vector<IndexPair> paired_parts{};  ///< They collide, whatever else is said.

    core::RobotSummary summary{};  ///< But for what follows from `links`.
    Notices notices{};
};

/// Of a colour as both formats give it, in sRGB.
Appearance appearance_of(std::string name, Color color);

}  // namespace cairn::robots
