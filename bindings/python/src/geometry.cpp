#include "geometry.hpp"

namespace cairn::python {

namespace {

void require(bool holds, const std::string& complaint) {
    if (!holds) throw Error(ErrorCode::InvalidArgument, complaint);
}

using Indices = Numbers<std::uint32_t>;
using OptionalBytes = std::optional<Numbers<std::uint8_t>>;

std::optional<NumpyArray<std::uint8_t>> unless_empty(const std::vector<std::uint8_t>& bytes,
                                                     std::initializer_list<std::size_t> shape) {
    if (bytes.empty()) return {};
    return to_numpy<std::uint8_t>(bytes, shape);
}

void bind_hull(nb::module_& module) {
    geometry_class<Hull>(module, "Hull", "An immutable convex polyhedron, which colliders and worlds share.")
        .def(
            "__init__",
            [](Hull* self, const Numbers<float>& points, std::uint32_t max_vertices) {
                const std::vector<Vec3> cloud = points_of(points, "points");
                new (self) Hull(without_gil([&] { return Hull(cloud, {.max_vertices = max_vertices}); }));
            },
            "points"_a, nb::kw_only(), "max_vertices"_a = HullOptions{}.max_vertices,
            "The hull of (n, 3) points. Past `max_vertices`, from 4 to 255, those that add least are left "
            "out.")
        .def_prop_ro(
            "vertices", [](const Hull& self) { return to_numpy(self.vertices()); }, nb::rv_policy::automatic,
            "A copy, of shape (n, 3).")
        .def_prop_ro(
            "faces", [](const Hull& self) { return std::vector(self.faces().begin(), self.faces().end()); },
            "Its polygons.")
        .def("__reduce__", [](nb::handle self) { return reduce_by_snapshot(self, "hull"); })
        .def("__repr__", [](const Hull& self) {
            return nb::str("<cairn.Hull of {} vertices>").format(self.vertices().size());
        });
}

TriangleMesh make_mesh(const Numbers<float>& vertices, const Indices& indices,
                       std::vector<Material> materials, const OptionalBytes& triangle_materials,
                       std::uint32_t sdf_resolution) {
    const auto triangles = elements_of(indices, 3, "indices");
    const std::vector<Vec3> points = points_of(vertices, "vertices");
    MeshOptions options{.materials = std::move(materials), .sdf_resolution = sdf_resolution};
    if (triangle_materials) options.triangle_materials = triangle_materials->values;
    return without_gil([&] { return TriangleMesh(points, triangles, options); });
}

void bind_mesh(nb::module_& module) {
    geometry_class<TriangleMesh>(module, "TriangleMesh",
                                 "An immutable set of two-sided triangles, which colliders and worlds share.")
        .def(
            "__init__",
            [](TriangleMesh* self, const Numbers<float>& vertices, const Indices& indices,
               std::vector<Material> materials, const OptionalBytes& triangle_materials,
               std::uint32_t sdf_resolution) {
                new (self) TriangleMesh(
                    make_mesh(vertices, indices, std::move(materials), triangle_materials, sdf_resolution));
            },
            "vertices"_a, "indices"_a, "materials"_a = nb::tuple(), "triangle_materials"_a = nb::none(),
            "sdf_resolution"_a = 0,
            "Takes (n, 3) vertices and (m, 3) indices. `triangle_materials` has an index in `materials` for "
            "each triangle; these take the place of the collider's material. An `sdf_resolution` from 8 to "
            "512 gives a closed mesh a signed distance field, with so many cells along its longest side.")
        .def_prop_ro(
            "vertices", [](const TriangleMesh& self) { return to_numpy(self.vertices()); },
            nb::rv_policy::automatic, "A copy, of shape (n, 3).")
        .def_prop_ro(
            "indices",
            [](const TriangleMesh& self) {
                const auto indices = self.indices();
                return to_numpy<std::uint32_t>(std::vector(indices.begin(), indices.end()),
                                               {indices.size() / 3, 3});
            },
            nb::rv_policy::automatic, "A copy, of shape (m, 3).")
        .def_prop_ro(
            "materials", [](const TriangleMesh& self) { return self.options().materials; },
            "As they were given.")
        .def_prop_ro(
            "triangle_materials",
            [](const TriangleMesh& self) {
                const std::vector<std::uint8_t>& chosen = self.options().triangle_materials;
                return unless_empty(chosen, {chosen.size()});
            },
            "A copy, if they were given.")
        .def_prop_ro(
            "sdf_resolution", [](const TriangleMesh& self) { return self.options().sdf_resolution; },
            "As it was given.")
        .def_prop_ro("is_closed", &TriangleMesh::is_closed,
                     "Whether it encloses a volume, with all triangles wound the same way.")
        .def("__reduce__",
             [](nb::handle self) {
                 return nb::make_tuple(
                     self.type(),
                     nb::make_tuple(self.attr("vertices"), self.attr("indices"), self.attr("materials"),
                                    self.attr("triangle_materials"), self.attr("sdf_resolution")));
             })
        .def("__repr__", [](const TriangleMesh& self) {
            return nb::str("<cairn.TriangleMesh of {} triangles>").format(self.indices().size() / 3);
        });
}

HeightField make_field(const Numbers<float>& heights, std::vector<Material> materials,
                       const OptionalBytes& cells, float thickness) {
    require(heights.shape.size() == 2, "heights must have the shape (rows, columns)");
    const std::size_t rows = heights.shape[0], columns = heights.shape[1];
    require(!cells || cells->shape == std::vector{rows - 1, columns - 1},
            "cells must have the shape (rows - 1, columns - 1)");
    return without_gil([&] {
        return HeightField({.columns = std::uint32_t(columns),
                            .rows = std::uint32_t(rows),
                            .heights = heights.values,
                            .materials = std::move(materials),
                            .cells = cells ? cells->values : std::vector<std::uint8_t>(),
                            .thickness = thickness});
    });
}

void bind_field(nb::module_& module) {
    geometry_class<HeightField>(
        module, "HeightField",
        "An immutable grid of heights, one unit apart, which colliders and worlds share.")
        .def(
            "__init__",
            [](HeightField* self, const Numbers<float>& heights, std::vector<Material> materials,
               const OptionalBytes& cells, float thickness) {
                new (self) HeightField(make_field(heights, std::move(materials), cells, thickness));
            },
            "heights"_a, "materials"_a = nb::tuple(), "cells"_a = nb::none(),
            "thickness"_a = HeightFieldDesc{}.thickness,
            "Takes heights of shape (rows along z, columns along x). Each of the (rows - 1, columns - 1) "
            "`cells` is `HOLE`, or an index in `materials`. A body whose centre is less than `thickness` "
            "beneath the surface is pushed up and out.")
        .def_prop_ro(
            "heights",
            [](const HeightField& self) {
                return to_numpy<float>(self.description().heights,
                                       {self.description().rows, self.description().columns});
            },
            nb::rv_policy::automatic, "A copy, of shape (rows, columns).")
        .def_prop_ro(
            "materials", [](const HeightField& self) { return self.description().materials; },
            "As they were given.")
        .def_prop_ro(
            "cells",
            [](const HeightField& self) {
                return unless_empty(self.description().cells,
                                    {self.description().rows - 1, self.description().columns - 1});
            },
            "A copy, if they were given.")
        .def_prop_ro(
            "thickness", [](const HeightField& self) { return self.description().thickness; },
            "As it was given.")
        .def("__reduce__",
             [](nb::handle self) {
                 return nb::make_tuple(self.type(),
                                       nb::make_tuple(self.attr("heights"), self.attr("materials"),
                                                      self.attr("cells"), self.attr("thickness")));
             })
        .def("__repr__",
             [](const HeightField& self) {
                 return nb::str("<cairn.HeightField of {} x {}>")
                     .format(self.description().rows, self.description().columns);
             })
        .attr("HOLE") = HeightFieldDesc::hole;
}

VoxelGrid make_grid(const Numbers<std::uint8_t>& voxels, std::vector<Material> materials) {
    const std::vector<std::size_t>& shape = voxels.shape;
    require(shape.size() == 3, "voxels must have the shape (z, y, x)");
    const VoxelIndex size = {std::uint32_t(shape[2]), std::uint32_t(shape[1]), std::uint32_t(shape[0])};
    return without_gil([&] { return VoxelGrid({size, voxels.values, std::move(materials)}); });
}

void bind_voxels(nb::module_& module) {
    geometry_class<VoxelGrid>(module, "VoxelGrid",
                              "An immutable grid of voxels, which colliders and worlds share.")
        .def(
            "__init__",
            [](VoxelGrid* self, const Numbers<std::uint8_t>& voxels, std::vector<Material> materials) {
                new (self) VoxelGrid(make_grid(voxels, std::move(materials)));
            },
            "voxels"_a, "materials"_a = nb::tuple(),
            "Takes values of shape (z, y, x). A voxel of 0 is empty. Any other is solid, and of "
            "`materials[value - 1]` if there are materials.")
        .def(
            "edited",
            [](const VoxelGrid& self, const std::vector<VoxelEdit>& edits) { return self.edited(edits); },
            "edits"_a, "A grid with these edits, which shares with this one what they leave alone.")
        .def_prop_ro("size", &VoxelGrid::size, "Along x, y and z.")
        .def("at", &VoxelGrid::at, "voxel"_a, "The value at (x, y, z).")
        .def("voxel_of", &VoxelGrid::voxel_of, "triangle"_a, "The voxel that a query has hit.")
        .def_prop_ro(
            "voxels",
            [](const VoxelGrid& self) {
                return to_numpy<std::uint8_t>(self.description().voxels,
                                              {self.size().z, self.size().y, self.size().x});
            },
            nb::rv_policy::automatic, "A copy, of shape (z, y, x).")
        .def_prop_ro(
            "materials", [](const VoxelGrid& self) { return self.description().materials; },
            "As they were given.")
        .def("__reduce__",
             [](nb::handle self) {
                 return nb::make_tuple(self.type(),
                                       nb::make_tuple(self.attr("voxels"), self.attr("materials")));
             })
        .def("__repr__", [](const VoxelGrid& self) {
            return nb::str("<cairn.VoxelGrid of {} x {} x {}>")
                .format(self.size().x, self.size().y, self.size().z);
        });
}

}  // namespace

std::vector<Vec3> points_of(const Numbers<float>& numbers, const char* name) {
    const std::vector<float>& values = numbers.values;
    require(values.empty() || (numbers.shape.size() == 2 && numbers.shape[1] == 3),
            std::string(name) + " must have the shape (n, 3)");
    std::vector<Vec3> points;
    points.reserve(values.size() / 3);
    for (std::size_t i = 0; i < values.size(); i += 3)
        points.push_back({values[i], values[i + 1], values[i + 2]});
    return points;
}

std::span<const std::uint32_t> elements_of(const Indices& indices, std::size_t corners,
                                           const std::string& name) {
    require(indices.shape.size() == 1 || (indices.shape.size() == 2 && indices.shape[1] == corners),
            name + " must have the shape (n, " + std::to_string(corners) + "), or be flat");
    return indices.values;
}

nb::tuple reduce_by_snapshot(nb::handle self, const std::string& kind) {
    const nb::module_ pickles = nb::module_::import_("cairn._pickles");
    return nb::make_tuple(pickles.attr(("unpack_" + kind).c_str()),
                          nb::make_tuple(pickles.attr(("pack_" + kind).c_str())(self)));
}

void bind_geometry(nb::module_& module) {
    bind_hull(module);
    bind_mesh(module);
    bind_field(module);
    bind_voxels(module);
}

}  // namespace cairn::python
