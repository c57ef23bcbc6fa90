# The toolchain of the preset `web`: the Emscripten and Binaryen that `scripts/setup web` installs.

cmake_path(SET deps NORMALIZE ${CMAKE_CURRENT_LIST_DIR}/../.deps)
file(GLOB platform ${deps}/emscripten/lib/emscripten-*/cmake/Modules/Platform/Emscripten.cmake)
if(NOT platform OR NOT EXISTS ${deps}/binaryen/bin/wasm-split)
    message(FATAL_ERROR "Emscripten or Binaryen is missing: run `scripts/setup web`.")
endif()

set(CAIRN_BINARYEN ${deps}/binaryen)
set(ENV{EM_BINARYEN_ROOT} ${CAIRN_BINARYEN})
set(CMAKE_CXX_LINKER_LAUNCHER env EM_BINARYEN_ROOT=${CAIRN_BINARYEN})
# Linking a trial program would build system libraries that nothing else needs.
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
include(${platform})
