/// Queries, batches of rays and ray sensors.
#include "call.hpp"

using namespace cairn;
using namespace cairn::c;

cairn_status cairn_queries_create(const cairn_world* world, cairn_queries** queries) {
    return guard([&] { OUT(queries).put(Queries(OBJECT(world))); });
}

cairn_status cairn_queries_closest_rays(cairn_queries* queries, const cairn_ray* batch, size_t count,
                                        const cairn_query_filter* filter, cairn_optional_hit* hits) {
    return guard([&] {
        OUT_ARRAY(hits, count)
            .put_each(OBJECT(queries).closest(VALUES(batch, count), VALUE_OR_DEFAULT(filter)));
    });
}
cairn_status cairn_queries_closest_casts(cairn_queries* queries, const cairn_shape_cast* batch, size_t count,
                                         const cairn_query_filter* filter, cairn_optional_hit* hits) {
    return guard([&] {
        OUT_ARRAY(hits, count)
            .put_each(OBJECT(queries).closest(VALUES(batch, count), VALUE_OR_DEFAULT(filter)));
    });
}
cairn_status cairn_queries_closest_shapes(cairn_queries* queries, const cairn_shape_query* batch,
                                          size_t count, const cairn_query_filter* filter,
                                          cairn_optional_hit* hits) {
    return guard([&] {
        OUT_ARRAY(hits, count)
            .put_each(OBJECT(queries).closest(VALUES(batch, count), VALUE_OR_DEFAULT(filter)));
    });
}
cairn_status cairn_queries_closest_points(cairn_queries* queries, const cairn_point_query* batch,
                                          size_t count, const cairn_query_filter* filter,
                                          cairn_optional_hit* hits) {
    return guard([&] {
        OUT_ARRAY(hits, count)
            .put_each(OBJECT(queries).closest(VALUES(batch, count), VALUE_OR_DEFAULT(filter)));
    });
}

cairn_status cairn_queries_any_rays(cairn_queries* queries, const cairn_ray* batch, size_t count,
                                    const cairn_query_filter* filter, bool* found) {
    return guard([&] {
        OUT_ARRAY(found, count).put_each(OBJECT(queries).any(VALUES(batch, count), VALUE_OR_DEFAULT(filter)));
    });
}
cairn_status cairn_queries_any_casts(cairn_queries* queries, const cairn_shape_cast* batch, size_t count,
                                     const cairn_query_filter* filter, bool* found) {
    return guard([&] {
        OUT_ARRAY(found, count).put_each(OBJECT(queries).any(VALUES(batch, count), VALUE_OR_DEFAULT(filter)));
    });
}
cairn_status cairn_queries_any_shapes(cairn_queries* queries, const cairn_shape_query* batch, size_t count,
                                      const cairn_query_filter* filter, bool* found) {
    return guard([&] {
        OUT_ARRAY(found, count).put_each(OBJECT(queries).any(VALUES(batch, count), VALUE_OR_DEFAULT(filter)));
    });
}
cairn_status cairn_queries_any_points(cairn_queries* queries, const cairn_point_query* batch, size_t count,
                                      const cairn_query_filter* filter, bool* found) {
    return guard([&] {
        OUT_ARRAY(found, count).put_each(OBJECT(queries).any(VALUES(batch, count), VALUE_OR_DEFAULT(filter)));
    });
}

cairn_status cairn_queries_all_rays(cairn_queries* queries, const cairn_ray* batch, size_t count,
                                    const cairn_query_filter* filter, cairn_hit_list** hits) {
    return guard(
        [&] { OUT(hits).put_each(OBJECT(queries).all(VALUES(batch, count), VALUE_OR_DEFAULT(filter))); });
}
cairn_status cairn_queries_all_casts(cairn_queries* queries, const cairn_shape_cast* batch, size_t count,
                                     const cairn_query_filter* filter, cairn_hit_list** hits) {
    return guard(
        [&] { OUT(hits).put_each(OBJECT(queries).all(VALUES(batch, count), VALUE_OR_DEFAULT(filter))); });
}
cairn_status cairn_queries_all_shapes(cairn_queries* queries, const cairn_shape_query* batch, size_t count,
                                      const cairn_query_filter* filter, cairn_hit_list** hits) {
    return guard(
        [&] { OUT(hits).put_each(OBJECT(queries).all(VALUES(batch, count), VALUE_OR_DEFAULT(filter))); });
}
cairn_status cairn_queries_all_points(cairn_queries* queries, const cairn_point_query* batch, size_t count,
                                      const cairn_query_filter* filter, cairn_hit_list** hits) {
    return guard(
        [&] { OUT(hits).put_each(OBJECT(queries).all(VALUES(batch, count), VALUE_OR_DEFAULT(filter))); });
}

cairn_status cairn_ray_batch_create(const cairn_queries* queries, const cairn_ray* rays, size_t count,
                                    cairn_ray_batch** batch) {
    return guard([&] { OUT(batch).put(RayBatch(OBJECT(queries), VALUES(rays, count))); });
}
cairn_status cairn_ray_batch_size(const cairn_ray_batch* batch, size_t* size) {
    return guard([&] { OUT(size).put(OBJECT(batch).size()); });
}
cairn_status cairn_ray_batch_cast(cairn_ray_batch* batch, const cairn_pose* frame,
                                  const cairn_query_filter* filter) {
    return guard([&] { OBJECT(batch).cast(VALUE_OR_DEFAULT(frame), VALUE_OR_DEFAULT(filter)); });
}
cairn_status cairn_ray_batch_hits(const cairn_ray_batch* batch, cairn_optional_hit** hits, size_t* count) {
    return guard([&] { OUT_LIST(hits, count).put_each(OBJECT(batch).hits()); });
}
cairn_status cairn_ray_batch_hits_from(const cairn_ray_batch* batch, size_t first, size_t count,
                                       cairn_optional_hit* hits) {
    return guard([&] { OUT_ARRAY(hits, count).put_each(OBJECT(batch).hits(first, count)); });
}

cairn_status cairn_ray_sensor_create(const cairn_ensemble* ensemble, const cairn_ray* rays, size_t count,
                                     cairn_body carrier, const cairn_query_filter* filter,
                                     cairn_ray_sensor** sensor) {
    return guard([&] {
        OUT(sensor).put(
            RaySensor(OBJECT(ensemble), VALUES(rays, count), VALUE(carrier), VALUE_OR_DEFAULT(filter)));
    });
}
cairn_status cairn_ray_sensor_size(const cairn_ray_sensor* sensor, size_t* size) {
    return guard([&] { OUT(size).put(OBJECT(sensor).size()); });
}
cairn_status cairn_ray_sensor_cast(cairn_ray_sensor* sensor) {
    return guard([&] { OBJECT(sensor).cast(); });
}
cairn_status cairn_ray_sensor_distances(const cairn_ray_sensor* sensor, cairn_array_view** view) {
    return guard([&] { OUT(view).put(OBJECT(sensor).distances()); });
}
cairn_status cairn_ray_sensor_read_distances(const cairn_ray_sensor* sensor, float** distances,
                                             size_t* count) {
    return guard([&] { OUT_LIST(distances, count).put_each(OBJECT(sensor).read_distances()); });
}
cairn_status cairn_ray_sensor_hits(const cairn_ray_sensor* sensor, uint32_t world, cairn_optional_hit** hits,
                                   size_t* count) {
    return guard([&] { OUT_LIST(hits, count).put_each(OBJECT(sensor).hits(world)); });
}
