#pragma once

#include <cairn/cairn.hpp>
#include <string>
#include <vector>

#include "apps/cairn/csv.hpp"
#include "apps/cairn/subject.hpp"

namespace cairn::cli {

/// A CSV file with a row for each time that a body enters or leaves a trigger.
class Crossings {
public:
    Crossings(const std::string& path, Subject& subject);

    /// After the step with this number.
    void record(std::uint64_t step);

private:
    CsvFile file_;
    Subject& subject_;
    std::vector<std::vector<Body>> bodies_;  ///< Of each world, sorted.
};

}  // namespace cairn::cli
