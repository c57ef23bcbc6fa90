# Builds the npm package in this folder: assets/ has the modules, src/generated their TypeScript, and dist/ the rest.

file(GLOB sources CONFIGURE_DEPENDS native/*.cpp)
set(includes ${cairn_SOURCE_DIR} ${cairn_SOURCE_DIR}/bindings/c/include)

# A native build only tells clang-tidy how to read the C++, since that cannot use Emscripten's headers.
if(NOT EMSCRIPTEN)
    add_library(cairn_web_for_lint OBJECT EXCLUDE_FROM_ALL ${sources} ${cairn_SOURCE_DIR}/src/device/webgpu/browser.cpp)
    cairn_unite(cairn_web_for_lint)
    set_target_properties(cairn_web_for_lint PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
    target_include_directories(cairn_web_for_lint PRIVATE ${includes})
    target_link_libraries(cairn_web_for_lint PRIVATE cairn_api cairn_wgpu)
    return()
endif()

find_program(CAIRN_NODE node REQUIRED)
set(here ${CMAKE_CURRENT_SOURCE_DIR})
set(built ${CMAKE_CURRENT_BINARY_DIR})
if(NOT EXISTS ${here}/node_modules)
    message(FATAL_ERROR "bindings/web/node_modules is missing: run `scripts/setup web`.")
endif()

list(FILTER sources EXCLUDE REGEX "/(scene_calls|schema).cpp$")
add_library(cairn_web OBJECT ${sources})
cairn_unite(cairn_web)
add_library(cairn_web_scenes OBJECT native/scene_calls.cpp)
foreach(target cairn_web cairn_web_scenes)
    target_include_directories(${target} PUBLIC ${includes})
    target_link_libraries(${target} PUBLIC cairn::cairn cairn_api cairn_scenes cairn_wgpu)
endforeach()

# The linker leaves the functions as they are, and named, for tools/web/split.py. That also checks that the only
# undefined ones are the imports that src/ provides.
function(cairn_add_wasm target)
    add_executable(${target})
    target_link_libraries(${target} PRIVATE cairn_web cairn_web_scenes)
    target_link_options(${target} PRIVATE -O1 --profiling-funcs -Wl,--no-demangle -sASSERTIONS=0
        -sERROR_ON_UNDEFINED_SYMBOLS=0 -sWARN_ON_UNDEFINED_SYMBOLS=0 -sFILESYSTEM=0 -sSTACK_SIZE=1MB ${ARGN})
    set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${built})
endfunction()

cairn_add_wasm(schema -sENVIRONMENT=node)
target_sources(schema PRIVATE native/schema.cpp)
set_target_properties(schema PROPERTIES SUFFIX .cjs)

# The stack comes first in memory, so that its overflow would trap rather than overwrite data.
set(module_flags --no-entry -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web,worker,node -sDYNAMIC_EXECUTION=0
    -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sABORTING_MALLOC=0 -Wl,--stack-first -Wl,--growable-table
    -sINCOMING_MODULE_JS_API=instantiateWasm,mainScriptUrlOrBlob,print,printErr)
# With -O0 the linker merges no strings, so that its map tells whose each is.
set(simd_flags -sEXPORTED_RUNTIME_METHODS=wasmMemory -Wl,-O0)
set(threads_flags -pthread -sPTHREAD_POOL_SIZE=Module.helpers -sPTHREAD_POOL_SIZE_STRICT=2
    -sDEFAULT_PTHREAD_STACK_SIZE=1MB -sEXPORTED_RUNTIME_METHODS=wasmMemory,PThread -Wno-pthreads-mem-growth)
set(core_exports _malloc,_free,_cairn_start,_cairn_call,_cairn_forget,_cairn_report_loss)
set(gameplay_exports ${core_exports},_cairn_start_gameplay)
set(scenes_exports ${gameplay_exports},_cairn_start_scenes)
set(simd_parts core gameplay scenes)
# Workers have only the first part, so it holds every kernel.
set(threads_parts core scenes)

file(GLOB_RECURSE tools CONFIGURE_DEPENDS ${cairn_SOURCE_DIR}/tools/web/*.py)
set(modules "")
foreach(variant simd threads)
    # Each part is what its program links beyond that of the part before.
    set(programs "")
    set(parts "")
    foreach(part IN LISTS ${variant}_parts)
        set(program ${variant}-${part})
        set(exports ${${part}_exports})
        if(program STREQUAL threads-core)
            set(exports ${gameplay_exports})
        elseif(part STREQUAL scenes)
            set(program ${variant})
        endif()
        cairn_add_wasm(${program} ${module_flags} ${${variant}_flags} -sEXPORTED_FUNCTIONS=${exports}
            -Wl,-Map=${built}/${program}.map)
        list(APPEND programs ${program})
        list(APPEND parts ${built}/${variant}.${part}.wasm)
    endforeach()
    add_custom_command(
        OUTPUT ${parts}
        COMMAND ${Python3_EXECUTABLE} -m tools.web.split ${CAIRN_BINARYEN}/bin ${built}/${variant} ${${variant}_parts}
        DEPENDS ${programs} ${tools}
        WORKING_DIRECTORY ${cairn_SOURCE_DIR}
        COMMENT "Splitting and optimising the module ${variant}")
    list(APPEND modules ${parts})
endforeach()
set_target_properties(simd-core PROPERTIES CAIRN_WITHOUT_LATE ON)

get_property(shaders GLOBAL PROPERTY CAIRN_SHADER_FILES)
file(GLOB headers CONFIGURE_DEPENDS ${cairn_SOURCE_DIR}/include/cairn/*.hpp)
add_custom_command(
    OUTPUT ${here}/assets/manifest.json
    COMMAND ${CAIRN_NODE} ${built}/schema.cjs > ${built}/schema.json
    COMMAND ${CAIRN_NODE} ${here}/minify.js ${built}/simd.js ${built}/simd.min.js
    COMMAND ${CAIRN_NODE} ${here}/minify.js ${built}/threads.js ${built}/threads.min.js
    COMMAND ${Python3_EXECUTABLE} -m tools.web.assemble ${built} ${PROJECT_VERSION} ${shaders}
    DEPENDS schema ${modules} ${tools} ${headers} package.json minify.js
    WORKING_DIRECTORY ${cairn_SOURCE_DIR}
    COMMENT "Generating the package's API and assets")

file(GLOB_RECURSE typescript CONFIGURE_DEPENDS src/*.ts)
list(FILTER typescript EXCLUDE REGEX /generated/)
add_custom_command(
    OUTPUT ${here}/dist/index.js
    COMMAND ${CMAKE_COMMAND} -E rm -rf ${here}/dist
    COMMAND ${CAIRN_NODE} ${here}/node_modules/typescript/bin/tsc --project ${here}
    # Editors read the comments in the declarations, so pages need not fetch them.
    COMMAND ${CAIRN_NODE} ${here}/minify.js ${here}/dist ${here}/dist
    DEPENDS ${here}/assets/manifest.json ${typescript} tsconfig.json minify.js
    COMMENT "Compiling the package's TypeScript")
add_custom_target(npm_package ALL DEPENDS ${here}/dist/index.js)
