set(CAIRN_USD AUTO CACHE STRING "Build cairn-usd, the importer of USD: AUTO, ON or OFF")
set(CAIRN_USD_PREFIX ${cairn_SOURCE_DIR}/.deps/usd CACHE PATH "The conda prefix that has OpenUSD")
if(NOT CAIRN_USD)
    return()
endif()

# OpenUSD's own CMake package would also choose the Python for the rest of the build.
set(prefix ${CAIRN_USD_PREFIX})
file(GLOB python_headers ${prefix}/include/python3.*)
if(NOT EXISTS ${prefix}/include/pxr/usd/usdPhysics/parseUtils.h OR NOT python_headers)
    cairn_report_missing("the importer of USD" "${CAIRN_USD}" "run `scripts/setup usd`")
    return()
endif()
cmake_path(GET python_headers FILENAME python)

set(libraries ar arch gf pcp python sdf tf usd usdGeom usdPhysics usdShade vt work)
list(TRANSFORM libraries PREPEND usd_)
cairn_add_importer(usd PREFIX ${prefix} LINK ${libraries} ${python} tbb SOURCES
    animation.cpp appearances.cpp articulations.cpp bodies.cpp colliders.cpp filters.cpp instancers.cpp joint_types.cpp
    joints.cpp main.cpp mass.cpp meshes.cpp nodes.cpp parsed.cpp polygons.cpp reading.cpp review.cpp shapes.cpp stage.cpp)
target_include_directories(cairn_usd SYSTEM PRIVATE ${prefix}/include ${python_headers})
# Most of the compile time is OpenUSD's headers, so they are read once.
set_target_properties(cairn_usd PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
target_compile_options(cairn_usd PRIVATE -Wno-deprecated $<$<CONFIG:Release>:-O1>)

# OpenUSD picks its hash tables by the compiler, and its libraries were built by GCC.
target_compile_definitions(cairn_usd PRIVATE $<$<AND:$<PLATFORM_ID:Linux>,$<CXX_COMPILER_ID:Clang>>:ARCH_HAS_GNU_STL_EXTENSIONS>)
