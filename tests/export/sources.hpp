/// A small file as an artist's tool might have saved it, with much that Cairn does not read.
#pragma once

#include <set>

#include "export/fixture.hpp"

namespace cairn::test {

class FromSource : public Export {
protected:
    FromSource() {
        const std::vector<float> triangle{0, 0, 0, 1, 0, 0, 0, 1, 0, /* texcoords */ 0, 0, 1, 0, 0, 1};
        const std::vector<float> keys{0, 1, /* places */ 0, 0, 0, 2, 0, 0};
        const auto bytes = [](const std::vector<float>& floats) {
            return std::string(reinterpret_cast<const char*>(floats.data()), 4 * floats.size());
        };
        write("out.bin", bytes(triangle));
        write("keys.bin", bytes(keys));
        write("dot é.png", png);
    }

    SceneDesc load() { return load_gltf(write("in.gltf", source.dump())); }

    /// One grey pixel.
    const std::string png{
        "\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\1\0\0\0\1\x08\0\0\0\0\x3a\x7e\x9b\x55"
        "\0\0\0\nIDAT\x78\x9c\x63\x68\0\0\0\x82\0\x81\x77\xcd\x72\xb6\0\0\0\0IEND\xae\x42\x60\x82",
        67};

    json source = R"({
        "asset": {"version": "2.0", "generator": "A modeller", "copyright": "Someone"},
        "extensionsUsed": ["KHR_physics_rigid_bodies", "KHR_implicit_shapes", "KHR_lights_punctual",
                           "KHR_animation_pointer", "ACME_tags"],
        "extensionsRequired": ["KHR_physics_rigid_bodies", "KHR_implicit_shapes"],
        "extensions": {
            "KHR_lights_punctual": {"lights": [{"type": "point", "color": [1, 0.5, 0.25]}]},
            "KHR_implicit_shapes": {"shapes": [
                {"name": "round", "type": "sphere", "sphere": {"radius": 0.30000001192092896}, "extras": 7},
                {"type": "torus", "extensions": {"ACME_tags": {"hole": 1}}}]},
            "KHR_physics_rigid_bodies": {
                "physicsMaterials": [{"name": "rubber", "restitution": 0.5, "staticFriction": 0.6}],
                "collisionFilters": [{"collisionSystems": ["toys"], "notCollideWithSystems": ["ghosts"]},
                                     {"collisionSystems": ["ghosts"]}]}},
        "extras": {"note": "keep me"},
        "scene": 0,
        "scenes": [{"name": "main", "nodes": [3, 0]}, {"name": "spare", "nodes": [4]}],
        "nodes": [
            {"name": "rig", "children": [2, 1], "matrix": [2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 0, 1, 0, 1]},
            {"name": "ball", "mesh": 0, "matrix": [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 4, 0, 1],
             "extras": {"score": 3},
             "extensions": {"ACME_tags": {"tags": ["a"]}, "KHR_physics_rigid_bodies": {
                "motion": {"mass": 2, "extras": {"tuned": true}},
                "collider": {"geometry": {"shape": 0}, "physicsMaterial": 0, "collisionFilter": 0}}}},
            {"name": "eye", "camera": 0, "extensions": {"KHR_lights_punctual": {"light": 0}}},
            {"name": "ring", "extensions": {"KHR_physics_rigid_bodies": {"collider": {"geometry": {"shape": 1}}}}},
            {"name": "elsewhere", "mesh": 0, "extensions": {"KHR_physics_rigid_bodies": {"motion": {}}}}],
        "cameras": [{"type": "perspective", "perspective": {"yfov": 0.7, "znear": 0.1}}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "material": 0}]}],
        "materials": [{"doubleSided": true, "emissiveFactor": [0, 0, 1],
                       "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
        "textures": [{"source": 0}],
        "images": [{"name": "dot", "uri": "dot%20%C3%A9.png"}],
        "animations": [{"name": "pan", "samplers": [{"input": 2, "output": 3}, {"input": 2, "output": 4}], "channels": [
            {"sampler": 0, "target": {"node": 2, "path": "translation"}},
            {"sampler": 1, "target": {"path": "pointer", "extensions": {
                "KHR_animation_pointer": {"pointer": "/materials/0/pbrMetallicRoughness/metallicFactor"}}}}]}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [0, 0, 0], "max": [1, 1, 0]},
            {"bufferView": 1, "componentType": 5126, "count": 3, "type": "VEC2"},
            {"bufferView": 2, "componentType": 5126, "count": 2, "type": "SCALAR", "min": [0], "max": [1]},
            {"bufferView": 2, "byteOffset": 8, "componentType": 5126, "count": 2, "type": "VEC3"},
            {"bufferView": 2, "componentType": 5126, "count": 2, "type": "SCALAR"}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}, {"buffer": 0, "byteOffset": 36, "byteLength": 24},
                        {"buffer": 1, "byteLength": 32}],
        "buffers": [{"uri": "out.bin", "byteLength": 60}, {"uri": "keys.bin", "byteLength": 32}]
    })"_json;
};

/// The pointers at which two documents differ, but for where their bytes are stored.
inline std::set<std::string> changes(const json& from, const json& to) {
    std::set<std::string> pointers;
    for (const json& change : json::diff(from, to)) {
        if (const std::string pointer = change["path"]; !pointer.starts_with("/buffer"))
            pointers.insert(pointer);
    }
    return pointers;
}

}  // namespace cairn::test
