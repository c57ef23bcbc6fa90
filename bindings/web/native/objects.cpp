#include "bindings/web/native/objects.hpp"

#include <cairn/webgpu.hpp>
#include <map>
#include <unordered_map>
#include <utility>

namespace cairn::web {
namespace {

struct Entry {
    std::shared_ptr<void> object;
    const void* type;
};

std::unordered_map<ObjectNumber, Entry> entries;
ObjectNumber last_number = 0;
std::map<std::uint32_t, std::shared_ptr<WebGpu>> adopted_devices;

}  // namespace

ObjectNumber keep(std::shared_ptr<void> object, const void* type) {
    entries.emplace(last_number + 1, Entry{std::move(object), type});
    return ++last_number;
}

const std::shared_ptr<void>& kept(ObjectNumber number, const void* type) {
    const auto found = entries.find(number);
    if (found == entries.end() || found->second.type != type)
        throw Error(ErrorCode::StaleHandle, "the object has been destroyed");
    return found->second.object;
}

// The entry leaves the table before its object dies, since that may call out to JavaScript.
void forget(ObjectNumber number) { entries.extract(number); }

std::shared_ptr<WebGpu> adopted(std::uint32_t device) {
    if (const auto found = adopted_devices.find(device); found != adopted_devices.end()) return found->second;
    // NOLINTBEGIN(performance-no-int-to-ptr): a browser's handles are indices
    const std::shared_ptr<WebGpu> gpu =
        WebGpu::adopt(reinterpret_cast<WGPUAdapterImpl*>(std::uintptr_t{device}),
                      reinterpret_cast<WGPUDeviceImpl*>(std::uintptr_t{device}));
    // NOLINTEND(performance-no-int-to-ptr)
    return adopted_devices[device] = gpu;
}

void report_loss(std::uint32_t device, const std::string& reason) { adopted(device)->report_loss(reason); }

}  // namespace cairn::web
