#include "world/deformable_editor.hpp"

#include <algorithm>
#include <string>

#include "geometry/inside.hpp"
#include "world/checks.hpp"
#include "world/continuum_editor.hpp"
#include "world/courier.hpp"
#include "world/deformable_build.hpp"
#include "world/deformable_kernels.hpp"

namespace cairn::core {
namespace {

Vec3 rest_center(const MeshView& mesh) {
    cooking::Vector moment;
    double total = 0;
    for (u32 point = 0; point < mesh.tables.points; ++point) {
        const Quat place = mesh.rest(point);
        moment = moment + mesh.measure(point) * cooking::Vector{place.x, place.y, place.z};
        total += mesh.measure(point);
    }
    return {float(moment.x / total), float(moment.y / total), float(moment.z / total)};
}

}  // namespace

void apply_deformable_edits(Device& device, const Arrays& arrays, std::span<const WorldEdits> worlds) {
    const Staging& staging = arrays.staging;
    const Matter matter = {arrays.state.deformables, arrays.state.colliders.geometry, {}, {}};
    Courier courier(
        device, arrays, staging.deformable_commands, staging.deformable_chunk, [&](Portion portion, auto) {
            return CommandDeformables{
                staging.deformable_commands,   portion, matter, arrays.state.bodies, arrays.state.colliders,
                arrays.state.collider_capacity};
        });
    for (const auto& [world, edits] : worlds) courier.add(world, edits->deformables);
    courier.send();
}

u32 DeformableEditor::add(const DeformableDesc& desc, const Pose& pose, const Velocity& velocity) {
    const u32 features = features_for(plan_for(desc, world_.deformables().ids().in_use() + 1));
    const Transform place = check_pose("pose", pose);
    const Vec3 linear = check_vector("velocity", velocity.linear),
               spin = check_vector("angular velocity", velocity.angular);
    const DeformableMesh& mesh = mesh_of(desc);
    const CookedDeformable& cooked = *cooked_of(mesh);
    const auto leases =
        world_.host().make_room({.features = features, .deformables = world_.deformables().room_with(mesh)},
                                {}, std::array{geometry_of(mesh)});
    if (fibers_of(desc) != nullptr) ContinuumEditor(world_).warm_up();
    world_.use(features);

    const u32 id =
        world_.edit().deformables.own().enter(desc, world_.host().geometry().lease_for_steps(&cooked));
    stage_build(id, placed_build(world_.deformables()[id]));
    stage({.id = id,
           .deed = Deed::Create,
           .index = cooked.blocks(),
           .vector = place.position,
           .rotation = place.rotation,
           .count = cooked.skin_blocks()});
    stage({.id = id,
           .deed = Deed::Launch,
           .vector = linear,
           .rotation = {spin.x, spin.y, spin.z, 0},
           .point = place * rest_center(cooked.view())});
    season(id);
    return id;
}

void DeformableEditor::remove(u32 id) {
    DeformableRegistry& registry = world_.edit().deformables.own();
    const DeformableModel& model = registry[id];
    // They would read the build of whatever next has its id.
    std::erase_if(world_.edits().deformables, [&](const DeformableCommand& command) {
        return command.id == id && command.deed != Deed::Vacate && command.deed != Deed::VacateSkin;
    });
    stage({.id = id, .deed = Deed::Vacate, .index = model.first_block, .count = cooked_of(model).blocks()});
    stage({.id = id,
           .deed = Deed::VacateSkin,
           .index = model.first_skin_block,
           .count = cooked_of(model).skin_blocks()});
    stage_build(id, {});
    registry.strike_off(id);
    // Only the device knows what lay on it.
    world_.wake_all();
}

void DeformableEditor::describe(u32 id, const DeformableDesc& desc) {
    const u32 features = features_for(plan_for(desc, world_.deformables().ids().in_use()));
    const DeformableMesh& mesh = mesh_of(world_.deformables()[id].desc);
    const MeshSource &old = cooked_of(mesh)->source, &given = cooked_of(mesh_of(desc))->source;
    if (&old != &given && old != given)
        refuse("a deformable's mesh cannot change: remove it, and add another");
    DeformableDesc kept = desc;
    std::visit([&](auto& form) { form.mesh = mesh; }, kept.form);
    std::ignore = world_.host().make_room({.features = features});
    if (fibers_of(desc) != nullptr) ContinuumEditor(world_).warm_up();
    world_.use(features);

    stir(id);
    const bool had_fibers = fibers_of(world_.deformables()[id].desc) != nullptr;
    world_.edit().deformables.own().replace(id, kept);
    stage_build(id, placed_build(world_.deformables()[id]));
    if (!had_fibers) season(id);
    wake(id);
}

void DeformableEditor::attach(u32 id, std::span<const u32> vertices, Body body) {
    const u32 holder = body == Body{} ? world_body : world_.registry().id_of(body);
    stage_run({.id = id, .deed = Deed::Hold, .body = holder}, particles_of(id, vertices));
    // Later edits of the body would otherwise come first.
    if (holder != world_body) world_.host().send_edits_of(world_);
}

void DeformableEditor::detach(u32 id, std::span<const u32> vertices) {
    stage_run({id, Deed::Release}, particles_of(id, vertices));
}

void DeformableEditor::set_vectors(u32 id, Deed deed, std::span<const cairn::Vec3> values,
                                   std::span<const u32> vertices) {
    const CookedDeformable& mesh = cooked_of(world_.deformables()[id]);
    const std::vector<u32> chosen = particles_of(id, vertices);
    const auto particles =
        vertices.empty() ? std::span(mesh.particle_of).first(mesh.tables.points) : std::span(chosen);
    const char* noun = deed == Deed::Place ? "position" : "velocity";
    if (values.size() != particles.size())
        refuse("got " + std::to_string(values.size()) + " values for " + std::to_string(particles.size()) +
               " vertices");
    check_each(noun, values, [&](cairn::Vec3 value) { check_vector(noun, value); });
    stage_run({id, deed}, particles, values);
    if (deed == Deed::Place) world_.host().send_edits_of(world_);
}

std::vector<u32> DeformableEditor::particles_of(u32 id, std::span<const u32> vertices) const {
    const CookedDeformable& mesh = cooked_of(world_.deformables()[id]);
    std::vector<u32> sorted(vertices.begin(), vertices.end());
    std::ranges::sort(sorted);
    if (!sorted.empty() && sorted.back() >= mesh.tables.points)
        refuse("there is no vertex " + std::to_string(sorted.back()) + " in a mesh of " +
               std::to_string(mesh.tables.points));
    if (const auto twice = std::ranges::adjacent_find(sorted); twice != sorted.end())
        refuse("vertex " + std::to_string(*twice) + " is named twice");

    std::vector<u32> particles;
    particles.reserve(vertices.size());
    for (const u32 vertex : vertices) particles.push_back(mesh.particle_of[vertex]);
    return particles;
}

void DeformableEditor::stage(const DeformableCommand& command) {
    std::ignore = world_.edit();
    world_.edits().deformables.push_back(command);
}

void DeformableEditor::season(u32 id) {
    if (const Fibers* fibers = fibers_of(world_.deformables()[id].desc))
        stage({.id = id, .deed = Deed::Season, .vector = {fibers->temperature, fibers->water, 0}});
}

void DeformableEditor::stir(u32 id) {
    // Within one batch, the edits of bodies would all come first.
    world_.host().send_edits_of(world_);
    stage({id, Deed::Stir});
    world_.host().send_edits_of(world_);
}

void DeformableEditor::stage_build(u32 id, const DeformableBuild& build) {
    world_.edits().write_words(WordTable::Deformables, u32(id * sizeof(DeformableRecord) / sizeof(u32)),
                               std::as_bytes(std::span(&build, 1)));
}

void DeformableEditor::stage_run(DeformableCommand command, std::span<const u32> particles,
                                 std::span<const cairn::Vec3> vectors) {
    if (command.deed != Deed::SetVelocity) stir(command.id);
    wake(command.id);
    for (std::size_t i = 0; i < particles.size(); ++i) {
        command.index = particles[i];
        command.run = u32(particles.size() - i);
        if (!vectors.empty()) command.vector = {vectors[i].x, vectors[i].y, vectors[i].z};
        world_.edits().deformables.push_back(command);
    }
    if (command.deed != Deed::SetVelocity &&
        std::holds_alternative<Rope>(world_.deformables()[command.id].desc.form))
        stage({command.id, Deed::Realign});
}

}  // namespace cairn::core
