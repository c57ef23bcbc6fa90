#include "publish/publisher.hpp"

#include <algorithm>
#include <cairn/error.hpp>
#include <cairn/webgpu.hpp>
#include <optional>
#include <string>
#include <utility>

#include "device/callers_buffer.hpp"
#include "publish/surfaces.hpp"
#include "world/checks.hpp"
#include "world/registry.hpp"

namespace cairn::core {

struct Publisher::Buffer {
    Buffer(std::shared_ptr<Device> home, const RenderLayout& arrays)
        : device(std::move(home)), layout(arrays), handle(device->allocate(layout.size, Elements::Records)) {
        if (handle != nullptr) return;
        throw Error(ErrorCode::OutOfMemory, "the buffer of published poses needs " +
                                                std::to_string(layout.size) +
                                                " bytes, which the device cannot provide");
    }
    ~Buffer() { device->release(handle); }
    Buffer(const Buffer&) = delete;
    Buffer& operator=(const Buffer&) = delete;

    [[nodiscard]] RenderBuffer expose(ByteRange range) const {
        return range.size == 0 ? RenderBuffer{} : device->expose(handle, range.offset, range.size);
    }

    /// Whether only the matrices stand between its contents and these.
    [[nodiscard]] bool has_poses_of(const Source& wanted) const {
        return source && source->bodies == wanted.bodies && source->visuals == wanted.visuals;
    }

    std::shared_ptr<Device> device;
    RenderLayout layout;
    void* handle;
    /// Unique in the process, so that it also tells apart the buffers of different worlds.
    std::uint64_t epoch = next_world_serial();
    std::optional<Source> source;
};

namespace {

bool is_given(const RenderBuffer& buffer) { return buffer != RenderBuffer{}; }

/// Only the last `unused` bytes of the array may be left out.
void check_target(const std::string& name, const RenderBuffer& target, ByteRange array, std::size_t unused,
                  DeviceKind kind) {
    if (!is_given(target)) return;
    const bool on_webgpu = kind == DeviceKind::WebGpu;
    if ((target.webgpu != nullptr) != on_webgpu || (target.data != nullptr) == on_webgpu ||
        (!on_webgpu && target.offset != 0)) {
        refuse(name + " must have " + (on_webgpu ? "a webgpu buffer and no address" : "an address alone") +
               ", since the poses are published on " + to_string(kind));
    }
    if (const std::size_t size = array.size - unused; target.size < size)
        refuse(name + " has " + std::to_string(target.size) + " bytes, but needs " + std::to_string(size));
    if (on_webgpu) check_webgpu_target(name, target);
}

/// As many whole records as fit.
void copy_to_caller(Device& device, const RenderBuffer& target, RenderBuffer array, std::size_t record) {
    if (!is_given(target)) return;
    array.size = std::min(array.size, target.size / record * record);
    device.copy_out(target, array);
}

void check_options(const PublishOptions& options) {
    check_range("alpha", options.alpha, 0, 1);
    if (options.renderer && options.on_host) refuse("poses go to a renderer or to the host, not both");
    if (is_given(options.matrices_into) && !options.matrices)
        refuse("matrices_into needs `matrices` to be on");
}

}  // namespace

Publisher& Publisher::of(Host& host) {
    std::shared_ptr<Publisher>& own = host.publisher();
    if (!own) own = std::make_shared<Publisher>(host);
    if (std::exchange(own->tenant_, host.tenant()) != host.tenant()) {
        own->visuals_.assign({});
        own->retire(own->packed_);
        own->retire(own->mirror_);
    }
    return *own;
}

Transfers Publisher::transfers_of(Host& host) {
    Transfers total = host.device().transfers();
    if (const std::shared_ptr<Publisher>& own = host.publisher()) {
        total.uploads += own->mirrored_.uploads;
        total.uploaded_bytes += own->mirrored_.uploaded_bytes;
    }
    return total;
}

RenderPoses Publisher::publish(const PublishOptions& options, u32 rows_in_use) {
    check_options(options);
    Device& device = host_.device();
    const std::shared_ptr<Device> elsewhere = destination(options);
    const u32 rows = host_.storage().capacities().bodies;
    const RenderLayout layout =
        RenderLayout::of(host_.storage().worlds(), rows, visuals_.are_chosen() ? visuals_.size() : rows,
                         host_.storage().capacities().deformables.skin_blocks,
                         host_.storage().capacities().continuum.motes, options.bounds, options.matrices);

    const DeviceKind kind = (elsewhere ? *elsewhere : device).info().kind;
    const std::size_t spare = rows - min(rows, rows_in_use);
    check_target("previous_into", options.previous_into, layout.previous, spare * sizeof(RenderPose), kind);
    check_target("current_into", options.current_into, layout.current, spare * sizeof(RenderPose), kind);
    check_target("matrices_into", options.matrices_into, layout.matrices,
                 visuals_.are_chosen() ? 0 : spare * sizeof(Mat4), kind);

    if (elsewhere) {
        host_.check_can_wait();
        host_.drain();
    }
    host_.storage().reserve({.history = true});
    const Source source = {host_.send_all_edits(), visuals_.revision(), options.matrices ? options.alpha : 1};

    if (options.cuda_stream != nullptr) device.follow(options.cuda_stream);
    // The host outlives its publisher, and so needs no owner here.
    renew(packed_, layout, {std::shared_ptr<Device>(), &device});
    pack(source);
    if (elsewhere) {
        renew(mirror_, layout, elsewhere);
        fill_mirror();
    }
    std::erase_if(retired_, [](const std::shared_ptr<Buffer>& buffer) { return buffer.use_count() == 1; });

    const std::shared_ptr<Buffer>& shown = elsewhere ? mirror_ : packed_;
    RenderPoses poses = lend(shown);
    copy_to_caller(*shown->device, options.previous_into, poses.previous, sizeof(RenderPose));
    copy_to_caller(*shown->device, options.current_into, poses.current, sizeof(RenderPose));
    copy_to_caller(*shown->device, options.matrices_into, poses.matrices, sizeof(Mat4));
    if (options.cuda_stream != nullptr) device.lead(options.cuda_stream);
    return poses;
}

std::shared_ptr<Device> Publisher::destination(const PublishOptions& options) {
    const std::shared_ptr<WebGpu> simulating = host_.device().webgpu();
    if (simulating) simulating->throw_if_lost();
    if (options.renderer) options.renderer->throw_if_lost();

    const bool stays = options.renderer ? simulating && simulating->device() == options.renderer->device()
                                        : !options.on_host || host_.device().info().kind == DeviceKind::Cpu;
    if (stays) return nullptr;
    if (mirror_ && mirror_->device->webgpu() == options.renderer) return mirror_->device;
    if (options.renderer) return open_device({.webgpu = options.renderer});
    return open_device({.kind = DeviceKind::Cpu, .threads = 1});
}

void Publisher::renew(std::shared_ptr<Buffer>& buffer, const RenderLayout& layout,
                      std::shared_ptr<Device> device) {
    if (buffer && buffer->layout == layout && buffer->device == device) return;
    auto fresh = std::make_shared<Buffer>(std::move(device), layout);
    retire(buffer);
    buffer = std::move(fresh);
}

void Publisher::retire(std::shared_ptr<Buffer>& buffer) {
    if (buffer) retired_.push_back(std::exchange(buffer, nullptr));
}

void Publisher::pack(const Source& source) {
    if (packed_->source == source) return;
    const Arrays& arrays = host_.storage().arrays();
    const Packing out = packed_->layout.packing(packed_->handle, arrays.number);
    Pass pass;
    pass.stage("publish");
    pass.run_in(host_.all_worlds());
    if (!packed_->has_poses_of(source))
        pass.for_each(out.rows, PublishPoses{arrays.state.bodies, arrays.history, out});
    if (!packed_->has_poses_of(source) && packed_->layout.skin_blocks != 0)
        publish_surfaces(pass, arrays, packed_->layout, out.quads);
    if (!packed_->has_poses_of(source) && packed_->layout.motes != 0)
        publish_motes(pass, arrays, packed_->layout, out.quads);
    pass.for_each(out.slots, PublishVisuals{arrays.state.bodies, visuals_.on_device(), out, source.alpha,
                                            visuals_.are_chosen()});
    host_.device().run(pass);
    packed_->source = source;
    ++revision_;
}

void Publisher::fill_mirror() {
    if (mirror_->source == packed_->source) return;
    const RenderLayout& layout = packed_->layout;
    const bool only_matrices = packed_->source && mirror_->has_poses_of(*packed_->source);
    const ByteRange range = only_matrices ? layout.matrices : ByteRange{0, layout.size};

    Device& device = host_.device();
    if (device.info().kind == DeviceKind::Cpu) {
        const auto* bytes = static_cast<const std::byte*>(packed_->expose(range).data);
        mirror_->device->write(mirror_->handle, range.offset, {bytes, range.size});
    } else {
        mirror_->device->write(mirror_->handle, range.offset,
                               device.read(packed_->handle, range.offset, range.size)->bytes());
    }
    mirror_->source = packed_->source;
    if (!mirror_->device->webgpu()) return;
    ++mirrored_.uploads;
    mirrored_.uploaded_bytes += range.size;
}

RenderPoses Publisher::lend(const std::shared_ptr<Buffer>& buffer) const {
    // Members die last first, so the buffer is let go while its device stands.
    struct Loan {
        std::shared_ptr<Host> host;
        std::shared_ptr<Buffer> buffer;
    };
    const RenderLayout& layout = buffer->layout;
    const Device& device = *buffer->device;
    return {.device = device.info().kind,
            .previous = buffer->expose(layout.previous),
            .current = buffer->expose(layout.current),
            .visual_bodies = buffer->expose(layout.visual_bodies),
            .matrices = buffer->expose(layout.matrices),
            .bounds = buffer->expose(layout.bounds),
            .vertices = buffer->expose(layout.vertices),
            .indices = buffer->expose(layout.indices),
            .particles = buffer->expose(layout.particles),
            .worlds = layout.worlds,
            .poses_per_world = layout.rows,
            .visuals_per_world = layout.slots,
            .vertices_per_world = layout.skin_blocks * block_particles,
            .indices_per_world = 3 * layout.skin_blocks * block_faces,
            .particles_per_world = layout.motes,
            .epoch = buffer->epoch,
            .revision = revision_,
            .gpu = std::max(device.gpu(), 0),
            .cuda_stream = device.stream(),
            .owner = std::make_shared<Loan>(Loan{host_.shared_from_this(), buffer})};
}

}  // namespace cairn::core
