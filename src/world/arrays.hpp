#pragma once

#include <cstddef>
#include <functional>

#include "collision/stages.hpp"
#include "continuum/commands.hpp"
#include "continuum/stages.hpp"
#include "deformable/commands.hpp"
#include "deformable/stages.hpp"
#include "dynamics/stages.hpp"
#include "gameplay/stages.hpp"
#include "world/contact_reports.hpp"
#include "world/continuum_room.hpp"
#include "world/controller_room.hpp"
#include "world/deformable_room.hpp"
#include "world/edit_kernels.hpp"
#include "world/fracture_stages.hpp"
#include "world/inspection_kernels.hpp"
#include "world/joint_kernels.hpp"
#include "world/link_room.hpp"
#include "world/pose_history.hpp"

namespace cairn::core {

/// Everything that the sizes of one world's arrays follow from.
struct Capacities {
    u32 bodies = 0;
    u32 colliders = 0;
    u32 geometry_cells = 0;
    u32 pairs = 0;
    u32 contacts = 0;
    u32 joints = 0;
    u32 features = 0;
    u32 events = 0;
    bool history = false;
    u32 articulations = 0;
    LinkRoom links{};
    DofCounts dofs{};  ///< Only the arrays that an ensemble shares have these.
    ControllerRoom controllers{};
    DeformableRoom deformables{};
    ContinuumRoom continuum{};

    friend bool operator==(const Capacities&, const Capacities&) = default;
};

/// Edits go in, and reports come out, through these, `chunk` at a time. All worlds share them.
struct Staging {
    Span<NewBody> bodies;
    Span<ColliderEdit> colliders;
    Span<Command> commands;
    Span<u32> report_ids;
    Span<BodyReport> reports;
    u32 chunk;
    Span<JointEdit> joints;
    Span<JointReport> joint_reports;
    u32 joint_chunk;  ///< At most `chunk`.
    Span<WordEdit> words;
    u32 word_chunk;
    Span<DeformableCommand> deformable_commands;
    u32 deformable_chunk;
    Span<MoteEdit> mote_edits;
    u32 mote_chunk;
    Span<ContactReport> contact_reports;
    Span<EventRecord> pair_reports;
    u32 contact_chunk;
    Span<StepSettings> settings;
    Span<StepLength> step_length;
    u32 settings_chunk;
    Span<u32> portions;  ///< See `Portion`.
    Span<u32> worlds;    ///< For `Worlds::list`.
    Span<u32> moves;     ///< For `Device::copy_worlds`.
};

struct Arrays {
    State state;
    Tree tree;
    Solver solver;
    Waking waking;
    Underfoot underfoot;
    BlowScratch blows;
    DeformableScratch deformables;
    ContinuumScratch continuum;
    Staging staging;
    Span<u32> number;  ///< The world's own. Restoring leaves it as it is.
    PoseHistory history;
    u32 gpu_threads = 0;  ///< As in `Playground`.
};

inline Playground playground_of(const Arrays& arrays) {
    return {arrays.state, arrays.tree, arrays.solver, arrays.underfoot, arrays.gpu_threads};
}

enum class Role {
    State,    ///< Carried from step to step, and so through growth.
    Cache,    ///< Carried too, but changes no result. Zeros always do, and replace it with a new state.
    Scratch,  ///< May be replaced by zeros between steps.
};

struct ArrayDeclaration {
    const char* name;
    std::size_t bytes;
    Elements elements;
    Role role;
    bool shared;  ///< Otherwise each world has its own.
};

/// What else their sizes and views depend on.
struct Layout {
    u32 worlds;
    u32 lanes;
    float margin;
};

/// Gives an array its memory. It is asked for the same arrays, in the same order, on every call.
using Binder = std::function<void*(const ArrayDeclaration&)>;

/// The one place where a world's arrays are declared. Allocation, growth and copies all derive from it.
Arrays declare_arrays(const Capacities& capacities, const Layout& layout, const Binder& bind);

}  // namespace cairn::core
