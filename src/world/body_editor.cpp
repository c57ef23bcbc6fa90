#include "world/body_editor.hpp"

#include <algorithm>
#include <cairn/error.hpp>
#include <string>
#include <utility>

#include "geometry/packing.hpp"
#include "world/articulation_editor.hpp"
#include "world/checks.hpp"
#include "world/controller_editor.hpp"

namespace cairn::core {
namespace {

template <class T>
void append(std::vector<T>& to, std::vector<T>&& items) {
    if (to.empty()) {
        to = std::move(items);
    } else {
        to.insert(to.end(), items.begin(), items.end());
    }
}

ConvertedBody convert_alone(const BodyDesc& desc, const Settings& settings) {
    std::vector<ColliderEdit> colliders;
    return convert_body(desc, settings, colliders);
}

u32 place_in_body(const Registry& registry, u32 collider) {
    u32 place = 0;
    for (u32 id = registry.collider(collider).previous; id != none; id = registry.collider(id).previous)
        ++place;
    return place;
}

/// If so, the forces that its contacts remember would throw the body.
bool is_much_lighter(const MassProperties& now, const MassProperties& before) {
    return now.mass < 0.5f * before.mass;
}

}  // namespace

std::vector<Body> BodyEditor::add_bodies(std::span<const BodyDesc> descs) {
    std::vector<NewBody> bodies;
    std::vector<ColliderEdit> colliders;
    std::vector<MassProperties> masses;
    bodies.reserve(descs.size());
    colliders.reserve(descs.size());
    masses.reserve(descs.size());
    MassRange range = contents_.masses;
    check_each("body", descs, [&](const BodyDesc& desc) {
        const ConvertedBody converted = convert_body(desc, contents_.settings, colliders);
        bodies.push_back(converted.body);
        masses.push_back(converted.mass);
        range.include(converted.mass.mass);
    });
    make_room(descs, range, bodies.size(), colliders.size());

    std::vector<Body> handles;
    handles.reserve(descs.size());
    std::size_t place = 0;
    for (std::size_t i = 0; i < descs.size(); ++i) {
        NewBody& body = bodies[i];
        body.id = registry_.add_body(descs[i], masses[i]);
        for (const ColliderDesc& collider : descs[i].colliders)
            acquire_geometry(registry_.add_collider(body.id, collider));
        body.first_collider = registry_.body(body.id).first_collider;
        body.generation = registry_.body(body.id).generation;
        for (u32 id = body.first_collider; id != none; id = registry_.collider(id).next) {
            registry_.collider(id).staged = u32(edits_.colliders.size() + place);
            complete(colliders[place++], id, collider_reset);
        }
        handles.push_back(registry_.handle_of(body.id));
    }
    edits_.new_colliders += colliders.size();
    append(edits_.bodies, std::move(bodies));
    append(edits_.colliders, std::move(colliders));
    return handles;
}

void BodyEditor::remove_bodies(std::span<const Body> bodies) {
    std::vector<u32> sorted = registry_.ids_of(bodies);
    std::ranges::sort(sorted);
    if (const auto twice = std::ranges::adjacent_find(sorted); twice != sorted.end()) {
        throw Error(ErrorCode::StaleHandle,
                    "body " + std::to_string(*twice) + " is listed twice for removal");
    }

    for (const Body body : bodies) {
        ArticulationEditor(world_).remove_those_of(body.index);
        ControllerEditor(world_).release(body.index);
        release_breakage(body.index);
        for (const u32 id : registry_.colliders_of(body.index)) registry_.remove_collider(id);
        world_.edit_joints().remove_joints_of(body.index);
        registry_.remove_body(body.index);
        edits_.commands.push_back({body.index, Action::Remove});
    }
}

void BodyEditor::revise_body(u32 body, const BodyDesc& desc) {
    const ConvertedBody converted = convert_alone(desc, contents_.settings);
    ArticulationEditor(world_).check_body(body, desc, converted.mass);
    make_room({&desc, 1}, masses_with(converted), 0, 0);

    const Registry::BodyEntry& old = registry_.body(body);
    const bool same_motion = desc.motion == old.desc.motion;
    if (!same_motion) world_.edit_joints().restart_joints_of(body);
    registry_.describe(body, desc, old.mass);
    stage_body(body, converted, same_motion ? collider_shift : collider_shift | collider_reset);
}

u32 BodyEditor::add_collider(u32 body, const ColliderDesc& desc) {
    convert_collider(desc, Motion::Static, {});
    const auto converted = reshaped(body, [&](std::vector<ColliderDesc>& all) { all.push_back(desc); });
    const BodyDesc holder = {.colliders = {desc}};
    make_room({&holder, 1}, masses_with(converted), 0, 1);

    const u32 id = registry_.add_collider(body, desc);
    acquire_geometry(id);
    ++edits_.new_colliders;
    stage_collider(id, collider_shift | collider_reset);
    if (const u32 previous = registry_.collider(id).previous; previous != none) stage_collider(previous, 0);
    stage_body(body, converted, collider_shift);
    return id;
}

void BodyEditor::remove_collider(u32 collider) {
    const u32 body = registry_.collider(collider).body;
    const u32 previous = registry_.collider(collider).previous;
    const auto converted = reshaped(body, [&](std::vector<ColliderDesc>& all) {
        all.erase(all.begin() + place_in_body(registry_, collider));
    });
    make_room({}, masses_with(converted), 0, 0);

    stage_collider(collider, collider_reset).body = world_body;
    registry_.remove_collider(collider);
    if (previous != none) stage_collider(previous, 0);
    stage_body(body, converted, collider_shift);
}

void BodyEditor::change_collider(u32 collider, const ColliderDesc& desc, Change change) {
    const u32 body = registry_.collider(collider).body;
    convert_collider(desc, Motion::Static, {});
    std::optional<ConvertedBody> converted;
    if (change == Change::Mass || change == Change::Shape) {
        converted = reshaped(
            body, [&](std::vector<ColliderDesc>& all) { all[place_in_body(registry_, collider)] = desc; });
    }
    const BodyDesc holder = {.colliders = {desc}};
    make_room({&holder, 1}, masses_with(converted), 0, 0);

    registry_.collider(collider).desc = desc;
    acquire_geometry(collider);
    const bool pairs_anew = change == Change::Pairing || change == Change::Shape;
    stage_collider(collider, collider_shift | (pairs_anew ? collider_reset : 0));
    stage_body(body, converted, collider_shift);
}

template <class ChangeColliders>
std::optional<ConvertedBody> BodyEditor::reshaped(u32 body, ChangeColliders change) const {
    if (registry_.body(body).desc.motion == Motion::Static) return std::nullopt;
    BodyDesc desc = registry_.description(body);
    change(desc.colliders);
    return convert_alone(desc, contents_.settings);
}

MassRange BodyEditor::masses_with(const std::optional<ConvertedBody>& converted) const {
    MassRange range = contents_.masses;
    if (converted) range.include(converted->mass.mass);
    return range;
}

void BodyEditor::make_room(std::span<const BodyDesc> descs, const MassRange& masses, std::size_t new_bodies,
                           std::size_t new_colliders) {
    u32 features = masses.features(contents_.settings);
    std::vector<cairn::Shape> shapes;
    for (const BodyDesc& desc : descs) {
        features |= features_of(desc);
        for (const ColliderDesc& collider : desc.colliders) {
            if (geometry_key(collider.shape) != nullptr) shapes.push_back(collider.shape);
        }
    }
    new_geometry_ =
        world_.host().make_room({.bodies = registry_.body_ids().extent_after(new_bodies),
                                 .colliders = registry_.collider_ids().extent_after(new_colliders),
                                 .features = features},
                                shapes);
    registry_.reserve(new_bodies, new_colliders);
    world_.use(features);
    contents_.masses = masses;
}

void BodyEditor::acquire_geometry(u32 collider) {
    Registry::ColliderEntry& entry = registry_.collider(collider);
    entry.geometry = world_.host().geometry().lease_for_collider(entry.desc.shape);
}

void BodyEditor::complete(ColliderEdit& edit, u32 collider, u32 flags) {
    const Registry::ColliderEntry& entry = registry_.collider(collider);
    edit.id = collider;
    edit.body = edit.traits.body = entry.body;
    edit.next = entry.next;
    edit.status |= flags;
    edit.traits.generation = entry.generation;
    if (entry.geometry) edit.record.shape.data = *entry.geometry;
    contents_.shape_kinds |= 1u << u32(edit.record.shape.kind);
}

ColliderEdit& BodyEditor::stage_collider(u32 collider, u32 flags) {
    Registry::ColliderEntry& entry = registry_.collider(collider);
    const Registry::BodyEntry& body = registry_.body(entry.body);
    ColliderEdit edit = convert_collider(entry.desc, body.desc.motion, body.mass.center_of_mass);
    complete(edit, collider, flags);
    // A static body is not measured anew, as that would visit all of its colliders.
    if (body.desc.motion == Motion::Static) {
        const float reach = length(edit.record.local.position) + edit.record.shape.reach;
        edits_.commands.push_back({entry.body, Action::Extend, {reach, 0, 0}});
    }

    std::vector<ColliderEdit>& staged = edits_.colliders;
    if (entry.staged < staged.size() && staged[entry.staged].id == collider) {
        edit.status |= staged[entry.staged].status & collider_status::flags;
        return staged[entry.staged] = edit;
    }
    entry.staged = u32(staged.size());
    return staged.emplace_back(edit);
}

void BodyEditor::stage_body(u32 body, const std::optional<ConvertedBody>& converted, u32 collider_flags) {
    edits_.commands.push_back(
        {.body = body, .action = Action::Relink, .index = registry_.body(body).first_collider});
    if (!converted) return;

    if (is_much_lighter(converted->mass, registry_.body(body).mass)) collider_flags |= collider_reset;
    // Colliders are placed from the centre of mass.
    registry_.describe(body, registry_.body(body).desc, converted->mass);
    for (const u32 id : registry_.colliders_of(body)) stage_collider(id, collider_flags);
    edits_.commands.push_back(
        {.body = body, .action = Action::Revise, .index = u32(edits_.revisions.size())});
    edits_.revisions.push_back(converted->body);
}

void BodyEditor::stage_breakage(u32 body) {
    const Breakage breakage = world_.registry().breakage_of(body);
    world_.edits().write_words(WordTable::Breakages, Breakables{}.first_word(body),
                               std::as_bytes(std::span(&breakage, 1)));
}

void BodyEditor::release_breakage(u32 body) {
    const Registry& registry = world_.registry();
    if (registry.body(body).whole == world_body && !registry.breakables().contains(body)) return;
    for (const u32 changed : world_.edit().registry.own().release_breakage(body)) stage_breakage(changed);
}

}  // namespace cairn::core
