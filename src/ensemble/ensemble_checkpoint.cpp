#include "ensemble/ensemble_host.hpp"
#include "world/checkpoint.hpp"

namespace cairn::core {
namespace {

struct SavedEnsemble final : SavedState {
    explicit SavedEnsemble(Host& owner) : SavedState(owner, /*with_events=*/true) {}

    struct World {
        Contents contents;
        u32 resets;
        bool paused;
    };

    [[nodiscard]] std::uint64_t bytes() const override {
        return image.bytes() + forces.capacity() * sizeof(u32);
    }

    std::vector<World> worlds;
    DeviceArray<u32> forces{host->device(), "saved forces"};
    bool has_forces = false;
};

Moves each_in_place(EnsembleHost& host) {
    std::vector<Move> moves;
    moves.reserve(host.size());
    for (u32 number = 0; number < host.size(); ++number) moves.push_back({number, number});
    return upload_moves(host.device(), host.storage(), moves);
}

}  // namespace

Checkpoint make_checkpoint(EnsembleHost& host) {
    auto checkpoint = Inside::wrap<Checkpoint>(std::make_unique<SavedEnsemble>(host));
    save_checkpoint(host, checkpoint);
    return checkpoint;
}

void save_checkpoint(EnsembleHost& host, Checkpoint& checkpoint) {
    auto& saved = saved_in<SavedEnsemble>(checkpoint, host);
    Exchange& exchange = host.exchange();
    const bool has_forces = exchange.is_open(Field::BodyForces);
    host.catch_up();
    host.flush();
    if (has_forces) saved.forces.reserve(exchange.words(Field::BodyForces));
    saved.image.reserve(host.size());

    saved.image.save(each_in_place(host));
    saved.has_forces = has_forces;
    if (has_forces) {
        host.device().copy(saved.forces.span().data, exchange.open(Field::BodyForces).data,
                           exchange.words(Field::BodyForces) * sizeof(u32));
    }
    saved.steps = host.steps();
    saved.worlds.clear();
    saved.worlds.reserve(host.size());
    for (u32 number = 0; number < host.size(); ++number)
        saved.worlds.push_back(
            {host.world(number).contents(), host.resets_of(number), host.roster().is_paused(number)});
}

void restore_checkpoint(EnsembleHost& host, const Checkpoint& checkpoint) {
    const auto& saved = saved_in<SavedEnsemble>(checkpoint, host);
    Exchange& exchange = host.exchange();
    host.drain();
    host.catch_up();

    saved.image.restore(each_in_place(host));
    host.refresh(host.roster().all(), /*clear_forces=*/true);
    if (saved.has_forces) {
        host.device().copy(exchange.open(Field::BodyForces).data, saved.forces.span().data,
                           exchange.words(Field::BodyForces) * sizeof(u32));
    }
    host.set_steps(saved.steps);
    for (u32 number = 0; number < host.size(); ++number) {
        host.assume(number, saved.worlds[number].contents);
        host.set_resets(number, saved.worlds[number].resets);
        host.roster().set_paused(number, saved.worlds[number].paused);
    }
}

}  // namespace cairn::core
