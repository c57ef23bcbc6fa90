/// A copy of a world or an ensemble that stays on its device. See docs/snapshots.md.
#pragma once

#include <cstdint>
#include <memory>

namespace cairn {

namespace core {
class SavedState;
struct Inside;
}  // namespace core

/// It can be restored any number of times, and saved into again, but only by the world or ensemble that made
/// it. It shares their hulls and meshes, keeps their device memory alive, and belongs to their thread.
class Checkpoint {
public:
    ~Checkpoint();
    Checkpoint(Checkpoint&&) noexcept;
    Checkpoint& operator=(Checkpoint&&) noexcept;

    /// The steps that the world or ensemble had taken.
    [[nodiscard]] std::uint64_t steps() const;
    /// On the device.
    [[nodiscard]] std::uint64_t memory_bytes() const;

private:
    friend struct core::Inside;
    explicit Checkpoint(std::unique_ptr<core::SavedState> state);
    /// Throws if it has been moved from.
    [[nodiscard]] core::SavedState& state() const;

    std::unique_ptr<core::SavedState> state_;
};

}  // namespace cairn
