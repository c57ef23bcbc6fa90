# The viewer's part of the command line.
target_sources(cairn_cli PRIVATE view_options.cpp view_absent.cpp)
target_include_directories(cairn_cli PRIVATE ${cairn_SOURCE_DIR}/src)
