/// Checks and small scenes for the tests in C.
#pragma once

#include <math.h>
#include <string.h>

#include "scenarios.h"

#define CHECK(condition) ((condition) ? (void)0 : report_failure(__FILE__, __LINE__, #condition, ""))
#define NEAR(actual, expected, tolerance) CHECK(fabs((actual) - (expected)) <= (tolerance))
/// The call must fail with this status, and with `cause` in its message.
#define FAILS(status, cause, call) check_status(__FILE__, __LINE__, #call, call, CAIRN_ERROR_##status, cause)
#define OK(call) check_status(__FILE__, __LINE__, #call, call, CAIRN_OK, "")

#define VEC(x, y, z) ((cairn_vec3){x, y, z})
#define AT(x, y, z) ((cairn_pose){{x, y, z}, {0, 0, 0, 1}})
#define SAME(a, b) (memcmp(&(a), &(b), sizeof(a)) == 0)
#define SET_LIST(list, first, length) ((list).items = (first), (list).count = (length))
#define DT (1.0f / 60)

void check_status(const char* file, int line, const char* call, cairn_status actual, cairn_status expected,
                  const char* cause);

const cairn_device_options* on_cpu(void);
/// With a floor at y = 0.
cairn_world* make_world(const cairn_device_options* device);

cairn_collider_desc collider_of(cairn_shape shape);
cairn_collider_desc cube(float size);
cairn_collider_desc ball(float radius);
cairn_body add(cairn_world* world, cairn_motion motion, cairn_vec3 position, cairn_collider_desc collider);
cairn_collider first_collider(const cairn_world* world, cairn_body body);

void run(cairn_world* world, int steps);
uint64_t hash_of(const cairn_world* world);
cairn_vec3 position_of(const cairn_world* world, cairn_body body);

/// A node "rig" at a height of 3 m, with a rope of 2 m to its child "bob": a ball of 2 kg that starts 1 m
/// below.
enum { RIG, BOB };
cairn_scene_desc* make_pendulum(void);
cairn_transform moved_to(cairn_vec3 translation);
cairn_scene* open_scene(const cairn_scene_desc* desc);
void run_scene(cairn_scene* scene, int steps);
cairn_vec3 translation_of(const cairn_scene* scene, uint32_t node);

/// Up to the first null.
void free_all(void* const* made);
