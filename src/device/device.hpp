#pragma once

#include <cairn/device.hpp>
#include <cairn/error.hpp>
#include <cairn/world.hpp>
#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "device/pass.hpp"
#include "device/sizes.hpp"
#include "kernel/atomic.hpp"

namespace cairn {
struct RenderBuffer;
}

namespace cairn::core {

/// On WebGPU all arrays of plain words are ranges of one binding, and each array of records is a binding
/// of its own, of which a kernel may use eight in all.
enum class Elements { Words, Records };

template <class T>
constexpr Elements elements_of =
    std::is_same_v<std::remove_const_t<T>, u32> || std::is_same_v<std::remove_const_t<T>, Atomic>
        ? Elements::Words
        : Elements::Records;

/// A browser's call had to wait for the GPU, and could not be suspended.
class WouldBlock : public Error {
public:
    WouldBlock() : Error(ErrorCode::InvalidArgument, "this call has to wait for the GPU") {}
};

/// Bytes on their way back from a device. Must not outlive it.
class Readback {
public:
    virtual ~Readback() = default;
    /// Whether they have arrived. Never blocks.
    virtual bool ready() = 0;
    /// The bytes, valid while this object lives. Blocks unless `ready()`.
    virtual std::span<const std::byte> bytes() = 0;
};

/// A pass prepared for many runs: on CUDA, a graph. Must not outlive its device. It may be destroyed while
/// a run is queued, and must not run again once a buffer that it names is released.
class Program {
public:
    virtual ~Program() = default;
    virtual void run() = 0;
};

/// A part is copied as far as both reach, and the rest of a larger one is zeroed. A shared buffer counts as
/// the one part of every world. The two hold the same kind of elements, and may be the same buffer.
struct BufferCopy {
    void* to;
    void* from;  ///< If null, the whole part is zeroed.

    friend bool operator==(const BufferCopy&, const BufferCopy&) = default;
};

/// One queue of work. Calls take effect in the order made, and a GPU's return without waiting.
/// Offsets and sizes are in bytes, and multiples of 4. Faults throw `cairn::Error`.
///
/// A buffer has a part for each of so many worlds, or is shared by all. `world` picks the part, and means
/// nothing to a shared buffer.
class Device {
public:
    virtual ~Device() = default;

    [[nodiscard]] virtual DeviceInfo info() const = 0;
    /// The lane count with which wide kernels run here.
    [[nodiscard]] virtual u32 lanes() const = 0;

    /// A handle to zeroed memory for `Span::data`, or null if the device cannot provide so much.
    /// It has `worlds` parts of `size` bytes each, or for 0, is shared. A part holds whole elements.
    virtual void* allocate(std::size_t size, Elements elements, u32 worlds = 0) = 0;
    /// Work queued earlier may still use the buffer.
    virtual void release(void* buffer) noexcept = 0;
    /// From one part to the next, or 0 in a shared buffer. A read or a write may run on into later parts.
    [[nodiscard]] virtual std::size_t stride(void* buffer) const = 0;

    /// The bytes are copied before this returns.
    virtual void write(void* buffer, std::size_t offset, std::span<const std::byte> bytes, u32 world = 0) = 0;
    /// Copies the first `size` bytes of one buffer to the start of another.
    virtual void copy(void* to, void* from, std::size_t size, u32 world = 0) = 0;
    /// Reading 0 bytes, even of no buffer, makes a fence: they arrive when all earlier work is done.
    virtual std::unique_ptr<Readback> read(void* buffer, std::size_t offset, std::size_t size,
                                           u32 world = 0) = 0;

    /// Makes each move in each pair of buffers. `moves` is in a shared buffer: a count, of which `expected`
    /// is a guess, and then pairs of a world to copy to and one to copy from. No part may be written twice,
    /// or both read and written.
    virtual void copy_worlds(std::span<const BufferCopy> buffers, Span<u32> moves, u32 expected) = 0;
    /// Copies the parts of the first `worlds` worlds, each to its own place, by the rules of `BufferCopy`.
    virtual void copy_parts(void* to, void* from, u32 worlds) = 0;

    virtual void run(const Pass& pass) = 0;
    virtual std::unique_ptr<Program> compile(const Pass& pass) = 0;

    /// Sorts the first `count` keys upwards, stably and in place, and the values along with them.
    virtual void sort(Span<u32> keys, Span<u32> values, u32 count, u32 world = 0) = 0;

    /// On CUDA, has later work wait for all that is so far in the caller's stream. Never blocks the host.
    virtual void follow(void* /*stream*/) {}
    /// The reverse: the stream's later work waits for all that is queued here.
    virtual void lead(void* /*stream*/) {}
    /// CUDA's number for the GPU, or -1 on another device.
    [[nodiscard]] virtual int gpu() const { return -1; }
    /// The stream of its work on CUDA.
    [[nodiscard]] virtual void* stream() const { return nullptr; }

    /// Null on another device.
    [[nodiscard]] virtual std::shared_ptr<WebGpu> webgpu() const { return nullptr; }
    /// On WebGPU, has later work recorded into the caller's encoder. Null says that it was submitted. Until
    /// then no read arrives, and waiting for one throws.
    virtual void encode_into(WGPUCommandEncoderImpl* /*encoder*/) {}
    [[nodiscard]] virtual bool is_encoding() const { return false; }
    /// Throws `WouldBlock` now if a wait would.
    virtual void check_can_block() const {}

    /// A range of a shared buffer of records, as a renderer names it.
    [[nodiscard]] virtual RenderBuffer expose(void* buffer, std::size_t offset, std::size_t size) const;
    /// Copies all of such a range to the start of one of the caller's, on this device.
    virtual void copy_out(const RenderBuffer& to, const RenderBuffer& from);
    [[nodiscard]] virtual Transfers transfers() const { return {}; }

    /// Starts or stops timing the stages of passes and programs, old ones too, and clears the times.
    virtual void set_profiling(bool on) = 0;
    /// Total time per stage name, in order of first use. Waits for the device.
    virtual std::vector<StageTime> stage_times() = 0;
};

/// Whether a device of this kind would open. For `Auto`, describes the one that it picks.
DeviceInfo probe_device(DeviceKind kind);

/// The options, with this many bodies expected unless they say how many.
DeviceOptions expecting(DeviceOptions options, std::uint64_t bodies);
/// Whether `Auto` prefers the CPU to a GPU of this kind, for the bodies expected.
bool is_too_small_for(DeviceKind gpu, const DeviceOptions& options);

/// Throws `ErrorCode::DeviceUnavailable` with the reason, or `InvalidArgument` for a bad option.
std::unique_ptr<Device> open_device(const DeviceOptions& options);

}  // namespace cairn::core
