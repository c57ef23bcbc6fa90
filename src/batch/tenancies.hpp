#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "batch/residency.hpp"
#include "geometry/inside.hpp"

namespace cairn::core {

/// What a lease names.
struct Tenancy {
    Lease lease;
    Residency::Place slot;
    Access access;  ///< Shared with all that is borrowed through the lease, and revoked when that ends.
    Vec3d origin;   ///< The one that it began with.
    bool active = true;
    bool submitted = false;                 ///< Since it was last waited for.
    std::optional<LeaseFailure> failure{};  ///< Not yet collected.

    [[nodiscard]] World world() const { return Inside::wrap<World>(access); }
    [[nodiscard]] u32 body_count() const { return access->registry().body_count(); }
};

/// Gives out leases, and tells live ones from stale.
class Tenancies {
public:
    Tenancies();
    ~Tenancies();
    Tenancies(const Tenancies&) = delete;
    Tenancies& operator=(const Tenancies&) = delete;

    Tenancy& begin(Residency::Place slot);
    void end(Tenancy& tenancy);

    [[nodiscard]] bool contains(Lease lease) const;
    /// Throws `StaleHandle`, with the reason.
    [[nodiscard]] Tenancy& at(Lease lease);
    /// In order of index.
    [[nodiscard]] std::vector<Tenancy*> all();

private:
    struct Entry {
        u32 generation = 0;
        std::optional<Tenancy> tenancy{};
    };

    std::uint64_t serial_;
    std::deque<Entry> entries_;
    std::vector<u32> free_indices_;
};

}  // namespace cairn::core
