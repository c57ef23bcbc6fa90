# Needs no device, so that other engines can run the same scenes.
add_library(cairn_scenes STATIC
    bullets.cpp catalog.cpp crowd.cpp impacts.cpp jointed.cpp loads.cpp piles.cpp pyramids.cpp result.cpp rovers.cpp
    shapes.cpp terrain.cpp vehicles.cpp)
cairn_unite(cairn_scenes)
target_include_directories(cairn_scenes PUBLIC ${cairn_SOURCE_DIR})
target_link_libraries(cairn_scenes PUBLIC cairn_cooking cairn_presets nlohmann_json::nlohmann_json)
