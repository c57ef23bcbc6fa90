/// The whole state of a world or an ensemble, in host memory or in a file. See docs/snapshots.md.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace cairn {

namespace core {
struct Inside;
struct SnapshotData;
}  // namespace core

/// Immutable: copies share it, any thread may use it, and it outlives its world. It belongs to no device.
class Snapshot {
public:
    /// The format that this engine writes. It reads the older ones too.
    static constexpr std::uint32_t format_version = 1;

    /// These two throw `InvalidFile`, with the reason, unless all of it is sound.
    [[nodiscard]] static Snapshot load(const std::filesystem::path& path);
    [[nodiscard]] static Snapshot from_bytes(std::span<const std::byte> bytes);
    /// Whether the file begins as a snapshot does. It may still be damaged.
    [[nodiscard]] static bool recognizes(const std::filesystem::path& path);

    /// Replaces the file in one move. If it throws `InvalidFile`, the old file is as it was.
    void save(const std::filesystem::path& path) const;
    /// What `save` writes. Equal states give equal bytes, on any device.
    [[nodiscard]] std::vector<std::byte> bytes() const;
    /// The host memory that it holds, without the hulls, meshes and height fields, which it shares.
    [[nodiscard]] std::size_t memory_bytes() const;

    [[nodiscard]] bool is_ensemble() const;
    [[nodiscard]] std::uint32_t world_count() const;
    /// One of an ensemble's worlds, as a snapshot of a lone world.
    [[nodiscard]] Snapshot world(std::uint32_t index) const;
    /// The steps that the world or ensemble had taken.
    [[nodiscard]] std::uint64_t steps() const;
    /// `World::hash`, or for an ensemble the `combined_hash` of its worlds'.
    [[nodiscard]] std::uint64_t hash() const;

    /// Free text of the application's, which is saved with it.
    [[nodiscard]] const std::string& notes() const;
    [[nodiscard]] Snapshot with_notes(std::string notes) const;

    /// A move copies, so that no snapshot is ever empty.
    Snapshot(const Snapshot&) = default;
    Snapshot& operator=(const Snapshot&) = default;

private:
    friend struct core::Inside;
    explicit Snapshot(std::shared_ptr<const core::SnapshotData> data) : data_(std::move(data)) {}

    std::shared_ptr<const core::SnapshotData> data_;
};

/// One digest of many worlds' hashes, in their order.
[[nodiscard]] std::uint64_t combined_hash(std::span<const std::uint64_t> hashes);

}  // namespace cairn
