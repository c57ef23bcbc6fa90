/// Checks the caller's queries, and turns them into what kernels read. Turns hits back.
#pragma once

#include <cairn/error.hpp>
#include <cairn/queries.hpp>
#include <span>
#include <string>
#include <vector>

#include "queries/ray_query.hpp"
#include "queries/shape_queries.hpp"
#include "world/checks.hpp"
#include "world/simulation.hpp"

namespace cairn::core {

/// A hull's `Shape::data` is left for the caller.
RayQuery record_of(const cairn::Ray& ray, const Simulation& simulation);
CastQuery record_of(const ShapeCast& cast, const Simulation& simulation);
DistanceQuery record_of(const ShapeQuery& query, const Simulation& simulation);
DistanceQuery record_of(const PointQuery& query, const Simulation& simulation);

template <class Q>
auto records_of(std::span<const Q> batch, const Simulation& simulation) {
    std::vector<decltype(record_of(batch[0], simulation))> records;
    records.reserve(batch.size());
    check_each("query", batch, [&](const Q& query) { records.push_back(record_of(query, simulation)); });
    return records;
}

/// A selection without its span, and the ids that belong there.
struct PreparedFilter {
    Selection selection;
    std::vector<u32> bodies;
};

PreparedFilter prepare_filter(const QueryFilter& filter, const Registry& registry);

std::optional<Hit> hit_of(const HitRecord& record, const Registry& registry);

}  // namespace cairn::core
