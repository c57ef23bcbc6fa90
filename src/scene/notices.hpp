/// The wording of notices and errors.
#pragma once

#include <cairn/error.hpp>
#include <cairn/scene_desc.hpp>
#include <map>
#include <string>
#include <vector>

namespace cairn::core::scene {

/// In quotes, on one line, and cut short if it is long.
std::string in_quotes(std::string_view text);

/// Such as: /nodes/3 "wheel"
std::string label(std::string_view list, std::size_t index, std::string_view name = {});
std::string label(const SceneDesc& desc, NodeIndex node);

/// Throws the error again, with what it is about before its message.
[[noreturn]] void blame(const std::string& subject, const Error& error);

/// Blames the errors of `action` on what `subject` returns, which is only worded if there is one.
template <class Subject, class Action>
void about(const Subject& subject, const Action& action) {
    try {
        action();
    } catch (const Error& error) {
        blame(subject(), error);
    }
}

/// What importers say of a file that has only meshes. Inferring bodies takes it back.
Notice no_physics_notice();

/// Collects notices, with one for each message however many places it concerns.
class Notices {
public:
    void add(NoticeKind kind, const std::string& subject, const std::string& message);
    /// In the order in which their messages first came.
    [[nodiscard]] std::vector<Notice> list() const;

private:
    struct Entry {
        Notice notice;
        std::size_t subjects = 0;
        std::string last_subject{};
    };
    std::vector<Entry> entries_;
    std::map<std::string, std::size_t> places_;
};

}  // namespace cairn::core::scene
