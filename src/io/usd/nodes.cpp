#include "io/usd/nodes.hpp"

#include <pxr/usd/usdGeom/gprim.h>
#include <pxr/usd/usdGeom/xform.h>
#include <pxr/usd/usdPhysics/rigidBodyAPI.h>

namespace cairn::usd {
namespace {

class TreeReader {
public:
    explicit TreeReader(Reading& in) : in_(in) {}

    std::optional<NodeIndex> node_of(const UsdPrim& prim) {
        if (prim.IsPseudoRoot()) return std::nullopt;
        if (const auto found = in_.nodes.find(prim.GetPath()); found != in_.nodes.end()) return found->second;
        const std::optional<NodeIndex> parent = node_of(prim.GetParent());
        about_prim(prim.GetPath(), [&] { add(prim, parent); });
        return in_.nodes.at(prim.GetPath());
    }

private:
    [[nodiscard]] bool is_dynamic(const UsdPrim& prim) const {
        const UsdPhysicsRigidBodyAPI body(prim);
        return body && in_.get(body.GetRigidBodyEnabledAttr(), true) &&
               !in_.get(body.GetKinematicEnabledAttr(), false);
    }

    void add(const UsdPrim& prim, std::optional<NodeIndex> parent) {
        const UsdGeomXformable xformable(prim);
        GfMatrix4d matrix(1);
        bool resets = false;
        if (xformable) xformable.GetLocalTransformation(&matrix, &resets, in_.start);
        Affine local = in_.to_affine(matrix);
        const bool dynamic = is_dynamic(prim);
        const bool has_samples = xformable && xformable.TransformMightBeTimeVarying();

        // A node follows its parent, and in Cairn an animation takes the bodies below it. What must do
        // neither becomes a root.
        if (parent && (resets || dynamic)) {
            const Affine above = in_.placements[*parent].affine();
            const std::optional<Affine> back = inverse(above);
            if (carried_.contains(*parent) || (resets && (!back || has_samples))) {
                if (!resets) local = above * local;
                parent.reset();
            } else if (resets) {
                local = *back * local;
            }
        }

        const NodeIndex node = in_.add_node(prim.GetName(), parent, local);
        in_.nodes.emplace(prim.GetPath(), node);
        in_.prim_of[node] = prim;
        if (has_samples && dynamic) {
            in_.note(NoticeKind::Assumed, prim.GetPath(),
                     "physics moves a dynamic body, so its time samples are not played");
        }
        const bool moves = has_samples && !dynamic && animate_transform(in_, prim, node);
        if (moves || (parent && carried_.contains(*parent))) carried_.insert(node);

        if (const UsdGeomImageable imageable(prim); imageable) {
            const TfToken visibility = parent ? in_.get<TfToken>(imageable.GetVisibilityAttr())
                                              : imageable.ComputeVisibility(in_.start);
            in_.scene.nodes[node].visible = visibility != UsdGeomTokens->invisible;
            animate_visibility(in_, prim, node);
        }
    }

    Reading& in_;
    std::unordered_set<NodeIndex> carried_;  ///< By the animation.
};

}  // namespace

void read_nodes(Reading& in, const std::vector<UsdPrim>& prims) {
    TreeReader tree(in);
    for (const UsdPrim& prim : prims) {
        if (prim.IsA<UsdGeomXform>() || prim.IsA<UsdGeomGprim>() || prim.HasAPI<UsdPhysicsRigidBodyAPI>())
            tree.node_of(prim);
    }
}

}  // namespace cairn::usd
