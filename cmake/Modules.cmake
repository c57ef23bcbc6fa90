# Adds those of the folders that have a CMakeLists.txt, in the order given.
function(cairn_add_folders)
    foreach(folder IN LISTS ARGN)
        file(GLOB list_file CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.tx[t])
        if(list_file)
            add_subdirectory(${folder})
        endif()
    endforeach()
endfunction()

# Compiles a target's sources a dozen at a time, since most of a file's cost is in the headers and templates that
# it shares with the others. Names in their anonymous namespaces must therefore differ. A source with flags of its
# own, as each kernel's has, stays apart.
function(cairn_unite target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 12)
endfunction()

# What to link for some modules.
function(cairn_libraries_of result)
    get_property(late GLOBAL PROPERTY CAIRN_LATE_MODULES)
    set(libraries "")
    foreach(module IN LISTS ARGN)
        if(EMSCRIPTEN AND module IN_LIST late)
            list(APPEND libraries $<$<NOT:$<BOOL:$<TARGET_PROPERTY:CAIRN_WITHOUT_LATE>>>:cairn_${module}>)
        else()
            list(APPEND libraries cairn_${module})
        endif()
    endforeach()
    set(${result} ${libraries} PARENT_SCOPE)
endfunction()

# cairn_add_module(<name> [LATE] [SOURCES <files>] [USES <modules>] [LINK <libraries>])
#
# Makes the static library cairn_<name>, a part of cairn::cairn. Whatever links it directly also sees the
# headers in src/, and the modules and libraries that it uses.
#
# A browser downloads a LATE module only on request (src/device/late_code.hpp). To find what that leaves, a program
# with the property CAIRN_WITHOUT_LATE is linked without it.
function(cairn_add_module name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "LATE" "" "SOURCES;USES;LINK")
    if(NOT arg_SOURCES)
        # CMake has no library without a source.
        set(arg_SOURCES ${CMAKE_CURRENT_BINARY_DIR}/${name}_is_headers.cpp)
        file(CONFIGURE OUTPUT ${arg_SOURCES} CONTENT "")
    endif()
    if(arg_LATE)
        set_property(GLOBAL APPEND PROPERTY CAIRN_LATE_MODULES ${name})
    endif()
    set_property(GLOBAL APPEND PROPERTY CAIRN_MODULES cairn_${name})
    cairn_libraries_of(used ${arg_USES})
    cairn_libraries_of(own ${name})

    add_library(cairn_${name} STATIC ${arg_SOURCES})
    cairn_unite(cairn_${name})
    target_include_directories(cairn_${name} PUBLIC ${cairn_SOURCE_DIR}/include ${cairn_SOURCE_DIR}/src)
    target_link_libraries(cairn_${name} PUBLIC ${used} ${arg_LINK})
    set_property(TARGET cairn_library APPEND PROPERTY INTERFACE_LINK_LIBRARIES $<LINK_ONLY:${own}>)
endfunction()
