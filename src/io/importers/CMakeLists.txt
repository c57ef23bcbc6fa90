cairn_add_module(importer USES archive scene SOURCES exchange.cpp importer.cpp scene_archive.cpp)
cairn_add_module(load USES importer io SOURCES decompose.cpp load.cpp program.cpp)
foreach(module importer load)
    target_compile_options(cairn_${module} PRIVATE $<$<CONFIG:Release>:-O1>)
endforeach()

add_custom_target(cairn_importers)

# cairn_add_importer(<name> PREFIX <conda prefix> SOURCES <files> [LINK <libraries>])
#
# Makes the program cairn-<name>, as the target cairn_<name>. It takes its libraries from the prefix, and with them
# a newer C++ runtime than the system's, which is why it cannot be a part of the caller's process.
function(cairn_add_importer name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "PREFIX" "SOURCES;LINK")
    file(REAL_PATH ${arg_PREFIX} prefix)
    add_executable(cairn_${name} ${arg_SOURCES})
    cairn_unite(cairn_${name})
    set_target_properties(cairn_${name} PROPERTIES
        OUTPUT_NAME cairn-${name} BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH ${prefix}/lib)
    target_link_libraries(cairn_${name} PRIVATE cairn_importer ${arg_LINK})
    # The older kind of run path comes before the caller's LD_LIBRARY_PATH.
    target_link_options(cairn_${name} PRIVATE -L${prefix}/lib $<$<NOT:$<PLATFORM_ID:Darwin>>:LINKER:--disable-new-dtags>)

    add_dependencies(cairn_importers cairn_${name})
    set_property(GLOBAL APPEND PROPERTY CAIRN_IMPORTERS ${name})
endfunction()
