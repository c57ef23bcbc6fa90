add_library(cairn_c SHARED
    src/articulations.cpp src/base.cpp src/behaviors.cpp src/bodies.cpp src/concave.cpp src/continuum.cpp
    src/controllers.cpp src/deformables.cpp src/many_worlds.cpp src/queries.cpp src/render.cpp src/result.cpp
    src/scene_descs.cpp src/scenes.cpp src/shapes.cpp src/snapshots.cpp src/world.cpp)
cairn_unite(cairn_c)
add_library(cairn::c ALIAS cairn_c)
target_include_directories(cairn_c PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(cairn_c PRIVATE $<BUILD_INTERFACE:cairn::cairn>)

# Hidden visibility alone would leave the standard library's templates exported.
set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
if(APPLE)
    target_link_options(cairn_c PRIVATE LINKER:-exported_symbol,_cairn_*)
else()
    target_link_options(cairn_c PRIVATE LINKER:--version-script=${exports})
endif()
set_target_properties(cairn_c PROPERTIES
    OUTPUT_NAME cairn
    EXPORT_NAME c
    VERSION ${PROJECT_VERSION}
    SOVERSION ${PROJECT_VERSION_MAJOR}
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib
    LINK_DEPENDS ${exports})
