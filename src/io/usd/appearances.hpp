#pragma once

#include <pxr/usd/usdShade/materialBindingAPI.h>

#include <map>

#include "io/usd/reading.hpp"

namespace cairn::usd {

/// Finds the materials that are bound to prims, or to those above them.
class Bindings {
public:
    /// One for the purpose, or else one for all purposes.
    UsdShadeMaterial material_of(const UsdPrim& prim, const TfToken& purpose) {
        auto& [bindings, collections] = caches_[purpose];
        return UsdShadeMaterialBindingAPI(prim).ComputeBoundMaterial(&bindings, &collections, purpose);
    }

private:
    struct Caches {
        UsdShadeMaterialBindingAPI::BindingsCache bindings;
        UsdShadeMaterialBindingAPI::CollectionQueryCache collections;
    };
    std::map<TfToken, Caches> caches_;
};

struct Look {
    std::optional<std::uint32_t> appearance{};
    TfToken texcoords{};        ///< The primvar that places its texture, if it has one.
    bool has_material = false;  ///< It then takes no colours from the vertices.
};

/// Adds to the scene's appearances, each once.
class Appearances {
public:
    explicit Appearances(Reading& in) : in_(in) {}

    /// `part` is the geometric prim, or a subset of its faces.
    Look look_of(const UsdPrim& gprim, const UsdPrim& part);

private:
    Look of_material(const UsdShadeMaterial& material);
    Look of_display_color(const UsdPrim& gprim);
    std::optional<Texture> texture_of(const UsdShadeShader& shader);
    std::uint32_t add(Appearance appearance);

    Reading& in_;
    Bindings bindings_;
    ByPath<Look> materials_;
    std::map<std::string, std::uint32_t> known_;
    std::map<std::string, decltype(Texture::bytes)> pictures_;
};

}  // namespace cairn::usd
