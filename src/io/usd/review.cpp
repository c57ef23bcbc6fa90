#include "io/usd/review.hpp"

#include <pxr/usd/sdf/attributeSpec.h>
#include <pxr/usd/usd/primDefinition.h>
#include <pxr/usd/usd/relationship.h>
#include <pxr/usd/usdGeom/tokens.h>
#include <pxr/usd/usdGeom/xformable.h>
#include <pxr/usd/usdPhysics/scene.h>
#include <pxr/usd/usdPhysics/tokens.h>

#include <set>
#include <utility>

namespace cairn::usd {
namespace {

bool has_prefix(const TfToken& name, std::initializer_list<std::string_view> prefixes) {
    return std::ranges::any_of(prefixes,
                               [&](std::string_view each) { return name.GetString().starts_with(each); });
}

void review_targets(Reading& in, const UsdRelationship& relationship) {
    const TfToken& name = relationship.GetName();
    if (!has_prefix(name, {"physics:", "material:binding", "collection:colliders:"})) return;
    SdfPathVector targets;
    relationship.GetTargets(&targets);
    for (const SdfPath& target : targets) {
        if (in.prim(target.GetPrimPath())) continue;
        in.note(NoticeKind::Assumed, relationship.GetPrimPath(),
                name.GetString() + " names " + target.GetString() + ", which does not exist");
    }
}

void review_value(Reading& in, const UsdAttribute& attribute) {
    const UsdPrimDefinition::Attribute declared =
        attribute.GetPrim().GetPrimDefinition().GetAttributeDefinition(attribute.GetName());
    const bool is_sampled = attribute.GetNumTimeSamples() > 0;
    if (!declared && !is_sampled) return;
    const auto has_value = [](const SdfPropertySpecHandle& spec) {
        return spec->HasDefaultValue() || spec->HasField(SdfFieldKeys->TimeSamples);
    };
    const SdfPropertySpecHandleVector stack = attribute.GetPropertyStack();
    const auto strongest = std::ranges::find_if(stack, has_value);
    if (strongest == stack.end()) return;
    const SdfPropertySpecHandle& spec = *strongest;

    const SdfValueTypeName type = declared ? declared.GetTypeName() : spec->GetTypeName();
    const bool is_mistyped = spec->GetTypeName().GetType() != type.GetType();
    VtValue value;
    if ((!is_mistyped && !is_sampled) || !attribute.Get(&value, in.start)) return;
    if (value.IsHolding<std::string>() && type == SdfValueTypeNames->Token)
        value = TfToken(value.Get<std::string>());
    if (value.CastToTypeOf(type.GetDefaultValue()).IsEmpty()) {
        in.note(NoticeKind::Unsupported, attribute.GetPrimPath(),
                attribute.GetName().GetString() + " is not of the type " + type.GetAsToken().GetString() +
                    ", so it is left out");
        if (!declared || !declared.GetFallbackValue(&value)) value = type.GetDefaultValue();
    }
    spec->GetLayer()->SetField(spec->GetPath(), SdfFieldKeys->Default, value);
}

/// OpenUSD's readers take an axis that is misspelt for one of their own choice, and say nothing.
void review_choice(Reading& in, const UsdAttribute& attribute) {
    const TfToken& name = attribute.GetName();
    if (name != UsdGeomTokens->axis && name != UsdPhysicsTokens->physicsAxis && !has_prefix(name, {"drive:"}))
        return;
    VtTokenArray choices;
    const UsdPrim prim = attribute.GetPrim();
    const std::optional<TfToken> choice = value_of<TfToken>(attribute, in.start);
    if (!choice ||
        !prim.GetPrimDefinition().GetPropertyMetadata(name, SdfFieldKeys->AllowedTokens, &choices) ||
        std::ranges::count(std::as_const(choices), *choice) > 0)
        return;
    refuse_prim(attribute.GetPrimPath(),
                name.GetString() + " is " + core::scene::in_quotes(choice->GetString()) +
                    ", which is none of " + in_a_list({choices.cbegin(), choices.cend()}));
}

/// Whether it is about physics, by its name or its place.
bool would_matter(const UsdPrim& prim, const TfToken& name) {
    return prim.IsA<UsdPhysicsScene>() ||
           has_prefix(name, {"physics:", "drive:", "limit:", "state:", "physx",
                             "newton:", "mjc:", "cairn:", "skel:", "primvars:skel:"});
}

bool is_played(const TfToken& name) {
    return name == UsdGeomTokens->visibility || name == UsdGeomTokens->extent ||
           has_prefix(name, {"xformOp:"});
}

/// Gathers attributes for one notice.
class Omissions {
public:
    void add(const UsdProperty& property) {
        names_.insert(property.GetName());
        prims_.push_back(property.GetPrimPath());
    }

    void note(Reading& in, const std::string& reason) const {
        const std::string message = reason + ": " + in_a_list({names_.begin(), names_.end()});
        for (const SdfPath& path : prims_) in.note(NoticeKind::Unsupported, path, message);
    }

private:
    std::set<std::string> names_;
    SdfPathVector prims_;
};

}  // namespace

void review_prim(Reading& in, const UsdPrim& prim) {
    if (!prim.GetTypeName().IsEmpty() && prim.GetPrimTypeInfo().GetSchemaType().IsUnknown()) {
        in.note(NoticeKind::Unsupported, prim.GetPath(),
                "the type " + prim.GetTypeName().GetString() + " is unknown, so the prim has no effect");
    }
    for (const UsdRelationship& relationship : prim.GetAuthoredRelationships())
        review_targets(in, relationship);
    for (const UsdAttribute& attribute : prim.GetAuthoredAttributes()) {
        review_value(in, attribute);
        review_choice(in, attribute);
    }
}

void note_unread(Reading& in, const std::vector<UsdPrim>& prims) {
    Omissions foreign, varying;
    for (const UsdPrim& prim : prims) {
        if (!prim.GetTypeName().IsEmpty() && prim.GetPrimTypeInfo().GetSchemaType().IsUnknown()) continue;
        for (const UsdProperty& property : prim.GetAuthoredProperties()) {
            const TfToken& name = property.GetName();
            const auto attribute = property.As<UsdAttribute>();
            if (attribute && !attribute.HasAuthoredValue()) continue;
            const bool matters = would_matter(prim, name);
            const bool is_known = bool(prim.GetPrimDefinition().GetPropertyDefinition(name)) ||
                                  in.extensions_read.contains(property.GetPath());
            if (matters && !is_known) {
                foreign.add(property);
            } else if (attribute && is_known && (matters || in.nodes.contains(prim.GetPath()))) {
                if (attribute.GetNumTimeSamples() > 1 && !is_played(name)) varying.add(property);
            }
            if (attribute && attribute.HasSpline()) varying.add(property);
        }
    }
    foreign.note(in, "these attributes are unknown, or their schema is not applied, so they have no effect");
    varying.note(in, "these vary in time, but keep their first value");
}

}  // namespace cairn::usd
