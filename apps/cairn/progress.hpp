#pragma once

#include <cstdint>
#include <string>

#include "scenes/timing.hpp"

namespace cairn::cli {

/// A line on standard error that is wiped at the end. Does nothing unless that is a terminal.
class ProgressBar {
public:
    ProgressBar(std::string label, std::uint32_t total);
    ~ProgressBar();
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;

    void show(std::uint32_t done);

private:
    std::string label_;
    std::uint32_t total_;
    bool visible_;
    scenes::Stopwatch clock_{};
    double next_draw_ms_ = 0;
};

}  // namespace cairn::cli
