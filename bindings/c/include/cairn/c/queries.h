/// Rays, shape casts, overlaps and closest points.
#pragma once

#include <cairn/c/bodies.h>

typedef struct cairn_queries cairn_queries;
typedef struct cairn_ray_batch cairn_ray_batch;

typedef struct cairn_ray {
    cairn_vec3 origin, direction;
    float max_distance;
    cairn_body ignore;
} cairn_ray;
CAIRN_HAS_DEFAULT(cairn_ray)

typedef struct cairn_shape_cast {
    cairn_shape shape;
    cairn_pose start;
    cairn_vec3 direction;
    float max_distance;
    cairn_body ignore;
} cairn_shape_cast;
CAIRN_HAS_DEFAULT(cairn_shape_cast)

typedef struct cairn_shape_query {
    cairn_shape shape;
    cairn_pose pose;
    float max_distance;
    cairn_body ignore;
} cairn_shape_query;
CAIRN_HAS_DEFAULT(cairn_shape_query)

typedef struct cairn_point_query {
    cairn_vec3 point;
    float max_distance;
    cairn_body ignore;
} cairn_point_query;
CAIRN_HAS_DEFAULT(cairn_point_query)

typedef struct cairn_query_filter {
    size_t struct_size;
    CAIRN_OPTIONAL(cairn_filter) collides_like;
    CAIRN_OPTIONAL(uint64_t) mask;
    CAIRN_OPTIONAL(CAIRN_LIST(cairn_body)) include;
    CAIRN_LIST(cairn_body) exclude;
    bool triggers;
} cairn_query_filter;
CAIRN_HAS_DEFAULT(cairn_query_filter)

typedef struct cairn_hit {
    cairn_body body;
    cairn_collider collider;
    CAIRN_OPTIONAL(uint32_t) triangle;
    float distance;
    cairn_vec3 point, normal;
    bool inside;
} cairn_hit;

typedef CAIRN_OPTIONAL(cairn_hit) cairn_optional_hit;
typedef CAIRN_LIST(cairn_hit) cairn_hit_list;

CAIRN_API cairn_status cairn_queries_create(const cairn_world* world, cairn_queries** queries);

/// Each of these gives `count` answers, one for each query.
CAIRN_API cairn_status cairn_queries_closest_rays(cairn_queries* queries, const cairn_ray* batch,
                                                  size_t count,
                                                  CAIRN_NULLABLE const cairn_query_filter* filter,
                                                  cairn_optional_hit* hits);
CAIRN_API cairn_status cairn_queries_closest_casts(cairn_queries* queries, const cairn_shape_cast* batch,
                                                   size_t count,
                                                   CAIRN_NULLABLE const cairn_query_filter* filter,
                                                   cairn_optional_hit* hits);
CAIRN_API cairn_status cairn_queries_closest_shapes(cairn_queries* queries, const cairn_shape_query* batch,
                                                    size_t count,
                                                    CAIRN_NULLABLE const cairn_query_filter* filter,
                                                    cairn_optional_hit* hits);
CAIRN_API cairn_status cairn_queries_closest_points(cairn_queries* queries, const cairn_point_query* batch,
                                                    size_t count,
                                                    CAIRN_NULLABLE const cairn_query_filter* filter,
                                                    cairn_optional_hit* hits);

CAIRN_API cairn_status cairn_queries_any_rays(cairn_queries* queries, const cairn_ray* batch, size_t count,
                                              CAIRN_NULLABLE const cairn_query_filter* filter, bool* found);
CAIRN_API cairn_status cairn_queries_any_casts(cairn_queries* queries, const cairn_shape_cast* batch,
                                               size_t count, CAIRN_NULLABLE const cairn_query_filter* filter,
                                               bool* found);
CAIRN_API cairn_status cairn_queries_any_shapes(cairn_queries* queries, const cairn_shape_query* batch,
                                                size_t count, CAIRN_NULLABLE const cairn_query_filter* filter,
                                                bool* found);
CAIRN_API cairn_status cairn_queries_any_points(cairn_queries* queries, const cairn_point_query* batch,
                                                size_t count, CAIRN_NULLABLE const cairn_query_filter* filter,
                                                bool* found);

CAIRN_API cairn_status cairn_queries_all_rays(cairn_queries* queries, const cairn_ray* batch, size_t count,
                                              CAIRN_NULLABLE const cairn_query_filter* filter,
                                              cairn_hit_list** hits);
CAIRN_API cairn_status cairn_queries_all_casts(cairn_queries* queries, const cairn_shape_cast* batch,
                                               size_t count, CAIRN_NULLABLE const cairn_query_filter* filter,
                                               cairn_hit_list** hits);
CAIRN_API cairn_status cairn_queries_all_shapes(cairn_queries* queries, const cairn_shape_query* batch,
                                                size_t count, CAIRN_NULLABLE const cairn_query_filter* filter,
                                                cairn_hit_list** hits);
CAIRN_API cairn_status cairn_queries_all_points(cairn_queries* queries, const cairn_point_query* batch,
                                                size_t count, CAIRN_NULLABLE const cairn_query_filter* filter,
                                                cairn_hit_list** hits);

CAIRN_API cairn_status cairn_ray_batch_create(const cairn_queries* queries, const cairn_ray* rays,
                                              size_t count, cairn_ray_batch** batch);
CAIRN_API cairn_status cairn_ray_batch_size(const cairn_ray_batch* batch, size_t* size);
CAIRN_API cairn_status cairn_ray_batch_cast(cairn_ray_batch* batch, CAIRN_NULLABLE const cairn_pose* frame,
                                            CAIRN_NULLABLE const cairn_query_filter* filter);
CAIRN_API cairn_status cairn_ray_batch_hits(const cairn_ray_batch* batch, cairn_optional_hit** hits,
                                            size_t* count);
CAIRN_API cairn_status cairn_ray_batch_hits_from(const cairn_ray_batch* batch, size_t first, size_t count,
                                                 cairn_optional_hit* hits);
