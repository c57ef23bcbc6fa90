/// Publishing for a renderer, and WebGPU devices.
#include "call.hpp"

using namespace cairn;
using namespace cairn::c;

static_assert(sizeof(cairn_render_pose) == sizeof(RenderPose));
static_assert(sizeof(cairn_render_bounds) == sizeof(RenderBounds));
static_assert(CAIRN_POSE_FLAG_EXISTS == pose_flag::exists && CAIRN_POSE_FLAG_ENABLED == pose_flag::enabled &&
              CAIRN_POSE_FLAG_DYNAMIC == pose_flag::dynamic &&
              CAIRN_POSE_FLAG_KINEMATIC == pose_flag::kinematic &&
              CAIRN_POSE_FLAG_ASLEEP == pose_flag::asleep && CAIRN_NO_BODY == no_body);

namespace {

RenderPoses publish_from(auto& source, const cairn_publish_options* options) {
    return options == nullptr ? source.publish() : source.publish(VALUE(options));
}

void put_if_any(std::shared_ptr<WebGpu> found, cairn_webgpu** gpu) {
    if (found) return OUT(gpu).put(std::move(found));
    *not_null(gpu, "gpu") = nullptr;
}

}  // namespace

cairn_status cairn_webgpu_open(cairn_webgpu** gpu) {
    return guard([&] { OUT(gpu).put(WebGpu::open()); });
}
cairn_status cairn_webgpu_adopt(WGPUAdapterImpl* adapter, WGPUDeviceImpl* device, cairn_webgpu** gpu) {
    return guard([&] { OUT(gpu).put(WebGpu::adopt(adapter, device)); });
}
cairn_status cairn_webgpu_info(const cairn_webgpu* gpu, cairn_device_info** info) {
    return guard([&] { OUT(info).put(OBJECT(gpu)->info()); });
}
cairn_status cairn_webgpu_get_handles(const cairn_webgpu* gpu, cairn_webgpu_handles* handles) {
    return guard([&] {
        const WebGpu& it = *OBJECT(gpu);
        OUT(handles).put(cairn_webgpu_handles{it.instance(), it.adapter(), it.device(), it.queue()});
    });
}
cairn_status cairn_webgpu_check(const cairn_webgpu* gpu) {
    return guard([&] { OBJECT(gpu)->throw_if_lost(); });
}
cairn_status cairn_webgpu_report_loss(cairn_webgpu* gpu, const char* reason) {
    return guard([&] { OBJECT(gpu)->report_loss(TEXT(reason)); });
}

cairn_status cairn_world_publish(cairn_world* world, const cairn_publish_options* options,
                                 cairn_render_poses** poses) {
    return guard([&] { OUT(poses).put(publish_from(OBJECT(world), options)); });
}
cairn_status cairn_world_set_visuals(cairn_world* world, const cairn_visual* visuals, size_t count) {
    return guard([&] { OBJECT(world).set_visuals(VALUES(visuals, count)); });
}
cairn_status cairn_world_set_visual(cairn_world* world, uint32_t slot, const cairn_visual* visual) {
    return guard([&] { OBJECT(world).set_visual(slot, VALUE(visual)); });
}
cairn_status cairn_world_begin_encoding(cairn_world* world, WGPUCommandEncoderImpl* encoder) {
    return guard([&] { OBJECT(world).begin_encoding(encoder); });
}
cairn_status cairn_world_end_encoding(cairn_world* world) {
    return guard([&] { OBJECT(world).end_encoding(); });
}
cairn_status cairn_world_webgpu(const cairn_world* world, cairn_webgpu** gpu) {
    return guard([&] { put_if_any(OBJECT(world).webgpu(), gpu); });
}
cairn_status cairn_world_transfers(const cairn_world* world, cairn_transfers* transfers) {
    return guard([&] { OUT(transfers).put(OBJECT(world).transfers()); });
}

cairn_status cairn_ensemble_publish(cairn_ensemble* ensemble, const cairn_publish_options* options,
                                    cairn_render_poses** poses) {
    return guard([&] { OUT(poses).put(publish_from(OBJECT(ensemble), options)); });
}
cairn_status cairn_ensemble_set_visuals(cairn_ensemble* ensemble, const cairn_visual* visuals, size_t count) {
    return guard([&] { OBJECT(ensemble).set_visuals(VALUES(visuals, count)); });
}
cairn_status cairn_ensemble_set_visual(cairn_ensemble* ensemble, uint32_t slot, const cairn_visual* visual) {
    return guard([&] { OBJECT(ensemble).set_visual(slot, VALUE(visual)); });
}
cairn_status cairn_ensemble_begin_encoding(cairn_ensemble* ensemble, WGPUCommandEncoderImpl* encoder) {
    return guard([&] { OBJECT(ensemble).begin_encoding(encoder); });
}
cairn_status cairn_ensemble_end_encoding(cairn_ensemble* ensemble) {
    return guard([&] { OBJECT(ensemble).end_encoding(); });
}
cairn_status cairn_ensemble_webgpu(const cairn_ensemble* ensemble, cairn_webgpu** gpu) {
    return guard([&] { put_if_any(OBJECT(ensemble).webgpu(), gpu); });
}
cairn_status cairn_ensemble_transfers(const cairn_ensemble* ensemble, cairn_transfers* transfers) {
    return guard([&] { OUT(transfers).put(OBJECT(ensemble).transfers()); });
}
