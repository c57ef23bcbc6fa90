#include "device/webgpu/readback.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <cairn/error.hpp>
#include <string>
#include <utility>

namespace cairn::core::webgpu {

/// Idle when the pool alone holds it: its reader and its pending callback each hold it too.
struct Staging {
    enum class State { Unmapped, Encoded, Pending, Mapped, Failed };

    Buffer buffer;
    std::size_t size = 0, mapped_size = 0;
    std::atomic<State> state = State::Unmapped;
    std::string failure;
    /// Whether a word follows the bytes, which is zero unless the application's encoder ran before them.
    bool has_receipt = false;
};

namespace {

constexpr std::size_t smallest_staging = 4096;
/// Larger buffers are kept only until the next read that cannot use them.
constexpr std::size_t largest_kept = std::size_t{1} << 22u;

class PendingRead final : public Readback {
public:
    PendingRead(Gpu& gpu, std::shared_ptr<Staging> staging, std::size_t size)
        : gpu_(gpu), staging_(std::move(staging)), size_(size) {}

    bool ready() override {
        if (!arrived()) gpu_.poll();
        return arrived();
    }

    std::span<const std::byte> bytes() override {
        if (data_ != nullptr) return {data_, size_};
        gpu_.throw_if_lost();
        if (staging_->state == Staging::State::Encoded) {
            throw Error(
                ErrorCode::InvalidArgument,
                "this call waits for the device: submit the command encoder and call end_encoding first");
        }
        if (!arrived()) gpu_.wait_until([this] { return arrived(); });
        if (staging_->state == Staging::State::Failed) {
            throw Error(ErrorCode::DeviceFailure, "webgpu could not read a buffer: " + staging_->failure);
        }
        const auto* data = static_cast<const std::byte*>(
            wgpuBufferGetConstMappedRange(staging_->buffer.get(), 0, staging_->mapped_size));
        if (staging_->has_receipt && data[staging_->mapped_size - sizeof(u32)] == std::byte{0}) {
            throw Error(ErrorCode::InvalidArgument,
                        "end_encoding came before the command encoder was submitted, so this world's state "
                        "is unknown: resume a snapshot in a new one");
        }
        data_ = data;
        return {data_, size_};
    }

private:
    [[nodiscard]] bool arrived() const {
        const Staging::State state = staging_->state;
        return state != Staging::State::Encoded && state != Staging::State::Pending;
    }

    Gpu& gpu_;
    std::shared_ptr<Staging> staging_;
    std::size_t size_;
    const std::byte* data_ = nullptr;
};

void on_mapped(WGPUMapAsyncStatus status, WGPUStringView message, void* data, void* /*unused*/) {
    const std::unique_ptr<std::shared_ptr<Staging>> held(static_cast<std::shared_ptr<Staging>*>(data));
    Staging& staging = **held;
    staging.failure = text_of(message);
    staging.state = status == WGPUMapAsyncStatus_Success ? Staging::State::Mapped : Staging::State::Failed;
}

void bring(Gpu& gpu, WGPUBuffer source, std::size_t offset, const std::shared_ptr<Staging>& staging) {
    WGPUBuffer buffer = staging->buffer.get();
    gpu.submit([&](WGPUCommandEncoder encoder) {
        wgpuCommandEncoderCopyBufferToBuffer(encoder, source, offset, buffer, 0, staging->mapped_size);
    });
    staging->state = Staging::State::Pending;
    WGPUBufferMapCallbackInfo callback{};
    callback.mode = WGPUCallbackMode_AllowSpontaneous;
    callback.callback = on_mapped;
    callback.userdata1 = new std::shared_ptr<Staging>(staging);
    gpu.map(buffer, staging->mapped_size, callback);
}

bool is_idle(const std::shared_ptr<Staging>& staging) { return staging.use_count() == 1; }

}  // namespace

std::unique_ptr<Readback> ReadbackPool::read(WGPUBuffer source, std::size_t offset, std::size_t size) {
    return std::make_unique<PendingRead>(gpu_, fetch(source, offset, size), size);
}

// Submissions finish in order, so any word will do.
std::unique_ptr<Readback> ReadbackPool::fence() {
    return std::make_unique<PendingRead>(gpu_, fetch(word_of_one(), 0, sizeof(u32)), 0);
}

WGPUBuffer ReadbackPool::word_of_one() {
    if (!one_) {
        const u32 one = 1;
        one_ = gpu_.buffer(sizeof one, WGPUBufferUsage_CopySrc | WGPUBufferUsage_CopyDst);
        gpu_.write(one_.get(), 0, std::as_bytes(std::span(&one, 1)));
    }
    return one_.get();
}

std::shared_ptr<Staging> ReadbackPool::fetch(WGPUBuffer source, std::size_t offset, std::size_t size) {
    const bool encoded = commands_.is_encoding();
    const std::size_t whole = encoded ? size + sizeof(u32) : size;
    std::shared_ptr<Staging> staging = take(whole);
    staging->mapped_size = whole;
    staging->has_receipt = encoded;
    if (!encoded) {
        bring(gpu_, source, offset, staging);
        return staging;
    }

    // The bytes stop over in a parcel, since wgpu-native would end the process if the application submitted
    // its encoder late, with a mapped buffer in it.
    const auto parcel =
        std::make_shared<Buffer>(gpu_.buffer(whole, WGPUBufferUsage_CopySrc | WGPUBufferUsage_CopyDst));
    WGPUBuffer receipt = word_of_one();
    commands_.add([&](WGPUCommandEncoder encoder) {
        wgpuCommandEncoderCopyBufferToBuffer(encoder, source, offset, parcel->get(), 0, size);
        wgpuCommandEncoderCopyBufferToBuffer(encoder, receipt, 0, parcel->get(), size, sizeof(u32));
    });
    staging->state = Staging::State::Encoded;
    commands_.once_submitted([&gpu = gpu_, parcel, staging] { bring(gpu, parcel->get(), 0, staging); });
    return staging;
}

std::shared_ptr<Staging> ReadbackPool::take(std::size_t size) {
    const std::size_t rounded = size > largest_kept ? size : std::bit_ceil(std::max(size, smallest_staging));
    std::erase_if(stagings_, [&](const std::shared_ptr<Staging>& old) {
        return is_idle(old) && old->size > largest_kept && old->size != rounded;
    });
    for (const std::shared_ptr<Staging>& old : stagings_) {
        if (!is_idle(old) || old->size != rounded) continue;
        if (old->state.exchange(Staging::State::Unmapped) == Staging::State::Mapped)
            gpu_.unmap(old->buffer.get());
        return old;
    }
    auto made = std::make_shared<Staging>();
    made->buffer = gpu_.buffer(rounded, WGPUBufferUsage_MapRead | WGPUBufferUsage_CopyDst);
    made->size = rounded;
    return stagings_.emplace_back(std::move(made));
}

}  // namespace cairn::core::webgpu
