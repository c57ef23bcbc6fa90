/// Joints and articulations.
#include "monkey.hpp"

namespace cairn::test {
namespace {

Limit any_limit(Monkey& m) {
    return {m.number(-1, 0), m.number(0, 1), m.flag() ? infinity : m.number(1e2f, 1e4f)};
}

Drive any_drive(Monkey& m) {
    return {.stiffness = m.number(0, 1e3f),
            .damping = m.number(0, 100),
            .position = m.number(0, 1),
            .max_force = m.number(10, 1e3f)};
}

JointType any_type(Monkey& m) {
    switch (m.dice.below(9)) {
        case 0:
            return FixedJoint{};
        case 1:
            return SliderJoint{any_limit(m)};
        case 2:
            return BallJoint{m.number(0.3f, 2)};
        case 3:
            return DistanceJoint{{m.number(0, 1), m.number(1, 3)}};
        case 4:
            return SpringJoint{m.number(0.5f, 2), m.number(10, 1e4f)};
        case 5:
            return SixAxisJoint{.linear = {{{any_limit(m), any_drive(m)}, {locked}, {}}}};
        default:
            return HingeJoint{any_limit(m), any_drive(m)};
    }
}

JointDesc any_joint(Monkey& m) {
    return {.type = any_type(m),
            .a = m.dice.one_in(5) ? Body{} : m.body(),
            .b = m.body(),
            .anchor = m.flag() ? std::nullopt : std::optional(m.pose()),
            .collide_connected = m.flag(),
            .break_force = m.dice.one_in(5) ? m.number(1e3f, 1e6f) : infinity};
}

std::optional<Coordinate> any_coordinate(Monkey& m) {
    return m.flag() ? std::optional(m.up_to(Coordinate::Cone)) : std::nullopt;
}

Body jointed_body(Monkey& m) { return m.world.description(m.joint()).b; }

std::vector<float> for_each_dof(Monkey& m, Articulation tree) {
    return m.list(m.world.layout(tree).dofs.size(), [&] { return m.number(-0.5f, 0.5f); });
}

template <auto set>
void set_dofs(Monkey& m) {
    const Articulation tree = m.articulation();
    (m.world.*set)(tree, for_each_dof(m, tree));
}

void set_targets(Monkey& m) {
    const Articulation tree = m.articulation();
    m.world.set_dof_targets(tree, m.up_to(Control::Effort), for_each_dof(m, tree));
}

}  // namespace

Calls joint_calls() {
    return {
        {"add_joint", 12, [](Monkey& m) { m.world.add_joint(any_joint(m)); }},
        {"add_joints", 2, [](Monkey& m) { m.world.add_joints(m.list(2, [&] { return any_joint(m); })); }},
        {"remove_joint", 2, [](Monkey& m) { m.world.remove_joint(m.joint()); }},
        {"set_drive", 2, [](Monkey& m) { m.world.set_drive(m.joint(), any_drive(m), any_coordinate(m)); }},
        {"set_limit", 2, [](Monkey& m) { m.world.set_limit(m.joint(), any_limit(m), any_coordinate(m)); }},
        {"set_collide_connected", 1, [](Monkey& m) { m.world.set_collide_connected(m.joint(), m.flag()); }},
        {"set_enabled of a joint", 2, [](Monkey& m) { m.world.set_enabled(m.joint(), m.flag()); }},
        {"set_passive", 1,
         [](Monkey& m) {
             m.world.set_passive(m.joint(), {m.number(0, 1), m.number(0, 1), m.number(0, 1)});
         }},
        {"add_articulation", 6,
         [](Monkey& m) {
             m.world.add_articulation({jointed_body(m), m.flag()});
         }},
        {"add_articulations", 1,
         [](Monkey& m) {
             const IndexedArticulation trees[] = {{.roots = {m.below(2), m.below(2)}}};
             m.world.add_articulations(trees, m.list(2, [&] { return jointed_body(m); }));
         }},
        {"remove_articulation", 1, [](Monkey& m) { m.world.remove_articulation(m.articulation()); }},
        {"set_dof_positions", 2, set_dofs<&World::set_dof_positions>},
        {"set_dof_velocities", 2, set_dofs<&World::set_dof_velocities>},
        {"set_dof_targets", 2, set_targets},
    };
}

}  // namespace cairn::test
