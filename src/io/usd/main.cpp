/// cairn-usd, which reads a USD stage for `load_scene`. See docs/usd.md.
#include <pxr/base/work/threadLimits.h>

#include "io/importers/importer.hpp"
#include "io/usd/nodes.hpp"
#include "io/usd/physics.hpp"
#include "io/usd/review.hpp"
#include "io/usd/stage.hpp"

namespace cairn::usd {
namespace {

SceneDesc read_usd(const std::filesystem::path& path, const LoadOptions& options) {
    // The physics parser's threads append to shared lists without a lock, and would shuffle the notices.
    WorkSetConcurrencyLimit(1);
    Diagnostics diagnostics;
    Reading in = open_stage(path, options, diagnostics);
    const std::vector<UsdPrim> prims = in.prims();
    for (const UsdPrim& prim : prims) review_prim(in, prim);
    const Parsed parsed = parse_physics(in, prims);

    read_nodes(in, prims);
    Meshes meshes(in);
    read_visuals(in, meshes);
    read_gravity(in, parsed);
    read_bodies(in, parsed);
    read_colliders(in, parsed, meshes);
    read_masses(in);
    std::vector<JointDraft> joints = draft_joints(in, parsed);
    const Roots roots = read_articulations(in, parsed, options.base, joints);
    add_joints(in, joints);
    read_filters(in, prims, parsed, roots);

    note_unread(in, prims);
    for (const std::string& message : diagnostics.take())
        in.notices.add(NoticeKind::Assumed, "OpenUSD", message);
    in.scene.notices = in.notices.list();
    return std::move(in.scene);
}

}  // namespace
}  // namespace cairn::usd

int main(int argc, char** argv) { return cairn::core::run_importer(argc, argv, cairn::usd::read_usd); }
