# The viewer's renderer and window. It is no part of cairn::cairn, and is left out if anything is missing.
if(NOT CAIRN_HAS_WEBGPU)
    return()
endif()

# The libraries are linked statically, and GLFW is loaded when a window opens, so that the program runs without them.
find_path(CAIRN_GLM_INCLUDE glm/glm.hpp)
find_path(CAIRN_GLFW_INCLUDE GLFW/glfw3.h)
find_path(CAIRN_IMGUI_INCLUDE imgui.h PATH_SUFFIXES imgui)
find_path(CAIRN_STB_INCLUDE stb_image_resize.h PATH_SUFFIXES stb)
find_library(CAIRN_IMGUI_LIBRARY libimgui.a)
find_library(CAIRN_STB_LIBRARY libstb.a)
find_library(CAIRN_ZLIB_LIBRARY libz.a)
set(includes ${CAIRN_GLM_INCLUDE} ${CAIRN_GLFW_INCLUDE} ${CAIRN_IMGUI_INCLUDE} ${CAIRN_STB_INCLUDE})
set(libraries ${CAIRN_IMGUI_LIBRARY} ${CAIRN_STB_LIBRARY} ${CAIRN_ZLIB_LIBRARY})
if("${includes};${libraries}" MATCHES "-NOTFOUND")
    cairn_report_missing("the viewer" AUTO "get Dear ImGui, GLFW, GLM, stb and zlib: run `scripts/setup viewer`")
    return()
endif()

file(GLOB shaders CONFIGURE_DEPENDS shaders/*.wgsl)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${shaders})
set(shader_cases "")
foreach(shader IN LISTS shaders)
    cmake_path(GET shader STEM name)
    file(READ ${shader} text)
    string(APPEND shader_cases "    if (name == \"${name}\") return R\"wgsl(${text})wgsl\";\n")
endforeach()
configure_file(shaders/sources.cpp.in shader_sources.cpp @ONLY)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/shader_sources.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_library(cairn_render STATIC
    assets.cpp camera.cpp exhibit.cpp framing.cpp graphics.cpp marks.cpp meshes.cpp pipelines.cpp pixels.cpp
    renderer.cpp uniforms.cpp view.cpp
    glfw.cpp grip.cpp gui.cpp window.cpp
    ${CMAKE_CURRENT_BINARY_DIR}/shader_sources.cpp)
cairn_unite(cairn_render)
target_compile_options(cairn_render PRIVATE $<$<CONFIG:Release>:-O1>)
target_include_directories(cairn_render SYSTEM PUBLIC ${includes})
target_link_libraries(cairn_render PUBLIC cairn_stage cairn_rays cairn_system cairn_wgpu ${libraries})
