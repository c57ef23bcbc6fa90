#include "io/usd/stage.hpp"

#include <pxr/usd/pcp/errors.h>
#include <pxr/usd/sdf/layer.h>
#include <pxr/usd/usd/variantSets.h>
#include <pxr/usd/usdGeom/metrics.h>
#include <pxr/usd/usdPhysics/metrics.h>

#include <iostream>
#include <set>

namespace cairn::usd {
namespace {

std::string on_one_line(const std::string& text) { return TfStringJoin(TfStringTokenize(text)); }

Units units_of(const UsdStageRefPtr& stage) {
    const auto checked = [](const std::string& name, double unit) {
        if (unit > 0 && std::isfinite(unit)) return unit;
        throw Error(ErrorCode::InvalidFile, name + " must be above zero, and is " + TfStringify(unit));
    };
    return {checked("metersPerUnit", UsdGeomGetStageMetersPerUnit(stage)),
            checked("kilogramsPerUnit", UsdPhysicsGetStageKilogramsPerUnit(stage))};
}

class VariantSelector {
public:
    VariantSelector(Reading& in, const std::map<std::string, std::string>& wanted)
        : in_(in), wanted_(wanted) {}

    void run() {
        // A variant may bring sets of its own.
        while (select_all()) {
        }
        for (const auto& [key, variant] : wanted_) {
            if (!granted_.contains(key)) refuse(key, variant);
        }
    }

private:
    /// Returns whether anything changed.
    bool select_all() {
        SdfPathVector paths;
        for (const UsdPrim& prim : in_.prims()) {
            if (prim.HasVariantSets()) paths.push_back(prim.GetPath());
        }
        const std::size_t before = selected_.size();
        for (const SdfPath& path : paths) {
            if (!in_.prim(path)) continue;
            for (const std::string& set : in_.prim(path).GetVariantSets().GetNames()) select(path, set);
        }
        return selected_.size() > before;
    }

    void select(const SdfPath& path, const std::string& set) {
        const std::string own_key = path.GetString() + ':' + set;
        const std::vector<std::string> variants = in_.prim(path).GetVariantSet(set).GetVariantNames();
        for (const std::string& key : {set, own_key}) offered_[key].insert(variants.begin(), variants.end());

        const auto choice = wanted_.find(wanted_.contains(own_key) ? own_key : set);
        if (choice == wanted_.end() || std::ranges::count(variants, choice->second) == 0) return;
        granted_.insert(choice->first);
        if (selected_.insert(own_key).second)
            in_.editable(path).GetVariantSet(set).SetVariantSelection(choice->second);
    }

    [[noreturn]] void refuse(const std::string& key, const std::string& variant) const {
        std::string fault;
        std::vector<std::string> others;
        if (const auto found = offered_.find(key); found != offered_.end()) {
            fault = "no prim takes the variant '" + variant + "' from the set '" + key + "'; it has ";
            others.assign(found->second.begin(), found->second.end());
        } else {
            fault = "there is no variant set '" + key + "'; the stage has ";
            for (const auto& [name, variants] : offered_) {
                if (name.starts_with('/')) others.push_back(name);
            }
        }
        throw Error(ErrorCode::InvalidArgument, fault + (others.empty() ? "none" : in_a_list(others)));
    }

    Reading& in_;
    const std::map<std::string, std::string>& wanted_;
    std::map<std::string, std::set<std::string>> offered_;
    std::set<std::string> granted_, selected_;
};

}  // namespace

void Diagnostics::keep(const TfDiagnosticBase& diagnostic) {
    messages_.push_back(on_one_line(diagnostic.GetCommentary()));
}

void Diagnostics::IssueFatalError(const TfCallContext& /*context*/, const std::string& message) {
    std::cerr << message << '\n';
    std::_Exit(1);
}

Reading open_stage(const std::filesystem::path& path, const LoadOptions& options, Diagnostics& diagnostics) {
    const SdfLayerRefPtr root = SdfLayer::FindOrOpen(std::filesystem::absolute(path).string());
    Reading in{.stage = root ? UsdStage::Open(root, UsdStage::LoadAll) : nullptr};
    if (!in.stage) {
        const std::vector<std::string> reasons = diagnostics.take();
        throw Error(ErrorCode::InvalidFile,
                    "OpenUSD cannot read it" + (reasons.empty() ? "" : ": " + reasons.front()));
    }
    in.units = units_of(in.stage);
    in.start = in.stage->GetStartTimeCode();
    in.stage->SetEditTarget(in.stage->GetSessionLayer());
    if (!options.variants.empty()) VariantSelector(in, options.variants).run();
    expand_instancers(in);

    // What OpenUSD has said so far includes variants that are no longer selected.
    (void)diagnostics.take();
    const std::string session = ",@" + in.stage->GetSessionLayer()->GetIdentifier() + '@';
    for (const PcpErrorBasePtr& error : in.stage->GetCompositionErrors()) {
        in.note(NoticeKind::Unsupported, error->rootSite.path,
                "a part is missing: " + on_one_line(TfStringReplace(error->ToString(), session, "")));
    }
    return in;
}

}  // namespace cairn::usd
