# Gives `find_package(cairn)` the targets cairn::cairn and, if it was built, cairn::c.
include(CMakeFindDependencyMacro)
find_dependency(Threads)
include(${CMAKE_CURRENT_LIST_DIR}/cairnTargets.cmake)
