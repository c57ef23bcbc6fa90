cairn_add_module(queries USES ensemble SOURCES queries.cpp ray_batch.cpp ray_sensor.cpp records.cpp runner.cpp)
cairn_add_kernels(cairn_queries HEADER queries/ray_query.hpp NEVER_LISTED
    KERNELS Search<RayQuery> "Search<RayQuery, false>")
cairn_add_kernels(cairn_queries HEADER queries/shape_queries.hpp NEVER_LISTED KERNELS Search<CastQuery>)
cairn_add_kernels(cairn_queries HEADER queries/shape_queries.hpp NEVER_LISTED KERNELS Search<DistanceQuery>)
cairn_add_kernels(cairn_queries HEADER queries/sensor_kernels.hpp HEAVY KERNELS PlaceSensor CastSensor)
