#include <algorithm>
#include <set>

#include "io/robots/mjcf.hpp"
#include "system/libraries.hpp"

namespace cairn::robots::mjcf {
namespace {

/// Files may use the plug-ins that come with MuJoCo, which conda-forge keeps beside its programs.
void load_plugins() {
    const auto folder = core::folder_of_code(reinterpret_cast<const void*>(&mj_versionString));
    if (!folder.empty()) mj_loadAllPluginLibraries((folder / "../bin/mujoco_plugin").c_str(), nullptr);
}

std::string on_one_line(std::string text) {
    if (text.starts_with("Error: ")) text.erase(0, 7);
    text.erase(text.find_last_not_of(" \n") + 1);
    for (std::size_t at = 0; (at = text.find('\n', at)) != std::string::npos;) text.replace(at, 1, "; ");
    return text;
}

template <class Visit>
void for_each_element(const mjSpec& spec, mjtObj type, const Visit& visit) {
    for (mjsElement* e = mjs_firstElement(&spec, type); e; e = mjs_nextElement(&spec, e)) visit(e);
}

/// MuJoCo names the mesh or the file that is at fault. This names the first body that uses it.
std::string user_of_mesh_in(const std::string& error, const mjSpec& spec) {
    const auto mentions = [&](const std::string& text) { return error.find(text) != std::string::npos; };
    std::set<std::string> unreadable;
    for_each_element(spec, mjOBJ_MESH, [&](mjsElement* mesh) {
        const std::filesystem::path file = mjs_getString(mjs_asMesh(mesh)->file);
        const std::string name = mjs_getString(mjs_getName(mesh));
        if (!file.empty() && mentions(file.string()))
            unreadable.insert(name.empty() ? file.stem().string() : name);
    });
    std::string user;
    for_each_element(spec, mjOBJ_GEOM, [&](mjsElement* geom) {
        const std::string mesh = mjs_getString(mjs_asGeom(geom)->meshname);
        if (user.empty() && !mesh.empty() && (unreadable.contains(mesh) || mentions("'" + mesh + "'")))
            user = "body " + in_quotes(mjs_getString(mjs_getName(mjs_getParent(geom)->element))) + ": ";
    });
    return user;
}

}  // namespace

Model compile(const std::filesystem::path& path, Notices& notices) {
    load_plugins();
    // By default MuJoCo would append to a log in the working folder.
    mjLogConfig log = mju_getLogConfig();
    log.logto_file = false;
    mju_setLogConfig(log);

    char error[1000] = "";
    const std::unique_ptr<mjSpec, decltype(&mj_deleteSpec)> spec(
        mj_parseXML(path.c_str(), nullptr, error, sizeof error), mj_deleteSpec);
    if (!spec) throw Error(ErrorCode::InvalidFile, on_one_line(error));

    Model model(mj_compile(spec.get(), nullptr), mj_deleteModel);
    if (!model) {
        const std::string reason = on_one_line(mjs_getError(spec.get()));
        throw Error(ErrorCode::InvalidFile, user_of_mesh_in(reason, *spec) + reason);
    }
    for (int i = 0; i < mjs_numWarnings(spec.get()); ++i)
        notices.add(NoticeKind::Assumed, "", "MuJoCo warns: " + on_one_line(mjs_getWarning(spec.get(), i)));
    return model;
}

}  // namespace cairn::robots::mjcf
