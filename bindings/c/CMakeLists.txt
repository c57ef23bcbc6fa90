include(GNUInstallDirs)

add_library(cairn_c SHARED
    src/articulations.cpp src/base.cpp src/behaviors.cpp src/bodies.cpp src/concave.cpp src/continuum.cpp
    src/controllers.cpp src/deformables.cpp src/many_worlds.cpp src/queries.cpp src/render.cpp src/result.cpp
    src/scene_descs.cpp src/scenes.cpp src/shapes.cpp src/snapshots.cpp src/world.cpp)
cairn_unite(cairn_c)
add_library(cairn::c ALIAS cairn_c)
target_include_directories(cairn_c PUBLIC include)
target_link_libraries(cairn_c PRIVATE cairn::cairn)
set_source_files_properties(src/base.cpp PROPERTIES COMPILE_DEFINITIONS CAIRN_VERSION="${PROJECT_VERSION}")

# Hidden visibility alone would leave the standard library's templates exported.
set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
target_link_options(cairn_c PRIVATE LINKER:--version-script=${exports})
set_target_properties(cairn_c PROPERTIES
    OUTPUT_NAME cairn
    VERSION ${PROJECT_VERSION}
    SOVERSION ${PROJECT_VERSION_MAJOR}
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib
    INSTALL_RPATH_USE_LINK_PATH ON
    LINK_DEPENDS ${exports})

install(TARGETS cairn_c COMPONENT c)
install(DIRECTORY include/ TYPE INCLUDE COMPONENT c)
