/// For the engine's own use.
#pragma once

#include <memory>
#include <utility>

namespace cairn::core {

class Simulation;

/// A share in a simulation. A batch revokes it, with all of its copies, when a lease ends.
class Access {
public:
    explicit Access(std::shared_ptr<Simulation> simulation)
        : grant_(std::make_shared<std::shared_ptr<Simulation>>(std::move(simulation))) {}

    /// These throw `StaleHandle` once it has been revoked, or moved from.
    [[nodiscard]] const std::shared_ptr<Simulation>& share() const;
    Simulation& operator*() const { return *share(); }
    Simulation* operator->() const { return share().get(); }

    void revoke() { grant_->reset(); }

private:
    std::shared_ptr<std::shared_ptr<Simulation>> grant_;
};

}  // namespace cairn::core
