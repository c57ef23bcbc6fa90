#pragma once

#include <cairn/snapshot.hpp>
#include <memory>
#include <string>

#include "snapshot/world_image.hpp"

namespace cairn::core {

struct SnapshotData {
    std::string notes{};
    std::shared_ptr<const WorldImage> world{};
};

Snapshot snapshot_of(std::shared_ptr<const WorldImage> world);

/// Throws if it is a snapshot of an ensemble.
const std::shared_ptr<const WorldImage>& lone_world_in(const Snapshot& snapshot);

}  // namespace cairn::core
