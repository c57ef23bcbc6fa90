if(NOT TARGET cairn_c)
    return()
endif()

# The C files see only the shared library. The C++ side has a copy of the engine of its own to compare with.
add_library(cairn_c_scenarios OBJECT
    articulations.c concave.c continuum.c controllers.c deformables.c fairground.c many_worlds.c queries.c reads.c
    refusals.c rendering.c saving.c scene_descs.c scenes.c support.c)
target_link_libraries(cairn_c_scenarios PUBLIC cairn::c m)
cairn_add_test(c_tests ONE_WEBGPU_RUN SOURCES c_test.cpp LINK cairn_c_scenarios cairn_world_fixture)
if(TARGET cairn_decompose)
    add_dependencies(c_tests cairn_decompose)
    target_compile_definitions(c_tests PRIVATE CAIRN_HAS_DECOMPOSE)
endif()

find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)
get_property(modules GLOBAL PROPERTY CAIRN_MODULES)
list(TRANSFORM modules REPLACE ".+" "$<TARGET_FILE:\\0>")
add_test(NAME C.Surface
    COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/check_surface.py
        --nm ${CMAKE_NM} --library $<TARGET_FILE:cairn_c> --tests $<TARGET_FILE:c_tests>
        --engine ${modules} --objects $<TARGET_OBJECTS:cairn_c>
    COMMAND_EXPAND_LISTS)

if(TARGET bake)
    add_test(NAME Examples.Bake COMMAND bake ${cairn_SOURCE_DIR}/examples/launch_pad.gltf launch_pad.glb)
    set_tests_properties(Examples.Bake PROPERTIES PASS_REGULAR_EXPRESSION "launched node 2.*wrote launch_pad.glb")
endif()
