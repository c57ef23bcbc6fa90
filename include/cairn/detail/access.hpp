/// No part of the API, as is all of `cairn::core`.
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

/// A world's own. Only its const methods get through, so that no change can escape a recording by oversight.
class GuardedAccess : public Access {
public:
    using Access::Access;
    explicit GuardedAccess(Access access) : Access(std::move(access)) {}

    using Access::operator*;
    using Access::operator->;
    /// Use `change`, of src/api/calls.hpp.
    void operator*() = delete;
    void operator->() = delete;

    /// For a method that changes nothing, or that tells the recorder itself.
    [[nodiscard]] Simulation& unrecorded() const { return *share(); }
};

}  // namespace cairn::core
