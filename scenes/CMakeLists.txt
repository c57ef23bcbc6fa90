# Needs no device, so that other engines can run the same scenes.
add_library(cairn_scenes STATIC
    bullets.cpp catalog.cpp concave.cpp crowd.cpp fracture.cpp impacts.cpp jointed.cpp loads.cpp piles.cpp
    pyramids.cpp result.cpp rovers.cpp shapes.cpp solids.cpp terrain.cpp vehicles.cpp)
cairn_unite(cairn_scenes)
target_include_directories(cairn_scenes PUBLIC ${cairn_SOURCE_DIR})
target_link_libraries(cairn_scenes PUBLIC cairn_cooking cairn_presets nlohmann_json::nlohmann_json)

cairn_add_module(deformable_scenes LATE USES deformable_cooking substances SOURCES continuum.cpp deformables.cpp)
target_link_libraries(cairn_deformable_scenes PUBLIC cairn_scenes)
cairn_libraries_of(late deformable_scenes)
target_link_libraries(cairn_scenes PUBLIC ${late})
