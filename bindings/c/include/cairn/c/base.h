/// Statuses, memory, vectors and devices.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define CAIRN_API extern "C" __attribute__((visibility("default")))
#else
#define CAIRN_API extern __attribute__((visibility("default")))
#endif

/// Marks a pointer that may be null, which stands for the default or for nothing.
#define CAIRN_NULLABLE

#define CAIRN_OPTIONAL(type) \
    struct {                 \
        bool set;            \
        type value;          \
    }

#define CAIRN_LIST(type)   \
    struct {               \
        type const* items; \
        size_t count;      \
    }

/// Declares `type_default()`, and `type_init`, which it calls and which writes no more than `size` bytes.
#define CAIRN_HAS_DEFAULT(type)                           \
    CAIRN_API void type##_init(type* value, size_t size); \
    static inline type type##_default(void) {             \
        type value;                                       \
        type##_init(&value, sizeof value);                \
        return value;                                     \
    }

/// A struct that begins with `struct_size` may gain fields. This finds an item in an array of such structs
/// that came from the library, which may be newer than the program.
#define CAIRN_ITEM(type, items, index) ((const type*)((const char*)(items) + (index) * (items)->struct_size))

typedef uint32_t cairn_status;
enum {
    CAIRN_OK,
    CAIRN_ERROR_INVALID_ARGUMENT,
    CAIRN_ERROR_STALE_HANDLE,
    CAIRN_ERROR_DEVICE_UNAVAILABLE,
    CAIRN_ERROR_DEVICE_FAILURE,
    CAIRN_ERROR_OUT_OF_MEMORY,
    CAIRN_ERROR_INVALID_FILE,
    CAIRN_ERROR_DEVICE_LOST,
    CAIRN_ERROR_UNEXPECTED = 255  ///< A fault in the library.
};

/// Why this thread's last failed call failed. The text lasts until its next one does.
CAIRN_API const char* cairn_last_error(void);

/// Destroys an object or a result, with all that the result points to.
CAIRN_API void cairn_free(CAIRN_NULLABLE void* made);

/// The library's, such as "1.0.0".
CAIRN_API const char* cairn_version(void);

typedef struct cairn_world cairn_world;
typedef struct cairn_webgpu cairn_webgpu;

typedef struct cairn_vec3 {
    float x, y, z;
} cairn_vec3;

typedef struct cairn_vec3d {
    double x, y, z;
} cairn_vec3d;

typedef struct cairn_quat {
    float x, y, z, w;
} cairn_quat;

typedef struct cairn_pose {
    cairn_vec3 position;
    cairn_quat rotation;
} cairn_pose;
CAIRN_HAS_DEFAULT(cairn_pose)

/// By columns.
typedef struct cairn_mat4 {
    float m[16];
} cairn_mat4;

typedef struct cairn_velocity {
    cairn_vec3 linear, angular;
} cairn_velocity;

typedef uint32_t cairn_device_kind;
enum { CAIRN_DEVICE_KIND_AUTO, CAIRN_DEVICE_KIND_CPU, CAIRN_DEVICE_KIND_CUDA, CAIRN_DEVICE_KIND_WEBGPU };

/// Lends an application's threads to the CPU device. It is copied, but `user` must outlive what uses it.
typedef struct cairn_job_system {
    uint32_t concurrency;
    /// Calls `job(context)` `count` times, in parallel or in turn, and returns when all calls have.
    void (*run)(void* user, uint32_t count, void (*job)(void* context), void* context);
    void* user;
} cairn_job_system;

typedef struct cairn_device_options {
    size_t struct_size;
    cairn_device_kind kind;
    uint32_t threads, lanes;
    CAIRN_NULLABLE const cairn_job_system* jobs;
    CAIRN_NULLABLE const cairn_webgpu* webgpu;
    uint32_t expected_bodies;
} cairn_device_options;
CAIRN_HAS_DEFAULT(cairn_device_options)

typedef struct cairn_device_info {
    cairn_device_kind kind;
    bool available, software;
    const char* description;
} cairn_device_info;

CAIRN_API cairn_status cairn_devices(cairn_device_info** devices, size_t* count);
/// "unknown" if it is not a kind.
CAIRN_API const char* cairn_device_kind_name(cairn_device_kind kind);
