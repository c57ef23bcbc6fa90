/// Random calls on an ensemble are mirrored on lone worlds, which know only snapshots and have only the
/// features that they use.
#include <deque>

#include "edits/vandal.hpp"
#include "rigs.hpp"

namespace cairn::test {
namespace {

constexpr std::uint32_t worlds = 5;
constexpr std::uint32_t event_room = 16384;
constexpr Drive servo = {.stiffness = 30, .damping = 3};

/// All that a reset, copy or restore brings back.
struct Memory {
    Snapshot snapshot;
    std::optional<Vandal> vandal{};
    bool failed = false;
};

/// A world of the ensemble, and the lone one that it must equal unless it has failed.
struct Mirror {
    Mirror(World in_ensemble, const Snapshot& prototype, const DeviceOptions& on)
        : device(on), member(std::move(in_ensemble)), lone(prototype, on, {.events = event_room}) {
        start.emplace(remember());
    }

    [[nodiscard]] Memory remember() const { return {lone.snapshot(), of_lone, failed}; }

    void become(const Memory& memory) {
        // A new world has none of the old one's features, but takes long to make on a GPU.
        if (device.kind == DeviceKind::Cpu) {
            lone = World(memory.snapshot, device, {.events = event_room});
        } else {
            lone.restore(memory.snapshot);
        }
        failed = memory.failed;
        of_member.reset();
        of_lone.reset();
        if (!memory.vandal) return;
        of_member.emplace(member, *memory.vandal);
        of_lone.emplace(lone, *memory.vandal);
    }

    void reset() {
        become(*start);
        force = 0;
    }

    void edit(const std::function<void(World&)>& change) {
        change(member);
        change(lone);
    }

    DeviceOptions device;
    World member, lone;
    std::optional<Vandal> of_member, of_lone;
    std::optional<Memory> start;
    float force = 0;
    bool paused = false, failed = false;
};

/// A world without sleep refuses some edits.
std::string refusal_of(Vandal& vandal) {
    try {
        vandal.edit();
        return {};
    } catch (const Error& error) {
        return error.what();
    }
}

class Trial {
public:
    Trial(World prototype, std::uint32_t seed, const DeviceOptions& device)
        : dice_(seed),
          yard_(prototype),
          lift_(prototype.add_body(
              {.motion = Motion::Kinematic, .position = {4, 0.5f, 0}, .colliders = {cube(1)}})),
          options_{device, /*pairs=*/1, /*contacts=*/1, event_room, /*bodies=*/256, /*joints=*/128},
          ensemble_(with_servo(prototype), worlds, options_) {
        const Snapshot start = prototype.snapshot();
        for (std::uint32_t w = 0; w < worlds; ++w) all_.emplace_back(ensemble_.world(w), start, device);
    }

    void play() {
        const auto w = std::uint32_t(dice_.below(worlds));
        const std::size_t choice = dice_.below(20);
        if (choice < 5) return step();
        if (choice < 9) return control(w);
        if (all_[w].failed) return;
        if (choice < 16) return edit(all_[w]);
        if (choice < 18) return write(w);
        compare(w);
    }

    void compare(std::uint32_t w) {
        Mirror& mirror = all_[w];
        if (mirror.failed) return;
        SCOPED_TRACE(testing::Message() << "world " << w);
        EXPECT_EQ(mirror.member.hash(), mirror.lone.hash());
        EXPECT_EQ(ensemble_.status(w).steps, mirror.lone.stats().steps);
        EXPECT_TRUE(mirror.member.bodies() == mirror.lone.bodies());
        EXPECT_EQ(mirror.member.contacts().size(), mirror.lone.contacts().size());
        EXPECT_TRUE(is_valid(mirror.member));
        const Ray across = {{-9, 0.3f, 0.1f}, x_axis};
        EXPECT_TRUE(Queries(mirror.member).all(across) == Queries(mirror.lone).all(across));
        if (dice_.one_in(2)) return;
        EXPECT_TRUE(mirror.member.take_events() == mirror.lone.take_events());
    }

private:
    const World& with_servo(World& prototype) const {
        prototype.set_drive(yard_.hinge, servo);
        return prototype;
    }

    void step() {
        const float length = dice_.one_in(4) ? dt / 2 : dt;
        const int steps = dice_.one_in(12) ? 70 : 1;
        for (int step = 0; step < steps; ++step) {
            ensemble_.step(length);
            for (Mirror& mirror : all_) {
                if (mirror.paused || mirror.failed) continue;
                if (mirror.force != 0) mirror.lone.apply_force(yard_.cubes[0], {mirror.force, 0, 0});
                mirror.lone.step(length);
            }
        }
    }

    void control(std::uint32_t w) {
        Mirror& mirror = all_[w];
        const auto other = std::uint32_t(dice_.below(worlds));
        switch (dice_.below(9)) {
            case 0:
                mirror.paused = !mirror.paused && dice_.one_in(2);
                return mirror.paused ? ensemble_.pause(w) : ensemble_.resume(w);
            case 1:
                ensemble_.reset(w);
                return mirror.reset();
            case 2:
                reset_by_mask(ensemble_, {w, other});
                all_[other].reset();
                return mirror.reset();
            case 3:
                if (mirror.failed) return;
                ensemble_.mark_start(w);
                mirror.start.emplace(mirror.remember());
                return;
            case 4:
                ensemble_.copy(other, w);
                return mirror.become(all_[other].remember());
            case 5:
                if (world_checkpoint_ && dice_.one_in(2)) {
                    mirror.member.restore(world_checkpoint_->first);
                    return mirror.become(world_checkpoint_->second);
                }
                world_checkpoint_.emplace(mirror.member.checkpoint(), mirror.remember());
                return;
            case 6:
                if (all_[other].failed) return;
                mirror.member.restore(all_[other].member.snapshot());
                return mirror.become(all_[other].remember());
            case 7:
                return checkpoint_ && dice_.one_in(2) ? restore_all() : save_all();
            default:
                if (dice_.one_in(4)) resume_from_snapshot();
        }
    }

    void save_all() {
        checkpoint_ = ensemble_.checkpoint();
        saved_.clear();
        for (const Mirror& mirror : all_) saved_.push_back({mirror.remember(), mirror.force, mirror.paused});
    }

    void restore_all() {
        ensemble_.restore(*checkpoint_);
        for (std::uint32_t w = 0; w < worlds; ++w) {
            all_[w].become(saved_[w].memory);
            all_[w].force = saved_[w].force;
            all_[w].paused = saved_[w].paused;
        }
    }

    void resume_from_snapshot() {
        ensemble_ = Ensemble(ensemble_.snapshot(), options_);
        for (std::uint32_t w = 0; w < worlds; ++w) all_[w].member = ensemble_.world(w);
        checkpoint_.reset();
        world_checkpoint_.reset();
    }

    void edit(Mirror& mirror) {
        if (mirror.of_lone && !dice_.one_in(4)) {
            EXPECT_EQ(refusal_of(*mirror.of_member), refusal_of(*mirror.of_lone));
            return;
        }
        const Body body = yard_.cubes[1 + dice_.below(9)];
        const Vec3 vector = dice_.vector(1);
        const bool sleep = mirror.lone.settings().sleep;
        switch (dice_.below(8)) {
            case 0:
                return mirror.edit([&](World& world) { world.move_to(lift_, {vector + 4 * x_axis}); });
            case 1:
                if (!mirror.lone.contains(body)) return;
                return mirror.edit([&](World& world) {
                    sleep ? world.put_to_sleep(body) : world.set_velocity(body, {60 * vector});
                });
            case 2:
                if (!mirror.lone.contains(body)) return;
                return mirror.edit([&](World& world) { world.remove_body(body); });
            case 3:
                return mirror.edit([&](World& world) { world.set_settings({.sleep = !sleep}); });
            case 4:
                return mirror.edit([&](World& world) { world.shift_origin(0.01f * vector); });
            case 5:
                if (mirror.of_lone || !dice_.one_in(3)) return;
                mirror.of_member.emplace(mirror.member, body.index, 8);
                mirror.of_lone.emplace(mirror.lone, body.index, 8);
                return;
            default:
                return mirror.edit([desc = guest()](World& world) { world.add_body(desc); });
        }
    }

    /// It has one feature at most.
    BodyDesc guest() {
        const std::size_t feature = dice_.below(10);
        ColliderDesc part = {.shape = scaled(dice_.shape(), 0.5f)};
        part.material.restitution = feature == 0 ? 0.8f : 0;
        part.surface_velocity = feature == 1 ? x_axis : Vec3{};
        part.trigger = feature == 2;
        part.reports = {feature == 2 || feature == 3, feature == 3};
        return {.position = dice_.vector(1) + Vec3{1, 2.5f, 0},
                .linear_velocity = -dice_.between(0, 40) * y_axis,
                .colliders = {part},
                .gravity_scale = part.trigger ? 0.0f : 1.0f,
                .continuous = feature == 4,
                .report_sleep = feature == 5};
    }

    void write(std::uint32_t w) {
        Mirror& mirror = all_[w];
        const Body body = yard_.cubes[0];
        const float value = dice_.between(1, 2);
        switch (dice_.below(7)) {
            case 0:
            case 1: {
                Table<float> states(ensemble_, Field::BodyStates);
                const float row[] = {value, 2, 0, 0, 0, 0, 1, 0, value, 0, 0, 0, 0};
                for (std::size_t k = 0; k < 13; ++k) states.at(w, body, k) = row[k];
                mirror.lone.set_pose(body, {{value, 2, 0}});
                mirror.lone.set_velocity(body, {value * y_axis});
                return states.write();
            }
            case 2:
            case 3: {
                Table<float> forces(ensemble_, Field::BodyForces);
                forces.at(w, body, 0) = mirror.force = mirror.force == 0 ? 300 * value : 0;
                return forces.write();
            }
            case 4:
            case 5: {
                Table<float> targets(ensemble_, Field::DriveTargets);
                Drive drive = servo;
                targets.at(w, yard_.hinge, Coordinate::AroundX, 0) = drive.position = value;
                mirror.lone.set_drive(yard_.hinge, drive);
                return targets.write();
            }
            default:
                mirror.member.set_mass(body, {.mass = 1e-30f});
                mirror.member.apply_force(body, {1e15f, 0, 0});
                mirror.failed = true;
        }
    }

    struct Saved {
        Memory memory;
        float force;
        bool paused;
    };

    Dice dice_;
    Yard yard_;
    Body lift_;
    EnsembleOptions options_;
    Ensemble ensemble_;
    std::deque<Mirror> all_;
    std::optional<std::pair<Checkpoint, Memory>> world_checkpoint_;
    std::optional<Checkpoint> checkpoint_;
    std::deque<Saved> saved_;
};

class Model : public EnsembleTest {};
CAIRN_TEST_ON_EVERY_DEVICE(Model);

TEST_P(Model, LoneWorldsMirrorRandomCalls) {
    const int seeds = kind() == DeviceKind::Cpu ? sized(1, 12, 100) : 1;
    for (int seed = 0; seed < seeds && !HasFailure(); ++seed) {
        SCOPED_TRACE(testing::Message() << "seed " << seed);
        Trial trial(make_world({.sleep = seed % 3 != 2}), std::uint32_t(seed), options());
        for (int call = 0; call < sized(20, 400, 400) && !HasFailure(); ++call) {
            SCOPED_TRACE(testing::Message() << "call " << call);
            trial.play();
        }
        for (std::uint32_t w = 0; w < worlds; ++w) trial.compare(w);
    }
}

}  // namespace
}  // namespace cairn::test
