/// Queries and batches of rays, against geometry.
#include "support.h"

/// Asks the three questions of two queries. The first finds the ball and then the floor, the second nothing.
#define CHECK_QUERIES(kinds, batch, expected_distance)                              \
    do {                                                                            \
        cairn_optional_hit hits[2];                                                 \
        bool found[2];                                                              \
        cairn_hit_list* lists = NULL;                                               \
        OK(cairn_queries_closest_##kinds(queries, batch, 2, NULL, hits));           \
        OK(cairn_queries_any_##kinds(queries, batch, 2, NULL, found));              \
        OK(cairn_queries_all_##kinds(queries, batch, 2, NULL, &lists));             \
        CHECK(hits[0].set&& SAME(hits[0].value.body, globe) && !hits[1].set);       \
        NEAR(hits[0].value.distance, expected_distance, 0.005);                     \
        CHECK(found[0] && !found[1] && lists[0].count == 2 && lists[1].count == 0); \
        NEAR(lists[0].items[1].distance, (expected_distance) + 3, 0.005);           \
        cairn_free(lists);                                                          \
    } while (0)

void test_queries(void) {
    cairn_world* world = make_world(on_cpu());
    const cairn_body globe = add(world, CAIRN_MOTION_STATIC, VEC(0, 2, 0), ball(1));
    cairn_queries* queries = NULL;
    OK(cairn_queries_create(world, &queries));
    cairn_free(world);

    cairn_ray rays[2];
    cairn_shape_cast casts[2];
    cairn_shape_query shapes[2];
    cairn_point_query points[2];
    for (int i = 0; i < 2; ++i) {
        rays[i] = cairn_ray_default();
        casts[i] = cairn_shape_cast_default();
        shapes[i] = cairn_shape_query_default();
        points[i] = cairn_point_query_default();
        rays[i].origin = casts[i].start.position = shapes[i].pose.position = points[i].point = VEC(0, 10, 0);
        rays[i].direction = casts[i].direction = VEC(0, i == 0 ? -1 : 1, 0);
        shapes[i].max_distance = points[i].max_distance = i == 0 ? 20 : 1;
    }
    CHECK_QUERIES(rays, rays, 7);
    CHECK_QUERIES(casts, casts, 6.5);
    CHECK_QUERIES(shapes, shapes, 6.5);
    CHECK_QUERIES(points, points, 7);

    cairn_query_filter filter = cairn_query_filter_default();
    cairn_optional_hit hit, *hits = NULL;
    filter.include.set = true;
    OK(cairn_queries_closest_rays(queries, rays, 1, &filter, &hit));
    CHECK(!hit.set);
    filter.include.set = false;
    filter.exclude.items = &globe;
    filter.exclude.count = 1;

    cairn_ray_batch* batch = NULL;
    size_t count = 0;
    OK(cairn_ray_batch_create(queries, rays, 2, &batch));
    OK(cairn_ray_batch_size(batch, &count));
    CHECK(count == 2);
    OK(cairn_ray_batch_cast(batch, &AT(0, 5, 0), &filter));
    OK(cairn_ray_batch_hits(batch, &hits, &count));
    OK(cairn_ray_batch_hits_from(batch, 1, 1, &hit));
    CHECK(count == 2 && hits[0].set && !hit.set);
    NEAR(hits[0].value.distance, 15, 1e-4);
    free_all((void*[]){queries, batch, hits, NULL});
}
