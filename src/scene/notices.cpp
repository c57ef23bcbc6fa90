#include "scene/notices.hpp"

namespace cairn::core::scene {
namespace {

constexpr std::size_t named_subjects = 3;

}  // namespace

std::string in_quotes(std::string_view text) {
    std::size_t kept = std::min<std::size_t>(text.size(), 120);
    // A character of UTF-8 stays whole.
    while (kept > 0 && kept < text.size() && (static_cast<unsigned char>(text[kept]) & 0xC0u) == 0x80) --kept;
    std::string shown = "\"";
    for (const char letter : text.substr(0, kept)) {
        if (letter == '"' || letter == '\\') shown += '\\';
        shown += static_cast<unsigned char>(letter) < ' ' ? '?' : letter;
    }
    return shown + (kept < text.size() ? "...\"" : "\"");
}

std::string label(std::string_view list, std::size_t index, std::string_view name) {
    std::string text = "/";
    text.append(list).append("/").append(std::to_string(index));
    if (!name.empty()) text.append(" ").append(in_quotes(name));
    return text;
}

std::string label(const SceneDesc& desc, NodeIndex node) {
    return label("nodes", node, desc.nodes[node].name);
}

void blame(const std::string& subject, const Error& error) {
    throw Error(error.code(), subject + ": " + error.what());
}

Notice no_physics_notice() {
    return {.kind = NoticeKind::Assumed,
            .message =
                "the file has no bodies; infer_bodies (--infer-bodies on the command line) makes them "
                "of its meshes"};
}

void Notices::add(NoticeKind kind, const std::string& subject, const std::string& message) {
    const auto [place, is_new] = places_.try_emplace(message, entries_.size());
    if (is_new) entries_.push_back({.notice = {.kind = kind, .message = message}});
    Entry& entry = entries_[place->second];
    if (subject.empty() || subject == entry.last_subject) return;
    if (entry.subjects < named_subjects)
        entry.notice.subject.append(entry.subjects > 0 ? ", " : "") += subject;
    entry.last_subject = subject;
    ++entry.subjects;
}

std::vector<Notice> Notices::list() const {
    std::vector<Notice> notices;
    notices.reserve(entries_.size());
    for (const Entry& entry : entries_) {
        Notice& notice = notices.emplace_back(entry.notice);
        if (entry.subjects > named_subjects)
            notice.subject += " and " + std::to_string(entry.subjects - named_subjects) + " more";
    }
    return notices;
}

}  // namespace cairn::core::scene

std::string cairn::to_string(const Notice& notice) {
    return notice.subject.empty() ? notice.message : notice.subject + ": " + notice.message;
}
