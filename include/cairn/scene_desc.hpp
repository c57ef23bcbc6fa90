/// A scene as a value: what importers make and exporters take. See docs/scene-descriptions.md.
#pragma once

#include <cairn/articulation.hpp>
#include <cairn/body.hpp>
#include <cairn/joint.hpp>
#include <cairn/visuals.hpp>
#include <cairn/world.hpp>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace cairn {

class Behavior;

namespace core {
/// The file that a scene came from, which lets its exporter keep what the scene does not hold.
class SourceFile {
public:
    virtual ~SourceFile() = default;
};
}  // namespace core

/// Scales, then rotates, then translates.
struct Transform {
    Vec3 translation{};
    Quat rotation{};
    Vec3 scale{1, 1, 1};
    friend bool operator==(const Transform&, const Transform&) = default;
};

enum class NoticeKind {
    Approximated,  ///< It is simulated or written, but not exactly.
    Unsupported,   ///< It is left out.
    Assumed,       ///< The input was incomplete or out of order, and this is how it was taken.
};

/// Something that differs from what was asked for.
struct Notice {
    NoticeKind kind = NoticeKind::Assumed;
    std::string subject{};  ///< Where: pointers, with the names of nodes. It may be empty.
    std::string message{};
    friend bool operator==(const Notice&, const Notice&) = default;
};

/// "subject: message"
[[nodiscard]] std::string to_string(const Notice& notice);

/// What is made of a mesh's vertices.
enum class Fit {
    Auto,  ///< A box or a sphere if they make one; else a hull on a dynamic body, and triangles on others.
    Box,
    Sphere,
    Hull,
    Triangles,
};

/// One of `SceneDesc::shapes`.
struct SharedShape {
    std::uint32_t shape = 0;
};

/// One of `SceneDesc::meshes`, in the collider's node. If the node shows it, the node's morph weights and
/// skin apply.
struct FromMesh {
    std::uint32_t mesh = 0;
    Fit fit = Fit::Triangles;
};

/// A collider for each mesh at or below a node, but for those of other bodies. By default that is the
/// collider's own node; another is taken as if it stood there.
struct FromNode {
    std::optional<NodeIndex> node{};
    Fit fit = Fit::Auto;
    bool merge = false;  ///< Makes one collider of them all.
};

using ColliderGeometry = std::variant<FromNode, SharedShape, FromMesh>;

/// It belongs to the nearest body at or above its node, or else is static. The node's scale applies.
struct NodeCollider {
    ColliderGeometry geometry{};
    Pose pose{};                              ///< In the node.
    std::optional<std::uint32_t> material{};  ///< One of `SceneDesc::materials`.
    std::optional<std::uint32_t> filter{};    ///< One of `SceneDesc::filters`.
    float density = 1000;
    Vec3 surface_velocity{};
    Reports reports{};
    bool trigger = false;
};

/// The fields of `BodyDesc`, but with vectors in the node's axes. Scale moves the centre of mass, and changes
/// nothing else here.
struct NodeBody {
    Motion motion = Motion::Dynamic;
    Vec3 linear_velocity{};
    Vec3 angular_velocity{};
    MassDesc mass{};
    float linear_damping = 0;
    float angular_damping = 0;
    float gravity_scale = 1;
    Axes lock_translation{};  ///< These two are in the world's axes.
    Axes lock_rotation{};
    std::optional<float> sleep_threshold{};
    bool may_sleep = true;
    bool asleep = false;
    bool enabled = true;
    bool continuous = false;
    bool report_sleep = false;
};

/// On several axes it is one constraint: a cylinder or a sphere, or for angles a cone.
struct AxisLimit {
    Axes axes{};
    bool angular = false;
    Limit limit{};
};

struct AxisDrive {
    Coordinate coordinate = Coordinate::X;
    Drive drive{};
};

/// A joint as any number of limits and drives. What they do not name is free.
struct ComposedJoint {
    std::vector<AxisLimit> limits{};
    std::vector<AxisDrive> drives{};
};

using JointRules = std::variant<ComposedJoint, JointType>;

/// From its node (frame a) to another (frame b). A frame is on the nearest body at or above its node, else on
/// the nearest collider, else on the world.
struct NodeJoint {
    NodeIndex connected = 0;
    std::uint32_t rules = 0;  ///< One of `SceneDesc::joint_rules`.
    bool collide_connected = false;
    float break_force = infinity;
    float break_torque = infinity;
    bool enabled = true;
    Passive passive{};
    bool closes_loop = false;
};

struct NodePair {
    NodeIndex a = 0, b = 0;
    friend bool operator==(const NodePair&, const NodePair&) = default;
};

/// Makes the node's body the root of an articulation, and then each dynamic body below it that is in none.
struct NodeArticulation {
    bool self_collision = true;
    std::vector<NodePair> ignored_pairs{};  ///< Of bodies that do not collide, besides jointed ones.
    friend bool operator==(const NodeArticulation&, const NodeArticulation&) = default;
};

/// How a robot's file means a joint to be controlled: a signal u sets a target to gain × clamp(u, low, high).
struct Actuator {
    std::string name{};
    NodeIndex joint = 0;  ///< The node that has the joint.
    Coordinate coordinate = Coordinate::AroundX;
    Control control = Control::Effort;
    float gain = 1;
    float low = -infinity, high = infinity;
};

/// Triggers that report as one.
struct CompoundTrigger {
    std::vector<NodeIndex> parts{};         ///< Nodes below this one.
    std::optional<std::uint32_t> filter{};  ///< For the parts that have none.
};

struct NodeDesc {
    std::string name{};  ///< May be empty, or repeat.
    std::optional<NodeIndex> parent{};
    Transform transform{};  ///< In the parent.
    bool active = true;     ///< If false, it and all below it are neither simulated nor shown.
    bool visible = true;    ///< If false, it and all below it are only not shown.

    std::optional<std::uint32_t> mesh{};
    std::optional<std::uint32_t> skin{};
    std::vector<float> weights{};  ///< Of the mesh's morph targets.

    std::optional<NodeBody> body{};
    std::vector<NodeCollider> colliders{};
    std::optional<CompoundTrigger> compound_trigger{};
    std::vector<NodeJoint> joints{};
    std::optional<NodeArticulation> articulation{};
};

enum class Interpolation { Step, Linear, CubicSpline };

/// The keys of one property, as in glTF. A cubic spline has an in-tangent, a value and an out-tangent to a
/// key.
struct Track {
    std::string pointer{};  ///< Such as "/nodes/3/translation".
    Interpolation interpolation = Interpolation::Linear;
    std::vector<float> times{};
    std::vector<float> values{};
};

/// Times are in the animation's own seconds. Before 0 and after its last key, it repeats.
struct Playback {
    double start = 0;
    std::optional<double> end{};  ///< By default its last key, or for a negative speed 0. It may be infinite.
    double speed = 1;
    bool loop = false;             ///< From `end` back to `start`.
    std::optional<double> time{};  ///< Where it begins, if not at `start`.
    friend bool operator==(const Playback&, const Playback&) = default;
};

struct Animation {
    std::string name{};
    std::vector<Track> tracks{};
    bool autoplay = false;
    Playback playback{};  ///< For `autoplay`.
};

struct SceneDesc {
    Settings settings{};
    std::vector<NodeDesc> nodes{};

    std::vector<Shape> shapes{};
    std::vector<Material> materials{};
    std::vector<Filter> filters{};
    Filter default_filter{};  ///< For colliders that name none.
    std::vector<JointRules> joint_rules{};
    std::vector<Actuator> actuators{};

    std::vector<std::shared_ptr<const SceneMesh>> meshes{};
    std::vector<Appearance> appearances{};
    std::vector<Skin> skins{};
    std::vector<Animation> animations{};
    /// As they start. Each `Scene` runs its own copies.
    std::vector<std::shared_ptr<const Behavior>> behaviors{};

    std::vector<Notice> notices{};  ///< Of the importer.
    std::shared_ptr<const core::SourceFile> source{};

    NodeIndex add_node(NodeDesc node);
    /// These two put the shape, material and filter, or the type, into the lists above.
    void add_collider(NodeIndex node, const ColliderDesc& collider);
    void add_joint(NodeIndex a, NodeIndex b, const JointType& type);

    /// By "name", "parent/name" or, from a root, "/root/parent/name". Throws if none or several match.
    [[nodiscard]] NodeIndex find(std::string_view path) const;
    [[nodiscard]] std::vector<NodeIndex> find_all(std::string_view path) const;
    /// A path that `find` takes back to the node, even if names are missing or repeat.
    [[nodiscard]] std::string path_of(NodeIndex node) const;
    [[nodiscard]] Mat4 world_matrix(NodeIndex node) const;

    /// Copies a node and all below it, with their joints, actuators, skins and tracks. Returns the new root.
    NodeIndex clone(NodeIndex root, std::optional<NodeIndex> parent, const Transform& transform);

    /// Gives bodies and colliders to the meshes that have none. Floors, and what is animated, are not
    /// dynamic.
    void infer_bodies();
    /// Has all jointed bodies simulated as articulations, by giving each root node a `NodeArticulation`.
    void articulate();
};

struct ResolveOptions {
    /// Throws for a shape that its scale would turn into another, instead of approximating it with a notice.
    bool exact = false;
};

/// A scene's physics in world space, for `World::add_bodies`, `add_joints` and `add_articulations`.
struct ResolvedScene {
    std::vector<BodyDesc> bodies{};  ///< In the order of their nodes. A `trigger_group` is a node's index.
    std::vector<NodeIndex> body_nodes{};
    std::vector<std::vector<NodeIndex>> collider_nodes{};  ///< Of each body's colliders.
    std::vector<IndexedJoint> joints{};
    std::vector<NodeIndex> joint_nodes{};  ///< One node may need several joints.
    std::vector<IndexedArticulation> articulations{};
    std::vector<Notice> notices{};
};

[[nodiscard]] ResolvedScene resolve(const SceneDesc& desc, const ResolveOptions& options = {});

/// A world as it is now, with a node for each body and a mesh for each shape.
[[nodiscard]] SceneDesc describe(const World& world);

}  // namespace cairn
