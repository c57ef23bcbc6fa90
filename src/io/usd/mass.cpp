/// USD's rules for mass. A prim at or below a body has the mass of its collider and of all below it, unless
/// its own PhysicsMassAPI says otherwise.
#include <pxr/usd/usdPhysics/massAPI.h>

#include "geometry/cooking/solid.hpp"
#include "io/usd/physics.hpp"
#include "scene/checks.hpp"
#include "scene/resolver.hpp"

namespace cairn::usd {
namespace {

using core::cooking::outer;
using core::cooking::Solid;
using core::cooking::Tensor;

/// What has mass but no volume turns like a ball of this radius in metres, as in OpenUSD.
constexpr double stand_in_radius = 0.1;

/// About another centre, by the parallel-axis theorem.
Solid centered(const Solid& solid, Vector center) {
    return {solid.mass, center, solid.spread + solid.mass * outer(solid.center - center)};
}

Solid joined(const Solid& a, const Solid& b) {
    if (b.mass == 0) return a;
    const double mass = a.mass + b.mass;
    const Vector center = (a.mass * a.center + b.mass * b.center) / mass;
    return {mass, center, centered(a, center).spread + centered(b, center).spread};
}

/// The principal moments are I = trace(S) − S for those of the spread, and so S = trace(I) / 2 − I.
Vector moments_of(Vector spread) { return {spread.y + spread.z, spread.z + spread.x, spread.x + spread.y}; }
Vector spread_of(Vector moments) {
    return (moments.x + moments.y + moments.z) / 2 * Vector{1, 1, 1} - moments;
}

class MassReader {
public:
    explicit MassReader(Reading& in)
        : in_(in), hierarchy_(in.scene), owners_(find_owners(in.scene, hierarchy_, repeated_)) {}

    void read(NodeIndex body) {
        MassDesc& mass = in_.scene.nodes[body].body->mass;
        mass = given_at(body);
        if (!is_dynamic(in_, body) || (mass.mass && mass.center_of_mass && mass.inertia)) return;

        // The engine applies a body's own values as USD does, and can then follow edits of its shapes.
        body_ = body;
        is_overridden_ = false;
        const Solid parts = contents_of(body);
        if (!is_overridden_ && parts.mass > 0) return;

        if (parts.mass == 0 && !mass.mass) {
            mass.mass = narrow(in_.units.mass);
            note(body, "the body has neither a mass nor a volume, so it weighs one unit");
        }
        const Solid whole = overridden(parts, mass, body);
        const Placement& placement = in_.placements[body];
        mass.mass = narrow(whole.mass);
        mass.center_of_mass = narrow(inverse(placement.unposed().affine()).value_or(Affine{}) * whole.center);
        if (mass.inertia) return;
        const auto [spread, axes] = principal_axes(whole.spread);
        mass.inertia = narrow(moments_of(spread));
        mass.inertia_rotation = to_quat(mirror_of(placement) * core::scene::to_matrix(narrow(axes)));
    }

private:
    static Matrix mirror_of(const Placement& placement) {
        return core::scene::scaling(placement.axial_mirror());
    }

    void note(NodeIndex node, const std::string& message) {
        in_.note(NoticeKind::Assumed, in_.prim_of[node].GetPath(), message);
    }

    /// Zeros, and a centre that is not finite, mean that nothing is given.
    MassDesc given_at(NodeIndex node) {
        const UsdPhysicsMassAPI api(in_.prim_of[node]);
        MassDesc given;
        if (!api) return given;
        if (const auto mass = in_.get<double>(api.GetMassAttr()); mass > 0 && std::isfinite(mass)) {
            given.mass = narrow(in_.units.mass * mass);
        } else if (mass != 0) {
            note(node, "its mass is impossible, so it is computed instead");
        }
        const Vector center = to_vector(in_.get<GfVec3f>(api.GetCenterOfMassAttr()));
        if (std::isfinite(length(center))) given.center_of_mass = narrow(in_.units.length * center);

        const Vector moments = to_vector(in_.get<GfVec3f>(api.GetDiagonalInertiaAttr()));
        if (length(moments) == 0) return given;
        const auto [least, most] = std::minmax({moments.x, moments.y, moments.z});
        if (!(least > 0) || !std::isfinite(length(moments))) {
            note(node,
                 "its inertia is impossible, as a moment is not above zero or not finite, so it is computed "
                 "instead");
            return given;
        }
        if (2 * most > 1.001 * (moments.x + moments.y + moments.z))
            note(node,
                 "its inertia is impossible, as one moment exceeds the sum of the others, but is used as it "
                 "is");
        given.inertia = narrow(in_.units.inertia() * moments);
        const auto axes = in_.get(api.GetPrincipalAxesAttr(), GfQuatf::GetZero());
        if (axes.GetLength() != 0) given.inertia_rotation = to_rotation(axes);
        return given;
    }

    /// Of the node's colliders and all below it, in the body's frame.
    Solid contents_of(NodeIndex node) {
        const core::scene::Resolver resolver{in_.scene,      hierarchy_, owners_,
                                             in_.placements, shapes_,    repeated_};
        Solid all;
        for (const core::scene::ResolvedCollider& made : resolver.colliders(node)) {
            const ColliderDesc& collider = made.desc;
            if (collider.trigger) continue;
            const Solid unit = core::cooking::solid_of(collider.shape);
            const core::cooking::Rotation turn = core::cooking::widen(collider.rotation);
            all = joined(all,
                         {collider.density * unit.mass, widen(collider.position) + rotate(turn, unit.center),
                          collider.density * rotate(turn, unit.spread)});
        }
        for (const NodeIndex child : hierarchy_.children(node)) {
            if (in_.scene.nodes[child].body) continue;
            const MassDesc given = given_at(child);
            is_overridden_ = is_overridden_ || given.mass || given.center_of_mass || given.inertia;
            all = joined(all, overridden(contents_of(child), given, child));
        }
        return all;
    }

    Solid overridden(Solid solid, const MassDesc& given, NodeIndex node) {
        const Placement &body = in_.placements[body_], &placement = in_.placements[node];
        const Matrix to_body = transpose(body.rotation);
        const auto point = [&](Vec3 local) {
            return to_body * (placement.affine() * widen(local) - body.position);
        };
        if (solid.mass == 0) {
            if (!given.mass) return solid;
            const double spread = stand_in_radius * stand_in_radius / 5;
            solid = {1, point(given.center_of_mass.value_or(Vec3{})), {{spread, spread, spread}}};
            if (!given.inertia)
                note(node, "it has neither an inertia nor a volume, so it turns like a ball 20 cm wide");
        }
        if (given.center_of_mass) solid = centered(solid, point(*given.center_of_mass));
        if (given.mass) solid = {*given.mass, solid.center, (*given.mass / solid.mass) * solid.spread};
        if (given.inertia) {
            const Matrix axes = to_body * placement.rotation * mirror_of(placement) *
                                core::scene::to_matrix(given.inertia_rotation);
            solid.spread =
                rotate(core::cooking::widen(to_quat(axes)), Tensor{spread_of(widen(*given.inertia))});
        }
        return solid;
    }

    Reading& in_;
    core::scene::Notices repeated_;  ///< The caller's own `resolve` gives these again.
    core::scene::Hierarchy hierarchy_;
    std::vector<core::scene::Owners> owners_;
    core::scene::ShapeCache shapes_;

    // The body that is being read, and whether a prim below it has values of its own.
    NodeIndex body_ = 0;
    bool is_overridden_ = false;
};

}  // namespace

void read_masses(Reading& in) {
    MassReader reader(in);
    for (NodeIndex node = 0; node < in.scene.nodes.size(); ++node) {
        if (!in.scene.nodes[node].body) continue;
        about_prim(in.prim_of[node].GetPath(), [&] {
            reader.read(node);
            core::scene::check_body(*in.scene.nodes[node].body);
        });
    }
}

}  // namespace cairn::usd
