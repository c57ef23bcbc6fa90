/// Edits particles and wind on the device, and adds them to the hash.
#pragma once

#include "continuum/commands.hpp"
#include "continuum/particles/emitters.hpp"
#include "continuum/wind/lattice.hpp"
#include "world/edit_records.hpp"
#include "world/inspection_kernels.hpp"

namespace cairn::core {

struct EditMotes {
    Span<MoteEdit> staged;
    Portion portion;
    Continuum all;

    static constexpr u32 cpu_grain = 4096;

    CAIRN_KERNEL u32 size() const { return portion.size(); }

    CAIRN_KERNEL void operator()(u32 i) const {
        const MoteEdit edit = staged[portion.first() + i];
        if (edit.deed == MoteDeed::Place) {
            all.motes[edit.slot] = new_mote(edit.position, edit.mass, edit.velocity, edit.substance);
            all.warmths[edit.slot] = {edit.temperature, 0.0f, 0.0f, edit.group};
        } else if (edit.deed == MoteDeed::SetVelocity) {
            all.motes[edit.slot].velocity = edit.velocity;
            all.motes[edit.slot].affine = {};
        } else if (edit.deed == MoteDeed::SetTemperature) {
            all.warmths[edit.slot] = {edit.temperature, 0.0f, 0.0f, all.warmths[edit.slot].group};
        } else {
            all.motes[edit.slot].position += edit.position;
        }
    }
};

/// An item is a cell, and a body.
struct StartWind {
    Counters counters;
    Continuum all;

    static constexpr u32 cpu_grain = 2048;

    CAIRN_INLINE Lattice lattice() const { return {{all.table}, all.populations}; }
    CAIRN_KERNEL u32 size() const {
        return counters.unless_halted(max(lattice().wind().cells, counters.get(counter::body_slots)));
    }

    CAIRN_KERNEL void operator()(u32 i) const {
        const Lattice air = lattice();
        if (i == 0u) air.clock() = {};
        if (i < air.wind().cells) air.store(i, equilibrium_at(air.wind().velocity));
        if (i < counters.get(counter::body_slots)) all.wind_loads[i] = {};
    }
};

/// An item is a mote, and a group.
struct DigestMotes {
    Counters counters;
    Continuum all;

    CAIRN_KERNEL u32 size() const { return max(all.mote_capacity, all.group_capacity); }

    CAIRN_KERNEL void operator()(u32 i) const {
        if (i < all.group_capacity && all.groups[i].nozzle.count != 0u) {
            Digest digest = {i, 9u};
            digest.add(all.groups[i].memory.owed);
            digest.add_word(all.groups[i].memory.next);
            digest.add_word(all.groups[i].memory.serial);
            digest.sum_into(counters);
        }
        if (i >= all.mote_capacity || all.motes[i].mass == 0.0f) return;
        const Mote mote = all.motes[i];
        const Warmth warmth = all.warmths[i];
        const Vec3 parts[9] = {mote.position,
                               mote.velocity,
                               mote.affine.x,
                               mote.affine.y,
                               mote.affine.z,
                               {mote.strain.xx, mote.strain.yy, mote.strain.zz},
                               {mote.strain.xy, mote.strain.xz, mote.strain.yz},
                               {mote.mass, mote.swell, float(mote.substance)},
                               {warmth.temperature, warmth.latent_heat, warmth.residue}};
        Digest digest = {i, 10u};
        for (u32 k = 0; k < 9u; ++k) digest.add(parts[k]);
        digest.sum_into(counters);
    }
};

/// An item is a cell, and a body.
struct DigestWind {
    Counters counters;
    Continuum all;

    CAIRN_INLINE Lattice lattice() const { return {{all.table}, all.populations}; }
    CAIRN_KERNEL u32 size() const {
        return lattice().wind().cells == 0u ? 0u
                                            : max(lattice().wind().cells, counters.get(counter::body_slots));
    }

    CAIRN_KERNEL void operator()(u32 i) const {
        const Lattice air = lattice();
        Digest digest = {i, 11u};
        if (i == 0u) digest.add(air.clock().owed);
        for (u32 k = 0; i < air.wind().cells && k < lattice_directions; ++k)
            digest.add(float_of(air.words[air.present() + k * air.wind().stride + i]));
        if (i < counters.get(counter::body_slots)) {
            digest.add(all.wind_loads[i].force);
            digest.add(all.wind_loads[i].torque);
        }
        digest.sum_into(counters);
    }
};

}  // namespace cairn::core
