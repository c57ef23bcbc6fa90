/// What runs with a scene's steps: callbacks, behaviours, and a glTF file's behaviour graph.
#pragma once

#include <cairn/c/scene.h>

/// They must return, and must not free the scene. The events last until they do.
typedef void (*cairn_before_step)(void* user, cairn_scene* scene);
typedef void (*cairn_after_step)(void* user, cairn_scene* scene, const cairn_events* events);

CAIRN_API cairn_status cairn_scene_before_step(cairn_scene* scene, cairn_before_step callback,
                                               CAIRN_NULLABLE void* user, uint32_t* number);
CAIRN_API cairn_status cairn_scene_after_step(cairn_scene* scene, cairn_after_step callback,
                                              CAIRN_NULLABLE void* user, uint32_t* number);
CAIRN_API cairn_status cairn_scene_remove_callback(cairn_scene* scene, uint32_t number);

/// Each scene, and each capture, keeps a copy of the state's bytes. The functions get their scene's as
/// `user`.
CAIRN_API cairn_status cairn_behavior_create(CAIRN_NULLABLE cairn_before_step before_step,
                                             CAIRN_NULLABLE cairn_after_step after_step, const void* state,
                                             size_t size, cairn_behavior** behavior);
/// The state of each running behaviour, or null if it was not made in C. Free the array alone.
CAIRN_API cairn_status cairn_scene_behaviors(cairn_scene* scene, void*** states, size_t* count);

typedef struct cairn_graph_value {
    const char* name;
    CAIRN_LIST(double) numbers;
} cairn_graph_value;

typedef struct cairn_graph_event {
    const char* id;
    CAIRN_LIST(cairn_graph_value) values;
} cairn_graph_event;

typedef struct cairn_graph_message {
    double time;
    int32_t severity;
    const char* text;
} cairn_graph_message;

typedef struct cairn_graph_output {
    size_t struct_size;
    CAIRN_LIST(cairn_graph_event) events;
    CAIRN_LIST(cairn_graph_message) log;
    CAIRN_LIST(cairn_notice) notices;
    uint64_t lost;
} cairn_graph_output;

/// The other three fail for a scene that has no graph.
CAIRN_API cairn_status cairn_scene_has_graph(cairn_scene* scene, bool* has_graph);
CAIRN_API cairn_status cairn_graph_send(cairn_scene* scene, const cairn_graph_event* event);
CAIRN_API cairn_status cairn_graph_take_output(cairn_scene* scene, cairn_graph_output** taken);
CAIRN_API cairn_status cairn_graph_variable(cairn_scene* scene, uint32_t index, double** value,
                                            size_t* count);
