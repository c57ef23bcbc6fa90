#include "geometry/refusal.hpp"

#include <array>
#include <cairn/error.hpp>
#include <charconv>
#include <cmath>

namespace cairn::core {

void refuse(const std::string& reason) { throw Error(ErrorCode::InvalidArgument, reason); }

float check_range(const char* name, float value, float low, float high) {
    if (value >= low && value <= high) return value;
    refuse(std::string(name) + " must be from " + text_of(low) + " to " + text_of(high) + ", got " +
           text_of(value));
}

std::string text_of(float value) {
    if (std::isnan(value)) return "NaN";
    std::array<char, 32> text{};
    return {text.data(), std::to_chars(text.data(), text.data() + text.size(), value).ptr};
}

}  // namespace cairn::core
