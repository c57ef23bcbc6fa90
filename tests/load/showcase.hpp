#pragma once

#include <cairn/scene_desc.hpp>

namespace cairn::test {

/// A scene with something in each of its lists.
inline SceneDesc showcase() {
    SceneDesc scene{.settings = {.gravity = {0, 0, -3}, .substeps = 7}};
    const auto image = std::make_shared<const std::vector<std::byte>>(
        std::vector{std::byte{0xFF}, std::byte{0xD8}, std::byte{0xFF}, std::byte{1}});
    scene.appearances.push_back({.name = "paint", .color = {1, 0, 0.5f, 1}, .texture = Texture{image}});
    Primitive surface = tessellate(Box{});
    surface.appearance = 0;
    surface.texcoords.assign(surface.positions.size(), {0.25f, 0.75f});
    scene.meshes.push_back(std::make_shared<const SceneMesh>(SceneMesh{"cube", {surface}}));
    scene.meshes.push_back(scene.meshes[0]);

    const NodeIndex post = scene.add_node({.name = "post", .body = NodeBody{.motion = Motion::Kinematic}});
    const NodeIndex arm = scene.add_node({.name = "arm \"é\"",
                                          .transform = {.translation = {1, 2, 3}, .scale = {1, 2, 1}},
                                          .mesh = 1,
                                          .body = NodeBody{.mass = {.mass = 1e-9f}},
                                          .articulation = NodeArticulation{.self_collision = false}});
    scene.add_collider(post, {.shape = Convex{Hull(surface.positions)}, .material = {.friction = 0.1f}});
    scene.add_collider(arm, {.shape = Box{}, .filter = {.membership = 4}});
    scene.add_joint(post, arm, HingeJoint{.limit = {-1, 2}, .drive = {.stiffness = 5}});
    scene.nodes[post].joints[0].passive.armature = 0.25f;
    scene.actuators.push_back({.name = "motor", .joint = post, .gain = 3});
    scene.animations.push_back(
        {.name = "rise",
         .tracks = {{"/nodes/0/translation", Interpolation::Step, {0, 1}, {0, 0, 0, 0, 0, 1}}}});
    scene.notices.push_back({NoticeKind::Unsupported, "/World/rope", "it is left out"});
    return scene;
}

}  // namespace cairn::test
