#include "apps/cairn/inspection.hpp"

#include <nlohmann/json.hpp>

#include "apps/cairn/report.hpp"

namespace cairn::cli {
namespace {

using Json = nlohmann::ordered_json;
using Lines = std::vector<std::string>;

/// A label, and its lines below one another. Nothing if there are none.
std::string section(std::string label, const Lines& lines) {
    std::string text;
    for (const std::string& line : lines) {
        if (!line.empty()) text += align_left(std::exchange(label, ""), 14) + printable(line) + '\n';
    }
    return text;
}

std::string joined(const Lines& parts) {
    std::string text;
    for (const std::string& part : parts) text += (text.empty() ? "" : ", ") + part;
    return text;
}

/// "3 box, 1 sphere"
std::string tally(const Json& counts) {
    Lines parts;
    for (const auto& [name, count] : counts.items()) parts.push_back(count.dump() + ' ' + name);
    return parts.empty() ? "none" : joined(parts);
}

std::string numbered(std::size_t index, const Json& name) {
    const auto& text = name.get_ref<const std::string&>();
    return std::to_string(index) + (text.empty() ? "" : " \"" + text + '"');
}

Lines shortened(Lines lines) {
    constexpr std::size_t most = 20;
    if (lines.size() <= most) return lines;
    const std::string rest = "and " + std::to_string(lines.size() - most) + " more, which --json lists";
    lines.resize(most);
    lines.push_back(rest);
    return lines;
}

std::string file_text(const Json& found) {
    Lines extensions, scenes;
    for (const Json& extension : found["extensions"]) {
        extensions.push_back(extension["name"].get<std::string>() + ": " +
                             extension["support"].get<std::string>() +
                             (extension["required"] ? ", required" : ""));
    }
    for (std::size_t i = 0; found["scenes"].size() > 1 && i < found["scenes"].size(); ++i)
        scenes.push_back(numbered(i, found["scenes"][i]) + (found["loaded_scene"] == i ? " (loaded)" : ""));
    const std::string physics = found["physics"];
    return section("generator", {found["generator"].get<std::string>()}) +
           section("copyright", {found["copyright"].get<std::string>()}) +
           section("physics",
                   {physics.empty() ? "none; --infer-bodies makes bodies of the meshes" : physics}) +
           section("extensions", extensions) + section("scenes", scenes) +
           section("not shown", {joined(found["not_shown"].get<Lines>())});
}

std::string freedoms(std::size_t count) { return counted(count, "degree") + " of freedom"; }

std::string robot_text(const Json& robot) {
    Json types = Json::object();
    for (const Json& joint : robot["joints"]) {
        const std::string type = joint["type"];
        types[type] = types.value(type, 0) + 1;
    }
    Lines center;
    for (const double coordinate : robot["center_of_mass"])
        center.push_back(scenes::rounded(std::abs(coordinate) < 1e-7 ? 0 : coordinate));
    Lines extras;
    for (const std::string kind : {"motor", "tendon", "sensor"}) {
        if (robot[kind + 's'] != 0) extras.push_back(counted(robot[kind + 's'], kind));
    }
    const Json& step = robot["time_step"];
    return section(robot["format"],
                   {counted(robot["links"].size(), "link") + ", " + scenes::rounded(robot["mass"]) +
                        " kg, centre of mass (" + joined(center) + ')',
                    "joints: " + tally(types) + "; " + freedoms(robot["degrees_of_freedom"]), joined(extras),
                    step.is_null() ? "" : "a time step of " + scenes::rounded(step) + " s"});
}

Lines articulation_lines(const Json& articulations) {
    Lines lines;
    for (const Json& each : articulations) {
        lines.push_back("from node " + numbered(each["node"], each["name"]) + ": " +
                        (each["floating"] ? "floating, " : "fixed, ") +
                        counted(each["bodies"], "moving link") + ", " + freedoms(each["degrees_of_freedom"]));
    }
    return shortened(lines);
}

std::string actuator_line(const Json& actuators) {
    std::map<std::string, std::size_t> controls;
    for (const Json& actuator : actuators) ++controls[actuator["control"]];
    return controls.empty() ? "" : tally(controls);
}

Lines animation_lines(const Json& animations) {
    Lines lines;
    for (const Json& animation : animations) {
        lines.push_back(numbered(lines.size(), animation["name"]) + ": " +
                        scenes::rounded(animation["seconds"]) + " s, " +
                        counted(animation["tracks"], "track") + (animation["plays"] ? ", plays" : ""));
    }
    return lines;
}

Lines body_lines(const Json& found) {
    Lines lines;
    for (const Json& body : found["bodies"]) {
        if (body["motion"] == "static") continue;
        const std::string kind = body["motion"] == "kinematic" ? "kinematic"
                                 : body["mass"].is_null()      ? "infinite mass"
                                                               : scenes::rounded(body["mass"]) + " kg";
        lines.push_back("node " + numbered(body["node"], body["name"]) + ": " + kind + ", " +
                        counted(body["colliders"], "collider"));
    }
    return shortened(lines);
}

Lines notice_lines(const Json& notices) {
    Lines lines;
    for (const Json& notice : notices)
        lines.push_back(to_string(Notice{.subject = notice["subject"], .message = notice["message"]}));
    return lines.empty() ? Lines{"nothing"} : lines;
}

}  // namespace

std::string inspection_text(const Json& found) {
    return section("file", {found["file"].get<std::string>()}) +
           (found.contains("physics") ? file_text(found) : "") +
           (found.contains("robot") ? robot_text(found["robot"]) : "") +
           section("nodes", {found["nodes"].dump() + ", with " + tally(found["nodes_with"])}) +
           section("meshes", {found["meshes"].dump() + ", with " + counted(found["triangles"], "triangle") +
                              " and " + counted(found["skins"], "skin")}) +
           section("animations", animation_lines(found["animations"])) +
           section("graphs", {found["graphs"] == 0 ? "" : found["graphs"].dump()}) +
           section("bodies", {tally(found["motions"])}) + section("", body_lines(found)) +
           section("colliders", {tally(found["colliders"])}) +
           section("triggers", {tally(found["triggers"])}) + section("joints", {found["joints"].dump()}) +
           section("articulations", articulation_lines(found["articulations"])) +
           section("actuators", {actuator_line(found["actuators"])}) +
           section("unsupported", notice_lines(found["unsupported"])) +
           section("approximated", notice_lines(found["approximated"])) +
           section("assumed", notice_lines(found["assumed"]));
}

}  // namespace cairn::cli
