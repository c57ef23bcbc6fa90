#include "io/gltf/write/draft.hpp"

#include "scene/checks.hpp"

namespace cairn::gltf::write {
namespace {

/// What the scene does not hold goes by index, so it would land on the wrong things once any are removed.
const Source* usable_source(const SceneDesc& desc, core::scene::Notices& notices) {
    (void)core::scene::check(desc);
    const Source* source = source_of(desc);
    const auto shrank = [&](auto list) { return (desc.*list).size() < (source->loaded.*list).size(); };
    if (!source || !(shrank(&SceneDesc::nodes) || shrank(&SceneDesc::meshes) ||
                     shrank(&SceneDesc::appearances) || shrank(&SceneDesc::skins)))
        return source;
    notices.add(NoticeKind::Unsupported, "",
                "nodes, meshes, appearances or skins were removed, so of the source file only what the scene "
                "holds is kept; make nodes inactive instead");
    return nullptr;
}

const SceneDesc& loaded_from(const Source* source) {
    static const SceneDesc nothing;
    return source ? source->loaded : nothing;
}

const Json& json_from(const Source* source) {
    static const Json bare{{"asset", {{"generator", "Cairn"}, {"version", "2.0"}}}};
    return source ? source->document.json() : bare;
}

bool same_floats(const Json& a, const Json& b) {
    if (a.is_number() && b.is_number() && (a.is_number_float() || b.is_number_float()))
        return narrow(a.get<double>()) == narrow(b.get<double>());
    if (a.is_array() && b.is_array()) return std::equal(a.begin(), a.end(), b.begin(), b.end(), same_floats);
    return a == b;
}

bool changes_the_motion(std::string_view extra) {
    constexpr std::string_view harmless[] = {
        "asleep",  "autoplay", "continuous",   "density",    "heightField",    "massFromDensity", "maySleep",
        "reports", "sleep",    "sixAxisJoint", "staticBody", "sleepThreshold", "reportSleep",     "substeps"};
    return std::ranges::count(harmless, extra) == 0;
}

}  // namespace

Draft::Draft(const SceneDesc& desc)
    : source(usable_source(desc, notices)),
      loaded(loaded_from(source)),
      original(json_from(source)),
      spelling(find_spelling(original)),
      fitted(fit_to_gltf(desc, source, notices)),
      root(json_from(source)) {
    // An object that outgrows its room copies all that it holds, and breaks the references into it.
    root.get_ref<Json::object_t&>().reserve(root.size() + 32);
    if (source) binary.take_over(source->document);
}

void Draft::set_extras(Json& object, Json ours, const std::string& subject) {
    const auto extras = object.find("extras");
    if (ours.empty()) {
        if (extras == object.end() || !extras->is_object()) return;
        if (extras->erase("cairn") > 0 && extras->empty()) object.erase("extras");
        return;
    }
    for (const auto& [name, value] : ours.get_ref<const Json::object_t&>()) {
        if (changes_the_motion(name))
            notices.add(NoticeKind::Approximated, subject,
                        "glTF has no " + name + ", so only Cairn will read it");
    }
    if (extras != object.end() && !extras->is_object()) {
        notices.add(NoticeKind::Assumed, subject,
                    "its extras are not an object, so they move to extras.original");
        *extras = Json{{"original", *extras}};
    }
    object["extras"]["cairn"] = std::move(ours);
}

Json carried(const Value& original, std::initializer_list<std::string_view> outdated) {
    Json object = original.is_object() ? *original.json() : Json::object();
    for (const std::string_view key : outdated) object.erase(std::string(key));
    return object;
}

void put(Json& object, const std::string& key, Json value, const Json& usual) {
    const auto old = object.find(key);
    if (old == object.end()) {
        if (!value.is_null() && !same_floats(value, usual)) object[key] = std::move(value);
    } else if (value.is_null()) {
        object.erase(key);
    } else if (!same_floats(*old, value)) {
        *old = std::move(value);
    }
}

void put_filled(Json& object, const std::string& key, Json value) {
    put(object, key, value.empty() ? Json() : std::move(value));
}

void put_extension(Json& object, const std::string& name, Json value) {
    const auto old = object.find("extensions");
    if (value.empty() && (old == object.end() || !old->contains(name))) return;
    Json& extensions = object["extensions"];
    put_filled(extensions, name, std::move(value));
    if (extensions.empty()) object.erase("extensions");
}

std::uint32_t append(Json& list, Json item) {
    list.push_back(std::move(item));
    return std::uint32_t(list.size() - 1);
}

}  // namespace cairn::gltf::write
