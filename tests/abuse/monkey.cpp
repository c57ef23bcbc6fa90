#include "monkey.hpp"

#include <cmath>

namespace cairn::test {
namespace {

constexpr std::array features = {joint_calls, controller_calls, deformable_calls, continuum_calls};

void append(Calls& calls, const Calls& more) { calls.insert(calls.end(), more.begin(), more.end()); }

TriangleMesh octahedron(const MeshOptions& options) {
    const Vec3 corners[] = {x_axis, -1 * x_axis, y_axis, -1 * y_axis, z_axis, -1 * z_axis};
    const std::uint32_t indices[] = {0, 2, 4, 2, 1, 4, 1, 3, 4, 3, 0, 4, 2, 0, 5, 1, 2, 5, 3, 1, 5, 0, 3, 5};
    return {corners, indices, options};
}

}  // namespace

float Monkey::number(float low, float high) {
    constexpr float invalid[] = {NAN, infinity, -infinity, -1, 0};
    constexpr float absurd[] = {3e38f, -1e30f, 1e18f, 1e9f, -1e6f, 1e-9f, 1e-30f, 1e-42f};
    if (lies()) return invalid[dice.below(std::size(invalid))];
    if (temper_ == Temper::Absurd && dice.one_in(12)) return absurd[dice.below(std::size(absurd))];
    return dice.between(low, high);
}

std::uint32_t Monkey::below(std::size_t count) {
    if (lies() || count == 0) return flag() ? std::uint32_t(count) : ~0u;
    return std::uint32_t(dice.below(count));
}

Shape Monkey::solid() {
    static const Hull hull(cube_corners(1));
    const auto size = [&] { return number(0.15f, 0.4f); };
    const Shape shapes[] = {Sphere{size()}, Box{{size(), 0.2f, 0.3f}}, Capsule{size(), 0.4f},
                            Cylinder{0.3f, size(), 0.2f}, Convex{hull, {size(), 0.4f, 0.5f}}};
    return shapes[dice.below(std::size(shapes))];
}

Shape Monkey::shape() {
    static const TriangleMesh meshes[] = {octahedron({}), octahedron({.sdf_resolution = 8})};
    static const HeightField field({3, 3, {0, 0.1f, 0, 0.2f, 0.3f, 0.1f, 0, 0.1f, 0}});
    static const VoxelGrid grid({{3, 2, 2}, {1, 1, 1, 1, 0, 1, 1, 1, 1, 0, 0, 1}});
    if (!dice.one_in(3)) return solid();
    const Vec3 scale = number(0.2f, 0.4f) * Vec3{1, 1, 1};
    const Shape shapes[] = {Mesh{meshes[0], scale}, Mesh{meshes[1], scale}, Terrain{field, 2 * scale},
                            Voxels{grid, scale},    Voxels{grid, scale},    Plane{scale.x, 0.5f, true}};
    return shapes[dice.below(std::size(shapes))];
}

Body Monkey::body() {
    std::vector<Body> bodies = world.bodies();
    bodies.erase(bodies.begin());
    return any(bodies);
}

Body Monkey::body(Motion motion) {
    std::vector<Body> bodies = world.bodies();
    std::erase_if(bodies, [&](Body each) { return world.description(each).motion != motion; });
    return any(bodies);
}

Collider Monkey::collider() { return any(world.colliders(body())); }

void prepare_for_monkeys(World& world) {
    BodyDesc pen{.motion = Motion::Static, .colliders = {test::collider(Plane{})}};
    for (const Vec3 side : {x_axis, -1 * x_axis, z_axis, -1 * z_axis})
        pen.colliders.push_back(moved(cube(8), 7 * side));
    world.add_body(pen);
}

Calls some_features(Dice& dice) {
    Calls calls = body_calls();
    for (const auto feature : features) {
        if (dice.one_in(2)) append(calls, feature());
    }
    return calls;
}

Calls all_features() {
    Calls calls = body_calls();
    for (const auto feature : features) append(calls, feature());
    return calls;
}

const Call& draw(const Calls& calls, Dice& dice) {
    constexpr int heaviest = 40;
    for (;;) {
        const Call& call = calls[dice.below(calls.size())];
        if (int(dice.below(heaviest)) < call.weight) return call;
    }
}

}  // namespace cairn::test
