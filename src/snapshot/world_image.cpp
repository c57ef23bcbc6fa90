#include "snapshot/world_image.hpp"

#include <unordered_set>

#include "snapshot/stored_contents.hpp"

namespace cairn::core {
namespace {

void describe_world(Archive& io, WorldImage& image) {
    io.whole(image, image.steps, image.hash, image.diverged, image.contents, unstored(image.state));
    require(io.computed(image.state) || image.diverged, "the world's state is not finite");
    if (!io.reading()) return;
    check_state(image.state, image.contents, image.steps, image.diverged);
    image.contents.shape_kinds = image.state.shape_kinds();
}

void describe_shared(Archive& io, SharedImage& image, bool may_have_diverged) {
    io.once(image, image.get(), [&] {
        if (!io.reading()) return describe_world(io, const_cast<WorldImage&>(*image));
        const auto fresh = std::make_shared<WorldImage>();
        describe_world(io, *fresh);
        image = fresh;
    });
    require(may_have_diverged || !image->diverged, "the world has diverged: its state is not finite");
}

}  // namespace

void describe(Archive& io, SharedImage& image) { describe_shared(io, image, false); }
void describe(Archive& io, Fault& fault) { io.choice(fault, Fault::OutOfContacts); }
void describe(Archive& io, BodyForce& force) { io.whole(force, force.body, force.bits); }

void describe(Archive& io, MemberImage& m) {
    io.whole(m, m.resets, m.paused, m.masked, m.failure, m.room_needed, m.forces, m.start, unstored(m.world));
    describe_shared(io, m.world, m.failure == Fault::NotFinite);
}

void describe(Archive& io, EnsembleImage& image) {
    io.whole(image, image.steps, image.members);
    require(!image.members.empty() && image.members.size() <= max_worlds,
            "the count of worlds is out of range");
    const Settings& first = image.members[0].world->contents.settings;
    for (const MemberImage& member : image.members) {
        for (const Settings* own : {&member.world->contents.settings, &member.start->contents.settings}) {
            require(own->substeps == first.substeps && own->length_scale == first.length_scale,
                    "the worlds differ in substeps or length_scale");
        }
    }
}

std::size_t memory_bytes_of(std::span<const WorldImage* const> images) {
    std::unordered_set<const void*> seen;
    std::size_t bytes = 0;
    const auto add = [&](const auto& part, std::size_t size) {
        bytes += seen.insert(&part).second ? size : 0;
    };
    for (const WorldImage* image : images) {
        const Registry& registry = *image->contents.registry;
        const JointRegistry& joints = *image->contents.joints;
        add(*image, sizeof *image + image->state.memory_bytes());
        add(registry, registry.body_ids().extent_after(0) * sizeof(Registry::BodyEntry) +
                          registry.collider_ids().extent_after(0) * sizeof(Registry::ColliderEntry));
        add(joints, joints.ids().extent_after(0) * sizeof(JointRegistry::Entry));
    }
    return bytes;
}

}  // namespace cairn::core
