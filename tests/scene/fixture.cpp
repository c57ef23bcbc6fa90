#include "fixture.hpp"

#include <algorithm>

namespace cairn::test {

Quat around(Vec3 axis, float angle) {
    const Vec3 v = std::sin(angle / 2) / length(axis) * axis;
    return {v.x, v.y, v.z, std::cos(angle / 2)};
}

Vec3 rotate(Quat rotation, Vec3 v) {
    const Vec3 axis{rotation.x, rotation.y, rotation.z};
    return v + 2 * cross(axis, cross(axis, v) + rotation.w * v);
}

Vec3 to_world(const SceneDesc& desc, NodeIndex node, Vec3 point) {
    for (std::optional<NodeIndex> next = node; next; next = desc.nodes[*next].parent) {
        const Transform& transform = desc.nodes[*next].transform;
        point = transform.translation + rotate(transform.rotation, transform.scale * point);
    }
    return point;
}

testing::AssertionResult near(Vec3 actual, Vec3 expected, float tolerance) {
    if (length(actual - expected) <= tolerance) return testing::AssertionSuccess();
    return testing::AssertionFailure()
           << "(" << actual.x << ", " << actual.y << ", " << actual.z << ") is not (" << expected.x << ", "
           << expected.y << ", " << expected.z << ")";
}

Vec3 Dice::direction() {
    const Vec3 v = vector();
    return 1 / length(v) * v;
}

Transform Dice::transform() {
    const auto factor = [this] { return std::copysign(1.0f, between(-1, 2)); };
    const Vec3 axis = direction(), signs{factor(), factor(), factor()};
    return {vector(3), around(axis, between(-pi, pi)), signs * (Vec3{1.2f, 1.2f, 1.2f} + vector(0.7f))};
}

std::uint32_t add_mesh(SceneDesc& desc, Primitive primitive) {
    desc.meshes.push_back(std::make_shared<SceneMesh>(SceneMesh{.primitives = {std::move(primitive)}}));
    return std::uint32_t(desc.meshes.size() - 1);
}

NodeIndex add_model(SceneDesc& desc, const Shape& shape, NodeDesc node) {
    node.mesh = add_mesh(desc, tessellate(shape));
    return desc.add_node(std::move(node));
}

NodeIndex add_solid(SceneDesc& desc, const ColliderDesc& collider, NodeDesc node) {
    const NodeIndex index = desc.add_node(std::move(node));
    desc.add_collider(index, collider);
    return index;
}

Hull lopsided_hull() {
    return Hull(
        std::vector<Vec3>{{0, 0, 0}, {1, 0, 0.1f}, {0.2f, 2, 0}, {0.1f, 0.3f, 0.7f}, {0.8f, 1, -0.4f}});
}

std::vector<Vec3> surface_of(const BodyDesc& body) {
    std::vector<Vec3> points;
    for (const ColliderDesc& collider : body.colliders) {
        for (const Vec3 point : tessellate(collider.shape).positions)
            points.push_back(Pose{body.position, body.rotation} *
                             (Pose{collider.position, collider.rotation} * point));
    }
    return points;
}

float reach(const std::vector<Vec3>& points, Vec3 direction) {
    float farthest = -infinity;
    for (const Vec3 point : points) farthest = std::max(farthest, dot(point, direction));
    return farthest;
}

float volume_of(const Primitive& surface) {
    double volume = 0;
    for (std::size_t i = 0; i < surface.indices.size(); i += 3) {
        const auto corner = [&](std::size_t k) { return surface.positions[surface.indices[i + k]]; };
        volume += dot(corner(0), cross(corner(1), corner(2))) / 6;
    }
    return float(volume);
}

testing::AssertionResult mentions(const std::vector<Notice>& notices, std::string_view words) {
    std::string all;
    for (const Notice& notice : notices) all += to_string(notice) + "\n";
    return testing::AssertionResult(all.find(words) != std::string::npos) << "the notices are: " << all;
}

testing::AssertionResult refused(const std::function<void()>& action, std::string_view words) {
    try {
        action();
    } catch (const Error& error) {
        const bool named = std::string_view(error.what()).find(words) != std::string_view::npos;
        return testing::AssertionResult(named && error.code() == ErrorCode::InvalidArgument) << error.what();
    }
    return testing::AssertionFailure() << "nothing was thrown for: " << words;
}

Trial::Trial(const SceneDesc& desc)
    : scene(resolve(desc)),
      world(WorldOptions{.device = {.kind = DeviceKind::Cpu, .threads = 1}, .settings = desc.settings}),
      bodies(world.add_bodies(scene.bodies)),
      joints(world.add_joints(scene.joints, bodies)) {}

void Trial::run(float seconds) {
    for (long step = std::lround(seconds * 120); step > 0; --step) world.step(1.0f / 120);
}

Body Trial::body(NodeIndex node) const {
    return bodies.at(std::size_t(std::ranges::find(scene.body_nodes, node) - scene.body_nodes.begin()));
}

}  // namespace cairn::test
