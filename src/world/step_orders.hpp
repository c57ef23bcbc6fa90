#pragma once

#include <map>
#include <set>
#include <utility>
#include <vector>

#include "world/edit_records.hpp"

namespace cairn::core {

/// The orders that hold for one step: a kinematic body's target, which needs that step's length, and a call
/// to sleep.
class StepOrders {
public:
    using Targets = std::map<u32, Transform>;

    void aim(u32 body, const Transform& target) { targets_[body] = target; }
    /// The body still stops, if it was on its way to an earlier one.
    void drop_target(u32 body) { targets_.erase(body); }
    /// The body keeps whatever velocity it has.
    void release(u32 body);
    void shift_origin(const Vec3& origin);

    void lull(u32 body, std::vector<Command>& commands);
    [[nodiscard]] bool any_lulled() const { return !lulled_.empty(); }

    /// Whether the next step needs `begin_step` and `end_step`.
    [[nodiscard]] bool any() const { return !targets_.empty() || !under_way_.empty() || any_lulled(); }
    /// These add the last commands before a step, and the first after it.
    /// Returns the targets that it has used up.
    Targets begin_step(float dt, std::vector<Command>& commands);
    void end_step(std::vector<Command>& commands);
    /// In place of `end_step`, for a step that failed: its targets hold for the next.
    void renew(Targets unmet) { targets_ = std::move(unmet); }

private:
    friend struct StoredContents;
    Targets targets_;
    std::set<u32> under_way_;  ///< Those that had a target in the last step.
    std::vector<u32> lulled_;
};

}  // namespace cairn::core
