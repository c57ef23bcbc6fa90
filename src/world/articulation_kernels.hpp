/// Reads of articulations on the device.
#pragma once

#include "dynamics/articulations/matrices.hpp"

namespace cairn::core {

enum class LinkReading : u32 { States, MassMatrix, Jacobian };

/// Writes the bits of floats. An item is a dof's state, an entry of the mass matrix, or a column of the
/// Jacobian.
struct ReportArticulation {
    Stance stance;
    u32 address;
    LinkReading reading;
    u32 link;  ///< Whose Jacobian.
    u32 count;
    Span<u32> report;

    CAIRN_KERNEL u32 size() const { return count; }

    CAIRN_KERNEL void operator()(u32 i) const {
        const Matrices matrices = {stance, stance.joints.skeletons.at(address)};
        const u32 columns = matrices.skeleton.dof_count;
        if (reading == LinkReading::States) {
            store_vector(report, 3u * i, matrices.state(matrices.skeleton.root_dofs + i));
        } else if (reading == LinkReading::MassMatrix) {
            report[i] = bits_of(matrices.mass(i / columns, i % columns));
        } else {
            store_column(report, i, columns, matrices.jacobian(matrices.column(i), matrices.link(link)));
        }
    }
};

}  // namespace cairn::core
