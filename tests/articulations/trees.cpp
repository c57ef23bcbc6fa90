#include "trees.hpp"

namespace cairn::test {

Tree add_chain(World& world, const ChainDesc& desc) {
    Tree chain;
    const float l = desc.length;
    for (int i = 0; i < desc.links; ++i) {
        const Body before = i == 0 ? Body{} : chain.bodies.back();
        chain.bodies.push_back(world.add_body({.position = desc.start + (l * (float(i) + 0.5f)) * x_axis,
                                               .colliders = {box({l, 0.1f * l, 0.1f * l})},
                                               .mass = desc.mass}));
        if (i == 0 && !desc.hung) continue;
        chain.joints.push_back(world.add_joint({.type = desc.type,
                                                .a = before,
                                                .b = chain.bodies.back(),
                                                .frame_a = {i == 0 ? desc.start : 0.5f * l * x_axis, about_z},
                                                .frame_b = {-0.5f * l * x_axis, about_z},
                                                .passive = desc.passive}));
    }
    chain.articulation = world.add_articulation({.root = chain.bodies[0]});
    return chain;
}

Tree add_random_tree(World& world, Dice& dice, int links, bool hung) {
    const std::vector<JointType> types = {HingeJoint{}, BallJoint{}, SliderJoint{}, HingeJoint{},
                                          FixedJoint{}, only(1),     only(5)};
    Tree tree;
    for (int i = 0; i < links; ++i) {
        const Body parent = i == 0 ? Body{} : tree.bodies[dice.below(tree.bodies.size())];
        const Vec3 from = i == 0 ? Vec3{} : position(world, parent);
        const Vec3 step = dice.vector(0.5f);
        const float mass = dice.between(0.5f, 3);
        const Body body = world.add_body({.position = from + step,
                                          .rotation = dice.rotation(),
                                          .colliders = {aloof(ball(0.1f))},
                                          .mass = mass,
                                          .center_of_mass = dice.vector(0.1f),
                                          .inertia = (0.05f * mass) * (Vec3{1, 1, 1} + dice.vector(0.3f)),
                                          .inertia_rotation = dice.rotation()});
        tree.bodies.push_back(body);
        if (i == 0 && !hung) continue;
        const bool reversed = dice.one_in(3);
        tree.joints.push_back(world.add_joint({.type = types[std::size_t(i) % types.size()],
                                               .a = reversed ? body : parent,
                                               .b = reversed ? parent : body,
                                               .anchor = Pose{from + 0.5f * step, dice.rotation()}}));
    }
    return tree;
}

std::vector<float> random_numbers(Dice& dice, std::size_t count, float size) {
    std::vector<float> numbers(count);
    for (float& number : numbers) number = dice.between(-size, size);
    return numbers;
}

std::vector<float> positions_of(const World& world, Articulation articulation) {
    std::vector<float> positions;
    for (const CoordinateState& dof : world.state(articulation)) positions.push_back(dof.position);
    return positions;
}

std::vector<float> speeds_of(const World& world, Articulation articulation) {
    std::vector<float> speeds;
    if (const ArticulationLayout layout = world.layout(articulation); layout.floating) {
        const auto [v, w] = world.velocity(layout.links[0]);
        speeds = {v.x, v.y, v.z, w.x, w.y, w.z};
    }
    for (const CoordinateState& dof : world.state(articulation)) speeds.push_back(dof.velocity);
    return speeds;
}

float widest_gap(const World& world, std::span<const Joint> joints) {
    float widest = 0;
    for (const Joint joint : joints) {
        const JointDesc desc = world.description(joint);
        const auto anchor = [&](Body body, const Pose& frame) {
            return body == Body{} ? frame.position : world_point(world.pose(body), frame.position);
        };
        widest = std::max(widest, distance(anchor(desc.a, desc.frame_a), anchor(desc.b, desc.frame_b)));
    }
    return widest;
}

}  // namespace cairn::test
