#include "support.hpp"

#include <algorithm>
#include <cstring>
#include <numeric>
#include <random>

#include "archive/checksum.hpp"

namespace cairn::test {
namespace {

Mesh two_material_sheet() {
    const Vec3 corners[] = {{-1, 0, -1}, {-1, 0, 1}, {1, 0, 1}, {1, 0.2f, -1}};
    const std::uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    return {
        TriangleMesh(corners, indices, {.materials = {standard, slippery}, .triangle_materials = {0, 1}})};
}

void edit_body(World& world, Body body) {
    world.set_mass(body, {.mass = 400, .center_of_mass = Vec3{0, -0.05f, 0}});
    world.set_damping(body, 0.1f, 0.2f);
    world.set_gravity_scale(body, 0.9f);
    world.set_locks(body, {.z = true}, {.x = true});
    world.set_continuous(body, true);
    world.set_sleep(body, true, 0.02f);
    world.set_report_sleep(body, true);
    world.apply_impulse(body, {10, 0, 0});
    world.apply_impulse(body, {0, -10, 0}, {0.1f, 0, 0});
    world.apply_angular_impulse(body, {0, 1, 0});
    world.apply_force(body, {0, -50, 0});
    world.apply_force(body, {50, 0, 0}, {0, 0.1f, 0});
    world.apply_torque(body, {0, 0, 3});
}

void edit_collider(World& world, Collider part) {
    world.set_shape(part, Capsule{.radius = 0.2f, .height = 0.3f, .top_radius = 0.1f});
    world.set_local_pose(part, {{0, 0.5f, 0}, turn(z_axis, 1)});
    world.set_density(part, 500);
    world.set_material(part, {.friction = 0.3f, .static_friction = 0.4f, .restitution = 0.5f});
    world.set_filter(part, {.membership = 5});
    world.set_surface_velocity(part, {0.1f, 0, 0});
    world.set_reports(part, {.persist = true, .impact_speed = 0.5f});
}

void add_and_edit_joints(World& world, Body a, Body b) {
    const Joint hinge = world.add_joint({.type = HingeJoint{}, .b = a, .anchor = Pose{{0, 4, 0}}});
    const Joint rope = world.add_joint({.type = RopeJoint{1.5f}, .a = a, .b = b});
    const Joint spring = world.add_joint({.type = SpringJoint{}, .a = a, .b = b});
    world.add_joint({.type = FixedJoint{}, .b = b, .anchor = Pose{{2, 4, 0}}, .break_force = 1});
    world.set_drive(hinge, {.damping = 50, .velocity = 1});
    world.set_limit(hinge, {.low = -1, .high = 1});
    world.set_collide_connected(rope, true);
    world.set_enabled(rope, false);
    world.remove_joint(spring);
}

template <class... Handles>
void forget_world(Handles&... handles) {
    ((handles.world = 0), ...);
}

}  // namespace

DeviceOptions cpu(std::uint32_t threads, std::uint32_t lanes) {
    return {.kind = DeviceKind::Cpu, .threads = threads, .lanes = lanes};
}

void make_every_call(World& world) {
    world.set_settings({.gravity = {0, -10, 0}, .substeps = 3});
    world.set_origin({1e9, 0, 0.25});
    const Convex block{Hull(cube_corners(0.5f))};
    const HeightFieldDesc field{.columns = 3, .rows = 2, .heights = {0, 0.1f, 0, 0, 0.1f, 0}};
    add_static(world, {.shape = Plane{}, .reports = {.touch = true}});
    add_static(world, collider(two_material_sheet()), {5, 1, 0});
    add_static(world, collider(Terrain{HeightField(field)}), {-5, 1, 0});
    add_static(world, {.shape = Box{{1, 1, 1}}, .trigger = true, .trigger_group = 7});
    const std::vector<Body> sleepers = add_stack(world, 2, 0.5f, {0, 0, 5}, {.asleep = true});

    const Body crate = world.add_body({.position = {0, 0.25f, 0}, .colliders = {collider(block)}});
    const Body doomed = world.add_body({.position = {0.7f, 0.2f, 0.7f}, .colliders = {ball(0.2f)}});
    const Body on_sheet = world.add_body({.position = {5, 1.3f, 0}, .colliders = {collider(block)}});
    const Body on_field = world.add_body({.position = {-5, 1.6f, 0}, .colliders = {collider(Cylinder{})}});
    const Body arm = world.add_body({.position = {0, 4, 1}, .colliders = {ball(0.2f)}});
    const Body bob = world.add_body({.position = {1, 4, 1}, .colliders = {ball(0.2f)}});
    const Body paddle = world.add_body({.position = {0, 2, -5}, .colliders = {cube(1)}});
    world.step(dt);
    (void)world.take_events();

    edit_body(world, crate);
    edit_collider(world, world.add_collider(crate, ball(0.1f)));
    world.remove_collider(world.add_collider(on_sheet, ball(0.1f)));
    add_and_edit_joints(world, arm, bob);
    world.set_assembly_pose(arm, {{0, 4, 1.01f}});
    world.set_motion(paddle, Motion::Kinematic);
    world.set_enabled(on_field, false);
    world.step(dt, 2);

    world.set_enabled(on_field, true);
    world.set_pose(on_sheet, {{5, 1.35f, 0}});
    world.set_velocity(on_sheet, {.linear = {0, -1, 0}});
    world.wake(sleepers.front());
    world.step(dt);
    for (const Body body : sleepers) world.put_to_sleep(body);
    for (int step = 0; step < 9; ++step) world.step(dt);

    world.shift_origin({0.5f, 0, 0});
    world.move_to(paddle, {{-0.4f, 2, -5}});
    world.remove_body(doomed);
}

Samples make_samples() {
    World world({.device = cpu()});
    world.start_recording();
    make_every_call(world);
    return {world.snapshot().with_notes("a note"), world.stop_recording()};
}

Ensemble make_motley_ensemble(const DeviceOptions& device) {
    World prototype({.device = cpu(), .settings = {.length_scale = 0.5f}});
    add_floor(prototype);
    const Body crate = add_stack(prototype, 1, 1)[0];
    const Body wheel = prototype.add_body({.position = {0, 4, 0}, .colliders = {ball(0.5f)}});
    prototype.add_joint({.type = HingeJoint{}, .b = wheel, .anchor = Pose{{0, 4, 0}}});
    Ensemble ensemble(prototype, 6, {.device = device});
    ensemble.world(2).add_body(
        {.position = {3, 0.25f, 0}, .colliders = {collider(Convex{Hull(cube_corners(0.5f))})}});
    ensemble.step(dt);
    ensemble.mark_start(2);
    ensemble.pause(1);

    const auto write = [&](Field field, std::size_t world, std::size_t word, float value) {
        const std::vector<std::size_t> shape = ensemble.array(field).shape;
        std::vector<float> words(std::reduce(shape.begin(), shape.end(), std::size_t{1}, std::multiplies()));
        ensemble.read(field, std::as_writable_bytes(std::span(words)));
        words[world * words.size() / shape[0] + word] = value;
        ensemble.write(field, std::as_bytes(std::span(words)));
    };
    write(Field::DriveTargets, 0, 3 * std::size_t(Coordinate::AroundX) + 2, 30);
    write(Field::BodyForces, 0, 6 * crate.index, 9000);
    write(Field::BodyForces, 3, 6 * crate.index, infinity);
    for (int step = 0; step < 4; ++step) ensemble.step(dt);
    write(Field::ResetMask, 4, 0, 1);
    ensemble.reset_masked();
    return ensemble;
}

Snapshot reloaded(const Snapshot& snapshot) { return Snapshot::from_bytes(snapshot.bytes()); }

Events take_plain_events(World& world) {
    Events events = world.take_events();
    for (auto* list : {&events.contacts, &events.body_contacts, &events.impacts}) {
        for (ContactEvent& e : *list) forget_world(e.body_a, e.body_b, e.collider_a, e.collider_b);
    }
    for (auto* list : {&events.triggers, &events.body_triggers}) {
        for (auto& [step, phase, o] : *list) forget_world(o.trigger_body, o.body, o.trigger, o.collider);
    }
    for (SleepEvent& event : events.sleeps) forget_world(event.body);
    for (BreakEvent& event : events.breaks) forget_world(event.joint);
    return events;
}

testing::AssertionResult are_equal(const Bytes& actual, const Bytes& expected) {
    if (actual.size() == expected.size() && std::memcmp(actual.data(), expected.data(), actual.size()) == 0)
        return testing::AssertionSuccess();
    return testing::AssertionFailure()
           << actual.size() << " and " << expected.size() << " bytes differ from byte "
           << std::ranges::mismatch(actual, expected).in1 - actual.begin();
}

Bytes resealed(Bytes bytes) {
    const std::uint32_t checksum = core::crc32(std::span(bytes).first(bytes.size() - 4));
    std::memcpy(&bytes[bytes.size() - 4], &checksum, 4);
    return bytes;
}

Scratch::Scratch()
    : path_(std::filesystem::temp_directory_path() / ("cairn-" + std::to_string(std::random_device()()))) {
    std::filesystem::create_directory(path_);
}

Scratch::~Scratch() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

std::ptrdiff_t Scratch::file_count() const {
    return std::distance(std::filesystem::directory_iterator(path_), {});
}

}  // namespace cairn::test
