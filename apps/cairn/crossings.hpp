#pragma once

#include <cairn/cairn.hpp>
#include <map>
#include <span>
#include <string>

#include "apps/cairn/csv.hpp"
#include "apps/cairn/input.hpp"

namespace cairn::cli {

/// A CSV file with a row for each time that a body enters or leaves a trigger.
class Crossings {
public:
    Crossings(const std::string& path, const Input& input, std::span<const Body> bodies);

    void record(World& world, double dt);

private:
    CsvFile file_;
    std::map<Body, std::string> bodies_;
    std::map<std::uint32_t, std::string> triggers_;
};

}  // namespace cairn::cli
