#include "batch/tenancies.hpp"

#include <atomic>

namespace cairn::core {
namespace {

std::uint64_t next_serial() {
    static std::atomic<std::uint64_t> last{0};
    return ++last;
}

}  // namespace

Tenancies::Tenancies() : serial_(next_serial()) {}

Tenancies::~Tenancies() {
    for (Entry& entry : entries_) {
        if (entry.tenancy) entry.tenancy->access.revoke();
    }
}

Tenancy& Tenancies::begin(Residency::Place slot) {
    if (free_indices_.empty()) {
        free_indices_.push_back(u32(entries_.size()));
        entries_.emplace_back();
    }
    const u32 index = free_indices_.back();
    free_indices_.pop_back();
    Entry& entry = entries_[index];
    return entry.tenancy.emplace(Tenancy{.lease = {index, ++entry.generation, serial_},
                                         .slot = slot,
                                         .access = Access(slot->simulation),
                                         .origin = slot->simulation->contents().origin});
}

void Tenancies::end(Tenancy& tenancy) {
    const Lease lease = tenancy.lease;
    tenancy.access.revoke();
    entries_[lease.index].tenancy.reset();
    // An index whose generations have run out is not used again.
    if (lease.generation != none) free_indices_.push_back(lease.index);
}

bool Tenancies::contains(Lease lease) const {
    if (lease.index >= entries_.size()) return false;
    const std::optional<Tenancy>& tenancy = entries_[lease.index].tenancy;
    return tenancy && tenancy->lease == lease;
}

Tenancy& Tenancies::at(Lease lease) {
    if (contains(lease)) return *entries_[lease.index].tenancy;
    throw Error(ErrorCode::StaleHandle, lease == Lease{}         ? "the lease is null"
                                        : lease.batch != serial_ ? "the lease belongs to another batch"
                                                                 : "the lease was released");
}

std::vector<Tenancy*> Tenancies::all() {
    std::vector<Tenancy*> live;
    for (Entry& entry : entries_) {
        if (entry.tenancy) live.push_back(&*entry.tenancy);
    }
    return live;
}

}  // namespace cairn::core
