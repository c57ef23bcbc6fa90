#include "snapshot/host_arrays.hpp"

#include <algorithm>
#include <new>
#include <utility>

namespace cairn::core {

HostArrays::HostArrays(Host& host, u32 first_world, u32 count)
    : host_(host), first_(first_world), count_(count) {
    for (const Allocation& allocation : host.storage().allocations()) {
        Array& array = arrays_.emplace_back();
        if (!is_own_state(allocation.declaration)) continue;
        array.stride = host.device().stride(allocation.buffer);
        // Unlike a vector, this touches no page that stays zero.
        array.bytes.reset(static_cast<std::byte*>(std::calloc(extent(allocation), 1)));
        if (!array.bytes) throw std::bad_alloc();
    }
}

u32 HostArrays::run_length(Host& host) {
    constexpr std::uint64_t bytes = 64u << 20u;
    const Storage& storage = host.storage();
    return u32(std::clamp<std::uint64_t>(bytes * storage.worlds() / storage.bytes(), 1, storage.worlds()));
}

std::size_t HostArrays::extent(const Allocation& allocation) const {
    return (count_ - 1) * host_.device().stride(allocation.buffer) + allocation.declaration.bytes;
}

State HostArrays::state_of(u32 world) const {
    const Storage& storage = host_.storage();
    const Layout layout = {storage.worlds(), host_.device().lanes(), storage.arrays().state.colliders.margin};
    auto next = arrays_.begin();
    const auto bind = [&](const ArrayDeclaration& /*declaration*/) -> void* {
        const Array& array = *next++;
        return array.bytes.get() + (world - first_) * array.stride;
    };
    return declare_arrays(storage.capacities(), layout, bind).state;
}

void HostArrays::download(std::span<const Allocation> source) {
    // Small reads are all asked for before any is awaited. A large world comes in pieces, which spares a
    // copy.
    constexpr std::size_t piece = 4u << 20u;
    Device& device = host_.device();
    std::vector<Read> reads;
    for (std::size_t i = 0; i < arrays_.size(); ++i) {
        if (!arrays_[i].bytes) continue;
        // An image's arrays may be smaller than the storage's have become.
        const auto& [array, buffer] = source[i];
        const std::size_t stride = device.stride(buffer);
        for (std::size_t offset = 0; offset < array.bytes; offset += reads.back().size) {
            const std::size_t size = count_ == 1 ? std::min(piece, array.bytes - offset) : array.bytes;
            if (size >= piece) receive(std::exchange(reads, {}));
            reads.push_back({&arrays_[i], offset, size, stride,
                             device.read(buffer, offset, (count_ - 1) * stride + size, first_)});
        }
    }
    receive(reads);
}

void HostArrays::receive(const std::vector<Read>& reads) const {
    for (const Read& read : reads) {
        const std::byte* bytes = read.readback->bytes().data();
        for (u32 k = 0; k < count_; ++k)
            std::memcpy(read.to->bytes.get() + k * read.to->stride + read.offset, bytes + k * read.stride,
                        read.size);
    }
}

void HostArrays::upload() const {
    const std::span<const Allocation> target = host_.storage().allocations();
    for (std::size_t i = 0; i < arrays_.size(); ++i) {
        if (arrays_[i].bytes)
            host_.device().write(target[i].buffer, 0, {arrays_[i].bytes.get(), extent(target[i])}, first_);
    }
}

}  // namespace cairn::core
