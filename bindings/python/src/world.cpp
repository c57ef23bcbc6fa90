/// Making, stepping and reading a world.
#include "bindings.hpp"
#include "numbers.hpp"

namespace cairn::python {

namespace {

using Bodies = std::span<const Body>;

NumpyArray<float> state_array(const Guarded<World>& self, const std::vector<Body>& bodies) {
    struct Row {
        Pose pose;
        Velocity velocity;
    };
    std::vector<Row> rows = self.read([&](const World& world) {
        std::vector<Row> result;
        for (const BodyState& state : world.states(bodies)) result.push_back({state.pose, state.velocity});
        return result;
    });
    const std::size_t count = rows.size();
    return to_numpy<float>(std::move(rows), {count, sizeof(Row) / sizeof(float)});
}

void bind_world_running(WorldClass& world) {
    world
        .def(
            "__init__",
            [](Guarded<World>* self, const DeviceOptions& device, const std::optional<Settings>& settings,
               const std::optional<MemoryOptions>& memory) {
                const WorldOptions desc{device, settings.value_or(Settings{}),
                                        memory.value_or(MemoryOptions{})};
                new (self) Guarded(without_gil([&] { return World(desc); }));
            },
            nb::kw_only(), "device"_a = "auto", "settings"_a = nb::none(), "memory"_a = nb::none(),
            "Makes an empty world, by default on the best device here.")
        .def("__repr__",
             [](const Guarded<World>& self) {
                 try {
                     return nb::str("<cairn.World on {}>").format(guarded(&World::device)(self).kind);
                 } catch (const Error&) {
                     return nb::str("<cairn.World, stale>");
                 }
             })
        .def_prop_ro("device", guarded(&World::device), "What it runs on.")
        .def_prop_rw("settings", guarded(&World::settings), guarded(&World::set_settings),
                     "To change one, assign `dataclasses.replace(world.settings, ...)`.")
        .def(
            "step",
            [](Guarded<World>& self, float dt, std::optional<std::uint32_t> substeps) {
                self.edit([&](World& it) { substeps ? it.step(dt, *substeps) : it.step(dt); });
            },
            "dt"_a, "substeps"_a = nb::none(),
            "Queues `dt` seconds of simulation. A GPU is not waited for, so a later call may raise its "
            "failure.")
        .def("wait", guarded(&World::wait), "Returns when the device has finished every step and edit.")
        .def_prop_rw("origin", guarded(&World::origin), guarded(&World::set_origin),
                     "Where the world's own origin lies, in double precision. Setting it moves nothing.")
        .def("translation_from", guarded(&World::translation_from), "camera"_a,
             "What to add to the world's positions to make them relative to a camera.")
        .def("shift_origin", guarded(&World::shift_origin), "new_origin"_a,
             "Makes this point the origin, by taking it from every position. Nothing wakes.")
        .def("hash", guarded(&World::hash),
             "A digest of the state: equal on the CPU and CUDA for equal calls.")
        .def("stats", guarded(&World::stats), "Counts of what it holds and does.")
        .def("set_profiling", guarded(&World::set_profiling), "on"_a,
             "Times each stage of later steps, for `Stats.stages`.")
        .def("validate", guarded(&World::validate),
             "Returns the engine's invariants that are broken. For tests: the cost is quadratic.");
}

void bind_reads(WorldClass& world) {
    world
        .def("__contains__", overload<Body>(&World::contains), "handle"_a, "Whether the handle is live here.")
        .def("__contains__", overload<Collider>(&World::contains), "handle"_a)
        .def("__contains__", overload<Joint>(&World::contains), "handle"_a)
        .def("bodies", guarded(&World::bodies), "All of them, in order of index.")
        .def("joints", guarded(&World::joints), "All of them, in order of index.")
        .def("colliders", guarded(&World::colliders), "body"_a, "In the order in which they were added.")
        .def("body_of", overload<Collider>(&World::body_of), "collider"_a,
             "The body that carries the collider.")
        .def("description", overload<Body>(&World::description), "body"_a,
             "The body, collider or joint as it is now: adding this makes a copy.")
        .def("description", overload<Collider>(&World::description), "collider"_a)
        .def("description", overload<Joint>(&World::description), "joint"_a)
        .def("descriptions", guarded(&World::descriptions), "bodies"_a,
             "Describes many bodies in one trip to the device.")
        .def("pose", guarded(&World::pose), "body"_a, "Of the body's frame, not of its centre of mass.")
        .def("velocity", guarded(&World::velocity), "body"_a, "At the centre of mass, in world axes.")
        .def("state", overload<Body>(&World::state), "body"_a, "Reads a body or a joint.")
        .def("state", overload<Joint>(&World::state), "joint"_a)
        .def("states", overload<Bodies>(&World::states), "bodies"_a,
             "Reads many bodies or joints in one trip to the device.")
        .def("states", overload<std::span<const Joint>>(&World::states), "joints"_a)
        .def("state_array", state_array, "bodies"_a,
             "A row of 13 for each body: position, rotation, linear and angular velocity.")
        .def("mass_properties", guarded(&World::mass_properties), "body"_a,
             "Mass and inertia are infinite for a static or kinematic body.")
        .def(
            "contacts",
            [](const Guarded<World>& self, std::optional<Body> body) {
                return self.read([&](const World& it) { return body ? it.contacts(*body) : it.contacts(); });
            },
            "body"_a = nb::none(), "The contacts of the last step: all, or those of one body.")
        .def("overlaps", guarded(&World::overlaps), "What triggers sensed in the last step, sorted.")
        .def("take_events", guarded(&World::take_events), "The events of the steps since the last call.");
}

}  // namespace

void bind_world(WorldClass& world) {
    bind_world_running(world);
    bind_reads(world);
}

}  // namespace cairn::python
