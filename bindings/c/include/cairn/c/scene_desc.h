/// A scene as a value: what importers make and exporters take.
#pragma once

#include <cairn/c/nodes.h>
#include <cairn/c/visuals.h>
#include <cairn/c/world.h>

typedef uint32_t cairn_notice_kind;
enum { CAIRN_NOTICE_KIND_APPROXIMATED, CAIRN_NOTICE_KIND_UNSUPPORTED, CAIRN_NOTICE_KIND_ASSUMED };

typedef struct cairn_notice {
    cairn_notice_kind kind;
    const char *subject, *message;
} cairn_notice;

CAIRN_API cairn_status cairn_notice_text(const cairn_notice* notice, char** text);

typedef struct cairn_scene_desc cairn_scene_desc;
/// These two never change, and whatever is given them shares them.
typedef struct cairn_behavior cairn_behavior;
typedef struct cairn_source_file cairn_source_file;

/// The fields of a `cairn_scene_desc`.
typedef struct cairn_scene_contents {
    size_t struct_size;
    CAIRN_NULLABLE const cairn_settings* settings;
    CAIRN_LIST(cairn_node_desc) nodes;
    CAIRN_LIST(cairn_shape) shapes;
    CAIRN_LIST(cairn_material) materials;
    CAIRN_LIST(cairn_filter) filters;
    cairn_filter default_filter;
    CAIRN_LIST(cairn_joint_rules) joint_rules;
    CAIRN_LIST(cairn_actuator) actuators;
    CAIRN_LIST(const cairn_scene_mesh*) meshes;
    CAIRN_LIST(cairn_appearance) appearances;
    CAIRN_LIST(cairn_skin) skins;
    CAIRN_LIST(cairn_animation) animations;
    CAIRN_LIST(const cairn_behavior*) behaviors;
    CAIRN_LIST(cairn_notice) notices;
    CAIRN_NULLABLE const cairn_source_file* source;
} cairn_scene_contents;
CAIRN_HAS_DEFAULT(cairn_scene_contents)

CAIRN_API cairn_status cairn_scene_desc_create(CAIRN_NULLABLE const cairn_scene_contents* contents,
                                               cairn_scene_desc** desc);
CAIRN_API cairn_status cairn_scene_desc_copy(const cairn_scene_desc* desc, cairn_scene_desc** copy);
CAIRN_API cairn_status cairn_scene_desc_contents(const cairn_scene_desc* desc,
                                                 cairn_scene_contents** contents);
CAIRN_API cairn_status cairn_scene_desc_set_contents(cairn_scene_desc* desc,
                                                     const cairn_scene_contents* contents);

CAIRN_API cairn_status cairn_scene_desc_node(const cairn_scene_desc* desc, uint32_t index,
                                             cairn_node_desc** node);
CAIRN_API cairn_status cairn_scene_desc_set_node(cairn_scene_desc* desc, uint32_t index,
                                                 const cairn_node_desc* node);
CAIRN_API cairn_status cairn_scene_desc_add_node(cairn_scene_desc* desc, const cairn_node_desc* node,
                                                 uint32_t* index);
CAIRN_API cairn_status cairn_scene_desc_add_collider(cairn_scene_desc* desc, uint32_t node,
                                                     const cairn_collider_desc* collider);
CAIRN_API cairn_status cairn_scene_desc_add_joint(cairn_scene_desc* desc, uint32_t a, uint32_t b,
                                                  const cairn_joint_type* type);
CAIRN_API cairn_status cairn_scene_desc_add_behavior(cairn_scene_desc* desc, const cairn_behavior* behavior);
/// A null parent makes the copy a root.
CAIRN_API cairn_status cairn_scene_desc_clone(cairn_scene_desc* desc, uint32_t root,
                                              CAIRN_NULLABLE const uint32_t* parent,
                                              cairn_transform transform, uint32_t* copy);
CAIRN_API cairn_status cairn_scene_desc_infer_bodies(cairn_scene_desc* desc);
CAIRN_API cairn_status cairn_scene_desc_articulate(cairn_scene_desc* desc);

CAIRN_API cairn_status cairn_scene_desc_find(const cairn_scene_desc* desc, const char* path, uint32_t* node);
CAIRN_API cairn_status cairn_scene_desc_find_all(const cairn_scene_desc* desc, const char* path,
                                                 uint32_t** nodes, size_t* count);
CAIRN_API cairn_status cairn_scene_desc_path_of(const cairn_scene_desc* desc, uint32_t node, char** path);
CAIRN_API cairn_status cairn_scene_desc_world_matrix(const cairn_scene_desc* desc, uint32_t node,
                                                     cairn_mat4* matrix);

typedef struct cairn_resolve_options {
    size_t struct_size;
    bool exact;
} cairn_resolve_options;
CAIRN_HAS_DEFAULT(cairn_resolve_options)

typedef CAIRN_LIST(uint32_t) cairn_node_list;

typedef struct cairn_resolved_scene {
    size_t struct_size;
    CAIRN_LIST(cairn_body_desc) bodies;
    CAIRN_LIST(uint32_t) body_nodes;
    CAIRN_LIST(cairn_node_list) collider_nodes;
    CAIRN_LIST(cairn_indexed_joint) joints;
    CAIRN_LIST(uint32_t) joint_nodes;
    CAIRN_LIST(cairn_indexed_articulation) articulations;
    CAIRN_LIST(cairn_notice) notices;
} cairn_resolved_scene;

CAIRN_API cairn_status cairn_resolve(const cairn_scene_desc* desc,
                                     CAIRN_NULLABLE const cairn_resolve_options* options,
                                     cairn_resolved_scene** resolved);
CAIRN_API cairn_status cairn_describe(const cairn_world* world, cairn_scene_desc** desc);
