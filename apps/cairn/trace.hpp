#pragma once

#include <cairn/cairn.hpp>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "apps/cairn/csv.hpp"

namespace cairn::cli {

/// A CSV file with a row for each body at each step. Its figures read back as the same floats.
class Trace {
public:
    Trace(const std::string& path, std::vector<Body> bodies, std::span<const std::string> labels);

    void record(const World& world, std::uint32_t step, double time);

private:
    CsvFile file_;
    std::vector<Body> bodies_;
    std::vector<std::string> fields_;
};

}  // namespace cairn::cli
