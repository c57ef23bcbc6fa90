#include "io/robots/urdf.hpp"

#include <console_bridge/console.h>
#include <urdf_parser/urdf_parser.h>

#include <algorithm>
#include <map>
#include <set>

#include "io/robots/masses.hpp"
#include "io/robots/welds.hpp"

namespace cairn::robots {
namespace {

/// urdfdom logs its faults, and after some of them goes on with a part of a link.
class Complaints final : public console_bridge::OutputHandler {
public:
    explicit Complaints(Notices& notices) : notices_(notices) { console_bridge::useOutputHandler(this); }
    ~Complaints() override { console_bridge::restorePreviousOutputHandler(); }

    void log(const std::string& text, console_bridge::LogLevel level, const char*, int) override {
        if (level == console_bridge::CONSOLE_BRIDGE_LOG_ERROR && !text.starts_with("Material")) {
            errors += (errors.empty() ? "" : "; ") + text;
        } else {
            notices_.add(NoticeKind::Assumed, "", "urdfdom warns: " + text);
        }
    }

    std::string errors;

private:
    Notices& notices_;
};

urdf::ModelInterfaceSharedPtr parse_urdf(const std::string& text, Notices& notices) {
    const Complaints complaints(notices);
    urdf::ModelInterfaceSharedPtr model = urdf::parseURDF(text);
    if (!model || !complaints.errors.empty()) throw Error(ErrorCode::InvalidFile, complaints.errors);
    return model;
}

/// Notes the elements that urdfdom passes over, by the link or joint that has them.
void note_unread(const tinyxml2::XMLElement& parent, const std::string& owner, Notices& notices) {
    static const std::map<std::string, std::set<std::string>> children_read{
        {"robot", {"link", "joint", "material"}},
        {"link", {"inertial", "visual", "collision"}},
        {"inertial", {"origin", "mass", "inertia"}},
        {"visual", {"origin", "geometry", "material"}},
        {"collision", {"origin", "geometry"}},
        {"joint", {"origin", "parent", "child", "axis", "limit", "dynamics", "mimic", "safety_controller"}}};
    const auto read = children_read.find(parent.Name());
    if (read == children_read.end()) return;
    for (const auto* child = parent.FirstChildElement(); child; child = child->NextSiblingElement()) {
        const std::string tag = child->Name();
        if (tag.starts_with("xacro:"))
            throw Error(ErrorCode::InvalidFile, "the file has xacro macros; expand them first, with `xacro`");
        if (!read->second.contains(tag)) {
            notices.add(NoticeKind::Unsupported, owner, '<' + tag + "> elements are not read");
            continue;
        }
        const char* name = child->Attribute("name");
        note_unread(*child, owner.empty() && name ? tag + ' ' + in_quotes(name) : owner, notices);
    }
}

/// By their parents' names, and in the file's order, which urdfdom loses.
std::map<std::string, std::vector<const urdf::Joint*>> joints_below(const urdf::ModelInterface& model,
                                                                    const tinyxml2::XMLElement& xml) {
    std::map<std::string, std::vector<const urdf::Joint*>> joints;
    std::set<std::string> children;
    for (const auto* element = xml.FirstChildElement("joint"); element;
         element = element->NextSiblingElement("joint")) {
        const urdf::Joint& joint = *model.getJoint(element->Attribute("name"));
        if (!children.insert(joint.child_link_name).second) {
            throw Error(ErrorCode::InvalidFile,
                        "link " + in_quotes(joint.child_link_name) + " is the child of two joints");
        }
        joints[joint.parent_link_name].push_back(&joint);
    }
    return joints;
}

Inertia inertia_of(const urdf::Inertial& i) {
    return frame_of(i.origin) *
           Inertia{.mass = i.mass, .tensor = {{i.ixx, i.iyy, i.izz}, {i.iyz, i.ixz, i.ixy}}};
}

void read_tree(const urdf::ModelInterface& model, const tinyxml2::XMLElement& xml, Assets& assets,
               Robot& robot) {
    auto below = joints_below(model, xml);
    std::vector<std::pair<const urdf::Joint*, std::size_t>> waiting{{nullptr, 0}};
    while (!waiting.empty()) {
        const auto [joint, parent] = waiting.back();
        waiting.pop_back();
        const urdf::Link& link = *(joint ? model.getLink(joint->child_link_name) : model.getRoot());
        robot.links.push_back({.name = link.name,
                               .label = "link " + in_quotes(link.name),
                               .parent = parent,
                               .inertia = link.inertial ? inertia_of(*link.inertial) : Inertia{}});
        if (joint) read_urdf_joint(*joint, robot);
        read_urdf_parts(link, assets, robot);

        const std::vector<const urdf::Joint*>& children = below[link.name];
        for (auto child = children.rbegin(); child != children.rend(); ++child)
            waiting.emplace_back(*child, robot.links.size() - 1);
        below.erase(link.name);
    }
    if (!below.empty()) {
        throw Error(ErrorCode::InvalidFile, "link " + in_quotes(below.begin()->first) +
                                                " hangs from a ring of joints, and not from the root");
    }
}

/// The format does not say whether the root is fixed, but files hint at it.
void choose_urdf_base(Base base, Robot& robot) {
    Link& root = robot.links[1];
    root.attachment = Attachment::Free;
    const std::vector<Weld> welds = find_welds(robot);
    double mass = 0;
    for (std::size_t i = 1; i < welds.size(); ++i)
        mass += welds[i].head == 1 ? robot.links[i].inertia.mass : 0;

    if (base == Base::Auto && root.name != "world") {
        robot.notices.add(
            NoticeKind::Assumed, root.label,
            mass == 0 ? "the root has no mass, so it is fixed; base (--base on the command line) can free it"
                      : "the root has mass, so it floats; base (--base on the command line) can fix it");
    }
    if (base == Base::Fixed || (base == Base::Auto && (root.name == "world" || mass == 0)))
        root.attachment = Attachment::Welded;

    // A floating joint from a root that stands for the world is the base's own.
    bool has_floating_joint = false;
    for (std::size_t i = 2; i < welds.size() && mass == 0; ++i) {
        Link& link = robot.links[i];
        if (link.attachment != Attachment::Free || welds[link.parent].head != 1) continue;
        has_floating_joint = true;
        if (base == Base::Fixed) link.attachment = Attachment::Welded;
    }
    if (has_floating_joint) root.attachment = Attachment::Welded;
}

}  // namespace

Robot read_urdf(const std::filesystem::path& path, const std::string& text, const tinyxml2::XMLElement& xml,
                const LoadOptions& options) {
    Robot robot{.self_collision = false, .static_parents_collide = false};
    robot.summary.format = "URDF";
    note_unread(xml, "", robot.notices);
    const urdf::ModelInterfaceSharedPtr model = parse_urdf(text, robot.notices);
    robot.name = model->getName();
    Assets assets(path, options.package_paths);
    read_tree(*model, xml, assets, robot);
    choose_urdf_base(options.base, robot);
    return robot;
}

}  // namespace cairn::robots
