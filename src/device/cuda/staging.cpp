#include "device/cuda/staging.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

namespace cairn::core::cuda {
namespace {

constexpr std::size_t smallest_block = 4096;
/// A long write goes in pieces, each on its way while the next is filled.
constexpr std::size_t write_piece = std::size_t{4} << 20;
/// With so many bytes queued in blocks of one size, the host waits for the oldest rather than pin more.
constexpr std::size_t queue_limit = std::size_t{128} << 20;
constexpr std::size_t largest_kept_block = std::size_t{256} << 20;

}  // namespace

class Staging::Download final : public Readback {
public:
    Download(Staging& staging, std::size_t size)
        : staging_(staging), taken_(staging.take(size)), size_(size) {}
    ~Download() override { staging_.give_back(taken_); }

    Download(const Download&) = delete;
    Download& operator=(const Download&) = delete;

    Block& block() { return taken_.front(); }

    bool ready() override {
        const GpuScope scope(staging_.gpu_);
        arrived_ = arrived_ || has_happened(block().copied);
        return arrived_;
    }

    std::span<const std::byte> bytes() override {
        if (!arrived_) {
            const GpuScope scope(staging_.gpu_);
            check(cudaEventSynchronize(block().copied.get()), "finish queued work");
            arrived_ = true;
        }
        return {static_cast<const std::byte*>(block().memory.get()), size_};
    }

private:
    Staging& staging_;
    Blocks taken_;
    std::size_t size_;
    bool arrived_ = false;
};

void Staging::write(std::byte* to, std::span<const std::byte> bytes) {
    for (std::size_t done = 0; done < bytes.size(); done += write_piece) {
        const std::size_t size = std::min(write_piece, bytes.size() - done);
        Blocks taken = take(size);
        const Block& block = taken.front();
        std::memcpy(block.memory.get(), bytes.data() + done, size);
        check(cudaMemcpyAsync(to + done, block.memory.get(), size, cudaMemcpyHostToDevice, stream_),
              "write a buffer");
        check(cudaEventRecord(block.copied.get(), stream_), "record an event");
        give_back(taken);
    }
}

std::unique_ptr<Readback> Staging::read(const std::byte* from, std::size_t size) {
    auto download = std::make_unique<Download>(*this, size);
    const Block& block = download->block();
    if (size > 0)
        check(cudaMemcpyAsync(block.memory.get(), from, size, cudaMemcpyDeviceToHost, stream_),
              "read a buffer");
    check(cudaEventRecord(block.copied.get(), stream_), "record an event");
    return download;
}

/// A list of one block, with no copy under way.
Staging::Blocks Staging::take(std::size_t size) {
    const std::size_t capacity = std::bit_ceil(std::max(size, smallest_block));
    Blocks& spare = spare_[capacity];
    if (spare.size() * capacity >= queue_limit)
        check(cudaEventSynchronize(spare.front().copied.get()), "finish queued work");

    Blocks taken;
    if (!spare.empty() && has_happened(spare.front().copied)) {
        taken.splice(taken.end(), spare, spare.begin());
    } else {
        Event copied = make_event(cudaEventDisableTiming);
        void* memory = nullptr;
        check(cudaMallocHost(&memory, capacity), "pin host memory");
        taken.push_back({Owner<void*, cudaFreeHost>(memory), capacity, std::move(copied)});
    }
    return taken;
}

void Staging::give_back(Blocks& taken) noexcept {
    const Block& block = taken.front();
    if (block.capacity > largest_kept_block) {
        const GpuScope scope(gpu_);
        cudaEventSynchronize(block.copied.get());
        taken.clear();
    } else {
        Blocks& spare = spare_.find(block.capacity)->second;
        spare.splice(spare.end(), taken);
    }
}

}  // namespace cairn::core::cuda
