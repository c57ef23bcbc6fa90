#include "snapshot/deformable_images.hpp"

#include <algorithm>

#include "archive/descriptions.hpp"
#include "deformable/matter.hpp"
#include "deformable/strands.hpp"
#include "snapshot/stored_contents.hpp"
#include "world/deformable_build.hpp"

namespace cairn::core {

void describe(Archive& io, DeformableModel& m) {
    io.whole(m, m.desc, m.first_block, m.first_skin_block, unstored(m.geometry));
    if (io.reading()) std::ignore = build_deformable(m.desc);
}

void describe(Archive& io, ParticleImage& p) { io.whole(p, p.place, p.speed); }
void describe(Archive& io, HoldImage& h) { io.whole(h, h.particle, h.body, h.generation, h.place); }
void describe(Archive& io, GripImage& g) { io.whole(g, g.particle, g.body, g.point); }

void describe(Archive& io, Ply& ply) { io.whole(ply, ply.temperature, ply.left, ply.water); }

void describe(Archive& io, Strand& s) {
    io.whole(s, s.plies, s.mass_share, s.strength_share, s.alight, unstored(s.padding));
    require(s.alight <= 1 && !(s.mass_share < ash_share), "a vertex's fibres are out of range");
}

void describe(Archive& io, DeformableImage& image) {
    io.whole(image, image.asleep, image.rest_time, image.signature, image.bounds, image.particles,
             image.holds, image.grips, image.torn, image.strands);
}

namespace {

void scatter_deformable(const DeformableImage& image, const DeformableModel& model, u32 id,
                        const Deformables& all) {
    const CookedDeformable& mesh = cooked_of(model);
    const Matter matter = {all, {}, {}, {}};
    all.records[id] = {placed_build(model),
                       {u32(image.asleep), image.rest_time, image.signature, image.bounds, {}}};
    std::fill_n(&all.owners[model.first_block], mesh.blocks(), id + 1);
    std::fill_n(&all.skin_owners[model.first_skin_block], mesh.skin_blocks(), id + 1);

    const u32 first = matter.first_particle(id);
    for (std::size_t i = 0; i < image.particles.size(); ++i) {
        matter.place(first + mesh.particle_of[i]) = half_of(image.particles[i].place);
        matter.speed(first + mesh.particle_of[i]) = {image.particles[i].speed, 0};
    }
    for (std::size_t i = 0; i < image.strands.size(); ++i)
        all.strands[first + mesh.particle_of[i]] = image.strands[i];
    for (const HoldImage& hold : image.holds) {
        const u32 particle = first + mesh.particle_of[hold.particle];
        all.holds[particle] = {hold.place, hold.body, hold.generation, {}, {}};
        all.held[particle / block_particles].bits |= 1u << particle % block_particles;
    }
    for (const GripImage& grip : image.grips)
        all.holds[first + mesh.particle_of[grip.particle]].grip = {grip.point, grip.body};
    for (u32 face = 0; face < mesh.tables.faces; ++face)
        all.torn[matter.first_face(id) + face] =
            u32(std::ranges::binary_search(image.torn, mesh.view().face(face).w));
}

}  // namespace

DeformableImage gather_deformable(const State& state, const Contents& contents, u32 id) {
    const CookedDeformable& mesh = cooked_of((*contents.deformables)[id]);
    const Matter matter = {state.deformables, {}, {}, {}};
    const DeformableMemory& memory = matter.memory(id);
    DeformableImage image = {
        memory.asleep != 0, memory.rest_time, memory.signature, memory.bounds, {}, {}, {}, {}, {}};
    const bool fibrous = has(matter.build(id).flags, deformable_flag::fibrous);
    for (u32 number = 0; number < mesh.particle_of.size(); ++number) {
        const u32 particle = matter.first_particle(id) + mesh.particle_of[number];
        image.particles.push_back({quat_in(matter.place(particle)), matter.speed(particle).xyz});
        if (fibrous && number < mesh.tables.points) image.strands.push_back(matter.all.strands[particle]);
        const Hold& hold = matter.all.holds[particle];
        if (matter.is_held(particle)) image.holds.push_back({number, hold.body, hold.generation, hold.place});
        if (hold.grip.body != world_body) image.grips.push_back({number, hold.grip.body, hold.grip.point});
    }
    for (u32 face = 0; face < mesh.tables.faces; ++face) {
        if (matter.all.torn[matter.first_face(id) + face] != 0)
            image.torn.push_back(mesh.view().face(face).w);
    }
    std::ranges::sort(image.torn);
    return image;
}

void scatter_deformables(std::span<const DeformableImage> images, const DeformableRegistry& registry,
                         const State& state) {
    auto image = images.begin();
    for (const u32 id : registry.live()) scatter_deformable(*image++, registry[id], id, state.deformables);
}

u32 check_deformable_images(std::span<const DeformableImage> images, const Contents& contents) {
    const DeformableRegistry& registry = *contents.deformables;
    auto image = images.begin();
    for (const u32 id : registry.live()) {
        const CookedDeformable& mesh = cooked_of(registry[id]);
        require(
            image->particles.size() == mesh.particle_of.size() &&
                image->strands.size() == (fibers_of(registry[id].desc) != nullptr ? mesh.tables.points : 0),
            "a deformable's particles are not its mesh's");
        require(image->rest_time >= 0 && image->rest_time <= time_to_sleep,
                "a deformable's time at rest is out of range");
        for (const HoldImage& hold : image->holds) {
            require(hold.particle < mesh.particle_of.size() &&
                        hold.body < contents.registry->body_ids().extent_after(0),
                    "an attachment names a vertex or a body that is missing");
        }
        for (const GripImage& grip : image->grips)
            require(grip.particle < mesh.tables.points, "a grip names a vertex that is missing");
        const u32 faces = mesh.source.kind == ElementKind::Tetrahedron ? 0 : mesh.tables.faces;
        require(std::ranges::is_sorted(image->torn) && (image->torn.empty() || image->torn.back() < faces),
                "a torn face is missing");
        ++image;
    }
    return features_for(registry.plan());
}

}  // namespace cairn::core
