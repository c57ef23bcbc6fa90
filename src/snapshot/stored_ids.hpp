#pragma once

#include "archive/archive.hpp"
#include "device/late_code.hpp"
#include "world/roll.hpp"

namespace cairn::core {

inline bool is_live(u32 generation) { return generation % 2 == 1; }

/// A friend of `IdPool` and `Roll`.
struct StoredIds {
    /// Every id from `first` on must be either live or given back.
    template <class Entry>
    static void describe(Archive& io, IdPool& ids, const std::vector<Entry>& entries, u32 first = 0) {
        auto& [extent, free, resting] = ids;
        io(free, resting);
        if (!io.reading()) return;
        extent = u32(entries.size());
        std::vector<bool> taken(extent);
        for (u32 id = 0; id < extent; ++id) taken[id] = id < first || is_live(entries[id].generation);
        for (const std::vector<u32>* list : {&free, &resting}) {
            for (const u32 id : *list) {
                require(id < extent && !taken[id], "a free id is out of range, in use, or listed twice");
                taken[id] = true;
            }
        }
        require(std::find(taken.begin(), taken.end(), false) == taken.end(),
                "an id is neither in use nor free");
    }

    template <class Handle, class Model>
    static void describe(Archive& io, Roll<Handle, Model>& roll) {
        auto& [ids, entries] = roll;
        describe_list(io, entries, [&](auto& entry) {
            require_late_code();
            io.whole(entry, entry.generation, unstored(entry.model));
            if (is_live(entry.generation)) io(entry.model);
        });
        describe(io, ids, entries);
    }
};

}  // namespace cairn::core
