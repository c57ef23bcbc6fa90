#pragma once

#include <vector>

#include "world/registry.hpp"

namespace cairn::core {

/// Models by id. Their handles carry the serial number of the bodies' registry.
template <class Handle, class Model>
class Roll {
public:
    struct Entry {
        u32 generation = 0;  ///< Odd while it exists.
        Model model{};
    };

    u32 add(Model model) {
        const u32 id = ids_.take();
        if (id == entries_.size()) entries_.emplace_back();
        entries_[id] = {entries_[id].generation + 1, std::move(model)};
        return id;
    }

    /// Nothing on the device names the id once its record is cleared, so it need not rest.
    void remove(u32 id) {
        entries_[id] = {entries_[id].generation + 1};
        ids_.give_back(id);
        ids_.recycle();
    }

    [[nodiscard]] const Model& operator[](u32 id) const { return entries_[id].model; }
    [[nodiscard]] Model& operator[](u32 id) { return entries_[id].model; }
    [[nodiscard]] const IdPool& ids() const { return ids_; }

    [[nodiscard]] std::vector<u32> live() const {
        std::vector<u32> all;
        for (u32 id = 0; id < entries_.size(); ++id) {
            if (entries_[id].generation % 2 == 1) all.push_back(id);
        }
        return all;
    }

    [[nodiscard]] Handle handle_of(u32 id, const Registry& bodies) const {
        return {id, entries_[id].generation, bodies.serial()};
    }
    [[nodiscard]] std::vector<Handle> handles(const Registry& bodies) const {
        std::vector<Handle> all;
        for (const u32 id : live()) all.push_back(handle_of(id, bodies));
        return all;
    }
    [[nodiscard]] bool contains(Handle handle, const Registry& bodies) const {
        return handle.index < entries_.size() && handle.generation % 2 == 1 &&
               handle == handle_of(handle.index, bodies);
    }
    /// Throws `StaleHandle`, with the reason.
    [[nodiscard]] u32 id_of(Handle handle, const Registry& bodies) const {
        if (!contains(handle, bodies)) bodies.refuse_handle(Model::noun, handle.index, handle.world);
        return handle.index;
    }

private:
    friend struct StoredIds;
    IdPool ids_;
    std::vector<Entry> entries_;
};

}  // namespace cairn::core
