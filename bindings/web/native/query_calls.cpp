/// Rays, casts, overlaps and closest points.
#include "bindings/web/native/calls.hpp"

namespace cairn::web {
namespace {

using AnyQuery = std::variant<Ray, ShapeCast, ShapeQuery, PointQuery>;

/// Calls `answer` with the queries as a list of their one kind.
template <class Answer>
auto as_batch(std::span<const AnyQuery> queries, const Answer& answer) {
    const auto like = [&]<class Kind>(const Kind& /*first*/) {
        std::vector<Kind> batch;
        batch.reserve(queries.size());
        for (const AnyQuery& query : queries) {
            if (!std::holds_alternative<Kind>(query))
                throw Error(ErrorCode::InvalidArgument, "the queries of a batch must be of one kind");
            batch.push_back(std::get<Kind>(query));
        }
        return answer(batch);
    };
    return queries.empty() ? like(Ray{}) : std::visit(like, queries.front());
}

std::vector<std::optional<Hit>> closest_of_each(Queries& queries, std::span<const AnyQuery> list,
                                                const QueryFilter& filter) {
    return as_batch(list, [&](const auto& batch) { return queries.closest(batch, filter); });
}
std::vector<bool> any_of_each(Queries& queries, std::span<const AnyQuery> list, const QueryFilter& filter) {
    return as_batch(list, [&](const auto& batch) { return queries.any(batch, filter); });
}
std::vector<std::vector<Hit>> all_of_each(Queries& queries, std::span<const AnyQuery> list,
                                          const QueryFilter& filter) {
    return as_batch(list, [&](const auto& batch) { return queries.all(batch, filter); });
}

template <auto of_each>
auto of_one(Queries& queries, const AnyQuery& query, const QueryFilter& filter) {
    auto answers = of_each(queries, {&query, 1}, filter);
    return typename decltype(answers)::value_type(std::move(answers[0]));
}

}  // namespace

template <class Binder>
void bind_queries(Binder& calls) {
    calls.add("World.queries", [](const World& world) { return Queries(world); });
    calls.add("Queries.closest(query, filter?)", &of_one<closest_of_each>, always);
    calls.add("Queries.any(query, filter?)", &of_one<any_of_each>, always);
    calls.add("Queries.all(query, filter?)", &of_one<all_of_each>, always);
    const char* const batched = "For queries of one kind, in one trip to the device.";
    calls.add("Queries.closestOfEach(queries, filter?)", &closest_of_each, always, batched);
    calls.add("Queries.anyOfEach(queries, filter?)", &any_of_each, always, batched);
    calls.add("Queries.allOfEach(queries, filter?)", &all_of_each, always, batched);

    calls.add(
        "Queries.createRayBatch(rays)",
        [](const Queries& queries, std::span<const Ray> rays) { return RayBatch(queries, rays); }, sometimes);
    calls.add("RayBatch.size", &RayBatch::size);
    calls.add("RayBatch.cast(frame?, filter?)", &RayBatch::cast, always);
    calls.add(
        "RayBatch.hits(first?, count?)",
        [](const RayBatch& rays, std::optional<std::uint32_t> from, std::optional<std::uint32_t> count) {
            const std::size_t first = from.value_or(0);
            return rays.hits(first, count.value_or(rays.size() - std::min(first, rays.size())));
        },
        always);

    calls.add(
        "Ensemble.createRaySensor(rays, carrier?, filter?)",
        [](const Ensemble& ensemble, std::span<const Ray> rays, std::optional<Body> carrier,
           const QueryFilter& filter) { return RaySensor(ensemble, rays, carrier.value_or(Body{}), filter); },
        sometimes, "Rays that are cast in every world, in the frame of `carrier` or else of the world.");
    calls.add("RaySensor.size", &RaySensor::size);
    calls.add("RaySensor.cast()", &RaySensor::cast, sometimes);
    calls.add("RaySensor.readDistances(into?)", &RaySensor::read_distances, always,
              "By world and then by ray: how far each got in the last cast.");
    calls.add("RaySensor.hits(world)", &RaySensor::hits, always);
}

CAIRN_FOR_BOTH_BINDERS(bind_queries);

}  // namespace cairn::web
