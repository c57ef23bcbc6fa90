#pragma once

#include <cairn/snapshot.hpp>
#include <memory>
#include <string>

#include "snapshot/world_image.hpp"

namespace cairn::core {

struct SnapshotData {
    std::string notes{};
    SharedImage world{};  ///< Just one of these two is there.
    std::shared_ptr<const EnsembleImage> ensemble{};
};

Snapshot snapshot_of(SharedImage world);
Snapshot snapshot_of(EnsembleImage ensemble);

/// These throw if it is of the other kind.
const SharedImage& lone_world_in(const Snapshot& snapshot);
const EnsembleImage& ensemble_in(const Snapshot& snapshot);

/// Each world's and each start's, with repeats.
std::vector<const WorldImage*> images_in(const EnsembleImage& ensemble);

}  // namespace cairn::core
