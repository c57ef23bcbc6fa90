/// What the parts of the USD importer share.
#pragma once

#include <pxr/base/gf/matrix4d.h>
#include <pxr/base/gf/quatd.h>
#include <pxr/usd/usd/attribute.h>
#include <pxr/usd/usd/prim.h>
#include <pxr/usd/usd/stage.h>

#include <cairn/scene_desc.hpp>
#include <numbers>
#include <unordered_map>
#include <unordered_set>

#include "scene/notices.hpp"
#include "scene/placement.hpp"

namespace cairn::usd {

// OpenUSD's names all have a prefix.
using namespace pxr;

using core::scene::Affine;
using core::scene::Matrix;
using core::scene::narrow;
using core::scene::Placement;
using core::scene::Vector;
using core::scene::widen;

inline constexpr double degree = std::numbers::pi / 180;

template <class Value>
using ByPath = std::unordered_map<SdfPath, Value, SdfPath::Hash>;
using PathSet = std::unordered_set<SdfPath, SdfPath::Hash>;

/// What a stage's units are in SI.
struct Units {
    double length = 1, mass = 1;

    [[nodiscard]] double force() const { return mass * length; }
    /// Also of a torque.
    [[nodiscard]] double inertia() const { return mass * length * length; }
    [[nodiscard]] double density() const { return mass / (length * length * length); }
};

inline Vector to_vector(const GfVec3d& v) { return {v[0], v[1], v[2]}; }

inline Quat to_rotation(const GfQuatd& q) {
    const Vec3 axis = narrow(to_vector(q.GetImaginary()));
    return {axis.x, axis.y, axis.z, narrow(q.GetReal())};
}

/// The attribute's value, if it has one that converts to the type.
template <class Value>
std::optional<Value> value_of(const UsdAttribute& attribute, UsdTimeCode time) {
    VtValue value;
    if (!attribute || !attribute.Get(&value, time) || value.Cast<Value>().IsEmpty()) return std::nullopt;
    return value.UncheckedGet<Value>();
}

/// Puts the prim's path before the errors of `action`.
void about_prim(const SdfPath& path, const auto& action) {
    try {
        action();
    } catch (const Error& error) {
        throw Error(ErrorCode::InvalidFile, path.GetString() + ": " + error.what());
    }
}

[[noreturn]] void refuse_prim(const SdfPath& path, const std::string& fault);

/// "a, b and c", cut short if there are many.
std::string in_a_list(const std::vector<std::string>& names);

/// A stage, and the scene that is being made of it.
struct Reading {
    UsdStageRefPtr stage{};
    Units units{};
    UsdTimeCode start{0.0};
    /// What lies below point instancers, which counts only through its copies.
    PathSet prototypes{};

    SceneDesc scene{};
    core::scene::Notices notices{};
    ByPath<NodeIndex> nodes{};
    /// By node: its prim, if it stands for one, and where it starts.
    std::vector<UsdPrim> prim_of{};
    std::vector<Placement> placements{};
    /// The attributes outside OpenUSD's schemas that have been read.
    PathSet extensions_read{};

    /// The active, defined prims, depth first, and through instances.
    [[nodiscard]] std::vector<UsdPrim> prims() const;
    [[nodiscard]] UsdPrim prim(const SdfPath& path) const { return stage->GetPrimAtPath(path); }
    /// Takes the prim out of the instances that hold it, so that the session layer can override it.
    UsdPrim editable(const SdfPath& path) const;

    template <class Value>
    [[nodiscard]] Value get(const UsdAttribute& attribute, const Value& otherwise = {}) const {
        return value_of<Value>(attribute, start).value_or(otherwise);
    }

    /// The first of these attributes that the prim has. They all count as read.
    template <class Value>
    std::optional<Value> extension(const UsdPrim& owner, std::initializer_list<std::string> names) {
        std::optional<Value> first;
        for (const std::string& name : names) {
            const UsdAttribute attribute = owner.GetAttribute(TfToken(name));
            const std::optional<Value> value = value_of<Value>(attribute, start);
            if (value) extensions_read.insert(attribute.GetPath());
            if (!first) first = value;
        }
        return first;
    }

    /// With its translation in metres.
    [[nodiscard]] Affine to_affine(const GfMatrix4d& matrix) const;

    /// A shear takes a second node, between this one and its parent. The scale gets the signs of `like`.
    NodeIndex add_node(const std::string& name, std::optional<NodeIndex> parent, const Affine& local,
                       Vec3 like = {1, 1, 1});

    void note(NoticeKind kind, const SdfPath& path, const std::string& message) {
        notices.add(kind, path.GetString(), message);
    }
};

}  // namespace cairn::usd
