#include "io/usd/meshes.hpp"

#include <pxr/usd/sdf/propertySpec.h>
#include <pxr/usd/usdGeom/primvarsAPI.h>

#include <set>

#include "io/usd/polygons.hpp"
#include "io/usd/shapes.hpp"

namespace cairn::usd {
namespace {

/// Where an attribute's value is written. That is the same for all that refer to one mesh.
std::string origin_of(const UsdAttribute& attribute) {
    std::string origin = ";";
    if (!attribute) return origin;
    for (const SdfPropertySpecHandle& spec : attribute.GetPropertyStack())
        origin.append(spec->GetLayer()->GetIdentifier()).append(spec->GetPath().GetString());
    return origin;
}

/// Values for a mesh's points, faces or corners.
template <class Value>
struct Varying {
    VtArray<Value> values{};
    TfToken interpolation{};

    [[nodiscard]] bool splits_points() const {
        return interpolation == UsdGeomTokens->faceVarying || interpolation == UsdGeomTokens->uniform;
    }
    [[nodiscard]] std::size_t place(const Corner& corner) const {
        if (interpolation == UsdGeomTokens->constant) return 0;
        if (interpolation == UsdGeomTokens->uniform) return corner.face;
        return interpolation == UsdGeomTokens->faceVarying ? corner.face_vertex : corner.point;
    }
    [[nodiscard]] const Value& operator[](const Corner& corner) const { return values[place(corner)]; }
    explicit operator bool() const { return !values.empty(); }
};

class PrimitiveMaker {
public:
    PrimitiveMaker(Reading& in, const UsdGeomMesh& mesh, const Triangles& triangles)
        : in_(in), mesh_(mesh), triangles_(triangles) {}

    Primitive make(std::size_t subset, const Look& look) {
        Varying<GfVec3f> normals = primvar<GfVec3f>(UsdGeomTokens->normals), colors;
        if (!normals)
            normals = checked<GfVec3f>(
                "normals", {in_.get<VtVec3fArray>(mesh_.GetNormalsAttr()), mesh_.GetNormalsInterpolation()});
        if (!look.has_material) colors = primvar<GfVec3f>(UsdGeomTokens->primvarsDisplayColor);
        if (colors.values.size() == 1) colors = {};
        const auto texcoords =
            look.texcoords.IsEmpty() ? Varying<GfVec2f>() : primvar<GfVec2f>(look.texcoords);
        const bool splits = normals.splits_points() || colors.splits_points() || texcoords.splits_points();

        Primitive made{.appearance = look.appearance};
        std::unordered_map<std::size_t, std::uint32_t> vertices;
        for (const Corner& corner : triangles_.corners) {
            if (triangles_.subset_of[corner.face] != subset) continue;
            const auto [vertex, is_new] = vertices.try_emplace(splits ? corner.face_vertex : corner.point,
                                                               std::uint32_t(vertices.size()));
            made.indices.push_back(vertex->second);
            if (!is_new) continue;
            made.positions.push_back(triangles_.points[corner.point]);
            if (normals) made.normals.push_back(narrow(to_vector(normals[corner].GetNormalized())));
            if (colors) made.colors.push_back({colors[corner][0], colors[corner][1], colors[corner][2]});
            // USD's pictures have their origin at the bottom.
            if (texcoords) made.texcoords.push_back({texcoords[corner][0], 1 - texcoords[corner][1]});
        }
        return made;
    }

private:
    template <class Value>
    Varying<Value> primvar(const TfToken& name) {
        const UsdGeomPrimvar found = UsdGeomPrimvarsAPI(mesh_).GetPrimvar(name);
        VtValue values;
        if (!found || !found.ComputeFlattened(&values, in_.start) || values.Cast<VtArray<Value>>().IsEmpty())
            return {};
        return checked<Value>(found.GetName(), {values.Get<VtArray<Value>>(), found.GetInterpolation()});
    }

    template <class Value>
    Varying<Value> checked(const std::string& name, Varying<Value> varying) {
        const auto is_covered = [&](const Corner& corner) {
            return varying.place(corner) < varying.values.size();
        };
        if (varying && std::ranges::all_of(triangles_.corners, is_covered)) return varying;
        if (varying)
            in_.note(NoticeKind::Assumed, mesh_.GetPath(), name + " has too few values, so it is left out");
        return {};
    }

    Reading& in_;
    const UsdGeomMesh& mesh_;
    const Triangles& triangles_;
};

/// Why the arrays make no mesh, or nothing.
const char* fault_of_mesh(const std::vector<Vec3>& points, const VtIntArray& counts,
                          const VtIntArray& indices) {
    if (points.empty()) return "it has no points";
    if (!std::ranges::all_of(points, [](Vec3 point) { return std::isfinite(length(widen(point))); }))
        return "a point is not finite";
    std::size_t corners = 0;
    for (const int count : counts) {
        if (count < 0) return "a face has a negative number of vertices";
        corners += std::size_t(count);
    }
    if (corners != indices.size()) return "faceVertexCounts do not add up to the length of faceVertexIndices";
    if (std::ranges::any_of(indices, [&](int index) { return std::size_t(index) >= points.size(); }))
        return "faceVertexIndices names a point that it does not have";
    return nullptr;
}

}  // namespace

std::optional<Triangles> triangles_of(Reading& in, const UsdGeomMesh& mesh,
                                      const std::vector<UsdGeomSubset>& subsets) {
    const auto points = in.get<VtVec3fArray>(mesh.GetPointsAttr());
    const auto counts = in.get<VtIntArray>(mesh.GetFaceVertexCountsAttr());
    const auto indices = in.get<VtIntArray>(mesh.GetFaceVertexIndicesAttr());
    Triangles made{.subset_of = std::vector(counts.size(), subsets.size())};
    for (const GfVec3f& point : points) made.points.push_back(narrow(in.units.length * to_vector(point)));
    if (const char* fault = fault_of_mesh(made.points, counts, indices)) {
        in.note(NoticeKind::Unsupported, mesh.GetPath(), std::string("the mesh is left out: ") + fault);
        return std::nullopt;
    }
    for (std::size_t subset = 0; subset < subsets.size(); ++subset) {
        for (const int face : in.get<VtIntArray>(subsets[subset].GetIndicesAttr())) {
            if (std::size_t(face) < counts.size()) made.subset_of[std::size_t(face)] = subset;
        }
    }

    const auto hole_list = in.get<VtIntArray>(mesh.GetHoleIndicesAttr());
    const std::set<int> holes(hole_list.begin(), hole_list.end());
    const bool is_clockwise = in.get<TfToken>(mesh.GetOrientationAttr()) == UsdGeomTokens->leftHanded;
    std::vector<Vector> polygon;
    for (std::size_t face = 0, first = 0; face < counts.size(); first += std::size_t(counts[face++])) {
        if (holes.contains(int(face))) continue;
        const auto point_at = [&](std::size_t place) { return std::size_t(indices[first + place]); };
        polygon.resize(std::size_t(counts[face]));
        for (std::size_t i = 0; i < polygon.size(); ++i) polygon[i] = widen(made.points[point_at(i)]);
        std::vector<std::size_t> places = triangulate(polygon);
        if (is_clockwise) std::ranges::reverse(places);
        for (const std::size_t place : places) made.corners.push_back({face, first + place, point_at(place)});
    }
    return made;
}

std::optional<std::uint32_t> Meshes::mesh_of(const UsdPrim& gprim) {
    if (const UsdGeomMesh mesh(gprim); mesh) return of_polygons(mesh);
    const std::optional<SimpleShape> simple = simple_shape(in_, gprim);
    if (!simple) {
        in_.note(NoticeKind::Unsupported, gprim.GetPath(),
                 "a prim of the type " + gprim.GetTypeName().GetString() + " is not drawn");
    }
    if (!simple || !fault_of(simple->shape).empty()) return std::nullopt;

    const std::optional<std::uint32_t> appearance = appearances_.look_of(gprim, gprim).appearance;
    const std::string identity = simple->identity + '#' + std::to_string(appearance.value_or(-1));
    if (const auto found = known_.find(identity); found != known_.end()) return found->second;
    Primitive surface = tessellate(simple->shape);
    surface.appearance = appearance;
    const Matrix turn = core::scene::to_matrix(simple->rotation);
    for (std::vector<Vec3>* vectors : {&surface.positions, &surface.normals}) {
        for (Vec3& vector : *vectors) vector = narrow(turn * widen(vector));
    }
    return add(identity, {gprim.GetName(), {std::move(surface)}});
}

std::optional<std::uint32_t> Meshes::of_polygons(const UsdGeomMesh& mesh) {
    const UsdPrim prim = mesh.GetPrim();
    const std::vector<UsdGeomSubset> subsets = UsdShadeMaterialBindingAPI(prim).GetMaterialBindSubsets();
    std::vector<Look> looks;
    std::string identity;
    for (const UsdGeomSubset& subset : subsets) {
        looks.push_back(appearances_.look_of(prim, subset.GetPrim()));
        identity += origin_of(subset.GetIndicesAttr());
    }
    looks.push_back(appearances_.look_of(prim, prim));
    for (const Look& look : looks) identity.append("#").append(std::to_string(look.appearance.value_or(-1)));
    for (const UsdAttribute& attribute : prim.GetAuthoredAttributes()) {
        const TfToken& name = attribute.GetName();
        if (UsdGeomPrimvar::IsPrimvar(attribute) || name == "points" || name == "normals" ||
            name == "orientation" || name == "holeIndices" || name == "faceVertexCounts" ||
            name == "faceVertexIndices")
            identity += origin_of(attribute);
    }
    if (const auto found = known_.find(identity); found != known_.end()) return found->second;

    const std::optional<Triangles> triangles = triangles_of(in_, mesh, subsets);
    if (!triangles) return std::nullopt;
    SceneMesh made{.name = prim.GetName()};
    for (std::size_t subset = 0; subset < looks.size(); ++subset) {
        Primitive primitive = PrimitiveMaker(in_, mesh, *triangles).make(subset, looks[subset]);
        if (!primitive.indices.empty()) made.primitives.push_back(std::move(primitive));
    }
    // Points alone still have a hull.
    if (made.primitives.empty()) made.primitives.push_back({.positions = triangles->points});
    return add(identity, std::move(made));
}

std::uint32_t Meshes::add(const std::string& identity, SceneMesh mesh) {
    in_.scene.meshes.push_back(std::make_shared<const SceneMesh>(std::move(mesh)));
    return known_[identity] = std::uint32_t(in_.scene.meshes.size() - 1);
}

void read_visuals(Reading& in, Meshes& meshes) {
    for (NodeIndex node = 0; node < in.prim_of.size(); ++node) {
        const UsdGeomGprim gprim(in.prim_of[node]);
        if (!gprim) continue;
        const TfToken purpose = gprim.ComputePurpose();
        if (purpose != UsdGeomTokens->guide && purpose != UsdGeomTokens->proxy)
            in.scene.nodes[node].mesh = meshes.mesh_of(gprim.GetPrim());
    }
}

}  // namespace cairn::usd
