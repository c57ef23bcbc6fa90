#include "snapshot/transfer.hpp"

#include <cairn/error.hpp>
#include <cairn/snapshot.hpp>
#include <unordered_set>

#include "geometry/inside.hpp"
#include "geometry/refusal.hpp"
#include "snapshot/host_arrays.hpp"
#include "world/inspection.hpp"

namespace cairn::core {
namespace {

template <class SomeRegistry, class Visit>
void for_each_collider(SomeRegistry& registry, const Visit& visit) {
    for (u32 id = 0; id < registry.collider_ids().extent_after(0); ++id) {
        if (registry.contains(registry.collider_handle(id))) visit(registry.collider(id));
    }
}

/// Whether a file could hold it as a world that may step.
bool is_sound(WorldImage& image) {
    try {
        check_state(image.state, image.contents, image.steps, /*diverged=*/false);
    } catch (const Error&) {
        return false;
    }
    return Archive(Snapshot::format_version).computed(image.state);
}

void check_unread_events(const WorldImage& image, u32 cap) {
    const std::size_t count = image.state.events.events.size();
    if (count <= cap) return;
    throw Error(ErrorCode::OutOfMemory, "the snapshot has " + std::to_string(count) +
                                            " unread events, but the cap on events is " +
                                            std::to_string(cap));
}

}  // namespace

Contents RegistryCopies::copy(const Contents& contents, GeometryStore* store) {
    const auto replace = [](auto& shared, auto& copies, const auto& adapt) {
        const auto [copy, is_new] = copies.try_emplace(&*shared, shared);
        if (is_new) adapt(copy->second.own());
        shared = copy->second;
    };
    const auto as_it_is = [](const auto& /*registry*/) {};

    Contents copy = contents;
    replace(copy.registry, registries_, [&](Registry& registry) {
        for_each_collider(registry, [&](Registry::ColliderEntry& collider) {
            collider.geometry = store != nullptr ? store->lease_for_collider(collider.desc.shape) : nullptr;
        });
    });
    replace(copy.joints, joints_, as_it_is);
    replace(copy.articulations, articulations_, as_it_is);
    replace(copy.controllers, controllers_, as_it_is);
    replace(copy.continuum, continua_, as_it_is);
    replace(copy.deformables, deformables_, [&](DeformableRegistry& registry) {
        for (const u32 id : registry.live())
            registry[id].geometry =
                store != nullptr ? store->lease_for_steps(cooked_of(mesh_of(registry[id].desc))) : nullptr;
    });
    return copy;
}

SharedImage ImageMaker::make(const Contents& contents, const State& state, std::uint64_t hash) {
    WorldImage image = {
        .contents = copies_.copy(contents, nullptr),
        .steps =
            std::uint64_t{state.counters.get(counter::steps + 1)} << 32u | state.counters.get(counter::steps),
        .hash = hash,
        .state = gather_state(state, contents),
    };
    image.diverged = Fault(state.counters.get(counter::failure)) == Fault::NotFinite && !is_sound(image);
    return std::make_shared<const WorldImage>(std::move(image));
}

ImageLoader::ImageLoader(Host& host, std::span<const WorldImage* const> images) : host_(host) {
    Capacities room;
    std::vector<cairn::Shape> shapes;
    std::vector<GeometryPart> meshes;
    std::unordered_set<const Registry*> seen;
    for (const WorldImage* image : images) {
        check_unread_events(*image, host.storage().options().events);
        const Registry& registry = *image->contents.registry;
        room.bodies = max(room.bodies, registry.body_ids().extent_after(0));
        room.colliders = max(room.colliders, registry.collider_ids().extent_after(0));
        room.pairs = max(room.pairs, u32(image->state.pairs.size()));
        room.contacts = max(room.contacts, u32(image->state.contacts.size()));
        room.joints = max(room.joints, image->contents.joints->ids().extent_after(0));
        const ArticulationRegistry& articulations = *image->contents.articulations;
        room.articulations = max(room.articulations, articulations.ids().extent_after(0));
        for (const auto array : link_arrays)
            room.links.*array = max(room.links.*array, articulations.room().*array);
        room.dofs = {max(room.dofs.rows, articulations.dofs().rows),
                     max(room.dofs.columns, articulations.dofs().columns)};
        room.controllers = larger_of(room.controllers, image->contents.controllers->room());
        const DeformableRegistry& deformables = *image->contents.deformables;
        for (const auto array : deformable_arrays)
            room.deformables.*array = max(room.deformables.*array, deformables.room().*array);
        for (const u32 id : deformables.live()) meshes.push_back(geometry_of(mesh_of(deformables[id].desc)));
        for (const auto array : continuum_arrays)
            room.continuum.*array = max(room.continuum.*array, image->contents.continuum->room().*array);
        room.features |= image->contents.features;
        if (!seen.insert(&registry).second) continue;
        for_each_collider(registry, [&](const Registry::ColliderEntry& collider) {
            if (geometry_key(collider.desc.shape) != nullptr) shapes.push_back(collider.desc.shape);
        });
    }
    new_geometry_ = host.make_room(room, shapes, meshes);
}

Contents ImageLoader::load(const WorldImage& image, const State& state) {
    Contents contents = copies_.copy(image.contents, &host_.geometry());
    scatter_state(image.state, contents, image.steps, state);
    return contents;
}

SharedImage capture(Simulation& world) {
    const std::uint64_t hash = read_hash(world);
    HostArrays arrays(world.host(), world.number(), 1);
    arrays.download(world.host().storage().allocations());
    return ImageMaker().make(world.contents(), arrays.state_of(world.number()), hash);
}

void restore(Simulation& world, const WorldImage& image) {
    if (image.diverged) refuse("the snapshot's world has diverged: its state is not finite");
    Host& host = world.host();
    host.check_settings(image.contents.settings);
    host.drain();
    ImageLoader loader(host, std::array{&image});
    const HostArrays arrays(host, world.number(), 1);
    world.replace(loader.load(image, arrays.state_of(world.number())), image.steps,
                  [&](const Arrays& /*on_device*/) { arrays.upload(); });
}

}  // namespace cairn::core
