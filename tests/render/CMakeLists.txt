if(NOT TARGET cairn_cli)
    return()
endif()
if(NOT TARGET cairn_render)
    add_test(NAME Viewer COMMAND ${CMAKE_COMMAND} -E echo "Skipped: this build has no viewer")
    set_tests_properties(Viewer PROPERTIES SKIP_REGULAR_EXPRESSION "Skipped")
    return()
endif()

cairn_add_test(render_tests ONE_WEBGPU_RUN
    SOURCES camera_test.cpp drawing_test.cpp grip_test.cpp looks_test.cpp meshes_test.cpp
    LINK cairn_render)
target_compile_options(render_tests PRIVATE -Og)

find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)
foreach(name png window)
    add_test(NAME Viewer.${name}
        COMMAND Python3::Interpreter -B -m unittest -v test_${name}
        WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
    set_tests_properties(Viewer.${name} PROPERTIES
        ENVIRONMENT "CAIRN=$<TARGET_FILE:cairn_cli>;PYTHONPATH=${cairn_SOURCE_DIR}/tests/apps"
        SKIP_REGULAR_EXPRESSION "OK \\(skipped=" TIMEOUT 600)
endforeach()
