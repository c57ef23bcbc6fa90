#include "io/gltf/notices.hpp"

#include <algorithm>

namespace cairn::gltf {

std::string with_name(const Value& object) {
    const Value name = object["name"];
    return object.pointer() + (name.is_text() && !name.text().empty() ? " " + gltf::quoted(name.text()) : "");
}

void note_unknown(const Value& object, std::initializer_list<std::string_view> known, Notices& notices) {
    for (const std::string& key : object.keys()) {
        if (key == "name" || key == "extras" || key == "extensions") continue;
        if (std::find(known.begin(), known.end(), key) != known.end()) continue;
        notices.add(NoticeKind::Unsupported, object.pointer(),
                    "the property " + gltf::quoted(key) + " is unknown, and is ignored");
    }
}

bool tolerate(std::string_view consequence, Notices& notices, const std::function<void()>& read) {
    try {
        read();
        return true;
    } catch (const Error& error) {
        if (error.code() != ErrorCode::InvalidFile) throw;
        // A fault's text starts with its pointer.
        const std::string text = error.what();
        const std::size_t space = text.find(' ');
        notices.add(NoticeKind::Unsupported, text.substr(0, space),
                    "it " + text.substr(space + 1) + "; " + std::string(consequence));
        return false;
    }
}

}  // namespace cairn::gltf
