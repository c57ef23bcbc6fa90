#pragma once

#include <map>
#include <string>
#include <vector>

namespace cairn::gltf {

/// Collects warnings, with one line for each message however many places it concerns.
class Warnings {
public:
    void add(const std::string& subject, const std::string& message) {
        const auto [place, is_new] = places_.try_emplace(message, entries_.size());
        if (is_new) entries_.push_back({.message = message});
        Entry& entry = entries_[place->second];
        if (entry.count < named_subjects) entry.subjects += (is_new ? "" : ", ") + subject;
        ++entry.count;
    }

    [[nodiscard]] std::vector<std::string> lines() const {
        std::vector<std::string> result;
        for (const Entry& entry : entries_) {
            std::string line = entry.subjects;
            if (entry.count > named_subjects)
                line += " and " + std::to_string(entry.count - named_subjects) + " more";
            result.push_back(line + ": " + entry.message);
        }
        return result;
    }

private:
    static constexpr std::size_t named_subjects = 3;

    struct Entry {
        std::string message;
        std::string subjects{};
        std::size_t count = 0;
    };
    std::vector<Entry> entries_;
    std::map<std::string, std::size_t> places_;
};

}  // namespace cairn::gltf
