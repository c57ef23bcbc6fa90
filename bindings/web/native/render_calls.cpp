/// The state of many bodies at once: in a renderer's buffers, and in typed arrays.
#include "api/frame.hpp"
#include "bindings/web/native/calls.hpp"

namespace cairn::web {

struct GpuPoseOptions {
    std::shared_ptr<WebGpu> renderer{};  ///< By default the device that simulates, or else the module's.
    bool matrices = false;
    bool bounds = false;
    float alpha = 1;  ///< Where the matrices lie, from the previous pose at 0 to the current one at 1.
};

struct HostPoseOptions {
    bool matrices = false;
    bool bounds = false;
    float alpha = 1;  ///< Where the matrices lie, from the previous pose at 0 to the current one at 1.
};

/// A `GPUBufferBinding`, to read only.
struct GpuRange {
    WGPUBufferImpl* buffer = nullptr;
    std::uint32_t offset = 0, size = 0;
};

/// Ranges of a `GPUBuffer`. They change only when the world next publishes.
struct GpuPoses {
    /// For each row, `struct { position: vec3f, flags: u32, rotation: vec4f }`. A body's row is its `index`,
    /// plus `world * poses_per_world` in an ensemble.
    GpuRange previous{}, current{};
    GpuRange visual_bodies{};            ///< For each visual slot, a `u32`: its body's row, or `no_body`.
    std::optional<GpuRange> matrices{};  ///< For each slot, a `mat4x4f` from the visual to the world.
    std::optional<GpuRange> bounds{};    ///< For each slot, `struct { low: vec3f, flags: u32, high: vec3f }`.
    /// If there are deformables: `struct { position: vec3f, deformable: u32, normal: vec3f,
    /// temperature: f32 }` for each vertex of their surfaces, and `u32` indices that count from their world's
    /// first vertex.
    std::optional<GpuRange> vertices{}, indices{};
    /// If there are any: `struct { position: vec3f, radius: f32, group: u32, substance: u32, kind: u32,
    /// temperature: f32 }` for each slot. One that is not in use has no radius.
    std::optional<GpuRange> particles{};
    std::uint32_t worlds = 0, poses_per_world = 0, visuals_per_world = 0;
    std::uint32_t vertices_per_world = 0, indices_per_world = 0, particles_per_world = 0;
    std::uint64_t epoch = 0;     ///< Changes when a buffer moves or changes its size: bind them again.
    std::uint64_t revision = 0;  ///< Changes when their contents may have.
};

/// Copies of what `GpuPoses` holds.
struct HostPoses {
    /// 8 numbers for each row: a position, the bits of its flags, and a rotation.
    std::span<const float> previous{}, current{};
    std::vector<std::uint32_t> flags{};  ///< For each row, its `pose_flags`.
    std::span<const std::uint32_t> visual_bodies{};
    std::span<const float> matrices{};  ///< 16 for each slot, if asked for.
    std::span<const float> bounds{};    ///< 8 for each slot, if asked for: the corners are at 0 and 4.
    std::span<const float> vertices{};  ///< 8 for each: its position is at 0, normal at 4, temperature at 7.
    std::span<const std::uint32_t> indices{};
    /// 8 for each slot: position, radius, the bits of its group's index, substance and kind, and temperature.
    std::span<const float> particles{};
    std::uint32_t worlds = 0, poses_per_world = 0, visuals_per_world = 0;
    std::uint32_t vertices_per_world = 0, indices_per_world = 0, particles_per_world = 0;
    std::uint64_t revision = 0;
};

struct Frame {
    /// 14 numbers for each body: position, rotation, linear and angular velocity, and 1 if it is awake.
    std::vector<float> bodies{};
    std::vector<JointState> joints{};
    Events events{};
};

}  // namespace cairn::web

namespace cairn::c {
CAIRN_WEB_STRUCT(GpuPoseOptions, renderer, matrices, bounds, alpha);
CAIRN_WEB_STRUCT(HostPoseOptions, matrices, bounds, alpha);
CAIRN_WEB_STRUCT(GpuRange, buffer, offset, size);
CAIRN_WEB_STRUCT(GpuPoses, previous, current, visual_bodies, matrices, bounds, vertices, indices, particles,
                 worlds, poses_per_world, visuals_per_world, vertices_per_world, indices_per_world,
                 particles_per_world, epoch, revision);
CAIRN_WEB_STRUCT(HostPoses, previous, current, flags, visual_bodies, matrices, bounds, vertices, indices,
                 particles, worlds, poses_per_world, visuals_per_world, vertices_per_world, indices_per_world,
                 particles_per_world, revision);
CAIRN_WEB_STRUCT(Frame, bodies, joints, events);
}  // namespace cairn::c

namespace cairn::web {
namespace {

GpuRange range_of(const RenderBuffer& buffer) {
    return {buffer.webgpu, std::uint32_t(buffer.offset), std::uint32_t(buffer.size)};
}

template <class Worlds>
GpuPoses publish(Worlds& worlds, const GpuPoseOptions& options) {
    std::shared_ptr<WebGpu> renderer = options.renderer ? options.renderer : worlds.webgpu();
    if (!renderer) renderer = default_renderer();
    if (!renderer) throw Error(ErrorCode::InvalidArgument, "give a GPUDevice as `renderer`, or to loadCairn");

    const RenderPoses poses = worlds.publish({.renderer = renderer,
                                              .matrices = options.matrices,
                                              .bounds = options.bounds,
                                              .alpha = options.alpha});
    const auto if_asked = [](bool asked, const RenderBuffer& buffer) {
        return asked ? std::optional(range_of(buffer)) : std::nullopt;
    };
    return {range_of(poses.previous),
            range_of(poses.current),
            range_of(poses.visual_bodies),
            if_asked(options.matrices, poses.matrices),
            if_asked(options.bounds, poses.bounds),
            if_asked(poses.vertices.size > 0, poses.vertices),
            if_asked(poses.indices.size > 0, poses.indices),
            if_asked(poses.particles.size > 0, poses.particles),
            poses.worlds,
            poses.poses_per_world,
            poses.visuals_per_world,
            poses.vertices_per_world,
            poses.indices_per_world,
            poses.particles_per_world,
            poses.epoch,
            poses.revision};
}

template <class T>
std::span<const T> items_in(const RenderBuffer& buffer) {
    return {static_cast<const T*>(buffer.data), std::size_t(buffer.size / sizeof(T))};
}

/// The views last until the worlds next publish.
template <class Worlds>
HostPoses read_poses(Worlds& worlds, const HostPoseOptions& options) {
    const RenderPoses poses = worlds.publish(
        {.on_host = true, .matrices = options.matrices, .bounds = options.bounds, .alpha = options.alpha});
    std::vector<std::uint32_t> flags;
    flags.reserve(items_in<RenderPose>(poses.current).size());
    for (const RenderPose& pose : items_in<RenderPose>(poses.current)) flags.push_back(pose.flags);
    return {items_in<float>(poses.previous),
            items_in<float>(poses.current),
            std::move(flags),
            items_in<std::uint32_t>(poses.visual_bodies),
            items_in<float>(poses.matrices),
            items_in<float>(poses.bounds),
            items_in<float>(poses.vertices),
            items_in<std::uint32_t>(poses.indices),
            items_in<float>(poses.particles),
            poses.worlds,
            poses.poses_per_world,
            poses.visuals_per_world,
            poses.vertices_per_world,
            poses.indices_per_world,
            poses.particles_per_world,
            poses.revision};
}

template <class Worlds>
std::span<const float> read_matrices(Worlds& worlds, std::optional<float> alpha) {
    return items_in<float>(
        worlds.publish({.on_host = true, .matrices = true, .alpha = alpha.value_or(1)}).matrices);
}

std::vector<float> numbers_of(std::span<const BodyState> states) {
    using Row = std::array<float, 14>;
    static_assert(sizeof(BodyState) == sizeof(Row));
    std::vector<float> numbers(states.size() * std::tuple_size_v<Row>);
    if (!states.empty()) std::memcpy(numbers.data(), states.data(), states.size_bytes());
    for (std::size_t i = 0; i < states.size(); ++i)
        numbers[(i + 1) * std::tuple_size_v<Row> - 1] = states[i].awake ? 1 : 0;
    return numbers;
}

Frame read_frame(World& world, std::span<const Body> bodies, std::span<const Joint> joints) {
    core::FrameReading reading = core::read_frame(world, bodies, joints);
    return {numbers_of(reading.bodies), std::move(reading.joints), std::move(reading.events)};
}

constexpr const char* publish_doc =
    "Brings a renderer's buffers up to date. It has to wait only if the poses are on another GPUDevice.";
constexpr const char* matrices_doc = "Only the matrices: 16 numbers for each visual slot.";
constexpr const char* poses_doc =
    "The same as typed arrays. Pass the last result as `into`, to use them again.";

}  // namespace

template <class Binder>
void bind_rendering(Binder& calls) {
    calls.add("World.publish(options?, into?)", &publish<World>, sometimes, publish_doc);
    calls.add("World.readPoses(options?, into?)", &read_poses<World>, always, poses_doc);
    calls.add("World.readMatrices(alpha?, into?)", &read_matrices<World>, always, matrices_doc);
    calls.add("World.setVisuals(visuals)", &World::set_visuals);
    calls.add("World.setVisual(slot, visual)", &World::set_visual);
    calls.add("World.transfers()", &World::transfers);

    calls.add(
        "World.readStates(bodies, into?)",
        [](const World& world, std::span<const Body> bodies) { return numbers_of(world.states(bodies)); },
        always,
        "14 numbers for each body: position, rotation, linear and angular velocity, and 1 if it is awake.");
    calls.add("World.readFrame(bodies, joints, into?)", &read_frame, always,
              "Reads states and takes the events, in one trip to the device.");

    calls.add("Ensemble.publish(options?, into?)", &publish<Ensemble>, sometimes, publish_doc);
    calls.add("Ensemble.readPoses(options?, into?)", &read_poses<Ensemble>, always, poses_doc);
    calls.add("Ensemble.readMatrices(alpha?, into?)", &read_matrices<Ensemble>, always, matrices_doc);
    calls.add("Ensemble.setVisuals(visuals)", &Ensemble::set_visuals, "Each world has the same visuals.");
    calls.add("Ensemble.setVisual(slot, visual)", &Ensemble::set_visual);
    calls.add("Ensemble.transfers()", &Ensemble::transfers);
}

CAIRN_FOR_BOTH_BINDERS(bind_rendering);

}  // namespace cairn::web
