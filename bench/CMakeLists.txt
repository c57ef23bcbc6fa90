find_package(CLI11 2.1 REQUIRED)

add_executable(bench-rays bench_rays.cpp)
target_link_libraries(bench-rays PRIVATE cairn::cairn cairn_scenes CLI11::CLI11)
target_compile_options(bench-rays PRIVATE -O0)  # The time goes into the engine.

add_executable(bench-edits bench_edits.cpp)
target_link_libraries(bench-edits PRIVATE cairn::cairn cairn_scenes CLI11::CLI11)
target_compile_options(bench-edits PRIVATE -O0)

add_executable(bench-scene bench_scene.cpp)
target_link_libraries(bench-scene PRIVATE cairn::cairn cairn_scenes CLI11::CLI11)
target_compile_options(bench-scene PRIVATE -O0)

add_executable(bench-worlds bench_worlds.cpp)
target_link_libraries(bench-worlds PRIVATE cairn::cairn cairn_scenes CLI11::CLI11)
target_compile_options(bench-worlds PRIVATE -O0)

add_executable(bench-robots bench_robots.cpp)
target_link_libraries(bench-robots PRIVATE cairn::cairn cairn_scenes CLI11::CLI11)
target_compile_options(bench-robots PRIVATE -O0)

add_executable(bench-cloth bench_cloth.cpp)
target_link_libraries(bench-cloth PRIVATE cairn::cairn cairn_scenes CLI11::CLI11)
target_compile_options(bench-cloth PRIVATE -O0)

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
