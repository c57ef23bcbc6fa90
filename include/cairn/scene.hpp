/// A node tree that moves. See docs/scenes.md.
#pragma once

#include <cairn/scene_desc.hpp>
#include <cairn/world.hpp>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace cairn {

class Scene;

namespace core {
class Stage;
struct CapturedStage;
}  // namespace core

/// Logic that runs with a scene's steps, and is reset, captured and restored with it.
class Behavior {
public:
    virtual ~Behavior() = default;
    /// A copy, with all of its state.
    [[nodiscard]] virtual std::unique_ptr<Behavior> clone() const = 0;
    /// After animations have been sampled.
    virtual void before_step(Scene& /*scene*/) {}
    virtual void after_step(Scene& /*scene*/, const Events& /*events*/) {}
};

struct SceneOptions {
    DeviceOptions device{};
    MemoryOptions memory{};
    double dt = 1.0 / 60;
    std::uint32_t max_steps = 4;  ///< In one `update`. Time beyond them is dropped.
    bool exact = false;           ///< As in `ResolveOptions`.
};

/// Who says where a body is.
enum class Owner {
    Scene,      ///< Its node's transform does, and it stands still.
    Animation,  ///< Tracks or `set_transform` move its node, and it follows as a kinematic body.
    Physics,
};

enum class PlayState { Stopped, Playing, Paused, Finished };

struct AnimationState {
    PlayState state = PlayState::Stopped;  ///< Unless it is stopped, it owns what it moves.
    double time = 0;                       ///< Between the playback's start and end.
    double duration = 0;                   ///< The time of its last key.
};

struct Update {
    std::uint32_t steps = 0;
    float alpha = 0;     ///< How far to blend from the previous poses to the current ones.
    double dropped = 0;  ///< Seconds that `max_steps` left unsimulated.
};

/// Where to draw a node's mesh or to put a joint of a skin: at the body's pose, times the matrix.
struct Attachment {
    std::optional<Body> body{};  ///< With none, the matrix is in world space.
    Mat4 matrix = identity_matrix;
    bool visible = true;
};

enum class PropertyType { Bool, Int, Float, Float2, Float3, Float4, Float4x4, Floats };

struct PropertyInfo {
    PropertyType type = PropertyType::Float;
    bool writable = false;
};

/// All that a scene was at one moment. Copies share it.
class Capture {
private:
    friend class Scene;
    explicit Capture(std::shared_ptr<const core::CapturedStage> stage) : stage_(std::move(stage)) {}

    std::shared_ptr<const core::CapturedStage> stage_;
};

/// Keeps a world in step with a node tree. Poses stay on the device unless they are asked for.
class Scene {
public:
    explicit Scene(SceneDesc desc, const SceneOptions& options = {});
    ~Scene();
    Scene(Scene&&) noexcept;
    Scene& operator=(Scene&&) noexcept;

    /// The same object through all revisions.
    [[nodiscard]] World& world();
    [[nodiscard]] const World& world() const;
    /// As authored, edited and animated, but without what physics has done.
    [[nodiscard]] const SceneDesc& description() const;
    /// With that too: simulating it continues this motion. It is a read, and waits.
    [[nodiscard]] SceneDesc current() const;
    /// The importer's, and its own.
    [[nodiscard]] std::vector<Notice> notices() const;
    /// Grows at each reset, rebuild, restore, clone and recooking. Only those change the handles of bodies,
    /// but any edit may replace the colliders and joints that it concerns.
    [[nodiscard]] std::uint64_t revision() const;

    [[nodiscard]] NodeIndex find(std::string_view path) const { return description().find(path); }
    /// The body that carries the node, if any.
    [[nodiscard]] std::optional<Body> body(NodeIndex node) const;
    [[nodiscard]] std::vector<Collider> colliders(NodeIndex node) const;
    [[nodiscard]] std::vector<Joint> joints(NodeIndex node) const;
    /// For each of `SceneDesc::actuators`, the row of its dof in an ensemble's arrays. Throws if one drives
    /// no articulation.
    [[nodiscard]] std::vector<std::uint32_t> actuator_rows() const;
    /// Empty for what was added to the world directly.
    [[nodiscard]] std::optional<NodeIndex> node(Body body) const;
    [[nodiscard]] std::optional<NodeIndex> node(Collider collider) const;
    [[nodiscard]] std::optional<NodeIndex> node(Joint joint) const;

    /// One step of `dt`: animations, callbacks and behaviours, and then the world.
    void step();
    /// Takes as many steps as the time since the last call pays for.
    Update update(double elapsed);
    [[nodiscard]] double dt() const;
    [[nodiscard]] double time() const;

    /// Each returns a number for `remove_callback`.
    std::uint32_t before_step(std::function<void(Scene&)> callback);
    std::uint32_t after_step(std::function<void(Scene&, const Events&)> callback);
    void remove_callback(std::uint32_t callback);
    /// The running copies of `SceneDesc::behaviors`. They last until a reset, rebuild or restore.
    [[nodiscard]] std::vector<Behavior*> behaviors();
    /// Use this and not the world's, whose events callbacks and behaviours take.
    [[nodiscard]] Events take_events();

    /// One for each node. It reads nothing from the device.
    [[nodiscard]] std::span<const Attachment> attachments() const;
    /// Each node's matrix in world space, at `alpha` from the step before the last to the last. It waits.
    [[nodiscard]] std::vector<Mat4> world_matrices(float alpha = 1) const;
    /// In the parent. It waits if physics moves the node.
    [[nodiscard]] Transform transform(NodeIndex node) const;
    /// Bodies that animation owns travel there in the next step, and others are teleported.
    void set_transform(NodeIndex node, const Transform& transform);

    [[nodiscard]] Owner owner(NodeIndex node) const;
    /// For the body that carries the node, which keeps its pose. None gives it back to its default.
    void set_owner(NodeIndex node, std::optional<Owner> owner);

    void play(std::uint32_t animation, const Playback& playback = {});
    void pause(std::uint32_t animation, bool paused = true);
    void seek(std::uint32_t animation, double time);
    /// Hands its bodies back. Dynamic ones keep the velocity that they have.
    void stop(std::uint32_t animation);
    [[nodiscard]] AnimationState animation(std::uint32_t animation) const;

    /// Properties go by the pointers and values of glTF's object model. "/extensions/NAME" may be left out,
    /// as in "/nodes/3/motion/mass". Empty if there is no such property.
    [[nodiscard]] std::optional<PropertyInfo> property(std::string_view pointer) const;
    [[nodiscard]] std::vector<double> get(std::string_view pointer) const;
    void set(std::string_view pointer, std::span<const double> value);
    void set(std::string_view pointer, double value) { set(pointer, std::span(&value, 1)); }

    /// Each of these happens whole or not at all, and starts a new revision.
    NodeIndex clone(NodeIndex root, std::optional<NodeIndex> parent, const Transform& transform);
    void reset();
    /// With `keep_state`, the bodies that physics owns keep their pose and velocity, if their path remains.
    void rebuild(SceneDesc desc, bool keep_state = true);
    /// Cooks skinned and morphed collision meshes again, as they are now.
    void recook();
    void restore(const Capture& capture);
    [[nodiscard]] Capture capture() const;

private:
    std::unique_ptr<core::Stage> stage_;
};

struct BakeOptions {
    std::uint32_t steps = 300;
    std::uint32_t every = 1;  ///< Steps between keys.
};

/// Steps the scene, and returns it with its motion as one animation and no physics.
[[nodiscard]] SceneDesc bake(Scene& scene, const BakeOptions& options = {});

}  // namespace cairn
