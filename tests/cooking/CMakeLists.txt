find_library(CAIRN_QHULL_LIBRARY qhull_r)
find_path(CAIRN_QHULL_INCLUDE_DIR libqhull_r/qhull_ra.h)

cairn_add_test(mass_tests SOURCES mass_test.cpp LINK cairn_cooking)

if(CAIRN_QHULL_LIBRARY AND CAIRN_QHULL_INCLUDE_DIR)
    cairn_add_test(hull_tests SOURCES hull_checks.cpp hull_test.cpp LINK cairn_cooking ${CAIRN_QHULL_LIBRARY})
    target_include_directories(hull_tests SYSTEM PRIVATE ${CAIRN_QHULL_INCLUDE_DIR})
else()
    message(STATUS "Hull tests left out: they compare with Qhull (install libqhull-dev)")
endif()
