#pragma once

#include <cairn/fracture.hpp>
#include <vector>

#include "gameplay/fracture/voronoi.hpp"
#include "world/simulation.hpp"

namespace cairn::core {

/// Gives bodies their fragments. Each call first does all that can fail. A browser downloads this code only
/// on request.
class FractureEditor {
public:
    explicit FractureEditor(Simulation& world) : world_(world) {}

    std::vector<Fragment> make_breakable(u32 body, const BreakableDesc& desc);
    std::vector<Fragment> fracture(u32 body, cairn::Vec3 point, const FractureDesc& desc);

private:
    void check_is_loose(u32 body) const;
    /// `features` are what the world needs besides.
    std::vector<Fragment> add(Shattering shattering, u32 features);

    Simulation& world_;
};

}  // namespace cairn::core
