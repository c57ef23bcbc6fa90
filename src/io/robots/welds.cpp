#include "io/robots/welds.hpp"

namespace cairn::robots {

std::vector<bool> find_bearers(const Robot& robot) {
    std::vector<bool> bears(robot.links.size());
    for (std::size_t i = robot.links.size() - 1; i > 0; --i) {
        const Link& link = robot.links[i];
        if (link.attachment == Attachment::Jointed || (link.attachment == Attachment::Welded && bears[i]))
            bears[link.parent] = true;
    }
    return bears;
}

std::vector<Weld> find_welds(const Robot& robot) {
    const std::vector<bool> bears = find_bearers(robot);
    std::vector<Weld> welds(robot.links.size());
    for (std::size_t i = 1; i < welds.size(); ++i) {
        const Link& link = robot.links[i];
        const Weld& parent = welds[link.parent];
        const bool welded = link.attachment == Attachment::Welded;
        const bool is_base = welded && link.parent == 0 && bears[i];
        const bool is_head = !welded || is_base;
        const bool is_root = is_head && (link.attachment != Attachment::Jointed || parent.head == 0);
        welds[i] = {.head = is_head ? i : parent.head,
                    .in_head = is_head ? Frame{} : parent.in_head * link.frame,
                    .in_world = parent.in_world * link.frame,
                    .is_static = welded && parent.is_static,
                    .root = is_root ? i : parent.root};
    }
    return welds;
}

}  // namespace cairn::robots
