#include "world/step_orders.hpp"

namespace cairn::core {

void StepOrders::release(u32 body) {
    targets_.erase(body);
    under_way_.erase(body);
}

void StepOrders::shift_origin(const Vec3& origin) {
    for (auto& [body, target] : targets_) target.position -= origin;
}

void StepOrders::lull(u32 body, std::vector<Command>& commands) {
    commands.push_back({body, Action::Lull});
    lulled_.push_back(body);
}

StepOrders::Targets StepOrders::begin_step(float dt, std::vector<Command>& commands) {
    for (const u32 body : under_way_) {
        if (!targets_.contains(body)) commands.push_back({body, Action::SetVelocity});
    }
    under_way_.clear();
    for (const auto& [body, target] : targets_) {
        commands.push_back({body, Action::MoveTo, target.position, {1 / dt, 0, 0}, target.rotation});
        under_way_.insert(under_way_.end(), body);
    }
    return std::exchange(targets_, {});
}

void StepOrders::end_step(std::vector<Command>& commands) {
    for (const u32 body : lulled_) commands.push_back({body, Action::EndLull});
    lulled_.clear();
}

}  // namespace cairn::core
