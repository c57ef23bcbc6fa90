/// Contacts, overlaps and events.
#pragma once

#include <cairn/c/joints.h>

typedef struct cairn_contact_point {
    cairn_vec3 position;
    float separation;
} cairn_contact_point;

typedef struct cairn_contact {
    cairn_body body_a, body_b;
    cairn_collider collider_a, collider_b;
    cairn_vec3 normal;
    float normal_force;
    cairn_vec3 friction_force;
    CAIRN_LIST(cairn_contact_point) points;
} cairn_contact;

typedef struct cairn_overlap {
    cairn_body trigger_body;
    uint32_t trigger_group;
    cairn_body body;
    cairn_collider trigger, collider;
} cairn_overlap;

typedef uint32_t cairn_phase;
enum { CAIRN_PHASE_BEGIN, CAIRN_PHASE_PERSIST, CAIRN_PHASE_END };

typedef struct cairn_contact_event {
    uint64_t step;
    cairn_phase phase;
    cairn_body body_a, body_b;
    cairn_collider collider_a, collider_b;
    cairn_vec3 point, normal;
    float impulse, speed;
} cairn_contact_event;

typedef struct cairn_trigger_event {
    uint64_t step;
    cairn_phase phase;
    cairn_overlap overlap;
} cairn_trigger_event;

typedef struct cairn_sleep_event {
    uint64_t step;
    cairn_body body;
    bool awake;
} cairn_sleep_event;

typedef struct cairn_break_event {
    uint64_t step;
    cairn_joint joint;
    cairn_vec3 force, torque;
} cairn_break_event;

typedef struct cairn_fracture_event {
    uint64_t step;
    cairn_body body;
    cairn_vec3 point;
    float impulse;
} cairn_fracture_event;

typedef struct cairn_step_range {
    uint64_t first, last;
} cairn_step_range;

typedef struct cairn_events {
    size_t struct_size;
    CAIRN_LIST(cairn_contact_event) contacts, body_contacts, impacts;
    CAIRN_LIST(cairn_trigger_event) triggers, body_triggers;
    CAIRN_LIST(cairn_sleep_event) sleeps;
    CAIRN_LIST(cairn_break_event) breaks;
    CAIRN_LIST(cairn_fracture_event) fractures;
    CAIRN_OPTIONAL(cairn_step_range) lost;
} cairn_events;

CAIRN_API cairn_status cairn_world_contacts(const cairn_world* world, cairn_contact** contacts,
                                            size_t* count);
CAIRN_API cairn_status cairn_body_get_contacts(const cairn_world* world, cairn_body body,
                                               cairn_contact** contacts, size_t* count);
CAIRN_API cairn_status cairn_world_overlaps(const cairn_world* world, cairn_overlap** overlaps,
                                            size_t* count);
CAIRN_API cairn_status cairn_world_take_events(cairn_world* world, cairn_events** events);
