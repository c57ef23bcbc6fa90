/// The public `World`'s destruction.
#include <cairn/world.hpp>

#include "api/calls.hpp"
#include "device/late_code.hpp"
#include "world/fracture_editor.hpp"

namespace cairn {

std::vector<Fragment> World::make_breakable(Body body, const BreakableDesc& desc) {
    core::require_late_code();
    const auto simulation = core::change<&World::make_breakable>(simulation_, body, desc);
    return core::FractureEditor(*simulation).make_breakable(simulation->registry().id_of(body), desc);
}

std::vector<Body> World::fragments(Body body) const {
    const core::Registry& registry = simulation_->registry();
    std::vector<Body> handles;
    for (const core::u32 id : registry.fragments_of(registry.id_of(body)))
        handles.push_back(registry.handle_of(id));
    return handles;
}

std::vector<Fragment> World::fracture(Body body, Vec3 point, const FractureDesc& desc) {
    core::require_late_code();
    const auto simulation = core::change<&World::fracture>(simulation_, body, point, desc);
    return core::FractureEditor(*simulation).fracture(simulation->registry().id_of(body), point, desc);
}

}  // namespace cairn
