/// Things of every kind come and go, step after step.
#include <deque>

#include "monkey.hpp"
#include "shortage.hpp"

namespace cairn::test {
namespace {

CAIRN_WORLD_SUITE(Soak);

class Churn {
public:
    explicit Churn(World& world) : world_(world) {
        prepare_for_monkeys(world);
        world.set_medium({.cell_size = 0.25f, .substances = {{.stiffness = 1e3f}}, .max_speed = 3});
    }

    void run(int steps) {
        for (int i = 0; i < steps; ++i, ++step_) {
            replace_a_body();
            if (step_ % 50 == 0) add_the_rest();
            if (step_ % 50 == 4) remove_the_rest();
            world_.step(dt);
            if (step_ % 10 == 0) std::ignore = world_.take_events();
        }
    }

private:
    Vec3 place() { return dice_.vector(1.5f) + 2 * y_axis; }

    /// Its hull or mesh is its own, and must go with it.
    void replace_a_body() {
        Shape shape = scaled(dice_.shape(), 0.5f);
        if (step_ % 7 == 0) shape = Convex{Hull(cube_corners(dice_.between(0.3f, 0.5f)))};
        if (step_ % 31 == 0) shape = sheet_mesh(dice_.between(0.3f, 0.5f), 1);
        const Body body = world_.add_body(
            {.position = place(), .colliders = {{.shape = shape, .reports = {.touch = true}}}, .mass = 50});
        if (step_ % 3 == 1) world_.add_joint({.type = RopeJoint{6}, .a = bodies_.back(), .b = body});
        bodies_.push_back(body);
        if (bodies_.size() <= 12) return;
        world_.remove_body(bodies_.front());
        bodies_.pop_front();
    }

    void add_the_rest() {
        const VehicleKit kit = vehicle_kit(VehiclePreset::Sedan);
        const Body chassis = world_.add_body(kit.chassis);
        world_.add_vehicle(chassis, kit.desc);
        const Body walker = world_.add_body(
            {.motion = Motion::Kinematic, .position = place(), .colliders = {collider(Capsule{})}});
        world_.add_character(walker);
        const Body arm = world_.add_body({.position = place(), .colliders = {cube(0.3f)}});
        world_.add_joint({.type = HingeJoint{}, .b = arm, .anchor = Pose{place()}});
        world_.add_articulation({arm});
        visitors_ = {chassis, walker, arm};
        const DeformableMesh sheet = DeformableMesh::sheet(dice_.between(0.5f, 1), 1, 2, 2);
        cloth_ = world_.add_deformable({.form = Cloth{sheet}, .substeps = 4}, {place()});
        water_ = world_.add_particles({.shape = Sphere{0.2f}, .pose = {place()}});
        world_.set_wind(Wind{.size = {2, 2, 2}, .cell_size = 0.5f, .max_speed = 3});
    }

    void remove_the_rest() {
        world_.remove_bodies(visitors_);
        world_.remove_deformable(cloth_);
        world_.remove_particles(water_);
        world_.set_wind({});
    }

    World& world_;
    Dice dice_{1};
    int step_ = 0;
    std::deque<Body> bodies_;
    std::vector<Body> visitors_;
    Deformable cloth_;
    ParticleGroup water_;
};

TEST_P(Soak, MemoryStaysFlat) {
    SKIP_ON_SOFTWARE();
    const int steps = kind() == DeviceKind::Cpu || large_tests_wanted() ? 100'000 : 10'000;
    World world({.device = {.kind = kind(), .threads = 1}});
    Churn churn(world);
    churn.run(steps / 5);
    const std::uint64_t device_bytes = world.stats().memory_bytes;
    const std::ptrdiff_t host_bytes = host_bytes_in_use();

    churn.run(steps - steps / 5);
    // A rare crowd may still grow a buffer. A leak of a byte in each step would show on the host.
    EXPECT_LE(world.stats().memory_bytes, device_bytes + device_bytes / 20);
    EXPECT_LT(host_bytes_in_use() - host_bytes, 64 << 10);
    EXPECT_TRUE(is_valid(world));
}

}  // namespace
}  // namespace cairn::test
