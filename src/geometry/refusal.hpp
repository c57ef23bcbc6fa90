/// Turns down the caller's values, by throwing `InvalidArgument`.
#pragma once

#include <string>

namespace cairn::core {

[[noreturn]] void refuse(const std::string& reason);

/// Both ends are allowed.
float check_range(const char* name, float value, float low, float high);

/// The shortest text that reads back as the value, in any locale.
std::string text_of(float value);

}  // namespace cairn::core
