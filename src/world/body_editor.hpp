#pragma once

#include <cairn/world.hpp>
#include <span>
#include <vector>

#include "world/body_records.hpp"
#include "world/simulation.hpp"

namespace cairn::core {

/// Adds, changes and removes bodies and colliders. Each call first does all that can fail: it checks and
/// converts, and makes room. Only then does it change the registry and stage its edits.
class BodyEditor {
public:
    explicit BodyEditor(Simulation& world)
        : world_(world),
          contents_(world.edit()),
          registry_(contents_.registry.own()),
          edits_(world.edits()) {}

    std::vector<Body> add_bodies(std::span<const BodyDesc> descs);
    void remove_bodies(std::span<const Body> bodies);
    /// The description has the body's present colliders.
    void revise_body(u32 body, const BodyDesc& desc);

    u32 add_collider(u32 body, const ColliderDesc& desc);
    void remove_collider(u32 collider);

    /// How much of a collider changes.
    enum class Change {
        Surface,  ///< Its contacts carry on.
        Mass,     ///< So do they here, but its body's mass changes.
        Pairing,  ///< Its pairs are found anew.
        Shape,    ///< Both of the last two.
    };
    void change_collider(u32 collider, const ColliderDesc& desc, Change change);

    /// Sends the device what the registry says of a whole or a fragment.
    void stage_breakage(u32 body);

private:
    /// For a body that is about to be removed.
    void release_breakage(u32 body);
    /// What a change of colliders makes of a body. Nothing if it is static, and so has no mass to change.
    template <class ChangeColliders>
    std::optional<ConvertedBody> reshaped(u32 body, ChangeColliders change) const;

    void make_room(std::span<const BodyDesc> descs, const MassRange& masses, std::size_t new_bodies,
                   std::size_t new_colliders);
    /// The world's, with this body's.
    [[nodiscard]] MassRange masses_with(const std::optional<ConvertedBody>& converted) const;
    void acquire_geometry(u32 collider);

    /// Fills in the ids and links of a collider that has been converted.
    void complete(ColliderEdit& edit, u32 collider, u32 flags);
    ColliderEdit& stage_collider(u32 collider, u32 flags);
    void stage_body(u32 body, const std::optional<ConvertedBody>& converted, u32 collider_flags);

    Simulation& world_;
    Contents& contents_;
    Registry& registry_;
    Edits& edits_;
    std::vector<GeometryLease> new_geometry_;
};

}  // namespace cairn::core
