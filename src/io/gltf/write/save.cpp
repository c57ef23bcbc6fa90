#include <cairn/gltf_export.hpp>
#include <set>

#include "io/gltf/write/resources.hpp"
#include "system/files.hpp"

namespace cairn::gltf::write {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view graph_extension = "KHR_interactivity";

/// Only the source's graph can be written, and not its state.
void write_behaviors(Draft& draft) {
    const auto &now = draft.scene.behaviors, &loaded = draft.loaded.behaviors;
    if (now.empty() && !loaded.empty()) put_extension(draft.root, std::string(graph_extension), {});
    if (!now.empty() && !loaded.empty() && now.front() != loaded.front())
        draft.notices.add(NoticeKind::Approximated, "",
                          "the behaviour graph is kept, but will start from its beginning");
    if (now.size() > loaded.size())
        draft.notices.add(NoticeKind::Unsupported, "",
                          "behaviours that are not the source's graph are left out");
}

struct Survey {
    std::set<std::string, std::less<>> extensions;
    std::set<std::string> with_files;  ///< The extensions that name files of their own.

    void add(const Json& json, const std::string* extension = nullptr) {
        if (json.is_array()) {
            for (const Json& element : json) add(element, extension);
        }
        if (!json.is_object()) return;
        for (const auto& [key, member] : json.get_ref<const Json::object_t&>()) {
            if (key == "extensions" && member.is_object()) {
                for (const auto& [name, contents] : member.get_ref<const Json::object_t&>())
                    add(contents, &*extensions.insert(name).first);
            } else if (key == "uri" && extension && member.is_string()) {
                if (!member.get_ref<const std::string&>().starts_with("data:")) with_files.insert(*extension);
            } else if (key != "extras") {
                add(member, extension);
            }
        }
    }
};

/// Physics is required only if the source required it, so that any viewer opens other files. Nor do they need
/// to know lights, once the physics has been baked away.
void declare_extensions(Draft& draft, const Survey& survey) {
    const bool has_physics = survey.extensions.contains(bodies_extension);
    const auto is_gone = [&](std::string_view name) {
        const bool rewritten = std::ranges::count(physics_extensions, name) > 0 || name == graph_extension ||
                               name == "KHR_animation_pointer" || name == "EXT_mesh_gpu_instancing";
        return rewritten && !survey.extensions.contains(name) && !(has_physics && name == shapes_extension);
    };
    const auto add = [&](std::vector<std::string>& names, std::string_view name) {
        if (!is_gone(name) && std::ranges::count(names, name) == 0) names.emplace_back(name);
    };
    const auto declared = [&](std::string_view list) {
        std::vector<std::string> names;
        for (const Value& name : draft.original[list].elements()) {
            add(names, name.text());
            if (name.text() == draft.spelling.body_extension) add(names, bodies_extension);
            if (name.text() == draft.spelling.shape_extension) add(names, shapes_extension);
        }
        return names;
    };
    std::vector<std::string> used = declared("extensionsUsed"), required = declared("extensionsRequired");
    for (const std::string& name : survey.extensions) add(used, name);
    for (const std::string& name : required) add(used, name);
    if (!has_physics && draft.spelling.dialect != Dialect::None) std::erase(required, "KHR_lights_punctual");
    put_filled(draft.root, "extensionsUsed", used);
    put_filled(draft.root, "extensionsRequired", required);
}

/// `beside_source` says whether the source's relative URIs will still hold.
void write_all(Draft& draft, bool beside_source) {
    write_nodes(draft);
    write_scenes(draft);
    write_skins(draft);
    write_appearances(draft);
    write_meshes(draft);
    write_physics(draft);
    write_animations(draft);
    write_behaviors(draft);

    Survey survey;
    survey.add(draft.root);
    declare_extensions(draft, survey);
    if (beside_source) return;
    embed_images(draft);
    for (const std::string& name : survey.with_files)
        draft.notices.add(NoticeKind::Unsupported, gltf::quoted(name),
                          "the files that it names are not copied");
}

std::string text_of(Draft& draft, int indent) {
    try {
        return draft.root.dump(indent);
    } catch (const Json::type_error&) {
        draft.notices.add(NoticeKind::Approximated, "",
                          "a name is not UTF-8, so its faulty bytes are replaced");
        return draft.root.dump(indent, ' ', false, Json::error_handler_t::replace);
    }
}

std::vector<std::byte> pack_glb(Draft& draft) {
    draft.binary.finish("");
    const std::string text = text_of(draft, -1);
    const std::string& data = draft.binary.bytes();
    const auto padded = [](std::string_view chunk) { return (chunk.size() + 3) / 4 * 4; };
    const std::size_t size = 12 + 8 + padded(text) + (data.empty() ? 0 : 8 + padded(data));
    if (size > UINT32_MAX)
        throw Error(ErrorCode::InvalidArgument, "a .glb ends at 4 GiB; write a .gltf instead");

    std::vector<std::byte> bytes;
    bytes.reserve(size);
    const auto add = [&](const auto& items) {
        const std::span<const std::byte> more = std::as_bytes(std::span(items));
        bytes.insert(bytes.end(), more.begin(), more.end());
    };
    const auto add_chunk = [&](std::uint32_t type, std::string_view chunk, char padding) {
        add(std::array{std::uint32_t(padded(chunk)), type});
        add(chunk);
        add(std::string(padded(chunk) - chunk.size(), padding));
    };
    const auto word = [](const char* letters) { return read_little_endian<std::uint32_t>(letters); };
    add(std::array{word("glTF"), 2u, std::uint32_t(size)});
    add_chunk(word("JSON"), text, ' ');
    if (!data.empty()) add_chunk(word("BIN"), data, '\0');
    return bytes;
}

void write_pair(Draft& draft, const fs::path& path, const BufferHome& home) {
    draft.binary.finish(home.uri);
    const std::string text = text_of(draft, 2) + '\n';

    std::error_code ignored;
    const bool is_new = !home.file.empty() && !fs::exists(home.file, ignored);
    if (!home.file.empty()) {
        core::check_replaceable(path);
        core::replace_file(home.file, std::as_bytes(std::span(draft.binary.bytes())));
    }
    try {
        core::replace_file(path, std::as_bytes(std::span(text)));
    } catch (const Error&) {
        if (is_new) fs::remove(home.file, ignored);
        throw;
    }
}

/// Two files cannot be replaced at once, so for a moment the .gltf names a third. It is whole throughout.
void write_pair_over(Draft& draft, const fs::path& path, const BufferHome& home) {
    core::check_replaceable(home.file);
    const BufferHome lodging = find_vacant_home(fs::absolute(path));
    write_pair(draft, path, lodging);
    try {
        write_pair(draft, path, home);
    } catch (const Error&) {
        return;  // It is saved, and only its buffer's name is not the usual one.
    }
    std::error_code ignored;
    fs::remove(lodging.file, ignored);
}

std::vector<Notice> save_as_text(const SceneDesc& desc, const fs::path& path) {
    const fs::path target = fs::absolute(path);
    Draft draft(desc);
    write_all(draft, draft.source && same_file(draft.source->folder, target.parent_path()));
    const BufferHome home = find_buffer_home(draft, target);
    (home.in_use ? write_pair_over : write_pair)(draft, path, home);
    return draft.notices.list();
}

}  // namespace
}  // namespace cairn::gltf::write

namespace cairn {

Glb to_glb(const SceneDesc& desc) {
    gltf::write::Draft draft(desc);
    gltf::write::write_all(draft, false);
    std::vector<std::byte> bytes = gltf::write::pack_glb(draft);
    return {std::move(bytes), draft.notices.list()};
}

std::vector<Notice> save_gltf(const SceneDesc& desc, const std::filesystem::path& path) {
    std::string extension = path.extension().string();
    for (char& letter : extension) letter = char(std::tolower(std::uint8_t(letter)));
    if (extension == ".gltf") return gltf::write::save_as_text(desc, path);
    if (extension != ".glb")
        throw Error(ErrorCode::InvalidArgument, core::name_of(path) + " must end in .gltf or .glb");
    Glb glb = to_glb(desc);
    core::replace_file(path, glb.bytes);
    return std::move(glb.notices);
}

}  // namespace cairn
