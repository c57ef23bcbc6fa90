/// What a renderer binds, and the WebGPU device that it shares with the engine.
#pragma once

#include <cairn/c/bodies.h>
#include <cairn/c/ensemble.h>

// What the handles of webgpu.h point to.
struct WGPUAdapterImpl;
struct WGPUBufferImpl;
struct WGPUCommandEncoderImpl;
struct WGPUDeviceImpl;
struct WGPUInstanceImpl;
struct WGPUQueueImpl;

/// Borrowed. An adopted device has no instance here.
typedef struct cairn_webgpu_handles {
    struct WGPUInstanceImpl* instance;
    struct WGPUAdapterImpl* adapter;
    struct WGPUDeviceImpl* device;
    struct WGPUQueueImpl* queue;
} cairn_webgpu_handles;

/// Each `cairn_webgpu` is a share in the device, as each world on it has.
CAIRN_API cairn_status cairn_webgpu_open(cairn_webgpu** gpu);
CAIRN_API cairn_status cairn_webgpu_adopt(struct WGPUAdapterImpl* adapter, struct WGPUDeviceImpl* device,
                                          cairn_webgpu** gpu);
CAIRN_API cairn_status cairn_webgpu_info(const cairn_webgpu* gpu, cairn_device_info** info);
CAIRN_API cairn_status cairn_webgpu_get_handles(const cairn_webgpu* gpu, cairn_webgpu_handles* handles);
/// `CAIRN_ERROR_DEVICE_LOST` once it is lost, with the reason as the last error.
CAIRN_API cairn_status cairn_webgpu_check(const cairn_webgpu* gpu);
CAIRN_API cairn_status cairn_webgpu_report_loss(cairn_webgpu* gpu, const char* reason);

enum {
    CAIRN_POSE_FLAG_EXISTS = 1,
    CAIRN_POSE_FLAG_ENABLED = 2,
    CAIRN_POSE_FLAG_DYNAMIC = 4,
    CAIRN_POSE_FLAG_KINEMATIC = 8,
    CAIRN_POSE_FLAG_ASLEEP = 16
};

#define CAIRN_NO_BODY UINT32_MAX

typedef struct cairn_render_pose {
    cairn_vec3 position;
    uint32_t flags;
    cairn_quat rotation;
} cairn_render_pose;

typedef struct cairn_render_bounds {
    cairn_vec3 low;
    uint32_t flags;
    cairn_vec3 high;
    uint32_t padding;
} cairn_render_bounds;

typedef struct cairn_render_vertex {
    cairn_vec3 position;
    uint32_t deformable;
    cairn_vec3 normal;
    float temperature;
} cairn_render_vertex;

typedef struct cairn_render_particle {
    cairn_vec3 position;
    float radius;
    uint32_t group, substance, kind;
    float temperature;
} cairn_render_particle;

typedef struct cairn_visual {
    cairn_body body;
    cairn_mat4 local;
    cairn_vec3 low, high;
} cairn_visual;
CAIRN_HAS_DEFAULT(cairn_visual)

typedef struct cairn_render_buffer {
    CAIRN_NULLABLE void* data;
    CAIRN_NULLABLE struct WGPUBufferImpl* webgpu;
    uint64_t offset, size;
} cairn_render_buffer;

typedef struct cairn_publish_options {
    size_t struct_size;
    CAIRN_NULLABLE const cairn_webgpu* renderer;
    bool on_host, matrices, bounds;
    float alpha;
    cairn_render_buffer previous_into, current_into, matrices_into;
    CAIRN_NULLABLE void* cuda_stream;
} cairn_publish_options;
CAIRN_HAS_DEFAULT(cairn_publish_options)

/// The buffers live at least until this is freed.
typedef struct cairn_render_poses {
    size_t struct_size;
    cairn_device_kind device;
    cairn_render_buffer previous, current, visual_bodies, matrices, bounds, vertices, indices, particles;
    uint32_t worlds, poses_per_world, visuals_per_world, vertices_per_world, indices_per_world,
        particles_per_world;
    uint64_t epoch, revision;
    int gpu;
    void* cuda_stream;
    const void* owner;  ///< For the library's own use.
} cairn_render_poses;

typedef struct cairn_transfers {
    uint64_t uploads, uploaded_bytes;
    uint64_t readbacks, read_back_bytes;
} cairn_transfers;

CAIRN_API cairn_status cairn_world_publish(cairn_world* world,
                                           CAIRN_NULLABLE const cairn_publish_options* options,
                                           cairn_render_poses** poses);
CAIRN_API cairn_status cairn_world_set_visuals(cairn_world* world, const cairn_visual* visuals, size_t count);
CAIRN_API cairn_status cairn_world_set_visual(cairn_world* world, uint32_t slot, const cairn_visual* visual);
CAIRN_API cairn_status cairn_world_begin_encoding(cairn_world* world, struct WGPUCommandEncoderImpl* encoder);
CAIRN_API cairn_status cairn_world_end_encoding(cairn_world* world);
/// Gives null on another device.
CAIRN_API cairn_status cairn_world_webgpu(const cairn_world* world, cairn_webgpu** gpu);
CAIRN_API cairn_status cairn_world_transfers(const cairn_world* world, cairn_transfers* transfers);

CAIRN_API cairn_status cairn_ensemble_publish(cairn_ensemble* ensemble,
                                              CAIRN_NULLABLE const cairn_publish_options* options,
                                              cairn_render_poses** poses);
CAIRN_API cairn_status cairn_ensemble_set_visuals(cairn_ensemble* ensemble, const cairn_visual* visuals,
                                                  size_t count);
CAIRN_API cairn_status cairn_ensemble_set_visual(cairn_ensemble* ensemble, uint32_t slot,
                                                 const cairn_visual* visual);
CAIRN_API cairn_status cairn_ensemble_begin_encoding(cairn_ensemble* ensemble,
                                                     struct WGPUCommandEncoderImpl* encoder);
CAIRN_API cairn_status cairn_ensemble_end_encoding(cairn_ensemble* ensemble);
CAIRN_API cairn_status cairn_ensemble_webgpu(const cairn_ensemble* ensemble, cairn_webgpu** gpu);
CAIRN_API cairn_status cairn_ensemble_transfers(const cairn_ensemble* ensemble, cairn_transfers* transfers);
