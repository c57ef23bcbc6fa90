#include "world/checkpoint.hpp"

#include <utility>

namespace cairn {

Checkpoint::Checkpoint(std::unique_ptr<core::SavedState> state) : state_(std::move(state)) {}
Checkpoint::~Checkpoint() = default;
Checkpoint::Checkpoint(Checkpoint&&) noexcept = default;
Checkpoint& Checkpoint::operator=(Checkpoint&&) noexcept = default;

std::uint64_t Checkpoint::steps() const { return state().steps; }
std::uint64_t Checkpoint::memory_bytes() const { return state().bytes(); }

core::SavedState& Checkpoint::state() const {
    if (!state_) throw Error(ErrorCode::StaleHandle, "the checkpoint has been moved from");
    return *state_;
}

namespace core {
namespace {

struct SavedWorld final : SavedState {
    explicit SavedWorld(Host& owner) : SavedState(owner, /*with_events=*/false) {}

    Contents contents;
    /// The unread ones. Their log is far larger than a small world, and mostly empty.
    std::vector<EventRecord> events;
};

Moves one_move(Host& host, const Move& move) {
    return upload_moves(host.device(), host.storage(), {&move, 1});
}

}  // namespace

Checkpoint make_checkpoint(Simulation& world) {
    auto checkpoint = Inside::wrap<Checkpoint>(std::make_unique<SavedWorld>(world.host()));
    save_checkpoint(world, checkpoint);
    return checkpoint;
}

void save_checkpoint(Simulation& world, Checkpoint& checkpoint) {
    auto& saved = saved_in<SavedWorld>(checkpoint, world.host());
    const EventLog& log = world.settle().state.events;
    saved.image.reserve(1);
    const u32 unread = log.capacity == 0
                           ? 0
                           : items_of<u32>(*request_counters(world.device(), log.counters))[counter::events];
    saved.events = download(world.device(), log.records, min(unread, log.capacity));
    saved.image.save(one_move(world.host(), {.to = 0, .from = world.number()}));
    saved.contents = world.contents();
    saved.steps = world.steps();
}

void restore_checkpoint(Simulation& world, const Checkpoint& checkpoint) {
    const auto& saved = saved_in<SavedWorld>(checkpoint, world.host());
    world.replace(saved.contents, saved.steps, [&](const Arrays& arrays) {
        if (!saved.events.empty())
            upload<EventRecord>(world.device(), arrays.state.events.records, 0, saved.events);
        saved.image.restore(one_move(world.host(), {.to = world.number(), .from = 0}));
    });
}

}  // namespace core
}  // namespace cairn
