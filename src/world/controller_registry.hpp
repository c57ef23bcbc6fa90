/// What the host knows of vehicles and characters, which together are a world's *controllers*.
#pragma once

#include <cairn/character.hpp>
#include <cairn/vehicle.hpp>
#include <unordered_map>
#include <vector>

#include "world/controller_room.hpp"
#include "world/range_allocator.hpp"
#include "world/registry.hpp"

namespace cairn::core {

struct VehicleModel {
    u32 body = none;
    std::vector<u32> wheel_bodies{};  ///< For each wheel, or `none`.
    VehicleDesc desc{};
    u32 first_wheel = 0, first_cell = 0;  ///< Of its ranges on the device.
};

struct CharacterModel {
    u32 body = none;
    CharacterDesc desc{};
};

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
    [[nodiscard]] bool contains(Handle handle, const Registry& bodies) const {
        return handle.index < entries_.size() && handle.generation % 2 == 1 &&
               handle == handle_of(handle.index, bodies);
    }
    /// Throws `StaleHandle`, with the reason.
    [[nodiscard]] u32 id_of(Handle handle, const Registry& bodies) const {
        if (!contains(handle, bodies))
            bodies.refuse_handle(std::is_same_v<Handle, Vehicle> ? "vehicle" : "character", handle.index,
                                 handle.world);
        return handle.index;
    }

private:
    friend struct StoredControllers;
    IdPool ids_;
    std::vector<Entry> entries_;
};

class ControllerRegistry {
public:
    enum class Duty { None, Chassis, Wheel, Character };

    /// What a body is to which controller.
    struct Use {
        Duty duty = Duty::None;
        u32 id = none;
    };

    [[nodiscard]] const Roll<Vehicle, VehicleModel>& vehicles() const { return vehicles_; }
    [[nodiscard]] const Roll<Character, CharacterModel>& characters() const { return characters_; }
    [[nodiscard]] Use use_of(u32 body) const;

    u32 add(VehicleModel model);
    u32 add(const CharacterModel& model);
    void replace(u32 id, VehicleModel model);
    void replace(u32 id, const CharacterDesc& desc) { characters_[id].desc = desc; }
    void remove_vehicle(u32 id);
    void remove_character(u32 id);

    /// What the arrays must hold, now or with one more vehicle.
    [[nodiscard]] ControllerRoom room(const VehicleDesc* more = nullptr) const;

private:
    friend struct StoredControllers;
    void enter(u32 vehicle);

    Roll<Vehicle, VehicleModel> vehicles_;
    Roll<Character, CharacterModel> characters_;
    std::unordered_map<u32, Use> uses_;  ///< By body.
    RangeAllocator wheels_, cells_;
    u32 most_wheels_ = 0;
};

}  // namespace cairn::core
