/// What the host knows of soft bodies, cloth and rope.
#pragma once

#include <cairn/deformable.hpp>

#include "deformable/stages.hpp"
#include "world/deformable_room.hpp"
#include "world/range_allocator.hpp"
#include "world/roll.hpp"

namespace cairn::core {

inline const DeformableMesh& mesh_of(const DeformableDesc& desc) {
    return std::visit([](const auto& form) -> const DeformableMesh& { return form.mesh; }, desc.form);
}

GeometryPart geometry_of(const DeformableMesh& mesh);

struct DeformableModel {
    static constexpr const char* noun = "deformable";

    DeformableDesc desc{};
    u32 first_block = 0, first_skin_block = 0;  ///< They follow from the order of calls, as ids do.
    GeometryLease geometry{};
};

class DeformableRegistry : public Roll<Deformable, DeformableModel> {
public:
    u32 enter(const DeformableDesc& desc, GeometryLease geometry);
    void replace(u32 id, const DeformableDesc& desc);
    void strike_off(u32 id);
    /// Works out the rest from the models, once they have been read. Returns false if their blocks overlap.
    [[nodiscard]] bool take_stock();

    [[nodiscard]] const DeformablePlan& plan() const { return plan_; }
    [[nodiscard]] DeformableRoom room() const {
        return {ids().extent_after(0), blocks_.extent(), skins_.extent()};
    }
    [[nodiscard]] DeformableRoom room_with(const DeformableMesh& more) const;

private:
    void plan_anew();

    RangeAllocator blocks_, skins_;
    DeformablePlan plan_;
};

/// What a world with so many deformables needs for this one.
DeformablePlan plan_for(const DeformableDesc& desc, u32 count);
u32 features_for(const DeformablePlan& plan);

}  // namespace cairn::core
