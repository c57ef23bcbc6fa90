/// Random queries into a clutter of all kinds of shapes, against a search of every shape in double precision.
#include <algorithm>

#include "cube_mesh.hpp"
#include "geometry/reference.hpp"
#include "geometry/samples.hpp"
#include "support/devices.hpp"

#include <cairn/cairn.hpp>

namespace cairn::test {
namespace {

Vec3 floats_of(const Point& p) { return {float(p.x), float(p.y), float(p.z)}; }

struct Item {
    Body body;
    Solid solid;
    Point center;
    bool hollow;  ///< A mesh, for which the solid box that it wraps stands in.
};

/// No item or query reaches farther than this from its origin.
constexpr double reach = 1.7;

/// Where a line enters and leaves a solid. Its level along the line is convex.
struct Passage {
    double least_level, entry, exit;
};

Passage passage_through(const Item& item, const Point& origin, const Point& direction) {
    const auto level = [&](double t) { return item.solid.level(origin + t * direction); };
    const double middle = dot(item.center - origin, direction);
    if (norm(origin + middle * direction - item.center) > reach) return {1, 0, 0};
    double low = middle - reach;
    double high = middle + reach;
    for (int i = 0; i < 40; ++i) {
        const double third = (high - low) / 3;
        if (level(low + third) < level(high - third)) {
            high -= third;
        } else {
            low += third;
        }
    }
    const auto surface_towards = [&](double outside) {
        double inside = low;
        for (int i = 0; i < 30; ++i)
            (level((inside + outside) / 2) < 0 ? inside : outside) = (inside + outside) / 2;
        return inside;
    };
    return {level(low), surface_towards(middle - reach), surface_towards(middle + reach)};
}

Solid solid_after(const ShapeCast& cast, double distance) {
    const Point position = point_of(cast.start.position) + distance * unit(point_of(cast.direction));
    return Solid(cast.shape, {floats_of(position), cast.start.rotation});
}

/// How far a cast goes until it is `gap` from an item, by Newton's method on that convex function.
double distance_until(double gap, const ShapeCast& cast, const Item& item) {
    const Point direction = unit(point_of(cast.direction));
    if (norm(cross(item.center - point_of(cast.start.position), direction)) > 1.4 * reach) return infinity;
    for (double distance = 0; distance <= cast.max_distance;) {
        const Separation now = signed_distance(solid_after(cast, distance), item.solid);
        if (now.distance < gap + 1e-5) return distance;
        if (dot(now.normal, direction) < 1e-3) break;
        distance += (now.distance - gap) / dot(now.normal, direction);
    }
    return infinity;
}

const Hit* hit_on(const Item& item, const std::vector<Hit>& hits) {
    const auto hit = std::ranges::find(hits, item.body, &Hit::body);
    return hit == hits.end() ? nullptr : &*hit;
}

/// The point is on the surface, and the normal is that of a plane that touches the solid there.
void expect_on_surface(const Hit& hit, const Item& item, double tolerance) {
    EXPECT_NEAR(item.solid.level(point_of(hit.point)), 0, tolerance);
    EXPECT_NEAR(norm(point_of(hit.normal)), 1, 1e-5);
    EXPECT_NEAR(dot(point_of(hit.normal), point_of(hit.point)), item.solid.extent(point_of(hit.normal)),
                tolerance);
    EXPECT_EQ(hit.triangle.has_value(), item.hollow);
}

class BruteForce : public OnEveryDevice {
protected:
    /// The same clutter each time. Colliders are turned and shifted on their bodies.
    std::unique_ptr<World> make_clutter(const DeviceOptions& device) {
        auto world = std::make_unique<World>(WorldOptions{.device = device});
        Random chance(21);
        items.clear();
        for (int i = 0; i < 80; ++i) {
            const bool hollow = i % 8 == 7;
            const Shape shape = random_shape(hollow ? Family::Box : families[i % 8], 0.7f, chance);
            const Pose body = {chance.within(5), chance.rotation()};
            const Pose local = {chance.within(0.5f), chance.rotation()};
            const core::Vec3 p = to_transform(body) * to_transform(local).position;
            const Pose pose = {{p.x, p.y, p.z}, compose(body.rotation, local.rotation)};
            const ColliderDesc collider = {
                .shape = hollow ? Mesh{cube_mesh(2), std::get<Box>(shape).half_extents} : shape,
                .position = local.position,
                .rotation = local.rotation};
            items.push_back({world->add_body({.motion = i % 3 == 0 ? Motion::Static : Motion::Dynamic,
                                              .position = body.position,
                                              .rotation = body.rotation,
                                              .colliders = {collider}}),
                             Solid(shape, pose), point_of(pose.position), hollow});
        }
        return world;
    }

    /// All hits of each query, once the other ways of asking have been seen to agree with them.
    template <class Q>
    std::vector<std::vector<Hit>> ask(const std::vector<Q>& batch) {
        std::vector<std::vector<Hit>> on_cpu;
        if (kind() == DeviceKind::Cuda) on_cpu = Queries(*make_clutter({.kind = DeviceKind::Cpu})).all(batch);
        Queries queries(*make_clutter(options()));
        auto all = queries.all(batch);
        const auto closest = queries.closest(batch);
        const auto any = queries.any(batch);
        for (std::size_t i = 0; i < batch.size(); ++i) {
            EXPECT_TRUE(std::ranges::is_sorted(all[i], {}, &Hit::distance)) << i;
            EXPECT_EQ(closest[i], all[i].empty() ? std::nullopt : std::optional(all[i][0])) << i;
            EXPECT_EQ(any[i], !all[i].empty()) << i;
        }
        for (std::size_t i = 0; i < on_cpu.size(); ++i) {
            const auto facts = [](const Hit& h) {
                return std::tuple(h.collider.index, h.distance, h.point, h.normal);
            };
            EXPECT_TRUE(std::ranges::equal(all[i], on_cpu[i], {}, facts, facts)) << i;
        }
        return all;
    }

    /// Often along an axis, as are the sides of many items.
    Vec3 any_direction() {
        const Vec3 v = random.within(2);
        const Vec3 choices[] = {v, v, v, {v.x, 0, 0}, {0, v.y, 0}, {v.x, 0, v.z}};
        return choices[random.below(6)];
    }

    Random random{22};
    std::vector<Item> items;
};
CAIRN_TEST_ON_EVERY_DEVICE(BruteForce);

TEST_P(BruteForce, Rays) {
    make_clutter({.kind = DeviceKind::Cpu});
    std::vector<Ray> rays;
    for (std::size_t i = 0; i < 800; ++i) {
        const Vec3 direction = any_direction();
        const Point aim = items[i % items.size()].center + point_of(random.within(0.3f));
        const double back = i % 3 == 0 ? 0 : random.between(0, 8);
        rays.push_back(
            {floats_of(aim - back * unit(point_of(direction))), direction, i % 7 == 0 ? 3 : infinity});
    }
    const auto answers = ask(rays);
    int entries = 0;
    int exits = 0;
    for (std::size_t i = 0; i < rays.size(); ++i) {
        SCOPED_TRACE(i);
        for (const Item& item : items) {
            const auto [level, entry, exit] =
                passage_through(item, point_of(rays[i].origin), unit(point_of(rays[i].direction)));
            if (std::abs(level) < 1e-4) continue;
            const double distance = entry < 0 ? exit : entry;
            const Hit* hit = hit_on(item, answers[i]);
            ASSERT_EQ(hit != nullptr, level < 0 && distance > 0 && distance <= rays[i].max_distance);
            if (hit == nullptr) continue;
            EXPECT_NEAR(hit->distance, distance, 2e-4);
            EXPECT_EQ(hit->inside, entry < 0);
            EXPECT_EQ(dot(point_of(hit->normal), point_of(rays[i].direction)) > 0, hit->inside);
            expect_on_surface(*hit, item, 2e-5);
            ++(hit->inside ? exits : entries);
        }
    }
    EXPECT_GT(entries, 400);
    EXPECT_GT(exits, 100);
}

TEST_P(BruteForce, Casts) {
    std::vector<ShapeCast> casts;
    casts.reserve(70);
    for (int i = 0; i < 70; ++i) {
        casts.push_back({random_shape(families[i % 7], 0.5f, random),
                         {random.within(4), random.rotation()},
                         any_direction(),
                         i % 2 == 0 ? 4 : infinity});
    }
    const auto answers = ask(casts);
    int hits = 0;
    int stuck = 0;
    for (std::size_t i = 0; i < casts.size(); ++i) {
        SCOPED_TRACE(i);
        for (const Item& item : items) {
            const Hit* hit = hit_on(item, answers[i]);
            const double earliest = distance_until(2e-4, casts[i], item);
            if (earliest == 0 && item.hollow) continue;
            if (hit == nullptr) {
                EXPECT_TRUE(earliest == infinity || distance_until(-2e-4, casts[i], item) == infinity);
                continue;
            }
            EXPECT_GE(hit->distance, earliest);
            const double gap = signed_distance(solid_after(casts[i], hit->distance), item.solid).distance;
            EXPECT_EQ(hit->inside, gap < -1e-4);
            EXPECT_TRUE(hit->inside ? hit->distance == 0 : std::abs(gap - 5e-5) < 6e-5) << gap;
            expect_on_surface(*hit, item, hit->inside ? 0.02 : 2e-4);
            ++(hit->inside ? stuck : hits);
        }
    }
    EXPECT_GT(hits, 30);
    EXPECT_GT(stuck, 3);
}

TEST_P(BruteForce, Overlaps) {
    std::vector<ShapeQuery> overlaps;
    overlaps.reserve(140);
    for (int i = 0; i < 140; ++i) {
        overlaps.push_back({random_shape(families[i % 7], 1, random),
                            {random.within(5), random.rotation()},
                            i % 2 == 0 ? 0 : 0.4f});
    }
    const auto answers = ask(overlaps);
    int found = 0;
    for (std::size_t i = 0; i < overlaps.size(); ++i) {
        SCOPED_TRACE(i);
        const Solid solid(overlaps[i].shape, overlaps[i].pose);
        for (const Item& item : items) {
            const Hit* hit = hit_on(item, answers[i]);
            const bool far = norm(item.center - point_of(overlaps[i].pose.position)) > 2 * reach;
            const double gap = far ? infinity : signed_distance(item.solid, solid).distance;
            // Only a shape too large to fit inside a mesh is sure to overlap it.
            if (std::abs(gap - overlaps[i].max_distance) < 1e-4 || (item.hollow && gap < -0.2)) continue;
            ASSERT_EQ(hit != nullptr, gap < overlaps[i].max_distance);
            if (hit == nullptr) continue;
            ++found;
            EXPECT_EQ(hit->inside, gap < 0);
            if (item.hollow && gap < 0) continue;
            EXPECT_NEAR(hit->distance, gap, 1e-4 + std::max(-0.03 * gap, 0.0));
            EXPECT_NEAR(separation_along(item.solid, solid, point_of(hit->normal)), hit->distance, 1e-4);
        }
    }
    EXPECT_GT(found, 60);
}

TEST_P(BruteForce, ClosestPoints) {
    make_clutter({.kind = DeviceKind::Cpu});
    std::vector<PointQuery> points;
    for (const Item& item : items)
        points.push_back({floats_of(item.center + point_of(random.within(0.3f))), 1});
    // Measuring every item takes more rounds of loops than lavapipe allows a thread.
    for (int i = 0; i < 6; ++i) points.push_back({random.within(20), software() ? 2 : infinity});
    const auto answers = ask(points);
    int inside = 0;
    for (std::size_t i = 0; i < points.size(); ++i) {
        SCOPED_TRACE(i);
        const Point point = point_of(points[i].point);
        for (const Item& item : items) {
            const Hit* hit = hit_on(item, answers[i]);
            const double level = item.solid.level(point);
            double distance = item.hollow ? std::abs(level) : level;
            if (level > 0 && level < points[i].max_distance)
                distance = signed_distance(item.solid, Solid(Sphere{0}, {points[i].point})).distance;
            ASSERT_EQ(hit != nullptr, distance <= points[i].max_distance);
            if (hit == nullptr) continue;
            EXPECT_NEAR(hit->distance, distance, 1e-4 + std::max(-0.03 * distance, 0.0));
            EXPECT_NEAR(norm(point_of(hit->point) - point), std::abs(hit->distance), 1e-4);
            EXPECT_NEAR(item.solid.level(point_of(hit->point)), 0, level < 0 ? 5e-3 : 1e-3);
            EXPECT_EQ(hit->inside, distance < 0);
            inside += int(hit->inside);
        }
    }
    EXPECT_GT(inside, 10);
}

}  // namespace
}  // namespace cairn::test
