#include "world/edits.hpp"

#include <algorithm>

#include "collision/fat_boxes.hpp"
#include "world/storage.hpp"

namespace cairn::core {
namespace {

template <class Item, class MakeKernel>
void apply_in_chunks(Device& device, const std::vector<Item>& items, Span<Item> staged, u32 chunk,
                     MakeKernel make_kernel) {
    for (std::size_t first = 0; first < items.size(); first += chunk) {
        const auto count = u32(std::min<std::size_t>(chunk, items.size() - first));
        upload(device, staged, 0, std::span(items).subspan(first, count));
        Pass pass;
        pass.stage("edits");
        pass.for_each(count, make_kernel(count));
        device.run(pass);
    }
}

}  // namespace

void apply_edits(Device& device, const Arrays& arrays, Edits& edits) {
    if (edits.empty()) return;
    std::stable_sort(edits.commands.begin(), edits.commands.end(),
                     [](const Command& a, const Command& b) { return a.body < b.body; });

    const State& state = arrays.state;
    const Staging& staging = arrays.staging;
    apply_in_chunks(device, edits.bodies, staging.bodies, staging.chunk, [&](u32 count) {
        return CreateBodies{staging.bodies, count, state.bodies, state.joints,
                            arrays.solver.integration.mobility};
    });
    apply_in_chunks(device, edits.colliders, staging.colliders, staging.chunk, [&](u32 count) {
        return CreateColliders{staging.colliders, count, state.colliders};
    });
    apply_in_chunks(device, edits.joints, staging.joints, staging.joint_chunk, [&](u32 count) {
        return EditJoints{staging.joints, count, state.bodies, state.joints};
    });
    apply_in_chunks(device, edits.commands, staging.commands, staging.chunk, [&](u32 count) {
        return ApplyCommands{staging.commands, count, state.bodies, state.colliders, state.joints};
    });

    Pass pass;
    pass.stage("edits");
    pass.for_each(state.collider_capacity, BoxEditedColliders{state.bodies, state.colliders});
    if (!edits.commands.empty()) wake_islands(pass, state);
    device.run(pass);
}

}  // namespace cairn::core
