/// Many independent worlds that step together. See docs/ensembles.md.
#pragma once

#include <array>
#include <cairn/snapshot.hpp>
#include <cairn/world.hpp>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace cairn {

namespace core {
class EnsembleHost;
}

/// The counts are the room in each world. None of them changes a result.
struct EnsembleOptions {
    DeviceOptions device{};
    std::uint32_t pairs = 0;     ///< 0 estimates it.
    std::uint32_t contacts = 0;  ///< 0 estimates it.
    std::uint32_t events = 256;  ///< A cap on unread events.
    /// Rows of the shared arrays, for more than the worlds have when those are first used.
    std::uint32_t bodies = 0, joints = 0, dofs = 0;
    /// If false, a world that needs more pairs or contacts fails, and `step` never waits for the device.
    bool grow = true;
    std::uint64_t max_bytes = 0;  ///< A cap on the device memory of all worlds together; 0 for none.
};

/// Why a world has stopped. It stays as it is until it is reset, restored or copied over.
enum class Failure : std::uint32_t {
    None,
    NotFinite,      ///< A shared array gave it a value that is not finite or out of range, or it diverged.
    OutOfPairs,     ///< It needed more than `EnsembleOptions::pairs`, and could not grow.
    OutOfContacts,  ///< Likewise.
};

struct WorldStatus {
    std::uint64_t steps = 0;  ///< Its own count, which a reset takes back.
    std::uint32_t resets = 0;
    bool paused = false;
    bool active = false;  ///< Whether the last step had work to do in it.
    Failure failure = Failure::None;
    std::uint32_t needed = 0;  ///< The pairs or contacts that it failed for lack of.
    bool has_events = false;   ///< If false, its `take_events` need not be called.
    friend bool operator==(const WorldStatus&, const WorldStatus&) = default;
};

struct EnsembleStats {
    std::uint64_t steps = 0;
    std::uint32_t worlds = 0;
    std::uint32_t active_worlds = 0;  ///< In the last step.
    std::uint32_t paused_worlds = 0;
    std::uint32_t failed_worlds = 0;
    std::uint64_t bodies = 0;  ///< This and the next four are sums over the worlds, as in `Stats`.
    std::uint64_t awake_bodies = 0;
    std::uint64_t joints = 0;
    std::uint64_t pairs = 0;
    std::uint64_t contacts = 0;
    std::uint32_t repeated_steps = 0;
    std::uint64_t memory_bytes = 0;
    std::vector<StageTime> stages{};
};

/// The arrays that an ensemble shares with its user. A row is a handle's `index`, but
/// `ArticulationLayout` tells those of dofs.
enum class Field {
    /// (world, body, 13) floats: position, rotation, linear and angular velocity. May be written.
    BodyStates,
    /// (world, body, 6) floats to write: a force and a torque that act in every step, until a reset.
    BodyForces,
    /// (world, joint, coordinate, 3) floats to read: position, velocity and the drive's force.
    JointStates,
    /// (world, joint, coordinate, 3) floats to write: a drive's position, velocity and effort.
    DriveTargets,
    /// (world) 32-bit integers to write: those that are not zero choose the worlds of `reset_masked`.
    ResetMask,
    /// (world) 32-bit integers to read: each world's `WorldStatus::steps`, wrapping round.
    Steps,
    /// (world) 32-bit integers to read: each world's `Failure`.
    Failures,
    /// (world, dof, 3) floats: position, velocity and the drive's force. The first two may be written.
    DofStates,
    /// (world, dof, 3) floats to write: a drive's position, velocity and effort.
    DofTargets,
    /// (world, column, column) floats to read: each articulation's `World::mass_matrix`, along the diagonal.
    MassMatrices,
    /// (world, body, 6, column) floats to read: each link's `World::jacobian`.
    Jacobians,
    /// (world, vehicle, 5) floats to write: throttle, brake, handbrake, steering and gear. They are clamped.
    VehicleControls,
    /// (world, vehicle, 4) floats to read: speed, engine speed, gear, and the steering that it has reached.
    VehicleStates,
    /// (world, vehicle, wheel, 6) floats to read: spin, steering, compression, load, slip ratio and slip
    /// angle.
    WheelStates,
    /// (world, character, 3) floats to write: the velocity of `World::walk`.
    CharacterVelocities,
    /// (world, character, 7) floats to read: velocity, the ground's normal, and the `Footing`.
    CharacterStates,
};

/// One of those arrays, dense and in row-major order. It never moves, and lives as long as any view of it.
struct ArrayView {
    void* data = nullptr;  ///< An address on the device; null on WebGPU.
    DeviceKind device = DeviceKind::Cpu;
    int gpu = 0;  ///< CUDA's number for it.
    bool integers = false;
    bool writable = false;
    std::vector<std::size_t> shape{};
    std::shared_ptr<void> owner{};
};

/// Worlds that never meet, though they lie at the same coordinates. Each behaves, bit for bit, as it would
/// alone. Use an ensemble and its worlds from one thread at a time.
class Ensemble {
public:
    /// Makes `count` copies. The prototype's handles name the same things in each.
    Ensemble(const World& prototype, std::uint32_t count, const EnsembleOptions& options = {});
    /// Makes `count` copies of a snapshot of one world.
    Ensemble(const Snapshot& prototype, std::uint32_t count, const EnsembleOptions& options = {});
    /// Resumes a snapshot of an ensemble.
    explicit Ensemble(const Snapshot& snapshot, const EnsembleOptions& options = {});
    ~Ensemble();
    Ensemble(Ensemble&&) noexcept;
    Ensemble& operator=(Ensemble&&) noexcept;

    [[nodiscard]] std::uint32_t size() const;
    [[nodiscard]] DeviceInfo device() const;

    /// One of the worlds, to edit, read, query, save or restore. It cannot step by itself, nor change its
    /// `substeps` or `length_scale`. It keeps the ensemble's state alive.
    [[nodiscard]] World world(std::uint32_t index) const;

    /// Steps each world that is neither paused nor failed.
    void step(float dt);
    void step(float dt, std::uint32_t substeps);
    /// Sends the worlds' edits, takes in what was written to the arrays, and brings the arrays up to date.
    /// Steps and resets do so too. It does not wait.
    void flush();
    /// The same, and returns when the device has finished.
    void wait();

    /// Each of these checks all of its indices before it changes anything.
    void pause(std::span<const std::uint32_t> worlds);
    void resume(std::span<const std::uint32_t> worlds);
    /// Wakes all of their bodies.
    void wake(std::span<const std::uint32_t> worlds);
    /// Takes them back to their start, which is at first the prototype. Paused ones stay paused.
    void reset(std::span<const std::uint32_t> worlds);
    /// Makes their present state their start.
    void mark_start(std::span<const std::uint32_t> worlds);
    /// Gives them the contents, settings and state of another. Their starts stay as they are.
    void copy(std::uint32_t from, std::span<const std::uint32_t> to);
    /// The same, for one world.
    void pause(std::uint32_t world) { pause({&world, 1}); }
    void resume(std::uint32_t world) { resume({&world, 1}); }
    void wake(std::uint32_t world) { wake({&world, 1}); }
    void reset(std::uint32_t world) { reset({&world, 1}); }
    void mark_start(std::uint32_t world) { mark_start({&world, 1}); }
    void copy(std::uint32_t from, std::uint32_t to) { copy(from, {&to, 1}); }

    /// Resets the worlds that `Field::ResetMask` chooses, and clears it. Nothing comes to the host.
    void reset_masked();

    /// An array costs nothing until it is first asked for.
    [[nodiscard]] ArrayView array(Field field);
    /// Copies of a whole array, on any device. The first waits.
    void read(Field field, std::span<std::byte> to);
    void write(Field field, std::span<const std::byte> from);

    /// For arrays that are used on a CUDA stream of the caller's: `follow` makes the ensemble's later work
    /// wait for that stream's so far, and `lead` the other way round. They do nothing on other devices.
    void follow(void* cuda_stream);
    void lead(void* cuda_stream);

    /// As in `World`, for all worlds at once. Each has the same visuals. Encoding needs `grow` to be off.
    RenderPoses publish();
    RenderPoses publish(const PublishOptions& options);
    void set_visuals(std::span<const Visual> visuals);
    void set_visual(std::uint32_t slot, const Visual& visual);
    void begin_encoding(WGPUCommandEncoderImpl* encoder);
    void end_encoding();
    [[nodiscard]] std::shared_ptr<WebGpu> webgpu() const;
    [[nodiscard]] Transfers transfers() const;

    [[nodiscard]] WorldStatus status(std::uint32_t world) const;
    [[nodiscard]] std::vector<WorldStatus> statuses() const;
    /// Each world's `World::hash`.
    [[nodiscard]] std::vector<std::uint64_t> hashes() const;
    [[nodiscard]] EnsembleStats stats() const;
    void set_profiling(bool on);

    /// Of all worlds, with their statuses and forces. A snapshot also holds their starts.
    [[nodiscard]] Checkpoint checkpoint() const;
    void checkpoint_into(Checkpoint& checkpoint) const;
    void restore(const Checkpoint& checkpoint);
    [[nodiscard]] Snapshot snapshot() const;

private:
    friend class RaySensor;
    [[nodiscard]] core::EnsembleHost& host() const;

    std::shared_ptr<core::EnsembleHost> host_;
};

}  // namespace cairn
