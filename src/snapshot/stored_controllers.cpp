/// The registry of vehicles and characters, in a file. Its ranges are handed out afresh.
#include "archive/descriptions.hpp"
#include "gameplay/builds.hpp"
#include "snapshot/stored_contents.hpp"
#include "snapshot/stored_ids.hpp"

namespace cairn::core {

void describe(Archive& io, VehicleModel& m) {
    io.whole(m, m.body, m.wheel_bodies, m.desc, unstored(m.first_wheel), unstored(m.first_cell));
    if (!io.reading()) return;
    require(m.wheel_bodies.size() == m.desc.wheels.size(),
            "a vehicle's wheels and their bodies differ in number");
    std::ignore = build_vehicle(m.desc);
}

void describe(Archive& io, CharacterModel& m) {
    io.whole(m, m.body, m.desc);
    if (io.reading()) std::ignore = build_character(m.desc, m.body);
}

struct StoredControllers {
    static void describe(Archive& io, ControllerRegistry& registry) {
        auto& [vehicles, characters, uses, wheels, cells, most_wheels] = registry;
        StoredIds::describe(io, vehicles);
        StoredIds::describe(io, characters);
        if (!io.reading()) return;
        std::size_t bodies = characters.ids().in_use();
        for (const u32 id : vehicles.live()) {
            registry.enter(id);
            bodies +=
                1 + std::ranges::count_if(vehicles[id].wheel_bodies, [](u32 body) { return body != none; });
        }
        for (const u32 id : characters.live())
            uses[characters[id].body] = {ControllerRegistry::Duty::Character, id};
        require(uses.size() == bodies, "a body belongs to two vehicles or characters");
    }

    static void check(const Contents& contents) {
        const Registry& bodies = *contents.registry;
        for (const auto& [body, use] : contents.controllers->uses_) {
            require(body < bodies.body_ids().extent_after(0) && bodies.contains(bodies.handle_of(body)),
                    "the body of a vehicle or a character is missing");
        }
    }
};

void describe(Archive& io, ControllerRegistry& registry) { StoredControllers::describe(io, registry); }
void check_controllers(const Contents& contents) { StoredControllers::check(contents); }

}  // namespace cairn::core
