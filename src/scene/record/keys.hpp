#pragma once

#include <cairn/scene_desc.hpp>
#include <span>
#include <string>
#include <vector>

namespace cairn::core::scene {

/// The samples of one property, as keys to blend linearly. Where it holds still, only the ends are kept.
class Keys {
public:
    /// Changes of up to `tolerance` in each number are taken for rounding. Times must grow.
    void add(float time, std::span<const float> value, float tolerance);
    /// The same, with the sign that makes the shorter turn from the last key.
    void add(float time, Quat rotation);

    [[nodiscard]] bool changes() const { return times_.size() > 1; }
    [[nodiscard]] std::span<const float> first() const { return {values_.data(), width_}; }

    /// It lasts until the latest sample.
    [[nodiscard]] Track finish(std::string pointer, Interpolation interpolation = Interpolation::Linear);

private:
    [[nodiscard]] std::span<const float> last() const { return std::span(values_).last(width_); }
    void end_rest();

    std::vector<float> times_, values_;
    std::size_t width_ = 0;
    float latest_ = 0;
};

}  // namespace cairn::core::scene
