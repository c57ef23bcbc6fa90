#pragma once

#include <cairn/world.hpp>
#include <functional>
#include <span>
#include <vector>

#include "device/world_view.hpp"
#include "world/contents.hpp"
#include "world/host.hpp"
#include "world/joint_editor.hpp"

namespace cairn::core {

class Recorder;

/// What stands behind a `World`: its contents, the edits that wait for the next step, and its host.
class Simulation {
public:
    Simulation(Host& host, u32 number, Contents contents = {})
        : host_(host), device_(host.device(), number), contents_(std::move(contents)) {}
    /// Makes it an empty world.
    void begin(const Settings& settings);

    [[nodiscard]] Host& host() const { return host_; }
    /// Through this, the host's arrays are this world's.
    [[nodiscard]] Device& device() const { return device_; }
    [[nodiscard]] u32 number() const { return device_.world(); }

    [[nodiscard]] const Contents& contents() const;
    [[nodiscard]] const Settings& settings() const { return contents().settings; }
    [[nodiscard]] const Registry& registry() const { return *contents().registry; }
    [[nodiscard]] const JointRegistry& joints() const { return *contents().joints; }
    [[nodiscard]] const ArticulationRegistry& articulations() const { return *contents().articulations; }
    [[nodiscard]] const ControllerRegistry& controllers() const { return *contents().controllers; }
    [[nodiscard]] const DeformableRegistry& deformables() const { return *contents().deformables; }
    [[nodiscard]] const ContinuumRegistry& continuum() const { return *contents().continuum; }
    [[nodiscard]] u32 id_of(ParticleGroup group) const { return continuum().groups.id_of(group, registry()); }
    [[nodiscard]] u32 id_of(Deformable deformable) const {
        return deformables().id_of(deformable, registry());
    }
    [[nodiscard]] u32 id_of(Vehicle vehicle) const {
        return controllers().vehicles().id_of(vehicle, registry());
    }
    [[nodiscard]] u32 id_of(Character character) const {
        return controllers().characters().id_of(character, registry());
    }
    [[nodiscard]] u32 id_of(Joint joint) const { return joints().id_of(joint, registry()); }
    [[nodiscard]] u32 id_of(Articulation articulation) const {
        return articulations().id_of(articulation, registry());
    }

    /// One of these must come before any change to the contents or the edits.
    [[nodiscard]] Contents& edit();
    [[nodiscard]] JointEditor edit_joints() { return {edit(), edits_}; }
    [[nodiscard]] Edits& edits() { return edits_; }

    /// Null unless the world is being recorded.
    [[nodiscard]] std::shared_ptr<Recorder>& recorder() { return recorder_; }

    void set_settings(const Settings& settings);
    /// The host must have room for them.
    void use(u32 features);
    std::vector<Joint> add_joints(std::span<const JointModel> models);
    void place(u32 body, const Transform& pose);
    void set_enabled(u32 body, bool enabled);
    void shift_origin(const Vec3& origin);
    void wake_all();
    /// The same command to each deformable.
    void stage_for_deformables(DeformableCommand command);
    /// Drops the event of a waking by the edits before the next step.
    void ignore_waking(u32 body);
    void lull(u32 body) { edit().orders.lull(body, edits_.commands); }
    /// The command must be valid.
    void stage(const Command& command);

    void step(float dt, u32 substeps) { host_.step(*this, dt, substeps); }
    /// With those that are queued.
    [[nodiscard]] std::uint64_t steps() { return host_.steps_of(*this); }
    /// Finishes the queued steps and sends the staged edits, so that a read sees them all.
    const Arrays& settle();
    /// The same, and brings the search tree up to date.
    const Arrays& settle_tree();
    void wait();

    /// Makes this another world. The host must have room for it, and have accepted its settings.
    /// `write_state` overwrites the state arrays, but for the settings and the geometry.
    void replace(Contents contents, std::uint64_t steps,
                 const std::function<void(const Arrays&)>& write_state);
    /// The host's half of that, for state arrays that were copied whole.
    void assume(const Contents& contents);

private:
    void stage_settings();

    Host& host_;
    mutable WorldView device_;
    Contents contents_;
    Edits edits_;
    std::shared_ptr<Recorder> recorder_;
};

}  // namespace cairn::core
