/// The templates of `Queries`. Rays instantiate them apart from the rest, so that they link alone.
#pragma once

#include <algorithm>
#include <cairn/queries.hpp>
#include <tuple>

#include "geometry/packing.hpp"
#include "queries/runner.hpp"

namespace cairn::core {

/// So many queries go to the device at a time. Their records fit the smallest binding that WebGPU allows.
constexpr std::size_t query_chunk = std::size_t{1} << 20u;

/// Puts the queries' hulls in the world's geometry buffer, for as long as the leases live.
template <class Q, class Record>
std::vector<GeometryLease> lend_hulls(Host& host, std::span<const Q> batch, std::vector<Record>& records) {
    std::vector<cairn::Shape> hulls;
    for (const Q& query : batch) {
        if (geometry_key(query.shape) != nullptr) hulls.push_back(query.shape);
    }
    if (hulls.empty()) return {};
    std::vector<GeometryLease> leases = host.make_room({}, hulls);
    for (std::size_t i = 0; i < batch.size(); ++i) {
        if (geometry_key(batch[i].shape) == nullptr) continue;
        records[i].shape.data = *leases.emplace_back(host.geometry().lease_for_query(batch[i].shape));
    }
    return leases;
}

/// Runs a batch chunk by chunk. `collect(first, count)` takes a chunk's answers, or asks for it to run again.
template <class Q, class Collect>
void run_batch(QueryRunner& runner, std::span<const Q> batch, const QueryFilter& filter, Wanted wanted,
               const Collect& collect) {
    Simulation& simulation = *runner.simulation();
    auto records = records_of(batch, simulation);
    const PreparedFilter prepared = prepare_filter(filter, simulation.registry());
    std::vector<GeometryLease> hulls;
    if constexpr (requires { batch[0].shape; }) hulls = lend_hulls(simulation.host(), batch, records);
    for (std::size_t first = 0; first < batch.size(); first += query_chunk) {
        const auto count = u32(std::min(query_chunk, batch.size() - first));
        const auto queries = runner.send(std::span(std::as_const(records)).subspan(first, count));
        do {
            runner.launch(queries, count, {no_rotation(), {}}, prepared, wanted);
        } while (!collect(first, count));
    }
}

}  // namespace cairn::core

namespace cairn {

template <class Q>
std::vector<std::optional<Hit>> Queries::find_closest(std::span<const Q> batch, const QueryFilter& filter) {
    std::vector<std::optional<Hit>> hits;
    hits.reserve(batch.size());
    core::run_batch(*runner_, batch, filter, core::Wanted::Closest,
                    [&](std::size_t /*first*/, core::u32 count) {
                        for (const core::HitRecord& record : runner_->closest_hits(0, count))
                            hits.push_back(hit_of(record, runner_->simulation()->registry()));
                        return true;
                    });
    return hits;
}

template <class Q>
std::vector<bool> Queries::find_any(std::span<const Q> batch, const QueryFilter& filter) {
    std::vector<bool> answers;
    answers.reserve(batch.size());
    core::run_batch(*runner_, batch, filter, core::Wanted::Any, [&](std::size_t /*first*/, core::u32 count) {
        for (const core::u32 word : runner_->any_hits(count)) answers.push_back(word != 0);
        return true;
    });
    return answers;
}

template <class Q>
std::vector<std::vector<Hit>> Queries::find_all(std::span<const Q> batch, const QueryFilter& filter) {
    std::vector<std::vector<Hit>> lists(batch.size());
    core::run_batch(*runner_, batch, filter, core::Wanted::All, [&](std::size_t first, core::u32 /*count*/) {
        const std::optional<core::HitPool> pool = runner_->all_hits();
        if (!pool) return false;
        for (std::size_t i = 0; i < pool->hits.size(); ++i) {
            if (const auto hit = hit_of(pool->hits[i], runner_->simulation()->registry()))
                lists[first + pool->queries[i]].push_back(*hit);
        }
        return true;
    });
    for (std::vector<Hit>& hits : lists)
        std::ranges::sort(hits, {},
                          [](const Hit& hit) { return std::tuple(hit.distance, hit.collider.index); });
    return lists;
}

#define CAIRN_INSTANTIATE_QUERY(Q)                                                                          \
    template std::vector<std::optional<Hit>> Queries::find_closest(std::span<const Q>, const QueryFilter&); \
    template std::vector<bool> Queries::find_any(std::span<const Q>, const QueryFilter&);                   \
    template std::vector<std::vector<Hit>> Queries::find_all(std::span<const Q>, const QueryFilter&)

}  // namespace cairn
