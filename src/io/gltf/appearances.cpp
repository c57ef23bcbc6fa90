#include "io/gltf/appearances.hpp"

#include <cmath>

namespace cairn::gltf {
namespace {

float read_share(const Value& value, double fallback) {
    return narrow(std::clamp(value.number(fallback), 0.0, 1.0));
}

Color read_color(const Value& factor) {
    if (!factor) return {};
    (void)factor.numbers<4>();
    const auto part = [&](std::size_t i) { return read_share(factor.element(i), 1); };
    return {part(0), part(1), part(2), part(3)};
}

Wrap read_wrap(const Value& mode) {
    switch (mode.whole(10497)) {
        case 10497:
            return Wrap::Repeat;
        case 33648:
            return Wrap::Mirror;
        case 33071:
            return Wrap::Clamp;
        default:
            mode.fail("is not a wrapping mode");
    }
}

TextureMapping read_mapping(const Value& use) {
    const Value transform = use["extensions"]["KHR_texture_transform"];
    const auto pair = [&](const char* name, double fallback) {
        return transform[name] ? transform[name].numbers<2>() : std::array{fallback, fallback};
    };
    const auto offset = pair("offset", 0), scale = pair("scale", 1);
    // Anticlockwise in the picture, whose V points down.
    const double angle = transform["rotation"].number(0), c = std::cos(angle), s = std::sin(angle);
    return {.set = transform["texCoord"].whole(use["texCoord"].whole(0)),
            .offset = {narrow(offset[0]), narrow(offset[1])},
            .u_axis = {narrow(c * scale[0]), narrow(-s * scale[0])},
            .v_axis = {narrow(s * scale[1]), narrow(c * scale[1])}};
}

/// A PNG or JPEG if there is one, or else what an extension such as EXT_texture_webp has instead.
Value image_reference(const Value& texture) {
    const Value extensions = texture["extensions"];
    for (const std::string& name : extensions.keys()) {
        if (!texture["source"] && extensions[name]["source"]) return extensions[name]["source"];
    }
    return texture["source"];
}

std::optional<Texture> read_texture(const Document& document, const Value& use,
                                    const std::vector<Image>& images) {
    constexpr std::uint64_t nearest = 9728;
    const Value texture = use["index"].look_up(document["textures"]);
    const Image& image = images[image_reference(texture).index_into(document["images"])];
    if (!image) return {};
    const Value sampler =
        texture["sampler"] ? texture["sampler"].look_up(document["samplers"]) : texture["sampler"];
    return Texture{.bytes = image,
                   .wrap_u = read_wrap(sampler["wrapS"]),
                   .wrap_v = read_wrap(sampler["wrapT"]),
                   .nearest = sampler["magFilter"].whole(0) == nearest};
}

/// Returns its use of a texture.
Value read_surface(const Value& material, Appearance& look) {
    look.name = material["name"].text("");
    if (const Value mode = material["alphaMode"])
        look.transparency = Transparency(mode.choice({"OPAQUE", "MASK", "BLEND"}));
    look.alpha_cutoff = narrow(material["alphaCutoff"].non_negative(0.5));
    look.double_sided = material["doubleSided"].boolean(false);

    // Many older files have their colours only in the model that came before metals.
    if (const Value glossy = material["extensions"]["KHR_materials_pbrSpecularGlossiness"];
        glossy && !material["pbrMetallicRoughness"]) {
        look.color = read_color(glossy["diffuseFactor"]);
        look.roughness = 1 - read_share(glossy["glossinessFactor"], 1);
        return glossy["diffuseTexture"];
    }
    const Value surface = material["pbrMetallicRoughness"];
    look.color = read_color(surface["baseColorFactor"]);
    look.metallic = read_share(surface["metallicFactor"], 1);
    look.roughness = read_share(surface["roughnessFactor"], 1);
    return surface["baseColorTexture"];
}

}  // namespace

std::vector<Image> read_images(Reading& in, Folder& folder) {
    std::vector<Image> images;
    // The blobs are kept, so that no two have one address.
    std::map<std::pair<const char*, std::uint64_t>, std::pair<Blob, Image>> copies;
    for (const Value& json : in.document["images"].elements()) {
        Image& image = images.emplace_back();
        tolerate("the image is left out", in.notices, [&] {
            const Value view = json["bufferView"];
            const Blob blob = view ? in.views.bytes(view) : folder.open(json["uri"]);
            auto& [kept, copy] = copies[{blob.bytes().data(), blob.size()}];
            if (!copy) {
                kept = blob;
                if (view) in.allowance.take(blob.size(), view);
                const auto* start = reinterpret_cast<const std::byte*>(blob.bytes().data());
                copy = std::make_shared<const std::vector<std::byte>>(start, start + blob.size());
            }
            image = copy;
        });
    }
    return images;
}

Appearances read_appearances(Reading& in, const std::vector<Image>& images) {
    Appearances all;
    for (const Value& material : in.document["materials"].elements()) {
        Appearance& look = all.list.emplace_back();
        TextureMapping& mapping = all.mappings.emplace_back();
        tolerate("the rest of the material is left out", in.notices, [&] {
            const Value use = read_surface(material, look);
            if (!use) return;
            mapping = read_mapping(use);
            look.texture = read_texture(in.document, use, images);
        });
    }
    return all;
}

}  // namespace cairn::gltf
