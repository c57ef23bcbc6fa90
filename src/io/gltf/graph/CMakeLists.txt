cairn_add_module(graphs
    SOURCES
        algebra.cpp animations.cpp arithmetic.cpp datum.cpp events.cpp flow.cpp geometry.cpp graph.cpp literals.cpp
        machine.cpp node_reader.cpp object_model.cpp operation.cpp physics.cpp pointers.cpp program.cpp tweens.cpp
        variables.cpp
    USES json rays stage)
set_target_properties(cairn_graphs PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
target_compile_options(cairn_graphs PRIVATE $<$<CONFIG:Release>:-O1>)
