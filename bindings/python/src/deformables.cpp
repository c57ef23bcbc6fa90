/// Soft bodies, cloth and rope.
#include "geometry.hpp"
#include "scene_records.hpp"

namespace cairn::python {

template <>
struct Convert<DeformableMesh> : Wrapped<DeformableMesh> {};
template <>
struct InBulk<std::vector<Quat>> : Rows<Quat, float> {};

CAIRN_ENUM(ElementKind, str);
CAIRN_STRUCT(Record, SoftMaterial, young_modulus, poisson_ratio, density, damping);
CAIRN_ENUM(SoftPreset, str);
CAIRN_STRUCT(Record, Fibers, temperature, water, heat_capacity, conductivity, ignition, burn_rate,
             flame_temperature, absorption, wet_strength, corrodibility);
CAIRN_STRUCT(Record, SoftBody, mesh, material, thickness);
CAIRN_STRUCT(Record, Cloth, mesh, density, stretch, shear, bending, damping, strength, thickness, drag, lift,
             fibers);
CAIRN_STRUCT(Record, Rope, mesh, radius, density, stretch, bending, twist, damping, strength, keeps_shape,
             drag, fibers);
CAIRN_STRUCT(Abbreviated, DeformableDesc, form, friction, filter, self_collision, penetration_free, substeps,
             gravity_scale, linear_damping, wind, air_density, may_sleep);
CAIRN_STRUCT(Handle, Deformable, index, generation, world);
CAIRN_STRUCT(Record, HeldVertex, vertex, body);
CAIRN_STRUCT(Arrays, DeformableState, positions, velocities, rotations, held, torn, temperatures, fibers_left,
             water, mass, center_of_mass, velocity, awake);
CAIRN_STRUCT(Arrays, DeformableSurface, positions, normals, indices);
CAIRN_STRUCT(Record, SurfaceRange, first_vertex, vertex_count, first_index, index_count);

struct VertexList : Numbers<std::uint32_t> {};
template <>
struct Convert<VertexList> : Convert<Numbers<std::uint32_t>> {
    static VertexList from(nb::handle value) {
        if (nb::module_::import_("numpy").attr("asarray")(value).attr("dtype").equal(nb::str("bool")))
            throw Mismatch(Mismatch::Type, "numbers of vertices, as `numpy.flatnonzero` makes of a mask",
                           value);
        return {Convert<Numbers<std::uint32_t>>::from(value)};
    }
};

namespace {

std::size_t corners_of(ElementKind kind) {
    return kind == ElementKind::Tetrahedron ? 4 : kind == ElementKind::Triangle ? 3 : 2;
}

DeformableMesh solid_mesh(const Numbers<float>& vertices, const VertexList& indices,
                          const std::optional<Numbers<float>>& skin_vertices,
                          const std::optional<VertexList>& skin_indices) {
    const std::vector<Vec3> points = points_of(vertices, "vertices");
    const std::vector<Vec3> skin =
        skin_vertices ? points_of(*skin_vertices, "skin_vertices") : std::vector<Vec3>();
    const auto tetrahedra = elements_of(indices, 4, "indices");
    const auto triangles =
        skin_indices ? elements_of(*skin_indices, 3, "skin_indices") : std::span<const std::uint32_t>();
    return without_gil([&] { return DeformableMesh::solid(points, tetrahedra, skin, triangles); });
}

/// For what makes a mesh from triangles and one more argument.
template <class Option, auto make>
DeformableMesh from_triangles(const Numbers<float>& vertices, const VertexList& indices, Option option) {
    const std::vector<Vec3> points = points_of(vertices, "vertices");
    const auto triangles = elements_of(indices, 3, "indices");
    return without_gil([&] { return make(points, triangles, option); });
}

void bind_deformable_mesh(nb::module_& module) {
    const auto unlocked = nb::call_guard<nb::gil_scoped_release>();
    geometry_class<DeformableMesh>(module, "DeformableMesh",
                                   "The immutable rest shape of a soft body, a cloth or a rope.")
        .def_static(
            "solid", solid_mesh, "vertices"_a, "indices"_a, "skin_vertices"_a = nb::none(),
            "skin_indices"_a = nb::none(),
            "Takes (n, 3) vertices and (m, 4) tetrahedra. What is drawn is their boundary or, if one is "
            "given, a skin of triangles, whose vertices follow the nearest tetrahedra.")
        .def_static(
            "filled", from_triangles<std::uint32_t, &DeformableMesh::filled>, "vertices"_a, "indices"_a,
            "resolution"_a = 8,
            "Fills a closed mesh with tetrahedra, from a lattice of so many cells along its longest side, "
            "and makes the mesh their skin.")
        .def_static("block", &DeformableMesh::block, "size"_a, "cells_x"_a, "cells_y"_a, "cells_z"_a,
                    unlocked, "A solid box about the origin. The vertices run along x, then y, then z.")
        .def_static("cloth", from_triangles<Vec3, &DeformableMesh::cloth>, "vertices"_a, "indices"_a,
                    "warp"_a = nb::make_tuple(1, 0, 0),
                    "Takes (n, 3) vertices and (m, 3) triangles. The threads run along `warp` and across it.")
        .def_static("sheet", &DeformableMesh::sheet, "size_x"_a, "size_z"_a, "cells_x"_a, "cells_z"_a,
                    unlocked, "A level rectangle about the origin. The vertices run along x, then z.")
        .def_static(
            "rope",
            [](const Numbers<float>& points) { return DeformableMesh::rope(points_of(points, "points")); },
            "points"_a, "A segment joins each of the (n, 3) points to the next.")
        .def_static("line", &DeformableMesh::line, "start"_a, "end"_a, "segments"_a, "A straight rope.")
        .def_prop_ro("kind", &DeformableMesh::kind, "Of its elements.")
        .def_prop_ro(
            "vertices", [](const DeformableMesh& self) { return to_numpy(self.vertices()); },
            nb::rv_policy::automatic, "A copy, of shape (n, 3).")
        .def_prop_ro(
            "indices",
            [](const DeformableMesh& self) {
                const auto indices = self.indices();
                const std::size_t corners = corners_of(self.kind());
                return to_numpy<std::uint32_t>(std::vector(indices.begin(), indices.end()),
                                               {indices.size() / corners, corners});
            },
            nb::rv_policy::automatic, "A copy, with a row for each element.")
        .def("__reduce__", [](nb::handle self) { return reduce_by_snapshot(self, "mesh"); })
        .def("__repr__", [](const DeformableMesh& self) {
            return nb::str("<cairn.DeformableMesh of {} vertices>").format(self.vertices().size());
        });
}

template <auto set>
void set_vertex_values(Guarded<World>& self, Deformable deformable, const Numbers<float>& values,
                       const std::optional<VertexList>& vertices) {
    const std::vector<Vec3> rows = points_of(values, "the values");
    // To the engine, an empty list means all.
    if (vertices && vertices->values.empty() && !rows.empty())
        throw Error(ErrorCode::InvalidArgument, "there are values, but `vertices` is empty");
    if (vertices && vertices->values.empty()) return;
    self.edit([&](World& world) {
        (world.*set)(deformable, rows, vertices ? vertices->values : std::span<const std::uint32_t>());
    });
}

void bind_deformable_calls(WorldClass& world) {
    world
        .def(
            "add_deformable",
            [](Guarded<World>& self, const DeformableDesc& desc, const std::optional<Pose>& pose,
               const std::optional<Velocity>& velocity) {
                return guarded(&World::add_deformable)(self, desc, pose.value_or(Pose{}),
                                                       velocity.value_or(Velocity{}));
            },
            "desc"_a, "pose"_a = nb::none(), "velocity"_a = nb::none(),
            "Takes a `DeformableDesc`, or only a `SoftBody`, a `Cloth` or a `Rope`, and puts its mesh at "
            "this pose.")
        .def("remove_deformable", guarded(&World::remove_deformable), "deformable"_a)
        .def("__contains__", overload<Deformable>(&World::contains), "handle"_a)
        .def("deformables", guarded(&World::deformables), "In order of index.")
        .def("description", overload<Deformable>(&World::description), "deformable"_a)
        .def("set_description", overload<Deformable, const DeformableDesc&>(&World::set_description),
             "deformable"_a, "desc"_a, "A deformable keeps its mesh.")
        .def(
            "attach",
            [](Guarded<World>& self, Deformable deformable, const VertexList& vertices,
               std::optional<Body> body) {
                self.edit([&](World& it) { it.attach(deformable, vertices.values, body.value_or(Body{})); });
            },
            "deformable"_a, "vertices"_a, "body"_a = nb::none(),
            "The body holds the vertices where they now are. None pins them to the world.")
        .def(
            "detach",
            [](Guarded<World>& self, Deformable deformable, const VertexList& vertices) {
                self.edit([&](World& it) { it.detach(deformable, vertices.values); });
            },
            "deformable"_a, "vertices"_a)
        .def("set_vertex_positions", set_vertex_values<&World::set_vertex_positions>, "deformable"_a,
             "positions"_a, "vertices"_a = nb::none(),
             "A row for each of `vertices`, or of the mesh's. One that is attached is then held at its new "
             "place.")
        .def("set_vertex_velocities", set_vertex_values<&World::set_vertex_velocities>, "deformable"_a,
             "velocities"_a, "vertices"_a = nb::none(), "A row for each of `vertices`, or of the mesh's.")
        .def("wake", overload<Deformable>(&World::wake), "deformable"_a)
        .def("state", overload<Deformable>(&World::state), "deformable"_a)
        .def("surface", guarded(&World::surface), "deformable"_a, "A copy of what to draw, in world space.")
        .def("surface_range", guarded(&World::surface_range), "deformable"_a,
             "Where its surface lies in what `publish` gives.");
}

}  // namespace

void bind_deformables(nb::module_& module, WorldClass& world) {
    bind_deformable_mesh(module);
    bind_deformable_calls(world);
    module.def("soft_material", &soft_material, "preset"_a, "Rubber, jelly, flesh, foam, silicone or stiff.");
}

}  // namespace cairn::python
