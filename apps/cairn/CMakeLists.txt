find_package(CLI11 2.1 REQUIRED)

add_executable(cairn_cli
    bake.cpp bench.cpp convert.cpp crossings.cpp csv.cpp input.cpp inspect.cpp inspection.cpp listings.cpp main.cpp
    notes.cpp outputs.cpp peer.cpp progress.cpp replay.cpp report.cpp run.cpp simulation.cpp staged.cpp subject.cpp
    trace.cpp transplant.cpp values.cpp)
cairn_unite(cairn_cli)
set_target_properties(cairn_cli PROPERTIES OUTPUT_NAME cairn)
# Not all of cairn::cairn: the queries' kernels would add a tenth to a first build.
target_link_libraries(cairn_cli PRIVATE $<LINK_ONLY:cairn_ensemble> $<LINK_ONLY:cairn_gltf_write>
    $<LINK_ONLY:cairn_load> $<LINK_ONLY:cairn_record> $<LINK_ONLY:cairn_usda> cairn_scenes cairn_system CLI11::CLI11)

# Optimising the argument parser and JSON would multiply their compile time, for code that runs once.
target_compile_options(cairn_cli PRIVATE -Og)
set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS -O0)

include(view.cmake)
