# Other builds only compile these, so that they keep up with the API.
add_library(cairn_json_mutator OBJECT json_mutator.cpp)
target_link_libraries(cairn_json_mutator PRIVATE nlohmann_json::nlohmann_json)
target_compile_options(cairn_json_mutator PRIVATE -O0)

foreach(format gltf snapshot recording)
    if(CAIRN_FUZZ)
        add_executable(${format}_fuzzer ${format}_fuzzer.cpp)
        target_link_options(${format}_fuzzer PRIVATE -fsanitize=fuzzer)
    else()
        add_library(${format}_fuzzer OBJECT ${format}_fuzzer.cpp)
    endif()
    target_link_libraries(${format}_fuzzer PRIVATE cairn::cairn cairn_archive)
endforeach()

if(CAIRN_FUZZ)
    target_link_libraries(gltf_fuzzer PRIVATE cairn_json_mutator)
    # What reads and checks the input guides the search. The solver would only distract it.
    foreach(module api archive cooking graphs io json scene snapshot stage)
        target_compile_options(cairn_${module} PRIVATE -fsanitize=fuzzer-no-link)
    endforeach()
endif()
