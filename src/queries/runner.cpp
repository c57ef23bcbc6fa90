#include "queries/runner.hpp"

namespace cairn::core {

Answers QueryRunner::make_room(Wanted wanted, u32 count) {
    hits_.reserve(wanted == Wanted::Any ? 0 : count);
    words_.reserve(wanted == Wanted::Closest ? 0 : count);
    const Atomic zero = {0};
    total_.assign(std::span(&zero, wanted == Wanted::All ? 1 : 0));
    return {wanted, hits_.span(), words_.span(), total_.span(), min(hits_.capacity(), words_.capacity())};
}

std::vector<HitRecord> QueryRunner::closest_hits(std::size_t first, std::size_t count) const {
    return items_of<HitRecord>(*hits_.request(first, count));
}

std::vector<u32> QueryRunner::any_hits(std::size_t count) const {
    return items_of<u32>(*words_.request(0, count));
}

std::optional<HitPool> QueryRunner::all_hits() {
    const u32 total = items_of<u32>(*total_.request(0, 1))[0];
    if (total == 0) return HitPool{};
    if (total > min(hits_.capacity(), words_.capacity())) {
        hits_.reserve(total);
        words_.reserve(total);
        return std::nullopt;
    }
    const auto hits = hits_.request(0, total);
    const auto queries = words_.request(0, total);
    return HitPool{items_of<HitRecord>(*hits), items_of<u32>(*queries)};
}

}  // namespace cairn::core
