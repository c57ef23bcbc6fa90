#pragma once

#include <cairn/articulation.hpp>
#include <cairn/body.hpp>
#include <cairn/character.hpp>
#include <cairn/checkpoint.hpp>
#include <cairn/deformable.hpp>
#include <cairn/detail/access.hpp>
#include <cairn/device.hpp>
#include <cairn/events.hpp>
#include <cairn/fracture.hpp>
#include <cairn/heat.hpp>
#include <cairn/joint.hpp>
#include <cairn/math.hpp>
#include <cairn/memory.hpp>
#include <cairn/particles.hpp>
#include <cairn/recording.hpp>
#include <cairn/snapshot.hpp>
#include <cairn/vehicle.hpp>
#include <cairn/wind.hpp>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace cairn {

namespace core {
struct Inside;
}

// cairn/render.hpp
struct PublishOptions;
struct RenderPoses;
struct Visual;

/// Lengths and speeds marked "scaled" are multiplied by `length_scale`.
struct Settings {
    Vec3 gravity{0, -9.81f, 0};
    std::uint32_t substeps = 4;  ///< From 1 to 256.
    bool sleep = true;
    /// Stiffness of contacts as a frequency in Hz. At most an eighth of the substep rate takes effect.
    float contact_hertz = 240;
    float contact_damping_ratio = 10;
    /// The same for locks and hard limits of joints. At most a quarter of the substep rate takes effect.
    float joint_hertz = 2000;
    float joint_damping_ratio = 2;
    float push_out_speed = 3;         ///< The fastest that overlap is undone, m/s, scaled.
    float max_speed = 400;            ///< m/s, scaled.
    float restitution_threshold = 1;  ///< Slower impacts do not bounce, m/s, scaled.
    /// A body that bears one of more than so many times its mass takes 16 substeps, and holds firm. Scaled.
    /// With 0 every loaded body does, and with infinity none.
    float brace_ratio = 10;
    /// For tall stacks: the lower body of a contact counts as heavier, and momentum is not kept. Scaled, per
    /// metre. Use at most 10 over the stack's height, or it shakes apart. See docs/architecture.md.
    float shock_propagation = 0;
    /// The size of a typical body in metres, which sets every tolerance. Fixed once there are bodies.
    float length_scale = 1;
};

struct WorldOptions {
    DeviceOptions device{};
    Settings settings{};
    MemoryOptions memory{};
};

struct ContactPoint {
    Vec3 position{};
    float separation = 0;  ///< Negative where the shapes overlap.
};

/// Two colliders that touch or nearly touch. With a mesh, they have a contact for each distinct normal.
struct Contact {
    Body body_a{}, body_b{};
    Collider collider_a{}, collider_b{};
    Vec3 normal{};           ///< From a to b.
    float normal_force = 0;  ///< Mean over the last step that solved it, N.
    Vec3 friction_force{};   ///< On b, at the end of that step.
    std::vector<ContactPoint> points{};
};

struct StageTime {
    std::string name{};
    double milliseconds = 0;
};

struct Stats {
    std::uint64_t steps = 0;
    std::uint32_t bodies = 0;
    std::uint32_t awake_bodies = 0;
    std::uint32_t colliders = 0;
    std::uint32_t joints = 0;
    std::uint32_t pairs = 0;           ///< Collider pairs whose padded bounds overlap.
    std::uint32_t contacts = 0;        ///< Those of them that touch or nearly touch.
    std::uint32_t colors = 0;          ///< Parallel batches of contacts in the last step.
    std::uint32_t split_contacts = 0;  ///< Contacts beyond the colours, solved by mass splitting.
    std::uint32_t braced = 0;          ///< Contacts and joints that took shorter substeps in the last step.
    std::uint32_t repeated_steps = 0;  ///< Times that a step ran again after its buffers grew.
    std::uint64_t memory_bytes = 0;    ///< On the device.
    std::vector<StageTime> stages{};   ///< Mean per step since profiling was switched on.
    /// A step has left a body or a vertex that is not finite, since the world was made or restored.
    bool diverged = false;
};

/// Bodies, and the device that simulates them. Use a world from one thread at a time; different worlds
/// share nothing. Edits are staged, and apply in order at the next step or read. Reads wait for the device.
class World {
public:
    explicit World(const WorldOptions& options = {});
    /// Resumes a snapshot of one world. If it was made in this process, that world's handles work here too.
    explicit World(const Snapshot& snapshot, const DeviceOptions& device = {},
                   const MemoryOptions& memory = {});
    ~World();
    World(World&& other) noexcept;
    World& operator=(World&& other) noexcept;
    World(const World&) = delete;
    World& operator=(const World&) = delete;

    [[nodiscard]] DeviceInfo device() const;
    [[nodiscard]] Settings settings() const;
    void set_settings(const Settings& settings);

    Body add_body(const BodyDesc& desc);
    /// Adds all of the bodies or, if one is invalid, none.
    std::vector<Body> add_bodies(std::span<const BodyDesc> descs);
    /// Its joints are removed with it.
    void remove_body(Body body);
    /// Removes all of the bodies or, if a handle is stale or repeated, none.
    void remove_bodies(std::span<const Body> bodies);
    [[nodiscard]] bool contains(Body body) const;
    /// In order of index. That is how to find the bodies of a snapshot from a file.
    [[nodiscard]] std::vector<Body> bodies() const;

    /// Each of these wakes the body and what touches it. Its frame stays where it is.
    void set_motion(Body body, Motion motion);
    void set_mass(Body body, const MassDesc& mass);
    void set_damping(Body body, float linear, float angular);
    void set_gravity_scale(Body body, float scale);
    void set_locks(Body body, Axes translation, Axes rotation);
    void set_continuous(Body body, bool continuous);
    void set_sleep(Body body, bool may_sleep, std::optional<float> threshold = {});
    void set_report_sleep(Body body, bool report);

    /// The body as it is now, with its pose and velocity: adding this makes a copy. It is a read, and waits.
    [[nodiscard]] BodyDesc description(Body body) const;
    [[nodiscard]] std::vector<BodyDesc> descriptions(std::span<const Body> bodies) const;

    /// In the order in which they were described and added.
    [[nodiscard]] std::vector<Collider> colliders(Body body) const;
    [[nodiscard]] bool contains(Collider collider) const;
    [[nodiscard]] Body body_of(Collider collider) const;
    [[nodiscard]] ColliderDesc description(Collider collider) const;

    /// Each of these wakes the body and what touches the collider. The body's mass follows its colliders,
    /// as far as it was not given.
    Collider add_collider(Body body, const ColliderDesc& desc);
    void remove_collider(Collider collider);
    void set_shape(Collider collider, const Shape& shape);
    void set_local_pose(Collider collider, const Pose& in_body);
    void set_density(Collider collider, float density);
    void set_material(Collider collider, const Material& material);
    void set_filter(Collider collider, const Filter& filter);
    void set_surface_velocity(Collider collider, Vec3 velocity);
    void set_reports(Collider collider, const Reports& reports);
    /// For a collider of `Voxels`, whose grid becomes the edited one. Its contacts carry on.
    void set_voxels(Collider collider, std::span<const VoxelEdit> edits);

    /// Adds the fragments of a body of convex shapes, as disabled bodies. A step in which it is struck hard
    /// enough disables it, and enables them in its place. Removing the body leaves them.
    std::vector<Fragment> make_breakable(Body body, const BreakableDesc& desc = {});
    /// Those of a breakable body that are left. Without any, it is no longer one.
    [[nodiscard]] std::vector<Body> fragments(Body body) const;
    /// Disables a body now, and adds fragments that are smallest around a point in the world. Those that
    /// `make_breakable` had kept for it are removed. It reads the body's state, and so waits.
    std::vector<Fragment> fracture(Body body, Vec3 point, const FractureDesc& desc = {});

    /// Wakes the bodies, unless they were added asleep since the last step.
    Joint add_joint(const JointDesc& desc);
    /// Adds all of the joints or, if one is invalid, none.
    std::vector<Joint> add_joints(std::span<const JointDesc> descs);
    /// The same, for joints whose indices are places in `bodies`.
    std::vector<Joint> add_joints(std::span<const IndexedJoint> joints, std::span<const Body> bodies);
    [[nodiscard]] bool contains(Joint joint) const;
    /// In order of index.
    [[nodiscard]] std::vector<Joint> joints() const;
    /// The joint as the `SixAxisJoint` that it amounts to, with its frames.
    [[nodiscard]] JointDesc description(Joint joint) const;

    /// Each of these wakes the joint's bodies. Without a coordinate, they mean the joint's main one.
    void remove_joint(Joint joint);
    void set_drive(Joint joint, const Drive& drive, std::optional<Coordinate> coordinate = {});
    void set_limit(Joint joint, const Limit& limit, std::optional<Coordinate> coordinate = {});
    void set_collide_connected(Joint joint, bool collide);
    void set_passive(Joint joint, const Passive& passive);
    /// Enabling also mends a broken joint.
    void set_enabled(Joint joint, bool enabled);

    /// Its bodies and joints keep their handles and their methods. Removing one of them removes it too, and
    /// the rest go on as ordinary ones.
    Articulation add_articulation(const ArticulationDesc& desc);
    /// Adds all that these ask for or, if one is invalid, none. Their indices are places in `bodies`.
    std::vector<Articulation> add_articulations(std::span<const IndexedArticulation> descs,
                                                std::span<const Body> bodies);
    void remove_articulation(Articulation articulation);
    [[nodiscard]] bool contains(Articulation articulation) const;
    /// In order of index.
    [[nodiscard]] std::vector<Articulation> articulations() const;
    [[nodiscard]] std::optional<Articulation> articulation_of(Body body) const;
    [[nodiscard]] ArticulationDesc description(Articulation articulation) const;
    [[nodiscard]] ArticulationLayout layout(Articulation articulation) const;

    /// Each of these has an item for each of `ArticulationLayout::dofs`. The first two move the links at
    /// once, and so wait.
    void set_dof_positions(Articulation articulation, std::span<const float> positions);
    void set_dof_velocities(Articulation articulation, std::span<const float> velocities);
    void set_dof_targets(Articulation articulation, Control control, std::span<const float> targets);
    [[nodiscard]] std::vector<CoordinateState> state(Articulation articulation) const;
    /// Row by row, with a column for each dof, after six for a floating root. It includes the armature.
    [[nodiscard]] std::vector<float> mass_matrix(Articulation articulation) const;
    /// Six rows of the same columns, for the velocity of the link's centre of mass and its spin, in world
    /// axes.
    [[nodiscard]] std::vector<float> jacobian(Body link) const;

    /// Puts wheels under a dynamic body. Each step moves the kinematic bodies `wheels`, if there are any, to
    /// where those are, so that whatever draws bodies shows them. Removing the chassis removes the vehicle.
    Vehicle add_vehicle(Body chassis, const VehicleDesc& desc, std::span<const Body> wheels = {});
    /// Its bodies stay.
    void remove_vehicle(Vehicle vehicle);
    [[nodiscard]] bool contains(Vehicle vehicle) const;
    /// In order of index.
    [[nodiscard]] std::vector<Vehicle> vehicles() const;
    [[nodiscard]] Body body_of(Vehicle vehicle) const;
    /// With a null handle for each wheel that has none.
    [[nodiscard]] std::vector<Body> wheel_bodies(Vehicle vehicle) const;
    [[nodiscard]] VehicleDesc description(Vehicle vehicle) const;
    /// It keeps its motion, its controls and its number of wheels.
    void set_description(Vehicle vehicle, const VehicleDesc& desc);
    void drive(Vehicle vehicle, const VehicleControls& controls);
    [[nodiscard]] VehicleState state(Vehicle vehicle) const;
    [[nodiscard]] std::vector<VehicleState> states(std::span<const Vehicle> vehicles) const;

    /// For a kinematic body whose first collider is a capsule or a box. Removing the body removes the
    /// character.
    Character add_character(Body body, const CharacterDesc& desc = {});
    /// Its body stays.
    void remove_character(Character character);
    [[nodiscard]] bool contains(Character character) const;
    /// In order of index.
    [[nodiscard]] std::vector<Character> characters() const;
    [[nodiscard]] Body body_of(Character character) const;
    [[nodiscard]] CharacterDesc description(Character character) const;
    void set_description(Character character, const CharacterDesc& desc);
    /// Each later step moves it at this velocity. With gravity, the upward part is a jump whenever it stands.
    void walk(Character character, Vec3 velocity);
    void walk(std::span<const Character> characters, std::span<const Vec3> velocities);
    /// Moves it now, as far as it can go, and so waits. `dt` is the time that the move stands for.
    CharacterState move(Character character, Vec3 displacement, float dt);
    [[nodiscard]] CharacterState state(Character character) const;
    [[nodiscard]] std::vector<CharacterState> states(std::span<const Character> characters) const;

    /// Adds a soft body, a cloth or a rope, with its mesh at this pose.
    Deformable add_deformable(const DeformableDesc& desc, const Pose& pose = {},
                              const Velocity& velocity = {});
    void remove_deformable(Deformable deformable);
    [[nodiscard]] bool contains(Deformable deformable) const;
    /// In order of index.
    [[nodiscard]] std::vector<Deformable> deformables() const;
    [[nodiscard]] DeformableDesc description(Deformable deformable) const;

    /// Each of these wakes the deformable. A new description must have the same mesh.
    void set_description(Deformable deformable, const DeformableDesc& desc);
    /// The body holds the vertices where they now are, until it is removed. A null one pins them to the
    /// world. To hold both ends of a rope's segment also stops its twist.
    void attach(Deformable deformable, std::span<const std::uint32_t> vertices, Body body = {});
    void detach(Deformable deformable, std::span<const std::uint32_t> vertices);
    /// There is a value for each of `vertices` or, if that is empty, for each of the mesh's. A vertex that is
    /// attached is then held at its new place.
    void set_vertex_positions(Deformable deformable, std::span<const Vec3> positions,
                              std::span<const std::uint32_t> vertices = {});
    void set_vertex_velocities(Deformable deformable, std::span<const Vec3> velocities,
                               std::span<const std::uint32_t> vertices = {});
    void wake(Deformable deformable);

    [[nodiscard]] DeformableState state(Deformable deformable) const;
    [[nodiscard]] DeformableSurface surface(Deformable deformable) const;
    [[nodiscard]] SurfaceRange surface_range(Deformable deformable) const;

    /// While there are particles, the cells keep their size, and each substance its place, kind and density.
    void set_medium(const Medium& medium);
    [[nodiscard]] Medium medium() const;
    ParticleGroup add_particles(const ParticlesDesc& desc);
    ParticleGroup add_emitter(const EmitterDesc& desc);
    /// With its emitter, if it has one.
    void remove_particles(ParticleGroup group);
    [[nodiscard]] bool contains(ParticleGroup group) const;
    /// In order of index.
    [[nodiscard]] std::vector<ParticleGroup> particle_groups() const;
    [[nodiscard]] std::optional<EmitterDesc> emitter(ParticleGroup group) const;
    /// Its count cannot change.
    void set_emitter(ParticleGroup group, const EmitterDesc& desc);
    /// There is one value for all, or one for each particle. An emitter counts those that it has yet to emit.
    void set_particle_velocities(ParticleGroup group, std::span<const Vec3> velocities);
    void set_particle_temperatures(ParticleGroup group, std::span<const float> temperatures);
    [[nodiscard]] ParticleState state(ParticleGroup group) const;

    /// The air starts afresh if its cells, its `max_speed` or a high viscosity change, and else flows on.
    void set_wind(const std::optional<Wind>& wind);
    [[nodiscard]] std::optional<Wind> wind() const;
    /// The velocity of the air at each point. It is a read, and waits.
    [[nodiscard]] std::vector<Vec3> sample_wind(std::span<const Vec3> points) const;

    void set_heat(const Heat& heat);
    [[nodiscard]] Heat heat() const;

    /// Queues `dt` seconds of simulation. On a GPU it returns at once unless 8 steps are unfinished, so a
    /// step's failure may be thrown by a later step or read. The world then stays at its last good step.
    void step(float dt);
    void step(float dt, std::uint32_t substeps);
    /// Returns when the device has finished every step and edit.
    void wait();

    /// Each of these wakes the body. Forces and torques act during the next step. Vectors and points are
    /// in world space; with no point, they act at the centre of mass.
    void apply_impulse(Body body, Vec3 impulse);
    void apply_impulse(Body body, Vec3 impulse, Vec3 point);
    void apply_angular_impulse(Body body, Vec3 impulse);
    void apply_force(Body body, Vec3 force);
    void apply_force(Body body, Vec3 force, Vec3 point);
    void apply_torque(Body body, Vec3 torque);
    void set_pose(Body body, const Pose& pose);
    /// Also carries along the dynamic bodies that joints connect it to. Reads poses, and so waits.
    void set_assembly_pose(Body body, const Pose& pose);
    void set_velocity(Body body, const Velocity& velocity);
    void set_enabled(Body body, bool enabled);
    void wake(Body body);

    /// Gives a kinematic body the velocity that takes it to the pose during the next step. It then stops,
    /// unless it is given another target or a velocity.
    void move_to(Body body, const Pose& target);
    /// Stops a dynamic body. It sleeps from the next step on, if all that it touches or is jointed to is at
    /// rest or was put to sleep too.
    void put_to_sleep(Body body);

    /// Makes this point the origin, by taking it from every position in the world and in unread events.
    /// Nothing wakes. Floats are finest near the origin, so a large world keeps it near the action.
    void shift_origin(Vec3 new_origin);
    /// Where the origin lies in the application's own space. Shifts add to it. Setting it moves nothing.
    [[nodiscard]] Vec3d origin() const;
    void set_origin(Vec3d origin);
    /// The origin less `camera`. Added to a position, it gives a small one to render.
    [[nodiscard]] Vec3 translation_from(Vec3d camera) const;

    [[nodiscard]] Pose pose(Body body) const;
    [[nodiscard]] Velocity velocity(Body body) const;
    [[nodiscard]] BodyState state(Body body) const;
    /// Reads many bodies in one trip to the device.
    [[nodiscard]] std::vector<BodyState> states(std::span<const Body> bodies) const;
    [[nodiscard]] JointState state(Joint joint) const;
    [[nodiscard]] std::vector<JointState> states(std::span<const Joint> joints) const;
    /// Mass and inertia are `infinity` for a static or kinematic body.
    [[nodiscard]] MassProperties mass_properties(Body body) const;
    /// The contacts of the last step, in an order that is the same on every device.
    [[nodiscard]] std::vector<Contact> contacts() const;
    [[nodiscard]] std::vector<Contact> contacts(Body body) const;
    /// What triggers sensed in the last step, sorted.
    [[nodiscard]] std::vector<Overlap> overlaps() const;
    /// The events of the steps since the last call. Triggers, and whatever can break, always report.
    [[nodiscard]] Events take_events();

    /// Sends the staged edits, and brings the buffers that a renderer binds up to date. It does not wait,
    /// unless they go through the host. From the first call on, steps remember the poses before them.
    RenderPoses publish();
    RenderPoses publish(const PublishOptions& options);
    /// Chooses what each visual slot follows. With none, each body has the slot of its index.
    void set_visuals(std::span<const Visual> visuals);
    /// Changes one of the chosen slots, or adds it and empty ones before it.
    void set_visual(std::uint32_t slot, const Visual& visual);

    /// On WebGPU, records later steps, edits and publishing into a `WGPUCommandEncoder`. Once that has been
    /// submitted, call `end_encoding`; until then, reads throw. On other devices the two do nothing.
    void begin_encoding(WGPUCommandEncoderImpl* encoder);
    void end_encoding();
    /// The device that it simulates on, or null if that is not WebGPU.
    [[nodiscard]] std::shared_ptr<WebGpu> webgpu() const;
    /// Since the world, or its ensemble, was made. It does not wait.
    [[nodiscard]] Transfers transfers() const;

    /// Copies everything that later steps and reads depend on, with the settings and the unread events.
    [[nodiscard]] Checkpoint checkpoint() const;
    /// The same, into the memory of an old one.
    void checkpoint_into(Checkpoint& checkpoint) const;
    /// Handles are as they were then: those of bodies added since are stale, and may come to name others.
    void restore(const Checkpoint& checkpoint);

    /// What a checkpoint holds, but on the host. It waits.
    [[nodiscard]] Snapshot snapshot() const;
    /// Becomes the snapshot's world, with its handles. The device and the `MemoryOptions` stay.
    void restore(const Snapshot& snapshot);

    /// Keeps a snapshot, and from then on every call that changes the world. Not in an ensemble.
    void start_recording(const RecordingOptions& options = {});
    [[nodiscard]] Recording stop_recording();
    [[nodiscard]] bool is_recording() const;

    /// A digest of the simulation's state: equal on the CPU and CUDA for equal calls.
    [[nodiscard]] std::uint64_t hash() const;
    [[nodiscard]] Stats stats() const;
    /// Times each stage of later steps, for `Stats::stages`. This slows a GPU down a little.
    void set_profiling(bool on);
    /// Checks the engine's invariants, and its pairs against an all-pairs search. Returns what is broken.
    /// For tests: the cost is quadratic.
    [[nodiscard]] std::vector<std::string> validate() const;

private:
    friend class Ensemble;
    friend class Queries;
    friend struct core::Inside;
    explicit World(core::Access simulation);
    explicit World(std::shared_ptr<core::Simulation> simulation);

    core::GuardedAccess simulation_;  ///< Shared with its `Queries`.
};

}  // namespace cairn
