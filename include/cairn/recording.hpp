/// A snapshot and the calls that followed it, to be run again and checked. See docs/snapshots.md.
#pragma once

#include <cairn/device.hpp>
#include <cairn/memory.hpp>
#include <cairn/snapshot.hpp>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace cairn {

class World;

namespace core {
struct Inside;
struct RecordingData;
class Player;
}  // namespace core

struct RecordingOptions {
    /// A hash is kept after every so many steps, and at the end. Each one waits for the device.
    std::uint32_t hash_every = 1;
};

/// Made by `World::start_recording` and `stop_recording`. Immutable, and shared as a `Snapshot` is.
class Recording {
public:
    static constexpr std::uint32_t format_version = 1;

    /// These five are as in `Snapshot`.
    [[nodiscard]] static Recording load(const std::filesystem::path& path);
    [[nodiscard]] static Recording from_bytes(std::span<const std::byte> bytes);
    [[nodiscard]] static bool recognizes(const std::filesystem::path& path);
    void save(const std::filesystem::path& path) const;
    [[nodiscard]] std::vector<std::byte> bytes() const;

    /// The world when the recording began.
    [[nodiscard]] Snapshot start() const;
    /// How many steps it holds.
    [[nodiscard]] std::uint64_t steps() const;
    /// The kind of device whose hashes it holds.
    [[nodiscard]] DeviceKind device() const;

    Recording(const Recording&) = default;
    Recording& operator=(const Recording&) = default;

private:
    friend struct core::Inside;
    explicit Recording(std::shared_ptr<const core::RecordingData> data) : data_(std::move(data)) {}

    std::shared_ptr<const core::RecordingData> data_;
};

/// Where a replay first left its recording. Steps are numbered as in `Stats::steps` and in events.
struct Divergence {
    std::uint64_t step = 0;         ///< The first whose hash differs.
    std::uint64_t last_agreed = 0;  ///< The last whose hash was checked before that.
    std::uint64_t recorded_hash = 0;
    std::uint64_t replayed_hash = 0;
    friend bool operator==(const Divergence&, const Divergence&) = default;
};

/// Runs a recording in a world of its own.
class Replay {
public:
    /// `memory.events` is raised to what the recording's snapshots hold.
    explicit Replay(const Recording& recording, const DeviceOptions& device = {},
                    const MemoryOptions& memory = {});
    ~Replay();
    Replay(Replay&& other) noexcept;
    Replay& operator=(Replay&& other) noexcept;

    /// Makes the calls up to the next step, and that step. Returns false once there are no more steps.
    /// It goes on after a divergence. Throws `InvalidFile` if the world refuses a call. Any error ends it.
    bool step();
    /// Steps to the end or to the first divergence, which it returns.
    std::optional<Divergence> run();

    /// To read, query or snapshot between steps. Its handles are its own: see `World::bodies`.
    [[nodiscard]] const World& world() const;
    [[nodiscard]] std::optional<Divergence> divergence() const;
    [[nodiscard]] std::uint64_t steps_replayed() const;
    [[nodiscard]] std::uint64_t hashes_checked() const;
    /// False if just one of the two devices is WebGPU, whose bits are its own: hashes will then differ.
    [[nodiscard]] bool is_comparable() const;

private:
    std::unique_ptr<core::Player> player_;
};

}  // namespace cairn
