#include "io/usd/appearances.hpp"

#include <pxr/usd/ar/asset.h>
#include <pxr/usd/ar/resolver.h>
#include <pxr/usd/usdGeom/primvarsAPI.h>
#include <pxr/usd/usdShade/shader.h>

namespace cairn::usd {
namespace {

/// The input's own attribute, or what it is connected to.
UsdAttribute source_of(const UsdShadeShader& shader, const char* name) {
    const UsdShadeInput input = shader ? shader.GetInput(TfToken(name)) : UsdShadeInput();
    const UsdShadeAttributeVector sources =
        input ? input.GetValueProducingAttributes() : UsdShadeAttributeVector();
    return sources.empty() ? UsdAttribute() : sources[0];
}

/// The shader whose output feeds the input, if one does.
UsdShadeShader shader_behind(const UsdShadeShader& shader, const char* name) {
    const UsdAttribute source = source_of(shader, name);
    return source && UsdShadeOutput::IsOutput(source) ? UsdShadeShader(source.GetPrim()) : UsdShadeShader();
}

bool is_shader(const UsdShadeShader& shader, std::string_view kind) {
    TfToken id;
    return shader && shader.GetShaderId(&id) && id.GetString().starts_with(kind);
}

/// Null unless it is a PNG or a JPEG, which is what a `Texture` may hold in any format that Cairn writes.
decltype(Texture::bytes) read_picture(const std::string& resolved_path) {
    const std::shared_ptr<ArAsset> asset =
        resolved_path.empty() ? nullptr : ArGetResolver().OpenAsset(ArResolvedPath(resolved_path));
    std::string start(4, '\0');
    if (asset) asset->Read(start.data(), start.size(), 0);
    if (start != "\x89PNG" && !start.starts_with("\xFF\xD8\xFF")) return nullptr;
    auto bytes = std::make_shared<std::vector<std::byte>>(asset->GetSize());
    bytes->resize(asset->Read(bytes->data(), bytes->size(), 0));
    return bytes;
}

}  // namespace

Look Appearances::look_of(const UsdPrim& gprim, const UsdPrim& part) {
    if (const UsdShadeMaterial material = bindings_.material_of(part, UsdShadeTokens->preview)) {
        const auto [place, is_new] = materials_.try_emplace(material.GetPath());
        if (is_new) place->second = of_material(material);
        if (place->second.has_material) return place->second;
    }
    return of_display_color(gprim);
}

/// A preview surface, or else the constant colour of an OmniPBR shader.
Look Appearances::of_material(const UsdShadeMaterial& material) {
    const UsdShadeShader surface = material.ComputeSurfaceSource();
    Appearance appearance{.name = material.GetPrim().GetName()};
    if (!is_shader(surface, "UsdPreviewSurface")) {
        const UsdShadeShader omni = material.ComputeSurfaceSource(TfTokenVector{TfToken("mdl")});
        const auto color = value_of<GfVec3f>(source_of(omni, "diffuse_color_constant"), in_.start);
        if (!color) return {};
        appearance.color = {(*color)[0], (*color)[1], (*color)[2]};
        return {.appearance = add(appearance), .has_material = true};
    }

    Look look{.has_material = true};
    GfVec3f color = in_.get(source_of(surface, "diffuseColor"), GfVec3f(0.18f));
    if (const UsdShadeShader feeder = shader_behind(surface, "diffuseColor")) {
        if (!is_shader(feeder, "UsdUVTexture")) return {};
        appearance.texture = texture_of(feeder);
        if (!appearance.texture) return {};
        color = GfVec3f(in_.get(source_of(feeder, "scale"), GfVec4f(1)).data());
        const UsdAttribute name = source_of(shader_behind(feeder, "st"), "varname");
        look.texcoords = in_.get(name, TfToken(in_.get<std::string>(name, "st")));
    }
    const float opacity = in_.get(source_of(surface, "opacity"), 1.0f);
    const float threshold = in_.get(source_of(surface, "opacityThreshold"), 0.0f);
    appearance.color = {color[0], color[1], color[2], opacity};
    appearance.metallic = in_.get(source_of(surface, "metallic"), 0.0f);
    appearance.roughness = in_.get(source_of(surface, "roughness"), 0.5f);
    if (threshold > 0) {
        appearance.transparency = Transparency::Mask;
        appearance.alpha_cutoff = threshold;
    } else if (opacity < 1) {
        appearance.transparency = Transparency::Blend;
    }
    look.appearance = add(appearance);
    return look;
}

Look Appearances::of_display_color(const UsdPrim& gprim) {
    const auto constant = [&]<class Value>(const TfToken& name, VtArray<Value> values) {
        const UsdGeomPrimvar primvar = UsdGeomPrimvarsAPI(gprim).FindPrimvarWithInheritance(name);
        const bool is_one = primvar && primvar.ComputeFlattened(&values, in_.start) && values.size() == 1;
        return is_one ? std::optional(values.cfront()) : std::nullopt;
    };
    const std::optional<GfVec3f> color = constant(UsdGeomTokens->primvarsDisplayColor, VtVec3fArray());
    const float opacity = constant(UsdGeomTokens->primvarsDisplayOpacity, VtFloatArray()).value_or(1);
    if (!color && opacity >= 1) return {};
    const GfVec3f rgb = color.value_or(GfVec3f(1));
    return {add({.color = {rgb[0], rgb[1], rgb[2], opacity},
                 .transparency = opacity < 1 ? Transparency::Blend : Transparency::Opaque})};
}

std::optional<Texture> Appearances::texture_of(const UsdShadeShader& shader) {
    const auto file = in_.get<SdfAssetPath>(source_of(shader, "file"));
    const auto [place, is_new] = pictures_.try_emplace(file.GetResolvedPath());
    if (is_new) place->second = read_picture(file.GetResolvedPath());
    if (!place->second) {
        in_.note(NoticeKind::Unsupported, shader.GetPath(),
                 "the texture " + core::scene::in_quotes(file.GetAssetPath()) +
                     (file.GetResolvedPath().empty() ? " is missing" : " is neither a PNG nor a JPEG"));
        return std::nullopt;
    }
    const auto wrap = [&](const char* input) {
        const auto mode = in_.get<TfToken>(source_of(shader, input));
        return mode == "mirror"                     ? Wrap::Mirror
               : mode == "clamp" || mode == "black" ? Wrap::Clamp
                                                    : Wrap::Repeat;
    };
    return Texture{place->second, wrap("wrapS"), wrap("wrapT")};
}

/// Each instance of a model has its own copies of the materials, which are so made one.
std::uint32_t Appearances::add(Appearance appearance) {
    const auto [r, g, b, a] = appearance.color;
    const Texture texture = appearance.texture.value_or(Texture{});
    const std::string identity = TfStringPrintf(
        "%s %a %a %a %a %a %a %d %a %p %d %d", appearance.name.c_str(), r, g, b, a, appearance.metallic,
        appearance.roughness, int(appearance.transparency), appearance.alpha_cutoff,
        static_cast<const void*>(texture.bytes.get()), int(texture.wrap_u), int(texture.wrap_v));
    const auto [place, is_new] = known_.try_emplace(identity, std::uint32_t(in_.scene.appearances.size()));
    if (is_new) in_.scene.appearances.push_back(std::move(appearance));
    return place->second;
}

}  // namespace cairn::usd
