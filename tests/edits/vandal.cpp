#include "vandal.hpp"

namespace cairn::test {
namespace {

Mesh tetrahedron() {
    const Vec3 corners[] = {
        {0.3f, 0.3f, 0.3f}, {0.3f, -0.3f, -0.3f}, {-0.3f, 0.3f, -0.3f}, {-0.3f, -0.3f, 0.3f}};
    const std::uint32_t indices[] = {0, 1, 2, 0, 3, 1, 0, 2, 3, 1, 3, 2};
    return {TriangleMesh(corners, indices)};
}

Terrain hillocks(Dice& dice) {
    HeightFieldDesc desc{.columns = 5, .rows = 5};
    for (int i = 0; i < 25; ++i) desc.heights.push_back(dice.between(-0.1f, 0.3f));
    return {HeightField(desc)};
}

}  // namespace

Vandal::Vandal(World& world, std::uint32_t seed, int count)
    : world_(world),
      dice_(seed),
      half_width_(1.5f + 0.5f * std::sqrt(float(count))),
      bodies_(std::size_t(count)),
      motions_(std::size_t(count)) {
    add_pen(world, half_width_);
    add_static(world, collider(hillocks(dice_)), {2, 0, 2});
    add_static(world, collider(sheet_mesh(3, 3)), {-2, 0.5f, -2}, turn(x_axis, 0.3f));
    add_static(world, {.shape = Box{{2, 0.5f, 2}}, .trigger = true}, y_axis);
    for (std::size_t i = 0; i < bodies_.size(); ++i) replace(i);
}

Vandal::Vandal(World& world, const Vandal& other)
    : world_(world),
      dice_(other.dice_),
      half_width_(other.half_width_),
      bodies_(other.bodies_),
      motions_(other.motions_),
      joints_(other.joints_) {}

void Vandal::edit() {
    const std::size_t index = dice_.below(bodies_.size());
    switch (dice_.below(9)) {
        case 0:
            return replace(index);
        case 1:
        case 2:
            return move(index);
        case 3:
        case 4:
            return edit_body(index);
        case 5:
            return edit_joint(index);
        default:
            return edit_collider(bodies_[index]);
    }
}

void Vandal::renew_handles() {
    const std::uint64_t world = world_.bodies().front().world;
    for (Body& body : bodies_) body.world = world;
    for (Joint& joint : joints_) joint.world = world;
}

Vec3 Vandal::place() {
    const Vec3 spot = dice_.vector(half_width_ - 1);
    return {spot.x, dice_.between(0.5f, 3), spot.z};
}

Shape Vandal::shape() {
    if (dice_.one_in(10)) return tetrahedron();
    const float size = dice_.between(0.3f, 1.2f);
    return scaled(dice_.shape(), size);
}

Reports Vandal::reports(bool trigger) {
    return {!dice_.one_in(3), dice_.one_in(6), !trigger && dice_.one_in(2) ? 1 : infinity};
}

/// Everything collides with the pen, which is in group 1.
Filter Vandal::filter() { return dice_.one_in(4) ? Filter{2, 1} : Filter{}; }

ColliderDesc Vandal::part() {
    const bool trigger = dice_.one_in(6);
    return {.shape = shape(),
            .position = dice_.vector(0.3f),
            .rotation = dice_.rotation(),
            .material = {.restitution = dice_.one_in(4) ? 0.7f : 0, .rolling_resistance = 0.1f},
            .filter = filter(),
            .reports = reports(trigger),
            .trigger = trigger,
            .trigger_group = trigger ? std::uint32_t(dice_.below(2)) : 0};
}

Motion Vandal::motion() {
    if (!dice_.one_in(4)) return Motion::Dynamic;
    return dice_.one_in(2) ? Motion::Static : Motion::Kinematic;
}

void Vandal::replace(std::size_t index) {
    if (world_.contains(bodies_[index])) world_.remove_body(bodies_[index]);
    motions_[index] = motion();
    BodyDesc desc{.motion = motions_[index],
                  .position = place(),
                  .rotation = dice_.rotation(),
                  .colliders = {part()},
                  .asleep = dice_.one_in(4),
                  .enabled = !dice_.one_in(12),
                  .continuous = dice_.one_in(4),
                  .report_sleep = dice_.one_in(2)};
    while (dice_.one_in(3)) desc.colliders.push_back(part());
    bodies_[index] = world_.add_body(desc);
}

void Vandal::move(std::size_t index) {
    const Body body = bodies_[index];
    if (motions_[index] == Motion::Static || dice_.one_in(4))
        return world_.set_pose(body, {place(), dice_.rotation()});
    if (motions_[index] == Motion::Kinematic) {
        if (dice_.one_in(2)) return world_.set_velocity(body, {.angular = dice_.vector(1)});
        const Vec3 start = place();
        world_.set_pose(body, {start});
        return world_.move_to(body, {start + dice_.vector(0.2f), turn(y_axis, 0.1f)});
    }
    switch (dice_.below(5)) {
        case 0:
            return world_.set_velocity(body, {times(dice_.vector(80), {1, 0.05f, 1}), dice_.vector(20)});
        case 1:
            return world_.apply_force(body, dice_.vector(50));
        case 2:
            return world_.set_assembly_pose(body, {place() + y_axis});
        case 3:
            return world_.wake(body);
        default:
            return world_.put_to_sleep(body);
    }
}

void Vandal::edit_body(std::size_t index) {
    const Body body = bodies_[index];
    switch (dice_.below(8)) {
        case 0:
            return world_.set_mass(body, {dice_.between(50, 500), dice_.vector(0.1f)});
        case 1:
            return world_.set_damping(body, dice_.between(0, 1), 1);
        case 2:
            return world_.set_gravity_scale(body, dice_.between(0.5f, 2));
        case 3:
            return world_.set_locks(body, {.x = dice_.one_in(3)}, {.y = dice_.one_in(3)});
        case 4:
            return world_.set_continuous(body, dice_.one_in(2));
        case 5:
            return world_.set_enabled(body, !dice_.one_in(3));
        default:
            motions_[index] = motion();
            world_.set_motion(body, motions_[index]);
            if (motions_[index] == Motion::Kinematic) world_.set_velocity(body, {});
    }
}

void Vandal::edit_collider(Body body) {
    const std::vector<Collider> parts = world_.colliders(body);
    if (parts.empty() || dice_.one_in(8)) {
        world_.add_collider(body, part());
        return;
    }
    const Collider chosen = parts[dice_.below(parts.size())];
    switch (dice_.below(7)) {
        case 0:
            return world_.remove_collider(chosen);
        case 1:
            return world_.set_shape(chosen, shape());
        case 2:
            return world_.set_local_pose(chosen, {dice_.vector(0.3f), dice_.rotation()});
        case 3:
            return world_.set_material(chosen, {.friction = dice_.between(0, 1), .rolling_resistance = 0.1f});
        case 4:
            return world_.set_filter(chosen, filter());
        case 5:
            return world_.set_surface_velocity(chosen, dice_.vector(dice_.one_in(3) ? 1 : 0));
        default:
            return world_.set_reports(chosen, reports(world_.description(chosen).trigger));
    }
}

void Vandal::edit_joint(std::size_t index) {
    std::erase_if(joints_, [&](Joint joint) { return !world_.contains(joint); });
    const std::size_t other = dice_.below(bodies_.size());
    if (motions_[index] == Motion::Dynamic && other != index && dice_.one_in(2)) {
        const JointType types[] = {BallJoint{}, HingeJoint{}, RopeJoint{2}, SpringJoint{}};
        joints_.push_back(world_.add_joint({.type = types[dice_.below(std::size(types))],
                                            .a = bodies_[other],
                                            .b = bodies_[index],
                                            .frame_a = {0.5f * y_axis},
                                            .collide_connected = dice_.one_in(2),
                                            .break_force = dice_.between(1e3f, 1e6f)}));
    } else if (!joints_.empty()) {
        const Joint joint = joints_[dice_.below(joints_.size())];
        if (dice_.one_in(3)) return world_.remove_joint(joint);
        if (dice_.one_in(2)) return world_.set_enabled(joint, dice_.one_in(2));
        world_.set_collide_connected(joint, dice_.one_in(2));
    }
}

}  // namespace cairn::test
