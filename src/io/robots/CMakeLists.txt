set(CAIRN_ROBOTS AUTO CACHE STRING "Build the importer of URDF and MJCF: AUTO, ON or OFF")
set(CAIRN_ROBOTS_PREFIX ${cairn_SOURCE_DIR}/.deps/robots CACHE PATH "Where MuJoCo, urdfdom and Assimp are installed")

# MuJoCo's own CMake package asks for OpenGL, which nothing here uses.
set(libraries)
foreach(name mujoco urdfdom_model console_bridge tinyxml2 assimp)
    find_library(CAIRN_ROBOTS_${name} ${name} PATHS ${CAIRN_ROBOTS_PREFIX}/lib NO_DEFAULT_PATH)
    if(NOT CAIRN_ROBOTS OR NOT CAIRN_ROBOTS_${name})
        cairn_report_missing("URDF and MJCF" "${CAIRN_ROBOTS}" "run `scripts/setup robots`")
        return()
    endif()
    list(APPEND libraries ${CAIRN_ROBOTS_${name}})
endforeach()

# The tests and the benchmark also use MuJoCo, as a reference.
add_library(cairn_mujoco INTERFACE)
target_include_directories(cairn_mujoco SYSTEM INTERFACE ${CAIRN_ROBOTS_PREFIX}/include)
target_link_libraries(cairn_mujoco INTERFACE ${CAIRN_ROBOTS_mujoco})
target_link_options(cairn_mujoco INTERFACE -L${CAIRN_ROBOTS_PREFIX}/lib)

cairn_add_importer(robots PREFIX ${CAIRN_ROBOTS_PREFIX}
    SOURCES
        assemble.cpp assets.cpp contacts.cpp main.cpp masses.cpp mjcf.cpp mjcf_actuators.cpp mjcf_bodies.cpp
        mjcf_compile.cpp mjcf_friction.cpp mjcf_geoms.cpp parts.cpp robot.cpp urdf.cpp urdf_joints.cpp urdf_parts.cpp
        welds.cpp
    LINK cairn_mujoco ${libraries})
target_compile_options(cairn_robots PRIVATE $<$<CONFIG:Release>:-Og>)
