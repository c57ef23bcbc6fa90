#include <cairn/error.hpp>
#include <cairn/usd_export.hpp>
#include <cmath>

#include "io/usda/draft.hpp"
#include "scene/upright.hpp"
#include "system/files.hpp"

namespace cairn::usda {
namespace {

bool tunes_the_solver(const Settings& settings) {
    constexpr Settings usual;
    for (const auto field :
         {&Settings::contact_hertz, &Settings::contact_damping_ratio, &Settings::joint_hertz,
          &Settings::joint_damping_ratio, &Settings::push_out_speed, &Settings::max_speed,
          &Settings::restitution_threshold, &Settings::brace_ratio, &Settings::shock_propagation,
          &Settings::length_scale}) {
        if (settings.*field != usual.*field) return true;
    }
    return settings.substeps != usual.substeps || settings.sleep != usual.sleep;
}

void write_physics_scene(Draft& draft) {
    const Settings& settings = draft.scene.settings;
    const double strength = length(widen(settings.gravity));
    Prim& prim = draft.top->add("def PhysicsScene", "PhysicsScene");
    if (strength > 0)
        prim.set("vector3f physics:gravityDirection", narrow(normalize(widen(settings.gravity))));
    prim.set("float physics:gravityMagnitude", narrow(strength));
    if (tunes_the_solver(settings))
        draft.notices.add(NoticeKind::Unsupported, "",
                          "USD Physics has none of the world's settings but gravity");
}

void write_stage_metadata(Draft& draft) {
    const Vec3 gravity = draft.scene.settings.gravity;
    Prim& layer = draft.layer;
    layer.set_metadata("metersPerUnit", 1.0f);
    layer.set_metadata("kilogramsPerUnit", 1.0f);
    layer.set_metadata("upAxis", core::scene::is_z_up(gravity) ? "\"Z\"" : "\"Y\"");
    if (draft.last_time_code <= 0) return;
    layer.set_metadata("timeCodesPerSecond", time_codes_per_second);
    layer.set_metadata("startTimeCode", 0.0f);
    layer.set_metadata("endTimeCode", draft.last_time_code);
}

void write_stage(Draft& draft) {
    choose_tracks(draft);
    write_nodes(draft);
    write_visuals(draft);
    write_bodies(draft);
    write_colliders(draft);
    write_joints(draft);
    write_articulations(draft);
    if (!draft.resolved.bodies.empty()) write_physics_scene(draft);
    write_stage_metadata(draft);
    if (!draft.scene.behaviors.empty())
        draft.notices.add(NoticeKind::Unsupported, "", "USD has no behaviour graphs");
    if (draft.scene.source) {
        draft.notices.add(
            NoticeKind::Assumed, "",
            "of the source file, only what the scene holds is written: no cameras, lights or extras");
    }
}

}  // namespace
}  // namespace cairn::usda

namespace cairn {

Usda to_usda(const SceneDesc& desc) {
    usda::Draft draft(desc);
    usda::write_stage(draft);
    return {draft.layer.text(), draft.notices.list()};
}

std::vector<Notice> save_usda(const SceneDesc& desc, const std::filesystem::path& path) {
    std::string extension = path.extension().string();
    for (char& letter : extension) letter = char(std::tolower(std::uint8_t(letter)));
    if (extension != ".usda" && extension != ".usd")
        throw Error(ErrorCode::InvalidArgument, core::name_of(path) + " must end in .usda or .usd");
    Usda usda = to_usda(desc);
    core::replace_file(path, std::as_bytes(std::span(usda.text)));
    return std::move(usda.notices);
}

}  // namespace cairn
