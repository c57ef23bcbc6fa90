/// glTF's materials, with their textures.
#include <map>

#include "io/gltf/write/draft.hpp"
#include "io/gltf/write/resources.hpp"

namespace cairn::gltf::write {
namespace {

bool same_texture(const std::optional<Texture>& a, const std::optional<Texture>& b) {
    const auto fields = [](const Texture& t) { return std::tie(t.bytes, t.wrap_u, t.wrap_v, t.nearest); };
    return a && b ? fields(*a) == fields(*b) : !a && !b;
}

float share(float value) { return std::clamp(value, 0.0f, 1.0f); }

class AppearanceWriter {
public:
    explicit AppearanceWriter(Draft& draft) : draft_(draft) {
        for (std::uint32_t i = 0; draft.source && i < draft.source->images.size(); ++i) {
            if (draft.source->images[i]) images_.try_emplace(draft.source->images[i].get(), i);
        }
    }

    /// Only what differs, since a file may have it in an extension.
    void write(std::size_t index) {
        const Appearance& look = draft_.scene.appearances[index];
        const Appearance usual{.metallic = 1, .roughness = 1};
        const Appearance& was =
            index < draft_.loaded.appearances.size() ? draft_.loaded.appearances[index] : usual;
        const Value original = draft_.original["materials"].element(index);
        Json json = carried(original);

        if (look.name != was.name) put(json, "name", if_named(look.name));
        if (look.transparency != was.transparency || look.alpha_cutoff != was.alpha_cutoff) {
            json["alphaMode"] = std::array{"OPAQUE", "MASK", "BLEND"}.at(std::size_t(look.transparency));
            put(json, "alphaCutoff",
                look.transparency == Transparency::Mask ? json_of(look.alpha_cutoff) : Json());
        }
        if (look.double_sided != was.double_sided) json["doubleSided"] = look.double_sided;
        const bool retextured = !same_texture(look.texture, was.texture);
        if (retextured || look.color != was.color || look.metallic != was.metallic ||
            look.roughness != was.roughness) {
            const bool had_surface = original.is_object() && original["pbrMetallicRoughness"].is_object();
            Json surface = had_surface ? carried(original["pbrMetallicRoughness"]) : Json::object();
            const auto [r, g, b, a] = look.color;
            put(surface, "baseColorFactor", json_of(std::array{share(r), share(g), share(b), share(a)}),
                {1, 1, 1, 1});
            put(surface, "metallicFactor", json_of(share(look.metallic)), 1);
            put(surface, "roughnessFactor", json_of(share(look.roughness)), 1);
            if (retextured || !had_surface)
                put(surface, "baseColorTexture", look.texture ? add_texture(*look.texture, index) : Json());
            json["pbrMetallicRoughness"] = std::move(surface);
        }
        draft_.root["materials"][index] = std::move(json);
    }

private:
    /// Returns a reference to it, or null.
    Json add_texture(const Texture& texture, std::size_t appearance) {
        const std::string type = texture.bytes ? media_type(bytes_of(*texture.bytes)) : "";
        if (type != "image/png" && type != "image/jpeg") {
            draft_.notices.add(NoticeKind::Unsupported, core::scene::label("appearances", appearance),
                               "its texture is neither a PNG nor a JPEG, and is left out");
            return {};
        }
        const auto [image, is_new] = images_.try_emplace(texture.bytes.get());
        if (is_new) {
            const std::uint32_t view = draft_.binary.add_view(bytes_of(*texture.bytes));
            image->second = append(draft_.root["images"], {{"bufferView", view}, {"mimeType", type}});
        }
        constexpr std::array wraps{10497, 33648, 33071};
        constexpr int nearest = 9728, linear = 9729;
        const std::uint32_t sampler =
            append(draft_.root["samplers"], {{"magFilter", texture.nearest ? nearest : linear},
                                             {"wrapS", wraps.at(std::size_t(texture.wrap_u))},
                                             {"wrapT", wraps.at(std::size_t(texture.wrap_v))}});
        return {
            {"index", append(draft_.root["textures"], {{"sampler", sampler}, {"source", image->second}})}};
    }

    Draft& draft_;
    std::map<const void*, std::uint32_t> images_;  ///< By their bytes.
};

}  // namespace

void write_appearances(Draft& draft) {
    AppearanceWriter writer(draft);
    for (std::size_t index = 0; index < draft.scene.appearances.size(); ++index) writer.write(index);
}

}  // namespace cairn::gltf::write
