# Makes the importable package python/cairn in the build folder, and installs it for a wheel.

set(CAIRN_PYTHON_PATH ${PROJECT_BINARY_DIR}/python CACHE INTERNAL "")
set(package ${CAIRN_PYTHON_PATH}/cairn)

nanobind_add_module(cairn_python_core STABLE_ABI NOMINSIZE NB_SUPPRESS_WARNINGS NB_DOMAIN cairn
    src/articulations.cpp
    src/batch.cpp
    src/continuum.cpp
    src/controllers.cpp
    src/convert.cpp
    src/edits.cpp
    src/ensemble.cpp
    src/geometry.cpp
    src/guarded.cpp
    src/module.cpp
    src/queries.cpp
    src/render.cpp
    src/snapshots.cpp
    src/world.cpp
    src/concave.cpp
    src/deformables.cpp
    src/gltf.cpp
    src/scene_descs.cpp
    src/scenes.cpp
    src/usd_export.cpp)
cairn_unite(cairn_python_core)
get_target_property(nanobind_library cairn_python_core LINK_LIBRARIES)
target_compile_options(${nanobind_library} PRIVATE -w)
target_link_libraries(cairn_python_core PRIVATE cairn::cairn)
# This code only passes values on, and optimising it takes longer than all the rest of its build.
target_compile_options(cairn_python_core PRIVATE -Og)
# A framework in the same process has a CUDA runtime of its own, which must not meet ours.
if(CAIRN_HAS_CUDA)
    target_link_options(cairn_python_core PRIVATE LINKER:--exclude-libs,ALL)
endif()
set_target_properties(cairn_python_core PROPERTIES
    OUTPUT_NAME _core
    LIBRARY_OUTPUT_DIRECTORY ${package}
    BUILD_WITH_INSTALL_RPATH ON
    INSTALL_RPATH ${CAIRN_ORIGIN})

file(GLOB files CONFIGURE_DEPENDS cairn/*.py cairn/py.typed)
if(CAIRN_HAS_WEBGPU)
    list(APPEND files ${CAIRN_WGPU_LIBRARY})
endif()
set(copies "")
foreach(file IN LISTS files)
    cmake_path(GET file FILENAME name)
    add_custom_command(OUTPUT ${package}/${name} COMMAND ${CMAKE_COMMAND} -E copy ${file} ${package}/${name}
        DEPENDS ${file} COMMENT "" VERBATIM)
    list(APPEND copies ${package}/${name})
endforeach()

# The stub is written from the module itself, so that the two cannot differ.
nanobind_add_stub(cairn_python MODULE cairn._core OUTPUT ${package}/_core.pyi
    INCLUDE_PRIVATE PYTHON_PATH ${CAIRN_PYTHON_PATH} DEPENDS cairn_python_core ${copies})

# The module looks for importers beside itself.
get_property(importers GLOBAL PROPERTY CAIRN_IMPORTERS)
set(programs "")
foreach(name IN LISTS importers)
    add_custom_command(OUTPUT ${package}/cairn-${name}
        COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_FILE:cairn_${name}> ${package}/cairn-${name}
        DEPENDS cairn_${name} COMMENT "" VERBATIM)
    list(APPEND programs ${package}/cairn-${name})
endforeach()
add_custom_target(cairn_python_importers ALL DEPENDS ${programs})

install(DIRECTORY ${package} DESTINATION . COMPONENT python EXCLUDE_FROM_ALL USE_SOURCE_PERMISSIONS
    PATTERN __pycache__ EXCLUDE)
