#include "apps/cairn/progress.hpp"

#include <cmath>
#include <iostream>
#include <utility>

#include "system/terminal.hpp"

namespace cairn::cli {
namespace {

constexpr double redraw_interval_ms = 100;
constexpr const char* wipe_line = "\r\x1b[K";

}  // namespace

ProgressBar::ProgressBar(std::string label, std::uint32_t total)
    : label_(std::move(label)), total_(total), visible_(core::terminal_width() != 0 && total > 0) {
    show(0);
}

ProgressBar::~ProgressBar() {
    if (visible_) std::cerr << wipe_line;
}

void ProgressBar::show(std::uint32_t done) {
    const double now = clock_.milliseconds();
    if (!visible_ || now < next_draw_ms_) return;
    next_draw_ms_ = now + redraw_interval_ms;

    constexpr std::size_t width = 24;
    const std::size_t filled = width * done / total_;
    std::string line = label_ + " [" + std::string(filled, '#') + std::string(width - filled, '.') + "] " +
                       std::to_string(done) + "/" + std::to_string(total_);
    if (done > 0) line += ", " + std::to_string(std::lround(now / done * (total_ - done) / 1000)) + " s left";
    // A line that wrapped could not be wiped.
    std::cerr << wipe_line + line.substr(0, core::terminal_width() - 1);
}

}  // namespace cairn::cli
