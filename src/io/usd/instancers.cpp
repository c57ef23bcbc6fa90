/// OpenUSD's physics parser skips point instancers, so each becomes an Xform with a reference for each
/// instance.
#include <pxr/usd/sdf/attributeSpec.h>
#include <pxr/usd/sdf/changeBlock.h>
#include <pxr/usd/sdf/primSpec.h>
#include <pxr/usd/usdGeom/pointInstancer.h>
#include <pxr/usd/usdPhysics/rigidBodyAPI.h>

#include <set>

#include "io/usd/stage.hpp"

namespace cairn::usd {
namespace {

/// Instancers within prototypes multiply, and would do so for ever if one held itself.
constexpr int deepest_nesting = 16;
constexpr std::size_t most_instances = 1'000'000;

class Expansion {
public:
    Expansion(Reading& in, const UsdPrim& prim)
        : in_(in),
          instancer_(prim),
          choices_(in.get<VtIntArray>(instancer_.GetProtoIndicesAttr())),
          ids_(in.get<VtInt64Array>(instancer_.GetIdsAttr())),
          velocities_(in.get<VtVec3fArray>(instancer_.GetVelocitiesAttr())),
          spins_(in.get<VtVec3fArray>(instancer_.GetAngularVelocitiesAttr())) {
        instancer_.GetPrototypesRel().GetForwardedTargets(&prototypes_);
        SdfInt64ListOp inactive;
        prim.GetMetadata(UsdGeomTokens->inactiveIds, &inactive);
        for (const std::int64_t id : inactive.GetAppliedItems()) inactive_.insert(id);
        for (const std::int64_t id : in.get<VtInt64Array>(instancer_.GetInvisibleIdsAttr()))
            invisible_.insert(id);
    }

    [[nodiscard]] std::size_t size() const { return choices_.size(); }

    void run() {
        const SdfPath path = instancer_.GetPath();
        for (const UsdPrim& child : instancer_.GetPrim().GetAllChildren())
            in_.prototypes.insert(child.GetPath());
        const bool is_sound = choices_.empty() || sample_matrices();
        if (!is_sound) {
            in_.note(NoticeKind::Unsupported, path,
                     "the point instancer's arrays and prototypes do not agree, so it is left out");
        }

        const SdfChangeBlock recompose_once;
        const SdfPrimSpecHandle group = SdfCreatePrimInLayer(in_.stage->GetSessionLayer(), path);
        group->SetTypeName("Xform");
        for (std::size_t i = 0; is_sound && i < size(); ++i) add_instance(group, i);
    }

private:
    /// Returns whether it could, at least at the start.
    bool sample_matrices() {
        std::vector<UsdAttribute> moving{instancer_.GetPositionsAttr(), instancer_.GetOrientationsAttr(),
                                         instancer_.GetOrientationsfAttr(), instancer_.GetScalesAttr()};
        for (const SdfPath& path : prototypes_) {
            if (!in_.prim(path) || instancer_.GetPath().HasPrefix(path)) return false;
            bool resets = false;
            for (const UsdGeomXformOp& op : UsdGeomXformable(in_.prim(path)).GetOrderedXformOps(&resets))
                moving.push_back(op.GetAttr());
        }
        std::vector<double> times;
        UsdAttribute::GetUnionedTimeSamples(moving, &times);
        std::erase_if(times, [&](double time) { return time <= in_.start.GetValue(); });
        times.insert(times.begin(), in_.start.GetValue());
        for (const double time : times) {
            VtMatrix4dArray matrices;
            instancer_.ComputeInstanceTransformsAtTime(&matrices, time, time,
                                                       UsdGeomPointInstancer::IncludeProtoXform,
                                                       UsdGeomPointInstancer::IgnoreMask);
            if (matrices.size() != size()) break;
            samples_.emplace_back(time, matrices);
        }
        if (!samples_.empty() && samples_.size() < times.size()) {
            in_.note(NoticeKind::Approximated, instancer_.GetPath(),
                     "the instances stop moving when their number changes");
        }
        return !samples_.empty();
    }

    void add_instance(const SdfPrimSpecHandle& group, std::size_t i) const {
        const std::int64_t id = i < ids_.size() ? ids_[i] : std::int64_t(i);
        if (inactive_.contains(id)) return;
        const UsdPrim prototype = in_.prim(prototypes_.at(std::size_t(choices_[i])));
        std::string name = prototype.GetName().GetString() + '_' + std::to_string(i);
        while (in_.prototypes.contains(group->GetPath().AppendChild(TfToken(name)))) name += '_';

        const SdfPrimSpecHandle copy =
            SdfPrimSpec::New(group, name, SdfSpecifierDef, prototype.IsA<UsdGeomXformable>() ? "" : "Xform");
        copy->GetReferenceList().Prepend(SdfReference("", prototype.GetPath()));
        const auto set = [&](const TfToken& attribute, const SdfValueTypeName& type, const auto& value) {
            SdfAttributeSpecHandle spec = SdfAttributeSpec::New(copy, attribute, type);
            spec->SetDefaultValue(VtValue(value));
            return spec;
        };

        const GfMatrix4d& first = samples_[0].second[i];
        const TfToken op("xformOp:transform:instance");
        set(UsdGeomTokens->xformOpOrder, SdfValueTypeNames->TokenArray, VtTokenArray{op});
        const SdfAttributeSpecHandle matrix = set(op, SdfValueTypeNames->Matrix4d, first);
        if (std::ranges::any_of(samples_, [&](const auto& sample) { return sample.second[i] != first; })) {
            for (const auto& [time, matrices] : samples_)
                copy->GetLayer()->SetTimeSample(matrix->GetPath(), time, matrices[i]);
        }
        if (invisible_.contains(id))
            set(UsdGeomTokens->visibility, SdfValueTypeNames->Token, UsdGeomTokens->invisible);

        // An instancer has velocities in its own axes, and a body in the body's.
        if (!prototype.HasAPI<UsdPhysicsRigidBodyAPI>()) return;
        const auto set_velocity = [&](const TfToken& attribute, const VtVec3fArray& values) {
            if (i >= values.size()) return;
            const auto along = [&](int axis) {
                return float(first.GetRow3(axis).GetNormalized() * GfVec3d(values[i]));
            };
            set(attribute, SdfValueTypeNames->Vector3f, GfVec3f(along(0), along(1), along(2)));
        };
        set_velocity(UsdPhysicsTokens->physicsVelocity, velocities_);
        set_velocity(UsdPhysicsTokens->physicsAngularVelocity, spins_);
    }

    Reading& in_;
    UsdGeomPointInstancer instancer_;
    SdfPathVector prototypes_;
    const VtIntArray choices_;
    const VtInt64Array ids_;
    const VtVec3fArray velocities_, spins_;
    std::set<std::int64_t> inactive_, invisible_;
    std::vector<std::pair<double, VtMatrix4dArray>> samples_;
};

/// The instancers that no other holds.
SdfPathVector outer_instancers(const Reading& in) {
    SdfPathVector paths;
    for (const UsdPrim& prim : in.prims()) {
        if (prim.IsA<UsdGeomPointInstancer>() && (paths.empty() || !prim.GetPath().HasPrefix(paths.back())))
            paths.push_back(prim.GetPath());
    }
    return paths;
}

}  // namespace

void expand_instancers(Reading& in) {
    std::size_t count = 0;
    for (int depth = 0;; ++depth) {
        const SdfPathVector paths = outer_instancers(in);
        if (paths.empty()) return;
        if (depth == deepest_nesting) refuse_prim(paths[0], "point instancers are nested too deeply");
        for (const SdfPath& path : paths) {
            Expansion expansion(in, in.editable(path));
            count += expansion.size();
            if (count > most_instances) refuse_prim(path, "the stage has over a million point instances");
            expansion.run();
        }
    }
}

}  // namespace cairn::usd
