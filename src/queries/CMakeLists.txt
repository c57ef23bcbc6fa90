# Rays are a module of their own, so that a program that casts only those builds no other query's kernels.
cairn_add_module(rays USES ensemble SOURCES queries.cpp records.cpp runner.cpp)
cairn_add_kernels(cairn_rays HEADER queries/ray_query.hpp NEVER_LISTED
    KERNELS Search<RayQuery> "Search<RayQuery, false>")

cairn_add_module(queries USES rays SOURCES ray_batch.cpp ray_sensor.cpp shape_queries.cpp)
cairn_add_kernels(cairn_queries HEADER queries/shape_queries.hpp NEVER_LISTED KERNELS Search<CastQuery>)
cairn_add_kernels(cairn_queries HEADER queries/shape_queries.hpp NEVER_LISTED KERNELS Search<DistanceQuery>)
cairn_add_kernels(cairn_queries HEADER queries/sensor_kernels.hpp HEAVY KERNELS PlaceSensor CastSensor)
