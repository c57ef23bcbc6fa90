#include "world/body_editor.hpp"

#include <algorithm>
#include <cairn/error.hpp>
#include <string>
#include <utility>

#include "geometry/packing.hpp"
#include "world/checks.hpp"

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
    for (const BodyDesc& desc : descs) {
        try {
            const ConvertedBody converted = convert_body(desc, world_.settings, colliders);
            bodies.push_back(converted.body);
            masses.push_back(converted.mass);
        } catch (const Error& error) {
            if (descs.size() == 1) throw;
            refuse("body " + std::to_string(bodies.size()) + " of the batch: " + error.what());
        }
    }
    make_room(descs, bodies.size(), colliders.size());

    Registry& registry = world_.registry;
    std::vector<Body> handles;
    handles.reserve(descs.size());
    std::size_t place = 0;
    for (std::size_t i = 0; i < descs.size(); ++i) {
        NewBody& body = bodies[i];
        body.id = registry.add_body(descs[i], masses[i]);
        for (const ColliderDesc& collider : descs[i].colliders)
            acquire_geometry(registry.add_collider(body.id, collider));
        body.first_collider = registry.body(body.id).first_collider;
        body.generation = registry.body(body.id).generation;
        for (u32 id = body.first_collider; id != none; id = registry.collider(id).next) {
            registry.collider(id).staged = u32(world_.edits.colliders.size() + place);
            complete(colliders[place++], id, collider_reset);
        }
        handles.push_back(registry.handle_of(body.id));
    }
    world_.edits.new_colliders += colliders.size();
    append(world_.edits.bodies, std::move(bodies));
    append(world_.edits.colliders, std::move(colliders));
    return handles;
}

void BodyEditor::remove_bodies(std::span<const Body> bodies) {
    Registry& registry = world_.registry;
    std::vector<u32> sorted = registry.ids_of(bodies);
    std::ranges::sort(sorted);
    if (const auto twice = std::ranges::adjacent_find(sorted); twice != sorted.end()) {
        throw Error(ErrorCode::StaleHandle,
                    "body " + std::to_string(*twice) + " is listed twice for removal");
    }

    for (const Body body : bodies) {
        for (const u32 id : registry.colliders_of(body.index)) {
            release_geometry(registry.collider(id).desc.shape);
            registry.remove_collider(id);
        }
        world_.joints.remove_joints_of(body.index);
        registry.remove_body(body.index);
        world_.edits.commands.push_back({body.index, Action::Remove});
    }
}

void BodyEditor::revise_body(u32 body, const BodyDesc& desc) {
    const ConvertedBody converted = convert_alone(desc, world_.settings);
    make_room({&desc, 1}, 0, 0);

    const Registry::BodyEntry& old = world_.registry.body(body);
    const bool same_motion = desc.motion == old.desc.motion;
    if (!same_motion) world_.joints.restart_joints_of(body);
    world_.registry.describe(body, desc, old.mass);
    stage_body(body, converted, same_motion ? collider_shift : collider_shift | collider_reset);
}

u32 BodyEditor::add_collider(u32 body, const ColliderDesc& desc) {
    convert_collider(desc, Motion::Static, {});
    const auto converted = reshaped(body, [&](std::vector<ColliderDesc>& all) { all.push_back(desc); });
    const BodyDesc holder = {.colliders = {desc}};
    make_room({&holder, 1}, 0, 1);

    const u32 id = world_.registry.add_collider(body, desc);
    acquire_geometry(id);
    ++world_.edits.new_colliders;
    stage_collider(id, collider_shift | collider_reset);
    if (const u32 previous = world_.registry.collider(id).previous; previous != none)
        stage_collider(previous, 0);
    stage_body(body, converted, collider_shift);
    return id;
}

void BodyEditor::remove_collider(u32 collider) {
    Registry& registry = world_.registry;
    const u32 body = registry.collider(collider).body;
    const u32 previous = registry.collider(collider).previous;
    const auto converted = reshaped(body, [&](std::vector<ColliderDesc>& all) {
        all.erase(all.begin() + place_in_body(registry, collider));
    });

    stage_collider(collider, collider_reset).body = world_body;
    release_geometry(registry.collider(collider).desc.shape);
    registry.remove_collider(collider);
    if (previous != none) stage_collider(previous, 0);
    stage_body(body, converted, collider_shift);
}

void BodyEditor::change_collider(u32 collider, const ColliderDesc& desc, Change change) {
    Registry& registry = world_.registry;
    const u32 body = registry.collider(collider).body;
    convert_collider(desc, Motion::Static, {});
    std::optional<ConvertedBody> converted;
    if (change == Change::Mass || change == Change::Shape) {
        converted = reshaped(
            body, [&](std::vector<ColliderDesc>& all) { all[place_in_body(registry, collider)] = desc; });
    }
    const BodyDesc holder = {.colliders = {desc}};
    make_room({&holder, 1}, 0, 0);

    const ColliderDesc old = std::exchange(registry.collider(collider).desc, desc);
    acquire_geometry(collider);
    release_geometry(old.shape);
    const bool pairs_anew = change == Change::Pairing || change == Change::Shape;
    stage_collider(collider, collider_shift | (pairs_anew ? collider_reset : 0));
    stage_body(body, converted, collider_shift);
}

template <class ChangeColliders>
std::optional<ConvertedBody> BodyEditor::reshaped(u32 body, ChangeColliders change) const {
    if (world_.registry.body(body).desc.motion == Motion::Static) return std::nullopt;
    BodyDesc desc = world_.registry.description(body);
    change(desc.colliders);
    return convert_alone(desc, world_.settings);
}

void BodyEditor::make_room(std::span<const BodyDesc> descs, std::size_t new_bodies,
                           std::size_t new_colliders) {
    u32 features = 0;
    for (const BodyDesc& desc : descs) features |= features_of(desc);
    geometry_.collect(world_.queue.steps_finished());
    GeometryStore::Plan plan = geometry_.plan(descs);
    world_.storage.reserve({
        .bodies = world_.registry.body_ids().extent_after(new_bodies),
        .colliders = world_.registry.collider_ids().extent_after(new_colliders),
        .geometry_cells = plan.ranges.extent(),
        .features = features,
    });
    world_.registry.reserve(new_bodies, new_colliders);
    geometry_.carry_out(std::move(plan), world_.device, world_.storage.arrays().state.colliders.geometry);
}

u32 BodyEditor::lend_geometry(const cairn::Shape& shape) {
    const BodyDesc desc = {.motion = Motion::Static, .colliders = {{.shape = shape}}};
    make_room(std::span(&desc, 1), 0, 0);
    return geometry_.acquire(geometry_key(shape));
}

void BodyEditor::acquire_geometry(u32 collider) {
    Registry::ColliderEntry& entry = world_.registry.collider(collider);
    if (const void* key = geometry_key(entry.desc.shape)) entry.first_cell = geometry_.acquire(key);
}

void BodyEditor::release_geometry(const cairn::Shape& shape) {
    if (const void* key = geometry_key(shape)) geometry_.release(key, world_.queue.steps_submitted() + 1);
}

void BodyEditor::complete(ColliderEdit& edit, u32 collider, u32 flags) {
    const Registry::ColliderEntry& entry = world_.registry.collider(collider);
    edit.id = collider;
    edit.body = edit.traits.body = entry.body;
    edit.next = entry.next;
    edit.status |= flags;
    edit.traits.generation = entry.generation;
    if (geometry_key(entry.desc.shape) != nullptr) edit.record.shape.data = entry.first_cell;

    const ShapeKind kind = edit.record.shape.kind;
    if (has(shape_kinds_, 1u << u32(kind))) return;
    shape_kinds_ |= 1u << u32(kind);
    for (u32 other = 0; other < shape_kind_count; ++other) {
        if (has(shape_kinds_, 1u << other)) pair_kinds_ |= 1u << u32(pair_kind(kind, ShapeKind(other)));
    }
}

ColliderEdit& BodyEditor::stage_collider(u32 collider, u32 flags) {
    Registry::ColliderEntry& entry = world_.registry.collider(collider);
    const Registry::BodyEntry& body = world_.registry.body(entry.body);
    ColliderEdit edit = convert_collider(entry.desc, body.desc.motion, body.mass.center);
    complete(edit, collider, flags);

    std::vector<ColliderEdit>& staged = world_.edits.colliders;
    if (entry.staged < staged.size() && staged[entry.staged].id == collider) {
        edit.status |= staged[entry.staged].status & collider_status::flags;
        return staged[entry.staged] = edit;
    }
    entry.staged = u32(staged.size());
    return staged.emplace_back(edit);
}

void BodyEditor::stage_body(u32 body, const std::optional<ConvertedBody>& converted, u32 collider_flags) {
    Registry& registry = world_.registry;
    Edits& edits = world_.edits;
    edits.commands.push_back(
        {.body = body, .action = Action::Relink, .index = registry.body(body).first_collider});
    if (!converted) return;

    if (is_much_lighter(converted->mass, registry.body(body).mass)) collider_flags |= collider_reset;
    // Colliders are placed from the centre of mass.
    registry.describe(body, registry.body(body).desc, converted->mass);
    for (const u32 id : registry.colliders_of(body)) stage_collider(id, collider_flags);
    edits.commands.push_back({.body = body, .action = Action::Revise, .index = u32(edits.revisions.size())});
    edits.revisions.push_back(converted->body);
}

}  // namespace cairn::core
