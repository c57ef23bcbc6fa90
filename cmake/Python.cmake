# Finds Python and nanobind for the package `cairn`, and sets CAIRN_HAS_PYTHON.

set(CAIRN_HAS_PYTHON OFF)
if(NOT CAIRN_PYTHON OR CAIRN_SANITIZE)
    return()
endif()

# AUTO takes only the Python that `scripts/setup python` installs, or one that is named.
set(python_here ${PROJECT_SOURCE_DIR}/.deps/python/bin/python3)
if(NOT Python_EXECUTABLE AND EXISTS ${python_here})
    set(Python_EXECUTABLE ${python_here})
endif()
if(Python_EXECUTABLE OR NOT CAIRN_PYTHON STREQUAL "AUTO")
    find_package(Python 3.12 QUIET COMPONENTS Interpreter Development.Module)
endif()
if(Python_FOUND)
    # CMake has this target from 3.26. Outside Windows it links nothing, and only tells nanobind to go ahead.
    if(NOT TARGET Python::SABIModule)
        add_library(Python::SABIModule INTERFACE IMPORTED)
    endif()
    execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
        OUTPUT_VARIABLE nanobind_folder OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
    find_package(nanobind 2.12 CONFIG QUIET HINTS ${nanobind_folder})
endif()

if(nanobind_FOUND)
    set(CAIRN_HAS_PYTHON ON)
else()
    cairn_report_missing(Python "${CAIRN_PYTHON}" "get Python 3.12 and nanobind: run `scripts/setup python`")
endif()
