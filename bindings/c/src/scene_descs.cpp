/// Descriptions of scenes, their visuals, and their files.
#include "call.hpp"

using namespace cairn;
using namespace cairn::c;

namespace {

auto& node_at(auto& desc, NodeIndex index) {
    if (index >= desc.nodes.size()) {
        refuse("there is no node " + std::to_string(index) + " among the scene's " +
               std::to_string(desc.nodes.size()));
    }
    return desc.nodes[index];
}

}  // namespace

cairn_status cairn_image_create(const void* bytes, size_t size, cairn_image** image) {
    return guard([&] {
        const auto given = BYTES(bytes, size);
        OUT(image).put(std::make_shared<const std::vector<std::byte>>(given.begin(), given.end()));
    });
}
cairn_status cairn_image_bytes(const cairn_image* image, uint8_t** bytes, size_t* size) {
    return guard([&] { OUT_LIST(bytes, size).put_each(*OBJECT(image)); });
}
cairn_status cairn_tessellate(cairn_shape shape, uint32_t segments, float reach,
                              cairn_primitive** primitive) {
    return guard([&] { OUT(primitive).put(tessellate(VALUE(shape), segments, reach)); });
}
cairn_status cairn_scene_mesh_create(const cairn_scene_mesh_desc* desc, cairn_scene_mesh** mesh) {
    return guard([&] { OUT(mesh).put(std::make_shared<const SceneMesh>(VALUE(desc))); });
}
cairn_status cairn_scene_mesh_description(const cairn_scene_mesh* mesh, cairn_scene_mesh_desc** desc) {
    return guard([&] { OUT(desc).put_each(std::span(OBJECT(mesh).get(), 1)); });
}

cairn_status cairn_notice_text(const cairn_notice* notice, char** text) {
    return guard([&] { OUT(text).put_text(to_string(VALUE(notice))); });
}

cairn_status cairn_scene_desc_create(const cairn_scene_contents* contents, cairn_scene_desc** desc) {
    return guard([&] { OUT(desc).put<SceneDesc>(VALUE_OR_DEFAULT(contents)); });
}
cairn_status cairn_scene_desc_copy(const cairn_scene_desc* desc, cairn_scene_desc** copy) {
    return guard([&] { OUT(copy).put(OBJECT(desc)); });
}
cairn_status cairn_scene_desc_contents(const cairn_scene_desc* desc, cairn_scene_contents** contents) {
    return guard([&] { OUT(contents).put(SceneContents{OBJECT(desc)}); });
}
cairn_status cairn_scene_desc_set_contents(cairn_scene_desc* desc, const cairn_scene_contents* contents) {
    return guard([&] { OBJECT(desc) = VALUE(contents); });
}

cairn_status cairn_scene_desc_node(const cairn_scene_desc* desc, uint32_t index, cairn_node_desc** node) {
    return guard([&] { OUT(node).put(node_at(OBJECT(desc), index)); });
}
cairn_status cairn_scene_desc_set_node(cairn_scene_desc* desc, uint32_t index, const cairn_node_desc* node) {
    return guard([&] { node_at(OBJECT(desc), index) = VALUE(node); });
}
cairn_status cairn_scene_desc_add_node(cairn_scene_desc* desc, const cairn_node_desc* node, uint32_t* index) {
    return guard([&] { OUT(index).put(OBJECT(desc).add_node(VALUE(node))); });
}
cairn_status cairn_scene_desc_add_collider(cairn_scene_desc* desc, uint32_t node,
                                           const cairn_collider_desc* collider) {
    return guard([&] { OBJECT(desc).add_collider(node, VALUE(collider)); });
}
cairn_status cairn_scene_desc_add_joint(cairn_scene_desc* desc, uint32_t a, uint32_t b,
                                        const cairn_joint_type* type) {
    return guard([&] { OBJECT(desc).add_joint(a, b, VALUE(type)); });
}
cairn_status cairn_scene_desc_add_behavior(cairn_scene_desc* desc, const cairn_behavior* behavior) {
    return guard([&] { OBJECT(desc).behaviors.push_back(OBJECT(behavior)); });
}
cairn_status cairn_scene_desc_clone(cairn_scene_desc* desc, uint32_t root, const uint32_t* parent,
                                    cairn_transform transform, uint32_t* copy) {
    return guard(
        [&] { OUT(copy).put(OBJECT(desc).clone(root, OPTIONAL(NodeIndex, parent), VALUE(transform))); });
}
cairn_status cairn_scene_desc_articulate(cairn_scene_desc* desc) {
    return guard([&] { OBJECT(desc).articulate(); });
}
cairn_status cairn_scene_desc_infer_bodies(cairn_scene_desc* desc) {
    return guard([&] { OBJECT(desc).infer_bodies(); });
}

cairn_status cairn_scene_desc_find(const cairn_scene_desc* desc, const char* path, uint32_t* node) {
    return guard([&] { OUT(node).put(OBJECT(desc).find(TEXT(path))); });
}
cairn_status cairn_scene_desc_find_all(const cairn_scene_desc* desc, const char* path, uint32_t** nodes,
                                       size_t* count) {
    return guard([&] { OUT_LIST(nodes, count).put_each(OBJECT(desc).find_all(TEXT(path))); });
}
cairn_status cairn_scene_desc_path_of(const cairn_scene_desc* desc, uint32_t node, char** path) {
    return guard([&] { OUT(path).put_text(OBJECT(desc).path_of(node)); });
}
cairn_status cairn_scene_desc_world_matrix(const cairn_scene_desc* desc, uint32_t node, cairn_mat4* matrix) {
    return guard([&] { OUT(matrix).put(OBJECT(desc).world_matrix(node)); });
}

cairn_status cairn_resolve(const cairn_scene_desc* desc, const cairn_resolve_options* options,
                           cairn_resolved_scene** resolved) {
    return guard([&] { OUT(resolved).put(resolve(OBJECT(desc), VALUE_OR_DEFAULT(options))); });
}
cairn_status cairn_describe(const cairn_world* world, cairn_scene_desc** desc) {
    return guard([&] { OUT(desc).put(describe(OBJECT(world))); });
}

cairn_status cairn_load_scene(const char* path, const cairn_load_options* options, cairn_scene_desc** desc) {
    return guard([&] { OUT(desc).put(load_scene(TEXT(path), VALUE_OR_DEFAULT(options))); });
}
cairn_status cairn_load_gltf(const char* path, const cairn_gltf_options* options, cairn_scene_desc** desc) {
    return guard([&] { OUT(desc).put(load_gltf(TEXT(path), VALUE_OR_DEFAULT(options))); });
}
cairn_status cairn_load_gltf_from_bytes(const void* bytes, size_t size, const cairn_gltf_options* options,
                                        const char* folder, cairn_scene_desc** desc) {
    return guard([&] {
        OUT(desc).put(load_gltf(BYTES(bytes, size), VALUE_OR_DEFAULT(options), folder ? folder : ""));
    });
}
cairn_status cairn_scene_desc_gltf_info(const cairn_scene_desc* desc, cairn_gltf_info** info) {
    return guard([&] {
        const auto out = OUT(info);
        if (const auto found = gltf_info(OBJECT(desc))) return out.put(*found);
        *info = nullptr;
    });
}
cairn_status cairn_save_gltf(const cairn_scene_desc* desc, const char* path, cairn_notice** notices,
                             size_t* count) {
    return guard([&] { OUT_LIST(notices, count).put_each(save_gltf(OBJECT(desc), TEXT(path))); });
}
cairn_status cairn_to_glb(const cairn_scene_desc* desc, cairn_glb** glb) {
    return guard([&] { OUT(glb).put(to_glb(OBJECT(desc))); });
}

cairn_status cairn_save_usda(const cairn_scene_desc* desc, const char* path, cairn_notice** notices,
                             size_t* count) {
    return guard([&] { OUT_LIST(notices, count).put_each(save_usda(OBJECT(desc), TEXT(path))); });
}
cairn_status cairn_to_usda(const cairn_scene_desc* desc, cairn_usda** usda) {
    return guard([&] { OUT(usda).put(to_usda(OBJECT(desc))); });
}
