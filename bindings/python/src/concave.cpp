/// Decomposition and destruction.
#include "bindings.hpp"
#include "scene_records.hpp"

namespace cairn::python {

CAIRN_STRUCT(Record, FractureDesc, pieces, seed, bond_strength);
CAIRN_STRUCT(Record, BreakableDesc, pieces, seed, bond_strength, impulse, focus);
CAIRN_STRUCT(Arrays, Fragment, body, positions, normals, outer_indices, inner_indices);

namespace {

template <class Subject>
void bind_decompose(nb::module_& module, const char* name, const char* doc) {
    constexpr DecomposeOptions usual;
    module.def(
        "decompose",
        [](Subject subject, float concavity, std::optional<std::uint32_t> max_hulls,
           std::uint32_t max_vertices) {
            return decompose(subject, {concavity, max_hulls, max_vertices});
        },
        nb::arg(name), nb::kw_only(), "concavity"_a = usual.concavity, "max_hulls"_a = nb::none(),
        "max_vertices"_a = usual.max_vertices, doc);
}

}  // namespace

void bind_decomposition(nb::module_& module) {
    bind_decompose<const TriangleMesh&>(module, "mesh",
                                        "Covers a concave mesh with convex hulls, which stray from it by "
                                        "about `concavity` times half its longest side. It takes seconds, "
                                        "and needs the program `cairn-decompose`.");
    bind_decompose<SceneDesc&>(module, "scene",
                               "Does so for the meshes of a scene's dynamic bodies, in place.");
}

void bind_destruction(WorldClass& world) {
    world
        .def("make_breakable", guarded(&World::make_breakable), "body"_a, "desc"_a,
             "Adds the body's fragments, disabled. A step in which it is struck hard enough swaps them in. "
             "Takes `BreakableDesc`, or its fields as keywords.")
        .def(
            "make_breakable",
            [](Guarded<World>& self, Body body, const nb::kwargs& fields) {
                return guarded(&World::make_breakable)(self, body, from_keywords<BreakableDesc>(fields));
            },
            "body"_a, "fields"_a,
            nb::sig(
                "def make_breakable(self, body: cairn.Body, **fields: typing.Any) -> list[cairn.Fragment]"))
        .def("fragments", guarded(&World::fragments), "body"_a, "Those of a breakable body that are left.")
        .def("fracture", guarded(&World::fracture), "body"_a, "point"_a, "desc"_a,
             "Disables a body now, and adds fragments that are smallest around a point in the world. Takes "
             "`FractureDesc`, or its fields as keywords.")
        .def(
            "fracture",
            [](Guarded<World>& self, Body body, Vec3 point, const nb::kwargs& fields) {
                return guarded(&World::fracture)(self, body, point, from_keywords<FractureDesc>(fields));
            },
            "body"_a, "point"_a, "fields"_a,
            nb::sig("def fracture(self, body: cairn.Body, point: cairn.Vec3Like, **fields: typing.Any) -> "
                    "list[cairn.Fragment]"));
}

}  // namespace cairn::python
