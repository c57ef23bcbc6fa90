/// What the host knows of vehicles and characters, which together are a world's *controllers*.
#pragma once

#include <cairn/character.hpp>
#include <cairn/vehicle.hpp>
#include <unordered_map>
#include <vector>

#include "world/controller_room.hpp"
#include "world/range_allocator.hpp"
#include "world/roll.hpp"

namespace cairn::core {

struct VehicleModel {
    static constexpr const char* noun = "vehicle";

    u32 body = none;
    std::vector<u32> wheel_bodies{};  ///< For each wheel, or `none`.
    VehicleDesc desc{};
    u32 first_wheel = 0, first_cell = 0;  ///< Of its ranges on the device.
};

struct CharacterModel {
    static constexpr const char* noun = "character";

    u32 body = none;
    CharacterDesc desc{};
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
