#pragma once

#include "device/device.hpp"

namespace cairn::core {

/// A device on which one world stands as world 0, so that code written for a lone world acts on that one's
/// parts. Lists of worlds and of moves keep the device's own numbers. Must not outlive the device.
class WorldView final : public Device {
public:
    WorldView(Device& device, u32 world) : device_(&device), world_(world) {}

    [[nodiscard]] u32 world() const { return world_; }

    [[nodiscard]] DeviceInfo info() const override { return device_->info(); }
    [[nodiscard]] u32 lanes() const override { return device_->lanes(); }

    void* allocate(std::size_t size, Elements elements, u32 worlds = 0) override {
        return device_->allocate(size, elements, worlds);
    }
    void release(void* buffer) noexcept override { device_->release(buffer); }
    [[nodiscard]] std::size_t stride(void* buffer) const override { return device_->stride(buffer); }

    void write(void* buffer, std::size_t offset, std::span<const std::byte> bytes, u32 world = 0) override {
        device_->write(buffer, offset, bytes, world_ + world);
    }
    void copy(void* to, void* from, std::size_t size, u32 world = 0) override {
        device_->copy(to, from, size, world_ + world);
    }
    std::unique_ptr<Readback> read(void* buffer, std::size_t offset, std::size_t size,
                                   u32 world = 0) override {
        return device_->read(buffer, offset, size, world_ + world);
    }

    void copy_worlds(std::span<const BufferCopy> buffers, Span<u32> moves, u32 expected) override {
        device_->copy_worlds(buffers, moves, expected);
    }
    void copy_parts(void* to, void* from, u32 worlds) override { device_->copy_parts(to, from, worlds); }

    void run(const Pass& pass) override {
        world_ == 0 ? device_->run(pass) : device_->run(pass.moved_by(world_));
    }
    std::unique_ptr<Program> compile(const Pass& pass) override {
        return device_->compile(pass.moved_by(world_));
    }

    void sort(Span<u32> keys, Span<u32> values, u32 count, u32 world = 0) override {
        device_->sort(keys, values, count, world_ + world);
    }

    void follow(void* stream) override { device_->follow(stream); }
    void lead(void* stream) override { device_->lead(stream); }
    [[nodiscard]] int gpu() const override { return device_->gpu(); }
    [[nodiscard]] void* stream() const override { return device_->stream(); }

    [[nodiscard]] std::shared_ptr<WebGpu> webgpu() const override { return device_->webgpu(); }
    void encode_into(WGPUCommandEncoderImpl* encoder) override { device_->encode_into(encoder); }
    [[nodiscard]] bool is_encoding() const override { return device_->is_encoding(); }

    [[nodiscard]] RenderBuffer expose(void* buffer, std::size_t offset, std::size_t size) const override;
    void copy_out(const RenderBuffer& to, const RenderBuffer& from) override { device_->copy_out(to, from); }
    [[nodiscard]] Transfers transfers() const override { return device_->transfers(); }

    void set_profiling(bool on) override { device_->set_profiling(on); }
    std::vector<StageTime> stage_times() override { return device_->stage_times(); }

private:
    Device* device_;
    u32 world_;
};

}  // namespace cairn::core
