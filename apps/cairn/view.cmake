# The viewer's part of the command line.
target_sources(cairn_cli PRIVATE view_options.cpp)
target_include_directories(cairn_cli PRIVATE ${cairn_SOURCE_DIR}/src)
if(NOT TARGET cairn_render)
    target_sources(cairn_cli PRIVATE view_absent.cpp)
    return()
endif()

# A target of their own keeps the renderer's headers from the other commands.
add_library(cairn_viewer OBJECT view.cpp view_panel.cpp view_transport.cpp view_window.cpp)
cairn_unite(cairn_viewer)
target_compile_options(cairn_viewer PRIVATE -Og)
target_link_libraries(cairn_viewer PRIVATE cairn_render cairn_scenes)
target_link_libraries(cairn_cli PRIVATE cairn_viewer)
