set(CAIRN_DECOMPOSE AUTO CACHE STRING "Build the convex decomposition: AUTO, ON or OFF")
set(CAIRN_DECOMPOSE_PREFIX ${cairn_SOURCE_DIR}/.deps/decompose CACHE PATH "Where CoACD is installed")

find_library(CAIRN_DECOMPOSE_LIBRARY _coacd PATHS ${CAIRN_DECOMPOSE_PREFIX}/lib NO_DEFAULT_PATH)
if(NOT CAIRN_DECOMPOSE OR NOT CAIRN_DECOMPOSE_LIBRARY)
    cairn_report_missing("Convex decomposition" "${CAIRN_DECOMPOSE}" "run `scripts/setup decompose`")
    return()
endif()

cairn_add_importer(decompose PREFIX ${CAIRN_DECOMPOSE_PREFIX} SOURCES main.cpp LINK ${CAIRN_DECOMPOSE_LIBRARY})
target_include_directories(cairn_decompose SYSTEM PRIVATE ${CAIRN_DECOMPOSE_PREFIX}/include/coacd)
