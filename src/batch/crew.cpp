#include "batch/crew.hpp"

#include "device/cpu/cpu_device.hpp"

namespace cairn::core {

Crew::Crew(const DeviceOptions& options) : size_(pick_threads(options)), team_(size_, options.jobs) {}

void Crew::spread(u32 count, const std::function<void(u32)>& task) {
    if (count < 2 || busy_.exchange(true)) {
        for (u32 i = 0; i < count; ++i) task(i);
        return;
    }
    try {
        team_.assemble([&] { team_.for_each(count, task); });
    } catch (...) {
        busy_ = false;
        throw;
    }
    busy_ = false;
}

void Crew::run(u32 count, const std::function<void()>& job) {
    spread(count, [&](u32 /*seat*/) { job(); });
}

}  // namespace cairn::core
