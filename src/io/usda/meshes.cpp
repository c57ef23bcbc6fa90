#include "io/usda/meshes.hpp"

namespace cairn::usda {

void write_faces(Prim& mesh, const std::vector<Vec3>& points, const std::vector<std::uint32_t>& corners,
                 std::vector<std::uint32_t> corner_counts) {
    if (corner_counts.empty()) corner_counts.assign(corners.size() / 3, 3);
    core::scene::Extents extents;
    for (const Vec3 point : points) extents.add(widen(point));
    mesh.set("float3[] extent", std::vector{narrow(extents.low), narrow(extents.high)});
    mesh.set("int[] faceVertexCounts", corner_counts);
    mesh.set("int[] faceVertexIndices", corners);
    mesh.set("point3f[] points", points);
    mesh.set_token("uniform token subdivisionScheme", "none");
}

Prim* SharedMeshes::home_of(const void* geometry, Prim& user, std::string_view name) {
    Entry& entry = entries_[geometry];
    if (entry.uses < 2) return &user;
    const bool is_new = entry.prototype == nullptr;
    if (is_new)
        entry.prototype =
            &draft_.scope(draft_.prototypes, "Prototypes", "class").add("def Mesh", identifier(name));
    user.set_metadata("prepend references", entry.prototype->path());
    return is_new ? entry.prototype : nullptr;
}

}  // namespace cairn::usda
