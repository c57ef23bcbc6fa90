#include "world/edits.hpp"

#include <algorithm>

#include "collision/fat_boxes.hpp"
#include "world/courier.hpp"

namespace cairn::core {
namespace {

/// Groups each world's commands by body, which keeps each body's in order. A chunk of them takes along the
/// revisions that it names.
void apply_commands(Device& device, const Arrays& arrays, std::span<const WorldEdits> worlds) {
    const Staging& staging = arrays.staging;
    std::vector<const NewBody*> revisions;
    Courier courier(device, arrays, staging.commands, staging.chunk,
                    [&](Portion portion, std::span<Command> chunk) {
                        std::vector<NewBody> named;
                        for (Command& command : chunk) {
                            if (command.action != Action::Revise) continue;
                            named.push_back(*revisions[command.index]);
                            command.index = u32(named.size() - 1);
                        }
                        if (!named.empty()) upload<NewBody>(device, staging.bodies, 0, named);
                        return ApplyCommands{staging.commands, portion, staging.bodies, body_actions(arrays)};
                    });

    std::vector<Command> commands;
    for (const auto& [world, edits] : worlds) {
        commands = edits->commands;
        std::ranges::stable_sort(commands, {}, &Command::body);
        for (Command& command : commands) {
            if (command.action != Action::Revise) continue;
            revisions.push_back(&edits->revisions[command.index]);
            command.index = u32(revisions.size() - 1);
        }
        courier.add(world, commands);
    }
    courier.send();
}

}  // namespace

void Edits::write_words(WordTable table, u32 first, std::span<const std::byte> bytes) {
    for (; !bytes.empty(); first += edit_cell) {
        const std::size_t size = std::min(bytes.size(), sizeof(WordEdit::words));
        WordEdit edit = {
            .words = {}, .table = table, .first = first, .count = u32(size / sizeof(u32)), .padding = 0};
        std::memcpy(edit.words, bytes.data(), size);
        bytes = bytes.subspan(size);
        const auto [place, is_new] =
            word_places.try_emplace(std::uint64_t(table) << 32u | first, words.size());
        (is_new ? words.emplace_back() : words[place->second]) = edit;
    }
}

void apply_edits(Device& device, const Arrays& arrays, std::span<const WorldEdits> worlds) {
    if (worlds.empty()) return;
    const State& state = arrays.state;
    const Staging& staging = arrays.staging;
    const auto apply = [&](auto list, auto staged, u32 room, const auto& make_kernel) {
        Courier courier(device, arrays, staged, room,
                        [&](Portion portion, auto) { return make_kernel(portion); });
        for (const auto& [world, edits] : worlds) courier.add(world, edits->*list);
        courier.send();
    };
    apply(&Edits::settings, staging.settings, staging.settings_chunk, [&](Portion portion) {
        return ApplySettings{staging.settings, portion, state.settings};
    });
    apply(&Edits::bodies, staging.bodies, staging.chunk, [&](Portion portion) {
        return CreateBodies{staging.bodies, portion, state.bodies, state.joints,
                            arrays.solver.integration.mobility};
    });
    apply(&Edits::colliders, staging.colliders, staging.chunk, [&](Portion portion) {
        return EditColliders{staging.colliders, portion, state.colliders};
    });
    apply(&Edits::joints, staging.joints, staging.joint_chunk, [&](Portion portion) {
        return EditJoints{staging.joints, portion, state.bodies, state.joints};
    });
    apply(&Edits::words, staging.words, staging.word_chunk, [&](Portion portion) {
        const Vehicles& vehicles = state.vehicles;
        return EditWords{staging.words,
                         portion,
                         state.joints.skeletons.table,
                         vehicles.records.words,
                         vehicles.wheels.words,
                         vehicles.numbers,
                         state.characters.records.words,
                         state.breakables.words,
                         state.deformables.records.words,
                         state.continuum.table,
                         state.continuum.groups.words};
    });
    apply_commands(device, arrays, worlds);
    if (state.continuum.mote_capacity + state.continuum.cell_capacity != 0)
        apply_continuum_edits(device, arrays, worlds);
    if (state.deformables.capacity != 0) apply_deformable_edits(device, arrays, worlds);

    std::vector<u32> changed;
    for (const auto& [world, edits] : worlds) {
        if (!edits->colliders.empty() || !edits->commands.empty() || !edits->deformables.empty())
            changed.push_back(world);
    }
    if (changed.empty()) return;
    Pass pass;
    pass.run_in(upload_worlds(device, arrays, changed));
    follow_edits(pass, arrays);
    device.run(pass);
}

void apply_edits(Device& device, const Arrays& arrays, const Edits& edits) {
    const WorldEdits only = {0, &edits};
    if (!edits.empty()) apply_edits(device, arrays, {&only, 1});
}

void follow_edits(Pass& pass, const Arrays& arrays) {
    const State& state = arrays.state;
    pass.stage("edits");
    pass.for_each(state.collider_capacity, BoxEditedColliders{state.bodies, state.colliders});
    wake_islands(pass, state, arrays.waking, state.events.for_next_step());
}

void align_and_follow_edits(Pass& pass, const Arrays& arrays) {
    if (arrays.state.articulation_capacity != 0) {
        pass.stage("edits");
        align_links(pass, arrays.state);
        pass.for_each(1, ClearCounters{arrays.state.counters, counter::astray_articulations, 1});
    }
    follow_edits(pass, arrays);
}

Worlds listed_worlds(const Arrays& arrays, Span<u32> list, u32 expected) {
    // A colour holds a constraint for every two bodies at most.
    return {.list = list, .expected = expected, .width = divide_up(arrays.state.body_capacity, 2)};
}

Worlds upload_worlds(Device& device, const Arrays& arrays, std::span<const u32> worlds) {
    if (worlds.size() == 1) return {.only = worlds.front()};
    std::vector<u32> words = {u32(worlds.size())};
    words.insert(words.end(), worlds.begin(), worlds.end());
    upload<u32>(device, arrays.staging.worlds, 0, words);
    return listed_worlds(arrays, arrays.staging.worlds, u32(worlds.size()));
}

}  // namespace cairn::core
