#include "world/deformable_registry.hpp"

#include "geometry/inside.hpp"
#include "world/deformable_build.hpp"

namespace cairn::core {

GeometryPart geometry_of(const DeformableMesh& mesh) {
    return {{std::make_shared<DeformableMesh>(mesh), cooked_of(mesh)},
            std::as_bytes(std::span(cooked_of(mesh)->cells))};
}

DeformablePlan plan_for(const DeformableDesc& desc, u32 count) {
    const DeformableBuild build = build_deformable(desc);
    return {build.substeps, build.mesh.phases, count > 1 || has(build.flags, deformable_flag::self_collision),
            has(build.flags, deformable_flag::guarded), build.fibers.heat_rate};
}

u32 features_for(const DeformablePlan& plan) {
    return feature::deformables | (plan.mutual ? feature::mutual_touches : 0) |
           (plan.heat_rate != 0 ? feature::fibers | feature::continuum : 0);
}

u32 DeformableRegistry::enter(const DeformableDesc& desc, GeometryLease geometry) {
    const CookedDeformable& mesh = *cooked_of(mesh_of(desc));
    const u32 id =
        add({desc, blocks_.take(mesh.blocks()), skins_.take(mesh.skin_blocks()), std::move(geometry)});
    plan_.include(plan_for(desc, ids().in_use()));
    return id;
}

void DeformableRegistry::replace(u32 id, const DeformableDesc& desc) {
    const bool needs_as_much = plan_for(desc, 1) == plan_for((*this)[id].desc, 1);
    (*this)[id].desc = desc;
    if (!needs_as_much) plan_anew();
}

void DeformableRegistry::strike_off(u32 id) {
    const DeformableModel& model = (*this)[id];
    blocks_.give_back(model.first_block, cooked_of(model).blocks());
    skins_.give_back(model.first_skin_block, cooked_of(model).skin_blocks());
    remove(id);
    plan_anew();
}

bool DeformableRegistry::take_stock() {
    std::vector<std::pair<u32, u32>> blocks, skins;
    for (const u32 id : live()) {
        const DeformableModel& model = (*this)[id];
        if (max(model.first_block, model.first_skin_block) > max_deformable_blocks) return false;
        blocks.emplace_back(model.first_block, cooked_of(model).blocks());
        skins.emplace_back(model.first_skin_block, cooked_of(model).skin_blocks());
    }
    plan_anew();
    return blocks_.retrace(blocks) && skins_.retrace(skins);
}

DeformableRoom DeformableRegistry::room_with(const DeformableMesh& more) const {
    return {ids().extent_after(1), blocks_.extent_after(cooked_of(more)->blocks()),
            skins_.extent_after(cooked_of(more)->skin_blocks())};
}

void DeformableRegistry::plan_anew() {
    plan_ = {};
    for (const u32 id : live()) plan_.include(plan_for((*this)[id].desc, ids().in_use()));
}

}  // namespace cairn::core
