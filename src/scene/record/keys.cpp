#include "scene/record/keys.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace cairn::core::scene {

void Keys::add(float time, std::span<const float> value, float tolerance) {
    const auto is_near = [&](float a, float b) { return std::abs(a - b) <= tolerance; };
    if (times_.empty()) width_ = value.size();
    if (times_.empty() || !std::ranges::equal(value, last(), is_near)) {
        if (!times_.empty()) end_rest();
        times_.push_back(time);
        values_.insert(values_.end(), value.begin(), value.end());
    }
    latest_ = time;
}

void Keys::add(float time, Quat rotation) {
    std::array q{rotation.x, rotation.y, rotation.z, rotation.w};
    const auto dot_with = [&](const float* other) {
        return std::inner_product(q.begin(), q.end(), other, 0.0);
    };
    const double sign = !times_.empty() && dot_with(last().data()) < 0 ? -1 : 1;
    const double scale = sign / std::sqrt(dot_with(q.data()));
    for (float& part : q) part = float(scale * part);
    add(time, q, 2e-6f);
}

Track Keys::finish(std::string pointer, Interpolation interpolation) {
    end_rest();
    return {std::move(pointer), interpolation, std::move(times_), std::move(values_)};
}

void Keys::end_rest() {
    if (latest_ == times_.back()) return;
    times_.push_back(latest_);
    values_.resize(values_.size() + width_);
    std::copy_n(values_.end() - std::ptrdiff_t(2 * width_), width_, values_.end() - std::ptrdiff_t(width_));
}

}  // namespace cairn::core::scene
