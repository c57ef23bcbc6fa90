#pragma once

#include <cairn/cairn.hpp>
#include <cstdint>
#include <string>
#include <vector>

#include "apps/cairn/csv.hpp"
#include "apps/cairn/subject.hpp"

namespace cairn::cli {

/// A CSV file with a row for each body that is not static at each step. Its figures read back as the same
/// floats.
class Trace {
public:
    Trace(const std::string& path, Subject& subject);

    void record(std::uint64_t step, double time);

private:
    struct Traced {
        std::size_t place;  ///< In `Subject::states`.
        std::string field;
    };

    void choose_bodies();

    CsvFile file_;
    Subject& subject_;
    std::vector<Traced> bodies_;
};

}  // namespace cairn::cli
