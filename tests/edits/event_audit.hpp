/// Keeps the books that a game would keep from events, and checks that they balance.
#pragma once

#include <map>
#include <set>
#include <string>

#include "world/fixture.hpp"

namespace cairn::test {

class EventAudit {
public:
    void record(const Events& events);
    /// After a step whose events are recorded.
    void expect_to_match(const World& world) const;

    /// Every event so far, to the bit, by its list. It leaves out which world a handle belongs to.
    [[nodiscard]] const std::map<std::string, std::vector<std::string>>& transcript() const {
        return transcript_;
    }

private:
    using Bodies = std::pair<Body, Body>;
    using Touch = std::pair<Bodies, std::pair<Collider, Collider>>;
    using Visit = std::pair<Bodies, std::uint32_t>;

    void transcribe(const char* list, const ContactEvent& event);
    void transcribe(const char* list, const TriggerEvent& event);

    std::set<Touch> touches_;
    std::set<Bodies> body_touches_;
    std::set<Overlap> overlaps_;
    std::set<Visit> visits_;
    std::map<std::string, std::vector<std::string>> transcript_;
};

}  // namespace cairn::test
