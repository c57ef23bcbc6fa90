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

/// Each chunk of commands takes along the revisions that it names.
void apply_commands(Device& device, const Arrays& arrays, const Edits& edits) {
    const State& state = arrays.state;
    const Staging& staging = arrays.staging;
    std::vector<Command> commands = edits.commands;
    std::ranges::stable_sort(commands, {}, &Command::body);
    std::vector<std::vector<NewBody>> revisions(divide_up(u32(commands.size()), staging.chunk));
    for (std::size_t i = 0; i < commands.size(); ++i) {
        if (commands[i].action != Action::Revise) continue;
        std::vector<NewBody>& chunk = revisions[i / staging.chunk];
        chunk.push_back(edits.revisions[commands[i].index]);
        commands[i].index = u32(chunk.size() - 1);
    }

    auto next = revisions.cbegin();
    apply_in_chunks(device, commands, staging.commands, staging.chunk, [&](u32 count) {
        if (const std::span<const NewBody> chunk = *next++; !chunk.empty())
            upload(device, staging.bodies, 0, chunk);
        return ApplyCommands{
            staging.commands,
            {state.counters, staging.portion, count},
            staging.bodies,
            {state.bodies, state.colliders, state.joints, arrays.solver.integration.mobility}};
    });
}

}  // namespace

void apply_edits(Device& device, const Arrays& arrays, const Edits& edits) {
    if (edits.empty()) return;

    const State& state = arrays.state;
    const Staging& staging = arrays.staging;
    apply_in_chunks(device, edits.settings, staging.settings, 1, [&](u32 count) {
        return ApplySettings{staging.settings, {state.counters, staging.portion, count}, state.settings};
    });
    apply_in_chunks(device, edits.bodies, staging.bodies, staging.chunk, [&](u32 count) {
        return CreateBodies{staging.bodies,
                            {state.counters, staging.portion, count},
                            state.bodies,
                            state.joints,
                            arrays.solver.integration.mobility};
    });
    apply_in_chunks(device, edits.colliders, staging.colliders, staging.chunk, [&](u32 count) {
        return EditColliders{staging.colliders, {state.counters, staging.portion, count}, state.colliders};
    });
    apply_in_chunks(device, edits.joints, staging.joints, staging.joint_chunk, [&](u32 count) {
        return EditJoints{
            staging.joints, {state.counters, staging.portion, count}, state.bodies, state.joints};
    });
    apply_commands(device, arrays, edits);

    Pass pass;
    pass.stage("edits");
    pass.for_each(state.collider_capacity, BoxEditedColliders{state.bodies, state.colliders});
    if (!edits.commands.empty()) wake_islands(pass, state, arrays.waking, state.events.for_next_step());
    device.run(pass);
}

}  // namespace cairn::core
