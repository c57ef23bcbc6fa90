#include "publish/visual_table.hpp"

#include <string>
#include <utility>

#include "world/checks.hpp"

namespace cairn::core {
namespace {

constexpr std::size_t max_visuals = std::size_t{1} << 24u;

void check_slot_count(std::size_t count) {
    if (count > max_visuals)
        refuse("a world has at most " + std::to_string(max_visuals) + " visuals, not " +
               std::to_string(count));
}

VisualRecord record_of(const Visual& visual) {
    const Mat4& m = visual.local;
    if (m[3] != 0 || m[7] != 0 || m[11] != 0 || m[15] != 1)
        refuse("a visual's matrix must be affine and by columns: its last row is not 0, 0, 0, 1");
    const auto column = [&](std::size_t k) {
        return check_vector("a visual's matrix", {m[4 * k], m[4 * k + 1], m[4 * k + 2]});
    };
    const Mat3 axes = {column(0), column(1), column(2)};
    const Vec3 low = check_vector("a visual's low corner", visual.low);
    const Vec3 high = check_vector("a visual's high corner", visual.high);
    if (smallest(high - low) < 0) refuse("a visual's low corner is above its high one");
    return {.axes = axes,
            .origin = column(3),
            .box_center = column(3) + axes * (0.5f * (low + high)),
            .body = visual.body == Body{} ? none : visual.body.index,
            .half_extents = 0.5f * (high - low),
            .generation = visual.body.generation};
}

}  // namespace

void VisualTable::assign(std::span<const Visual> visuals) {
    check_slot_count(visuals.size());
    std::vector<VisualRecord> records;
    records.reserve(visuals.size());
    check_each("visual", visuals, [&](const Visual& visual) { records.push_back(record_of(visual)); });
    records_ = std::move(records);
    note_change(0, size());
}

void VisualTable::set(u32 slot, const Visual& visual) {
    check_slot_count(std::size_t{slot} + 1);
    const VisualRecord record = record_of(visual);
    const u32 first = min(slot, size());
    if (slot >= size()) records_.resize(std::size_t{slot} + 1, record_of({}));
    records_[slot] = record;
    note_change(first, slot + 1);
}

void VisualTable::note_change(u32 first, u32 end) {
    first_changed_ = min(first_changed_, first);
    end_of_changed_ = min(max(end_of_changed_, end), size());
    ++revision_;
}

Span<VisualRecord> VisualTable::on_device() {
    if (size() > uploaded_.capacity()) {
        uploaded_.assign(records_);
    } else if (first_changed_ < end_of_changed_) {
        upload<VisualRecord>(device_, uploaded_.span(), first_changed_,
                             std::span(records_).subspan(first_changed_, end_of_changed_ - first_changed_));
    }
    first_changed_ = none;
    end_of_changed_ = 0;
    return uploaded_.span();
}

}  // namespace cairn::core
