/// Particles and wind on the device. The headers of continuum/ say what the arrays hold.
#pragma once

#include "kernel/word_records.hpp"

namespace cairn::core {

struct GroupRecord;
struct Mote;
struct Warmth;
struct WindLoad;

struct Continuum {
    Span<u32> table;  ///< See continuum/table.hpp.
    WordRecords<GroupRecord> groups;
    Span<Mote> motes;      ///< By slot. A group has a run of them.
    Span<Warmth> warmths;  ///< The same.
    Span<u32> populations;
    WordRecords<WindLoad> wind_loads;  ///< By body.
    u32 group_capacity, mote_capacity, cell_capacity;
};

}  // namespace cairn::core
