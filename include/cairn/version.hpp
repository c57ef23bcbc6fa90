#pragma once

namespace cairn {

/// Major, minor and patch. The build and the packages take theirs from here.
inline constexpr const char* version = "1.0.0";

}  // namespace cairn
