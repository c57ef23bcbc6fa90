#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "apps/cairn/input.hpp"
#include "apps/cairn/report.hpp"

namespace cairn::cli {

/// What a run steps: a world, or an ensemble of them.
class Subject {
public:
    virtual ~Subject() = default;

    /// Returns when the device has finished.
    virtual void step(float dt) = 0;
    virtual void set_profiling(bool on) = 0;

    [[nodiscard]] virtual std::span<World> worlds() = 0;
    /// Of all bodies, world by world.
    [[nodiscard]] virtual std::vector<BodyState> states() = 0;
    /// Fills in the counts and the hash.
    virtual void measure(Report& report) const = 0;
    [[nodiscard]] virtual Snapshot snapshot() const = 0;

    /// Put before the labels of that world's bodies and triggers.
    [[nodiscard]] virtual std::string prefix(std::size_t world) const = 0;
};

std::unique_ptr<Subject> make_subject(const Input& input, const RunOptions& options);

}  // namespace cairn::cli
