find_package(CLI11 2.1 REQUIRED)

foreach(bench cloth edits rays robots scene wind worlds)
    add_executable(bench-${bench} bench_${bench}.cpp)
    target_link_libraries(bench-${bench} PRIVATE cairn::cairn cairn_scenes CLI11::CLI11)
    target_compile_options(bench-${bench} PRIVATE -O0)  # The time goes into the engine.
endforeach()
target_link_libraries(bench-wind PRIVATE cairn_device)

if(TARGET cairn_mujoco AND NOT CAIRN_SANITIZE)
    add_executable(peer-mujoco peer_mujoco.cpp)
    target_link_libraries(peer-mujoco PRIVATE cairn_scenes CLI11::CLI11 cairn_mujoco)
    target_compile_options(peer-mujoco PRIVATE -O0)
endif()

find_package(Jolt CONFIG QUIET HINTS ${cairn_SOURCE_DIR}/.deps/jolt)
if(NOT Jolt_FOUND OR CAIRN_SANITIZE)
    message(STATUS "Cairn: no peer-jolt; to add it to a build without sanitizers, run `scripts/setup jolt`.")
    return()
endif()

# Jolt forces AVX2 and its own libstdc++ on whatever links it, so it gets executables to itself.
add_executable(peer-jolt jolt_world.cpp peer_jolt.cpp)
add_executable(peer-jolt-cloth jolt_world.cpp peer_jolt_cloth.cpp)
foreach(peer peer-jolt peer-jolt-cloth)
    target_link_libraries(${peer} PRIVATE cairn_scenes CLI11::CLI11 Jolt::Jolt)
    target_link_directories(${peer} PRIVATE $<TARGET_FILE_DIR:Jolt::Jolt>)
    # The library is a distribution build, but its CMake target follows our configuration.
    target_compile_options(${peer} PRIVATE -DNDEBUG -UJPH_PROFILE_ENABLED -UJPH_DEBUG_RENDERER)
endforeach()
set_source_files_properties(peer_jolt.cpp peer_jolt_cloth.cpp PROPERTIES COMPILE_OPTIONS -O0)
# The library has no type information for our group filter to derive from.
set_source_files_properties(jolt_world.cpp PROPERTIES COMPILE_OPTIONS -fno-rtti)
