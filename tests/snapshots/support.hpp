/// What the tests of snapshots and recordings share.
#pragma once

#include <filesystem>

#include "world/shapes.hpp"

namespace cairn::test {

using Bytes = std::vector<std::byte>;

DeviceOptions cpu(std::uint32_t threads = 1, std::uint32_t lanes = 0);

/// Builds a small scene with every feature, and takes 12 steps amid calls of every kind that changes a world.
/// It leaves events unread, and edits and a kinematic target pending.
void make_every_call(World& world);

/// Of `make_every_call` on the CPU. The snapshot has the notes "a note".
struct Samples {
    Snapshot snapshot;
    Recording recording;
};
Samples make_samples();

/// Six small worlds after 5 steps. World 0 is driven and pushed through the shared arrays, 1 is paused, 2 has
/// a hull more and a start of its own, 3 has failed, and a mask has just reset 4.
Ensemble make_motley_ensemble(const DeviceOptions& device);

/// As a file would bring it.
Snapshot reloaded(const Snapshot& snapshot);

/// Worlds from files have handles of their own. These compare equal whichever world they are from.
Events take_plain_events(World& world);

testing::AssertionResult are_equal(const Bytes& actual, const Bytes& expected);

/// Gives the bytes of a file the checksum that fits them.
Bytes resealed(Bytes bytes);

/// A folder that lasts as long as this does.
class Scratch {
public:
    Scratch();
    ~Scratch();
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;

    std::filesystem::path operator/(const char* name) const { return path_ / name; }
    [[nodiscard]] std::ptrdiff_t file_count() const;

private:
    std::filesystem::path path_;
};

}  // namespace cairn::test
