#pragma once

#include <cairn/checkpoint.hpp>
#include <memory>

#include "geometry/inside.hpp"
#include "world/checks.hpp"
#include "world/image.hpp"
#include "world/simulation.hpp"

namespace cairn::core {

/// What a `Checkpoint` holds, of one world or of a whole ensemble.
class SavedState {
public:
    SavedState(Host& owner, bool with_events)
        : host(owner.shared_from_this()),
          tenant(owner.tenant()),
          image(owner.device(), owner.storage(), with_events) {}
    virtual ~SavedState() = default;

    [[nodiscard]] virtual std::uint64_t bytes() const { return image.bytes(); }

    std::shared_ptr<Host> host;
    std::uint64_t tenant;
    Image image;
    std::uint64_t steps = 0;
};

/// Throws unless the checkpoint is of that kind, and was made on that host.
template <class Saved>
Saved& saved_in(const Checkpoint& checkpoint, const Host& host) {
    if (Inside::state(checkpoint).host.get() != &host)
        throw Error(ErrorCode::StaleHandle, "the checkpoint belongs to another world; a snapshot can move");
    if (Inside::state(checkpoint).tenant != host.tenant())
        throw Error(ErrorCode::StaleHandle, "the checkpoint belongs to a lease that was released");
    auto* saved = dynamic_cast<Saved*>(&Inside::state(checkpoint));
    if (saved == nullptr)
        refuse("a checkpoint of one world and one of a whole ensemble cannot stand for each other");
    return *saved;
}

Checkpoint make_checkpoint(Simulation& world);
void save_checkpoint(Simulation& world, Checkpoint& checkpoint);
void restore_checkpoint(Simulation& world, const Checkpoint& checkpoint);

}  // namespace cairn::core
