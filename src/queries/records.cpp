#include "queries/records.hpp"

#include <algorithm>
#include <cmath>

#include "geometry/packing.hpp"
#include "state/filters.hpp"

namespace cairn::core {
namespace {

/// A cast stops within this of touching, in metres before the length scale.
constexpr float cast_tolerance = 1e-4f;

float tolerance_in(const Simulation& simulation) {
    return cast_tolerance * simulation.settings().length_scale;
}

Vec3 checked_direction(cairn::Vec3 direction) {
    check_vector("direction", direction);
    const double x = direction.x, y = direction.y, z = direction.z;
    const double length = std::sqrt(x * x + y * y + z * z);
    if (length == 0) refuse("direction must not be zero");
    return {float(x / length), float(y / length), float(z / length)};
}

float checked_distance(float distance) {
    return min(check_range("max_distance", distance, 0, infinity), max_query_distance);
}

Shape checked_shape(const cairn::Shape& shape) {
    const Shape packed = make_shape(shape, 0);
    if (packed.kind == ShapeKind::Plane || packed.kind == ShapeKind::Mesh)
        refuse("a query's shape must be convex and finite, not a plane, mesh or height field");
    return packed;
}

u32 ignored_id(Body body, const Simulation& simulation) {
    return body == Body{} ? none : simulation.registry().id_of(body);
}

std::vector<u32> sorted_ids(std::span<const Body> bodies, const Registry& registry) {
    std::vector<u32> ids = registry.ids_of(bodies);
    std::ranges::sort(ids);
    return ids;
}

}  // namespace

RayQuery record_of(const cairn::Ray& ray, const Simulation& simulation) {
    return {check_vector("origin", ray.origin), checked_distance(ray.max_distance),
            checked_direction(ray.direction), ignored_id(ray.ignore, simulation)};
}

CastQuery record_of(const ShapeCast& cast, const Simulation& simulation) {
    return {checked_shape(cast.shape),
            check_pose("start", cast.start),
            checked_distance(cast.max_distance),
            checked_direction(cast.direction),
            ignored_id(cast.ignore, simulation),
            tolerance_in(simulation),
            {}};
}

DistanceQuery record_of(const ShapeQuery& query, const Simulation& simulation) {
    return {checked_shape(query.shape),
            check_pose("pose", query.pose),
            checked_distance(query.max_distance),
            ignored_id(query.ignore, simulation),
            {}};
}

DistanceQuery record_of(const PointQuery& query, const Simulation& simulation) {
    return {{splat(0), ShapeKind::Sphere, 0, 0, 0, 0},
            {no_rotation(), check_vector("point", query.point)},
            checked_distance(query.max_distance),
            ignored_id(query.ignore, simulation),
            {}};
}

PreparedFilter prepare_filter(const QueryFilter& filter, const Registry& registry) {
    std::vector<u32> bodies = sorted_ids(filter.exclude, registry);
    if (filter.include) {
        std::vector<u32> included = sorted_ids(*filter.include, registry);
        std::erase_if(included, [&](u32 id) { return std::ranges::binary_search(bodies, id); });
        bodies = std::move(included);
    }
    const Filter like = filter.collides_like.value_or(Filter{});
    if (filter.collides_like && filter.mask) refuse("a query filter takes collides_like or mask, not both");
    const std::uint64_t mask = filter.mask.value_or(like.mask);

    Selection selection = {};
    selection.filter = filter_of({like.membership, mask});
    selection.body_count = u32(bodies.size());
    selection.lists_included = filter.include.has_value();
    selection.by_mask = filter.collides_like || filter.mask;
    selection.by_membership = filter.collides_like.has_value();
    selection.triggers = filter.triggers;
    return {selection, std::move(bodies)};
}

std::optional<Hit> hit_of(const HitRecord& record, const Registry& registry) {
    if (record.collider == none) return std::nullopt;
    return Hit{.body = {record.body & ~inside_bit, record.body_generation, registry.serial()},
               .collider = {record.collider, record.collider_generation, registry.serial()},
               .triangle = record.triangle == none ? std::nullopt : std::optional(record.triangle),
               .distance = record.distance,
               .point = to_public(record.point),
               .normal = to_public(record.normal),
               .inside = has(record.body, inside_bit)};
}

}  // namespace cairn::core
