// A three-link arm reaches for a point, by torques alone: τ = Jᵀ F for a spring at its hand and for each
// weight.
#include <array>
#include <cairn/cairn.hpp>
#include <cstdio>

int main() {
    cairn::World world;
    std::vector<cairn::Body> links;
    for (int i = 0; i < 3; ++i) {
        const float elbow = 0.4f * float(i);
        const cairn::Body link = world.add_body({.position = {0, 0, elbow + 0.2f},
                                                 .colliders = {{.shape = cairn::Box{{0.03f, 0.03f, 0.2f}}}},
                                                 .mass = 2.0f});
        world.add_joint({.type = cairn::HingeJoint{},
                         .a = i == 0 ? cairn::Body{} : links.back(),
                         .b = link,
                         .anchor = cairn::Pose{.position = {0, 0, elbow}},
                         .passive = {.armature = 0.1f, .damping = 8}});
        links.push_back(link);
    }
    const cairn::Articulation arm = world.add_articulation({.root = links[0]});

    const cairn::Vec3 goal = {0, 0.5f, 0.6f};
    for (int step = 0; step < 600; ++step) {
        const cairn::Vec3 hand = world.pose(links[2]).position;
        std::array<float, 3> torques{};
        for (const cairn::Body link : links) {
            const float spring = link == links[2] ? 150 : 0;
            const float up = 2 * 9.81f + spring * (goal.y - hand.y);
            const float along = spring * (goal.z - hand.z);
            const std::vector<float> jacobian = world.jacobian(link);  // Its rows begin with x, y and z.
            for (std::size_t k = 0; k < 3; ++k) torques[k] += jacobian[3 + k] * up + jacobian[6 + k] * along;
        }
        world.set_dof_targets(arm, cairn::Control::Effort, torques);
        world.step(1.0f / 120);
    }
    const cairn::Vec3 hand = world.pose(links[2]).position;
    std::printf("The hand is at y = %.2f, z = %.2f\n", hand.y, hand.z);
}
