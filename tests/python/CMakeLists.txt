if(NOT CAIRN_HAS_PYTHON)
    return()
endif()

file(GLOB suites CONFIGURE_DEPENDS test_*.py)
foreach(suite IN LISTS suites)
    cmake_path(GET suite STEM name)
    string(REPLACE test_ Python. name ${name})
    add_test(NAME ${name} COMMAND ${Python_EXECUTABLE} -B -m pytest ${suite})
    # A suite is skipped if none of its tests passed or failed.
    set_tests_properties(${name} PROPERTIES ENVIRONMENT PYTHONPATH=${CAIRN_PYTHON_PATH} TIMEOUT 900
        SKIP_REGULAR_EXPRESSION "= [0-9]+ skipped in ")
endforeach()
