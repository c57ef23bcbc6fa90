cairn_add_module(json SOURCES gltf/parse.cpp gltf/value.cpp LINK nlohmann_json::nlohmann_json)
add_subdirectory(gltf/graph)

cairn_add_module(io
    SOURCES
        gltf/accessors.cpp
        gltf/animations.cpp
        gltf/appearances.cpp
        gltf/dialect.cpp
        gltf/document.cpp
        gltf/extensions.cpp
        gltf/extras.cpp
        gltf/files.cpp
        gltf/filters.cpp
        gltf/joints.cpp
        gltf/load.cpp
        gltf/meshes.cpp
        gltf/meshopt.cpp
        gltf/nodes.cpp
        gltf/notices.cpp
        gltf/physics.cpp
        gltf/primitives.cpp
        gltf/properties.cpp
        gltf/shapes.cpp
        gltf/skins.cpp
        gltf/targets.cpp
        gltf/views.cpp
    USES graphs json scene system)

# The decoders of compressed meshes. Draco is linked statically, and meshoptimizer is loaded when it is needed, so
# that programs start without either.
set(CAIRN_DRACO AUTO CACHE STRING "Decode Draco meshes: AUTO, ON or OFF")
if(CAIRN_DRACO)
    find_library(CAIRN_DRACO_LIBRARY libdraco.a)
    find_path(CAIRN_DRACO_INCLUDE draco/compression/decode.h)
endif()
if(CAIRN_DRACO AND CAIRN_DRACO_LIBRARY AND CAIRN_DRACO_INCLUDE)
    add_library(cairn_draco STATIC IMPORTED GLOBAL)
    set_target_properties(cairn_draco PROPERTIES
        IMPORTED_LOCATION ${CAIRN_DRACO_LIBRARY} INTERFACE_INCLUDE_DIRECTORIES ${CAIRN_DRACO_INCLUDE})
    target_sources(cairn_io PRIVATE gltf/draco.cpp)
    target_link_libraries(cairn_io PRIVATE cairn_draco)
else()
    cairn_report_missing("Draco meshes" "${CAIRN_DRACO}" "run `scripts/setup meshes`")
    target_sources(cairn_io PRIVATE gltf/draco_absent.cpp)
endif()

# Debian's meshoptimizer is too old for KHR_meshopt_compression, so programs look for a copy beside them first.
find_library(CAIRN_MESHOPT_LIBRARY meshoptimizer PATHS ${cairn_SOURCE_DIR}/.deps/meshopt/lib NO_DEFAULT_PATH)
if(CAIRN_MESHOPT_LIBRARY AND CMAKE_RUNTIME_OUTPUT_DIRECTORY)
    configure_file(${CAIRN_MESHOPT_LIBRARY} ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/libmeshoptimizer${CMAKE_SHARED_LIBRARY_SUFFIX} COPYONLY)
endif()
