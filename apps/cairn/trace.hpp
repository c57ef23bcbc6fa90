#pragma once

#include <cairn/cairn.hpp>
#include <cstdint>
#include <fstream>
#include <span>
#include <string>
#include <vector>

namespace cairn::cli {

/// A CSV file with a row for each body at each step. Its figures read back as the same floats.
class Trace {
public:
    Trace(const std::string& path, std::vector<Body> bodies, std::span<const std::string> labels);

    void record(const World& world, std::uint32_t step, double time);

private:
    void throw_if_failed() const;

    std::string path_;
    std::ofstream file_;
    std::vector<Body> bodies_;
    std::vector<std::string> fields_;
};

}  // namespace cairn::cli
