#pragma once

#include <memory>
#include <string>
#include <vector>

#include "apps/cairn/commands.hpp"
#include "apps/cairn/report.hpp"
#include "apps/cairn/subject.hpp"

namespace cairn::cli {

/// A command's scene, loaded and on its device. It prints only warnings and progress, on standard error.
class Simulation {
public:
    explicit Simulation(const RunOptions& options, Input (*load)(const RunOptions&) = load_input);

    [[nodiscard]] Subject& subject() { return *subject_; }
    /// As the options say, or else the scene.
    [[nodiscard]] std::uint32_t steps() const { return steps_; }
    [[nodiscard]] const std::vector<std::string>& warnings() const { return warnings_; }
    /// Says each thing once.
    void warn(const std::string& warning);
    /// Prints what the subject has had to say since the last call.
    void pass_on_messages();

    /// Takes those steps, and writes the trace and the events on the way.
    void run();
    [[nodiscard]] Report report();

    /// The subject as it is now.
    [[nodiscard]] SceneDesc current();
    /// Writes `--out`, and warns of what its format cannot hold.
    void save(SceneDesc tree);

private:
    const RunOptions& options_;
    Input input_;
    std::unique_ptr<Subject> subject_;
    std::uint64_t first_step_ = 0;
    std::uint32_t steps_ = 0;
    double setup_ms_ = 0;
    std::vector<double> step_ms_;
    std::vector<std::string> warnings_;
};

}  // namespace cairn::cli
