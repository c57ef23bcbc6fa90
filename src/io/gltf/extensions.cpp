#include "io/gltf/extensions.hpp"

#include <nlohmann/json.hpp>

namespace cairn::gltf {
namespace {

constexpr std::string_view read_extensions[] = {
    "EXT_mesh_gpu_instancing",    "EXT_meshopt_compression", "KHR_animation_pointer",
    "KHR_draco_mesh_compression", "KHR_interactivity",       "KHR_mesh_quantization",
    "KHR_meshopt_compression",    "KHR_node_visibility",     "KHR_texture_transform"};

constexpr std::string_view cosmetic_prefixes[] = {
    "ADOBE_materials_", "EXT_lights_", "EXT_materials_", "EXT_texture_",          "GODOT_single_root",
    "KHR_audio",        "KHR_lights_", "KHR_materials_", "KHR_node_hoverability", "KHR_node_selectability",
    "KHR_texture_",     "KHR_xmp",     "MSFT_texture_"};

struct Sighting {
    bool required = false;
    bool within_physics = false;
};

using Sightings = std::map<std::string, Sighting>;

template <std::size_t Count>
bool is_among(const std::string_view (&names)[Count], std::string_view name) {
    return std::find(names, names + Count, name) != names + Count;
}

/// Files written by hand often leave their extensions undeclared. The parser has limited the depth.
void find_extensions(const Json& json, bool within_physics, Sightings& found) {
    if (json.is_array()) {
        for (const Json& element : json) find_extensions(element, within_physics, found);
    }
    if (!json.is_object()) return;
    for (const auto& [key, member] : json.get_ref<const Json::object_t&>()) {
        if (key == "extensions" && member.is_object()) {
            for (const auto& [name, contents] : member.get_ref<const Json::object_t&>()) {
                found[name].within_physics |= within_physics;
                find_extensions(contents, within_physics || is_among(physics_extensions, name), found);
            }
        } else if (key != "extras") {
            find_extensions(member, within_physics, found);
        }
    }
}

GltfSupport support_for(const std::string& name, const Spelling& spelling) {
    if (spelling.reads(name) || is_among(read_extensions, name)) return GltfSupport::Read;
    for (const std::string_view prefix : cosmetic_prefixes) {
        if (name.starts_with(prefix)) return GltfSupport::Cosmetic;
    }
    return GltfSupport::Unsupported;
}

bool sounds_physical(const std::string& name) {
    for (const char* word : {"OMI_", "hysics", "igid", "ollision", "ollider", "springBone"}) {
        if (name.find(word) != name.npos) return true;
    }
    return false;
}

}  // namespace

std::vector<GltfExtension> review_extensions(Reading& in) {
    Sightings found;
    find_extensions(in.document.json(), false, found);
    for (const Value& name : in.document["extensionsUsed"].elements()) found.try_emplace(name.text());
    for (const Value& name : in.document["extensionsRequired"].elements()) found[name.text()].required = true;

    std::vector<GltfExtension> extensions;
    for (const auto& [name, seen] : found) {
        const GltfSupport support = support_for(name, in.spelling);
        extensions.push_back({name, seen.required, support});
        if (support != GltfSupport::Unsupported) continue;
        if (is_among(physics_extensions, name) && in.spelling.dialect != Dialect::None) {
            in.notices.add(NoticeKind::Unsupported, gltf::quoted(name),
                           "the file's physics is read from " + std::string(in.spelling.body_extension) +
                               ", so this other kind is ignored");
        } else if (seen.required || seen.within_physics || sounds_physical(name)) {
            in.notices.add(NoticeKind::Unsupported, gltf::quoted(name),
                           "the extension is not supported, and is ignored");
        }
    }
    return extensions;
}

std::vector<std::string> features_not_shown(const Document& document) {
    const auto any_material_has = [&](std::string_view key) {
        for (const Value& material : document["materials"].elements()) {
            if (!material.is_object()) continue;
            const Value surface = material["pbrMetallicRoughness"];
            if (material[key] || (surface.is_object() && surface[key])) return true;
        }
        return false;
    };
    std::vector<std::string> features;
    if (document["cameras"]) features.emplace_back("cameras");
    if (any_material_has("emissiveFactor")) features.emplace_back("emission");
    if (any_material_has("metallicRoughnessTexture")) features.emplace_back("metal and roughness maps");
    if (any_material_has("normalTexture")) features.emplace_back("normal maps");
    if (any_material_has("occlusionTexture")) features.emplace_back("occlusion maps");
    return features;
}

}  // namespace cairn::gltf
