/// What a renderer binds. See docs/rendering.md.
#pragma once

#include <cairn/body.hpp>
#include <cairn/device.hpp>
#include <cairn/math.hpp>
#include <cstdint>
#include <memory>

namespace cairn {

/// The bits of `RenderPose::flags`. All are clear in a row that has no body.
namespace pose_flag {
inline constexpr std::uint32_t exists = 1;
inline constexpr std::uint32_t enabled = 2;
inline constexpr std::uint32_t dynamic = 4;
inline constexpr std::uint32_t kinematic = 8;
inline constexpr std::uint32_t asleep = 16;
}  // namespace pose_flag

/// A body's frame in 32 bytes. In WGSL: `struct { position: vec3f, flags: u32, rotation: vec4f }`.
struct RenderPose {
    Vec3 position{};
    std::uint32_t flags = 0;
    Quat rotation{};
    friend bool operator==(const RenderPose&, const RenderPose&) = default;
};

/// A box along the world's axes, in 32 bytes. In WGSL: `struct { low: vec3f, flags: u32, high: vec3f }`.
struct RenderBounds {
    Vec3 low{};
    std::uint32_t flags = 0;  ///< Those of the body's pose.
    Vec3 high{};
    std::uint32_t padding = 0;
};

/// A point of a deformable's surface, in 32 bytes. In WGSL: `struct { position: vec3f, deformable: u32,
/// normal: vec3f, temperature: f32 }`.
struct RenderVertex {
    Vec3 position{};
    std::uint32_t deformable = 0;  ///< Its handle's `index`, or `no_body` if the vertex is not in use.
    Vec3 normal{};
    float temperature = 0;  ///< Zero unless it has `Fibers`.
};

/// In 32 bytes. In WGSL: `struct { position: vec3f, radius: f32, group: u32, substance: u32, kind: u32,
/// temperature: f32 }`.
struct RenderParticle {
    Vec3 position{};
    float radius = 0;         ///< Of a ball with its volume. Zero if the slot is not in use.
    std::uint32_t group = 0;  ///< Its handle's `index`.
    std::uint32_t substance = 0;
    std::uint32_t kind = 0;  ///< That one's `SubstanceKind`.
    float temperature = 0;
};

/// In `RenderPoses::visual_bodies`, a slot whose body is null or was removed.
inline constexpr std::uint32_t no_body = 0xffffffff;

/// Something drawn that follows a body.
struct Visual {
    Body body{};                   ///< A null handle leaves the slot empty.
    Mat4 local = identity_matrix;  ///< From its own frame to the body's.
    Vec3 low{}, high{};            ///< A box around it, in its own frame.
};

/// A range of bytes. Either `data` or `webgpu` says where they are.
struct RenderBuffer {
    void* data = nullptr;              ///< The first byte's address, on the host or on a CUDA GPU.
    WGPUBufferImpl* webgpu = nullptr;  ///< A `WGPUBuffer`.
    std::uint64_t offset = 0;          ///< Within `webgpu`. Cairn's own are multiples of 256.
    std::uint64_t size = 0;
    friend bool operator==(const RenderBuffer&, const RenderBuffer&) = default;
};

struct PublishOptions {
    /// The device that draws. Unless it also simulates, the buffers go through the host, in one upload.
    /// With neither this nor `on_host`, they stay on the device that simulates.
    std::shared_ptr<WebGpu> renderer{};
    bool on_host = false;  ///< Puts the buffers in host memory. On a GPU that is a read, and waits.

    bool matrices = false;
    bool bounds = false;
    float alpha = 1;  ///< Where the matrices lie, from the previous pose at 0 to the current one at 1.

    /// The caller's buffers, each of which gets a copy. They are on the same device as the published ones.
    RenderBuffer previous_into{}, current_into{}, matrices_into{};
    /// A stream that reads the buffers on CUDA. Publishing waits for its work so far, and it for publishing.
    void* cuda_stream = nullptr;
};

/// Borrowed buffers, to read only. They change only when the world next publishes.
struct RenderPoses {
    DeviceKind device = DeviceKind::Cpu;  ///< Where they are.

    /// A `RenderPose` for each row, before the last step and now. A body's row is its handle's `index`,
    /// plus `world * poses_per_world` in an ensemble.
    RenderBuffer previous{}, current{};
    RenderBuffer visual_bodies{};  ///< For each visual slot, 32 bits: its body's row, or `no_body`.
    RenderBuffer matrices{};       ///< If asked for, a `Mat4` for each slot, from the visual to the world.
    RenderBuffer bounds{};         ///< If asked for, a `RenderBounds` for each slot, around both poses.
    /// The surfaces of the deformables, as they are now: `RenderVertex`es, and 32-bit indices that count from
    /// their world's first vertex. Triangles that are torn or not in use have no area, so one draw shows all.
    RenderBuffer vertices{}, indices{};
    RenderBuffer particles{};  ///< `RenderParticle`s, as they are now.

    std::uint32_t worlds = 1;
    std::uint32_t poses_per_world = 0;
    std::uint32_t visuals_per_world = 0;
    std::uint32_t vertices_per_world = 0;
    std::uint32_t indices_per_world = 0;
    std::uint32_t particles_per_world = 0;

    std::uint64_t epoch = 0;     ///< Changes when a buffer moves or changes its size: bind them again.
    std::uint64_t revision = 0;  ///< Changes when their contents may have.

    int gpu = 0;                  ///< CUDA's number for the device.
    void* cuda_stream = nullptr;  ///< The stream that fills them on CUDA.
    /// Keeps the buffers allocated, even beyond their epoch and their world.
    std::shared_ptr<void> owner{};
};

}  // namespace cairn
