#pragma once

#include <cairn/render.hpp>
#include <span>
#include <vector>

#include "publish/kernels.hpp"
#include "world/device_array.hpp"

namespace cairn::core {

/// The visual slots that the caller has chosen. Whether their bodies exist is the caller's to check.
class VisualTable {
public:
    explicit VisualTable(Device& device) : device_(device) {}

    /// These two throw `InvalidArgument`, and then have changed nothing.
    void assign(std::span<const Visual> visuals);
    void set(u32 slot, const Visual& visual);

    [[nodiscard]] bool are_chosen() const { return !records_.empty(); }
    [[nodiscard]] u32 size() const { return u32(records_.size()); }
    [[nodiscard]] std::uint64_t revision() const { return revision_; }

    /// Uploads the slots that have changed.
    Span<VisualRecord> on_device();

private:
    void note_change(u32 first, u32 end);

    Device& device_;
    std::vector<VisualRecord> records_;
    DeviceArray<VisualRecord> uploaded_{device_, "visuals"};
    u32 first_changed_ = none, end_of_changed_ = 0;
    std::uint64_t revision_ = 0;
};

}  // namespace cairn::core
