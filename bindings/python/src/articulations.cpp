/// A world's articulations.
#include <cmath>

#include "bindings.hpp"
#include "numbers.hpp"

namespace cairn::python {

namespace {

using ArticulatedWorld = Guarded<World>;

auto setting(void (World::*method)(Articulation, std::span<const float>)) {
    return [method](ArticulatedWorld& self, Articulation articulation, const Numbers<float>& numbers) {
        self.edit([&](World& it) { (it.*method)(articulation, numbers.values); });
    };
}

}  // namespace

void bind_articulations(WorldClass& world) {
    world
        .def("add_articulation", guarded(&World::add_articulation), "desc"_a,
             "Takes an `ArticulationDesc`, or its fields as keywords.")
        .def(
            "add_articulation",
            [](ArticulatedWorld& self, const nb::kwargs& fields) {
                return guarded(&World::add_articulation)(self, from_keywords<ArticulationDesc>(fields));
            },
            nb::sig("def add_articulation(self, **fields: typing.Any) -> cairn.Articulation"))
        .def("add_articulations", guarded(&World::add_articulations), "descs"_a, "bodies"_a,
             "Each `IndexedArticulation` names places in `bodies`.")
        .def("remove_articulation", guarded(&World::remove_articulation), "articulation"_a,
             "Its bodies and joints go on as ordinary ones.")
        .def("__contains__", overload<Articulation>(&World::contains), "handle"_a)
        .def("articulations", guarded(&World::articulations), "In order of index.")
        .def("articulation_of", guarded(&World::articulation_of), "body"_a, "None if the body is no link.")
        .def("description", overload<Articulation>(&World::description), "articulation"_a)
        .def("layout", guarded(&World::layout), "articulation"_a, "Its links, joints and degrees of freedom.")
        .def("set_passive", guarded(&World::set_passive), "joint"_a, "passive"_a,
             "What the joint does by itself in an articulation.")
        .def("set_dof_positions", setting(&World::set_dof_positions), "articulation"_a, "positions"_a,
             "A number for each dof. The links move at once.")
        .def("set_dof_velocities", setting(&World::set_dof_velocities), "articulation"_a, "velocities"_a,
             "A number for each dof.")
        .def(
            "set_dof_targets",
            [](ArticulatedWorld& self, Articulation articulation, Control control,
               const Numbers<float>& targets) {
                self.edit([&](World& it) { it.set_dof_targets(articulation, control, targets.values); });
            },
            "articulation"_a, "control"_a, "targets"_a,
            "Sets the effort, position or velocity of each dof's drive.")
        .def(
            "state",
            [](const ArticulatedWorld& self, Articulation articulation) {
                auto states = self.read([&](const World& it) { return it.state(articulation); });
                const std::size_t count = states.size();
                return to_numpy<float>(std::move(states), {count, 3});
            },
            "articulation"_a)
        .def(
            "mass_matrix",
            [](const ArticulatedWorld& self, Articulation articulation) {
                auto entries = self.read([&](const World& it) { return it.mass_matrix(articulation); });
                const auto side = std::size_t(std::sqrt(double(entries.size())));
                return to_numpy<float>(std::move(entries), {side, side});
            },
            "articulation"_a, "With a column for each dof, after six for a floating root.")
        .def(
            "jacobian",
            [](const ArticulatedWorld& self, Body link) {
                auto entries = self.read([&](const World& it) { return it.jacobian(link); });
                const std::size_t columns = entries.size() / 6;
                return to_numpy<float>(std::move(entries), {6, columns});
            },
            "link"_a,
            "Six rows of those columns: the velocity of its centre of mass and its spin, in world axes.");
}

}  // namespace cairn::python
