#include "snapshot/host_arrays.hpp"

#include <new>

namespace cairn::core {

HostArrays::HostArrays(const Storage& storage) {
    auto allocation = storage.allocations().begin();
    const Layout layout = {storage.worlds(), 1, storage.arrays().state.colliders.margin};
    state_ =
        declare_arrays(storage.capacities(), layout, [&](const ArrayDeclaration& array) -> void* {
            void* buffer = (allocation++)->buffer;
            if (array.role != Role::State || array.shared) return nullptr;
            // Unlike a vector, this touches no page that stays zero.
            Array own = {buffer, array.bytes, {static_cast<std::byte*>(std::calloc(array.bytes, 1)), {}}};
            if (!own.bytes) throw std::bad_alloc();
            return arrays_.emplace_back(std::move(own)).bytes.get();
        }).state;
}

void HostArrays::download(Device& device, u32 world) {
    // Small reads are all asked for before any is awaited. Large ones would pile up.
    constexpr std::size_t large = 1u << 20u;
    std::vector<std::pair<const Array*, std::unique_ptr<Readback>>> reads;
    for (const Array& array : arrays_) {
        reads.emplace_back(&array, device.read(array.buffer, 0, array.size, world));
        if (array.size < large && &array != &arrays_.back()) continue;
        for (const auto& [to, read] : reads) std::memcpy(to->bytes.get(), read->bytes().data(), to->size);
        reads.clear();
    }
}

void HostArrays::upload(Device& device, u32 world) const {
    for (const Array& array : arrays_) device.write(array.buffer, 0, {array.bytes.get(), array.size}, world);
}

}  // namespace cairn::core
