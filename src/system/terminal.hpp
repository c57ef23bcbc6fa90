#pragma once

#include <cstddef>

namespace cairn::core {

/// The columns of the terminal that shows standard error. Zero if there is none that can wipe a line.
std::size_t terminal_width();

}  // namespace cairn::core
