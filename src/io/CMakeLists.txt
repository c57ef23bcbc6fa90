find_package(nlohmann_json 3.11 REQUIRED)

cairn_add_module(json SOURCES gltf/parse.cpp gltf/value.cpp LINK nlohmann_json::nlohmann_json)

cairn_add_module(io
    SOURCES
        gltf/accessors.cpp
        gltf/affine.cpp
        gltf/document.cpp
        gltf/files.cpp
        gltf/filters.cpp
        gltf/geometry.cpp
        gltf/hulls.cpp
        gltf/implicit_shapes.cpp
        gltf/joints.cpp
        gltf/load.cpp
        gltf/mesh_shapes.cpp
        gltf/meshes.cpp
        gltf/nodes.cpp
        gltf/owners.cpp
        gltf/properties.cpp
        gltf/unsupported.cpp
    USES cooking json)
