#pragma once

#include <span>

#include "world/simulation.hpp"

namespace cairn::core {

/// Changes the registry of articulations, and stages each change. Whatever throws has changed nothing.
class ArticulationEditor {
public:
    explicit ArticulationEditor(Simulation& world) : world_(world) {}

    u32 add(const ArticulationDesc& desc);
    std::vector<u32> add(std::span<const IndexedArticulation> descs, std::span<const u32> bodies);
    void remove(u32 id);
    /// Of a body that is about to be removed: its own, or those that it is the base of.
    void remove_those_of(u32 body);

    /// Throws if a link or a base cannot become so.
    void check_body(u32 body, const BodyDesc& desc, const MassProperties& mass) const;
    /// For any joint, as `JointEditor::replace`. Throws if it is in a tree, and could not stay there.
    void replace_joint(u32 joint, const JointModel& model, u32 flags);

    /// These take a number for each dof. The first two wait, so that reads find the links in their new
    /// places.
    void set_positions(u32 id, std::span<const float> positions);
    void set_velocities(u32 id, std::span<const float> velocities);
    void set_targets(u32 id, Control control, std::span<const float> targets);

private:
    void make_room(std::span<const ArticulationModel> models);
    u32 enter(ArticulationModel model);
    void stage_skeleton(u32 id);
    /// Its contacts and joints start again, as the colours that they hold are no longer its own.
    void restart(u32 body);
    void check_numbers(u32 id, const char* name, std::span<const float> numbers, float limit) const;
    template <class Stage>
    void set_joints(u32 id, std::span<const float> numbers, const Stage& stage);

    Simulation& world_;
};

/// In depth-first order.
std::vector<Dof> dofs_of(const Simulation& world, u32 id);

}  // namespace cairn::core
