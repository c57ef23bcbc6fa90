/// A node tree that moves.
#pragma once

#include <cairn/c/events.h>
#include <cairn/c/scene_desc.h>

typedef struct cairn_scene cairn_scene;
typedef struct cairn_capture cairn_capture;

typedef struct cairn_scene_options {
    size_t struct_size;
    CAIRN_NULLABLE const cairn_device_options* device;
    CAIRN_NULLABLE const cairn_memory_options* memory;
    double dt;
    uint32_t max_steps;
    bool exact;
} cairn_scene_options;
CAIRN_HAS_DEFAULT(cairn_scene_options)

CAIRN_API cairn_status cairn_scene_create(const cairn_scene_desc* desc,
                                          CAIRN_NULLABLE const cairn_scene_options* options,
                                          cairn_scene** scene);

/// These three belong to the scene: do not free them. Each is null if the scene is.
CAIRN_API cairn_world* cairn_scene_world(CAIRN_NULLABLE cairn_scene* scene);
CAIRN_API const cairn_world* cairn_scene_const_world(CAIRN_NULLABLE const cairn_scene* scene);
CAIRN_API const cairn_scene_desc* cairn_scene_description(CAIRN_NULLABLE const cairn_scene* scene);

CAIRN_API cairn_status cairn_scene_current(const cairn_scene* scene, cairn_scene_desc** desc);
CAIRN_API cairn_status cairn_scene_notices(const cairn_scene* scene, cairn_notice** notices, size_t* count);
CAIRN_API cairn_status cairn_scene_revision(const cairn_scene* scene, uint64_t* revision);

typedef CAIRN_OPTIONAL(cairn_body) cairn_optional_body;

CAIRN_API cairn_status cairn_scene_find(const cairn_scene* scene, const char* path, uint32_t* node);
CAIRN_API cairn_status cairn_scene_body(const cairn_scene* scene, uint32_t node, cairn_optional_body* body);
CAIRN_API cairn_status cairn_scene_colliders(const cairn_scene* scene, uint32_t node,
                                             cairn_collider** colliders, size_t* count);
CAIRN_API cairn_status cairn_scene_joints(const cairn_scene* scene, uint32_t node, cairn_joint** joints,
                                          size_t* count);
CAIRN_API cairn_status cairn_scene_actuator_rows(const cairn_scene* scene, uint32_t** rows, size_t* count);
CAIRN_API cairn_status cairn_scene_node_of_body(const cairn_scene* scene, cairn_body body,
                                                cairn_optional_index* node);
CAIRN_API cairn_status cairn_scene_node_of_collider(const cairn_scene* scene, cairn_collider collider,
                                                    cairn_optional_index* node);
CAIRN_API cairn_status cairn_scene_node_of_joint(const cairn_scene* scene, cairn_joint joint,
                                                 cairn_optional_index* node);

typedef struct cairn_update {
    uint32_t steps;
    float alpha;
    double dropped;
} cairn_update;

CAIRN_API cairn_status cairn_scene_step(cairn_scene* scene);
CAIRN_API cairn_status cairn_scene_update(cairn_scene* scene, double elapsed, cairn_update* update);
CAIRN_API cairn_status cairn_scene_dt(const cairn_scene* scene, double* dt);
CAIRN_API cairn_status cairn_scene_time(const cairn_scene* scene, double* time);
CAIRN_API cairn_status cairn_scene_take_events(cairn_scene* scene, cairn_events** events);

typedef struct cairn_attachment {
    cairn_optional_body body;
    cairn_mat4 matrix;
    bool visible;
} cairn_attachment;

CAIRN_API cairn_status cairn_scene_attachments(const cairn_scene* scene, cairn_attachment** attachments,
                                               size_t* count);
CAIRN_API cairn_status cairn_scene_world_matrices(const cairn_scene* scene, float alpha,
                                                  cairn_mat4** matrices, size_t* count);
CAIRN_API cairn_status cairn_scene_transform(const cairn_scene* scene, uint32_t node,
                                             cairn_transform* transform);
CAIRN_API cairn_status cairn_scene_set_transform(cairn_scene* scene, uint32_t node,
                                                 cairn_transform transform);

typedef uint32_t cairn_owner;
enum { CAIRN_OWNER_SCENE, CAIRN_OWNER_ANIMATION, CAIRN_OWNER_PHYSICS };

CAIRN_API cairn_status cairn_scene_owner(const cairn_scene* scene, uint32_t node, cairn_owner* owner);
CAIRN_API cairn_status cairn_scene_set_owner(cairn_scene* scene, uint32_t node,
                                             CAIRN_NULLABLE const cairn_owner* owner);

typedef uint32_t cairn_play_state;
enum {
    CAIRN_PLAY_STATE_STOPPED,
    CAIRN_PLAY_STATE_PLAYING,
    CAIRN_PLAY_STATE_PAUSED,
    CAIRN_PLAY_STATE_FINISHED
};

typedef struct cairn_animation_state {
    cairn_play_state state;
    double time, duration;
} cairn_animation_state;

CAIRN_API cairn_status cairn_scene_play(cairn_scene* scene, uint32_t animation,
                                        CAIRN_NULLABLE const cairn_playback* playback);
CAIRN_API cairn_status cairn_scene_pause(cairn_scene* scene, uint32_t animation, bool paused);
CAIRN_API cairn_status cairn_scene_seek(cairn_scene* scene, uint32_t animation, double time);
CAIRN_API cairn_status cairn_scene_stop(cairn_scene* scene, uint32_t animation);
CAIRN_API cairn_status cairn_scene_animation(const cairn_scene* scene, uint32_t animation,
                                             cairn_animation_state* state);

typedef uint32_t cairn_property_type;
enum {
    CAIRN_PROPERTY_TYPE_BOOL,
    CAIRN_PROPERTY_TYPE_INT,
    CAIRN_PROPERTY_TYPE_FLOAT,
    CAIRN_PROPERTY_TYPE_FLOAT2,
    CAIRN_PROPERTY_TYPE_FLOAT3,
    CAIRN_PROPERTY_TYPE_FLOAT4,
    CAIRN_PROPERTY_TYPE_FLOAT4X4,
    CAIRN_PROPERTY_TYPE_FLOATS
};

typedef struct cairn_property_info {
    cairn_property_type type;
    bool writable;
} cairn_property_info;
typedef CAIRN_OPTIONAL(cairn_property_info) cairn_optional_property_info;

CAIRN_API cairn_status cairn_scene_property(const cairn_scene* scene, const char* pointer,
                                            cairn_optional_property_info* info);
CAIRN_API cairn_status cairn_scene_get(const cairn_scene* scene, const char* pointer, double** value,
                                       size_t* count);
CAIRN_API cairn_status cairn_scene_set(cairn_scene* scene, const char* pointer, const double* value,
                                       size_t count);

/// A null parent makes the copy a root.
CAIRN_API cairn_status cairn_scene_clone(cairn_scene* scene, uint32_t root,
                                         CAIRN_NULLABLE const uint32_t* parent, cairn_transform transform,
                                         uint32_t* copy);
CAIRN_API cairn_status cairn_scene_reset(cairn_scene* scene);
CAIRN_API cairn_status cairn_scene_rebuild(cairn_scene* scene, const cairn_scene_desc* desc, bool keep_state);
CAIRN_API cairn_status cairn_scene_recook(cairn_scene* scene);
CAIRN_API cairn_status cairn_scene_capture(const cairn_scene* scene, cairn_capture** capture);
CAIRN_API cairn_status cairn_scene_restore(cairn_scene* scene, const cairn_capture* capture);

typedef struct cairn_bake_options {
    size_t struct_size;
    uint32_t steps, every;
} cairn_bake_options;
CAIRN_HAS_DEFAULT(cairn_bake_options)

CAIRN_API cairn_status cairn_bake(cairn_scene* scene, CAIRN_NULLABLE const cairn_bake_options* options,
                                  cairn_scene_desc** baked);
