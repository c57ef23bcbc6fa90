#include "deformable/stages.hpp"

#include "deformable/contact/mutual.hpp"
#include "deformable/handover_stages.hpp"
#include "deformable/sleep.hpp"

namespace cairn::core {
namespace {

/// What the kernels of the stages are made of.
struct Kit {
    Pass& pass;
    const State& state;
    const DeformableScratch& scratch;
    Matter matter;
    Proxies proxies;
    HandoverStages handover;
    Surveyor survey;
    u32 particles, faces;

    explicit Kit(const DeformableStages& on)
        : pass(on.pass),
          state(on.state),
          scratch(on.scratch),
          matter{state.deformables, state.colliders.geometry, {scratch.tallies}, scratch.blocks},
          proxies{scratch.proxies, scratch.body_words, scratch.bodies},
          handover{pass, state, on.solver, matter.clock, proxies},
          survey{matter, state.bodies, proxies, on.solver.sweeper.parameters, scratch.surveys},
          particles(state.deformables.block_capacity * block_particles),
          faces(state.deformables.block_capacity * block_faces) {}

    template <class Kernel>
    void spaced(u32 expected_size, const Kernel& kernel) const {
        pass.for_each(expected_size * state.thread_spacing, Spaced<Kernel>{kernel, state.thread_spacing});
    }

    [[nodiscard]] FaceTree fit_faces(u32 part) const {
        const FaceTree tree = {matter, scratch.face_tree, scratch.owned_parts, part};
        for (u32 level = 0; level <= tree.tree.height; ++level)
            pass.for_each(faces >> (3 * level + 3), FitFaces{tree, level});
        return tree;
    }

    void find_contacts(const Tree& tree, const DeformablePlan& plan) const {
        const Obstacles around = {matter,          proxies,          tree,
                                  state.colliders, scratch.outlooks, scratch.plane_counts};
        pass.stage("particle search");
        spaced(particles, FindPlanes{around, scratch.planes});
        pass.for_each(faces,
                      FindPokes{around, scratch.touches, scratch.touches_per_face, scratch.listed_touches});
        if (!plan.mutual) return;
        pass.stage("mutual search");
        if (plan.guarded) pass.for_each(particles, SpendBounds{matter, {scratch.particle_words}, none});
        spaced(faces, FindTouches{fit_faces(none),
                                  {scratch.particle_words},
                                  scratch.touches,
                                  scratch.touches_per_face,
                                  scratch.listed_touches});
    }

    void take_part(const DeformablePlan& plan, u32 part, bool last_substep) const {
        pass.stage("elements");
        for (u32 phase = 0; phase < plan.phases; ++phase)
            pass.for_each(divide_up(state.deformables.block_capacity, 8),
                          SolveElements<float>{matter, scratch.patches, scratch.surveys, phase, part,
                                               u32(last_substep)});

        const Toucher toucher = {
            matter, proxies, scratch.touches, scratch.listed_touches, scratch.particle_words, part};
        pass.stage("particle contacts");
        pass.for_each(plan.mutual ? faces : faces / 16, ClaimTouches{toucher});
        pass.for_each(plan.mutual ? faces : faces / 16, SolveTouches{toucher});
        pass.for_each(particles, SettleParticles{toucher, scratch.planes, scratch.plane_counts});
        if (plan.guarded) {
            pass.stage("guard");
            const Bounds bounds = {scratch.particle_words};
            pass.for_each(particles, SpendBounds{matter, bounds, part});
            const FaceTree tree = fit_faces(part);
            spaced(faces, GuardMoves{tree, bounds});
            pass.for_each(particles, CutMovesShort{tree, bounds});
        }
        pass.stage("particles");
        pass.for_each(particles, MoveParticles<float>{matter, state.counters, part});
        handover.end_part(part);
    }
};

}  // namespace

void DeformableStages::review() const {
    const Kit kit(*this);
    const Deformables& all = state.deformables;
    const Surveyor& survey = kit.survey;
    pass.stage("particle search");
    pass.for_each(tally::count, ClearCounters{scratch.tallies, 1, tally::count - 1});
    kit.handover.measure_bodies();
    pass.for_each(all.block_capacity, MeasureBlocks{survey, state.colliders.margin * (default_sleep_speed /
                                                                                      speculative_distance)});
    pass.for_each(all.capacity, RunSleepTimers{survey, scratch.restless});
    pass.for_each(all.capacity, DecideSleep{survey, tree, state.colliders, scratch.restless, scratch.patches,
                                            rigid_substeps});
    pass.for_each(all.block_capacity, ListBlocks{survey, tree, state.colliders, scratch.outlooks});
    if (plan.mutual)
        pass.for_each(kit.faces, ShareOutParts{kit.matter, scratch.surveys, scratch.owned_parts});
}

void DeformableStages::enlist_links() const { Kit(*this).handover.enlist_links(); }

void DeformableStages::advance(u32 substep) const {
    const bool last = substep + 1 == rigid_substeps;
    const Kit kit(*this);
    pass.stage("particles");
    kit.handover.begin_substep(substep);
    pass.for_each(kit.particles, BeginParticles{kit.matter, kit.proxies, state.bodies, scratch.plane_counts,
                                                scratch.breezes, windy});
    kit.find_contacts(tree, plan);
    for (u32 part = 0; part < divide_up(plan.substeps, rigid_substeps); ++part)
        kit.take_part(plan, part, last);
    if (!last) return;
    kit.handover.end_step();
    pass.for_each(state.deformables.capacity, BreakRopes{kit.survey});
}

}  // namespace cairn::core
