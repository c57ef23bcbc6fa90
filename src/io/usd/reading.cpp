#include "io/usd/reading.hpp"

#include <pxr/usd/usd/primRange.h>

#include "geometry/cooking/tensor.hpp"
#include "scene/checks.hpp"

namespace cairn::usd {
namespace {

NodeIndex append_node(Reading& in, const std::string& name, std::optional<NodeIndex> parent,
                      const Transform& transform) {
    core::scene::check_transform(transform);
    in.prim_of.emplace_back();
    in.placements.push_back(place(parent ? in.placements[*parent] : Placement{}, transform));
    return in.scene.add_node({.name = name, .parent = parent, .transform = transform});
}

}  // namespace

void refuse_prim(const SdfPath& path, const std::string& fault) {
    throw Error(ErrorCode::InvalidFile, path.GetString() + ": " + fault);
}

std::string in_a_list(const std::vector<std::string>& names) {
    constexpr std::size_t most = 16;
    std::string text;
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (i == most) return text + " and " + std::to_string(names.size() - most) + " more";
        text.append(i == 0 ? "" : i + 1 < names.size() ? ", " : " and ").append(names[i]);
    }
    return text;
}

std::vector<UsdPrim> Reading::prims() const {
    std::vector<UsdPrim> found;
    const UsdPrimRange range = stage->Traverse(UsdTraverseInstanceProxies());
    for (auto each = range.begin(); each != range.end(); ++each) {
        if (prototypes.contains(each->GetPath())) {
            each.PruneChildren();
        } else {
            found.push_back(*each);
        }
    }
    return found;
}

UsdPrim Reading::editable(const SdfPath& path) const {
    for (const SdfPath& prefix : path.GetPrefixes()) {
        if (const UsdPrim holder = prim(prefix); holder.IsInstance()) holder.SetInstanceable(false);
    }
    return prim(path);
}

Affine Reading::to_affine(const GfMatrix4d& matrix) const {
    const auto row = [&](int index) { return to_vector(matrix.GetRow3(index)); };
    return {{row(0), row(1), row(2)}, units.length * row(3)};
}

NodeIndex Reading::add_node(const std::string& name, std::optional<NodeIndex> parent, const Affine& local,
                            Vec3 like) {
    const auto [transform, exact] = decompose(local, like);
    if (exact) return append_node(*this, name, parent, transform);

    // With the eigenvectors V of MᵀM, the columns of M V are orthogonal, and M = (M V) Vᵀ.
    const auto& [x, y, z] = local.linear;
    const core::cooking::Tensor gram{{dot(x, x), dot(y, y), dot(z, z)}, {dot(y, z), dot(z, x), dot(x, y)}};
    const Matrix turn = core::scene::to_matrix(narrow(principal_axes(gram).rotation));
    const Transform outer = decompose(Affine{local.linear * turn, local.translation}, like).transform;
    return append_node(*this, name, append_node(*this, "", parent, outer),
                       {.rotation = to_quat(transpose(turn))});
}

}  // namespace cairn::usd
