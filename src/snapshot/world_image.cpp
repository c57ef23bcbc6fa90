#include "snapshot/world_image.hpp"

#include <cairn/error.hpp>

#include "snapshot/host_arrays.hpp"
#include "snapshot/stored_contents.hpp"
#include "world/inspection.hpp"

namespace cairn::core {
namespace {

/// Calls `visit` with each live collider's entry.
template <class SomeRegistry, class Visit>
void for_each_collider(SomeRegistry& registry, Visit visit) {
    for (u32 id = 0; id < registry.collider_ids().extent_after(0); ++id) {
        if (registry.contains(registry.collider_handle(id))) visit(registry.collider(id));
    }
}

/// Returns the leases of the geometry that is new to the host.
std::vector<GeometryLease> make_room(Host& host, const WorldImage& image) {
    const std::size_t events = image.state.events.events.size();
    if (events > host.storage().options().events) {
        throw Error(ErrorCode::OutOfMemory, "the snapshot has " + std::to_string(events) +
                                                " unread events, but the cap on events is " +
                                                std::to_string(host.storage().options().events));
    }
    const Registry& registry = *image.contents.registry;
    std::vector<cairn::Shape> shapes;
    for_each_collider(registry, [&](const Registry::ColliderEntry& collider) {
        if (geometry_key(collider.desc.shape) != nullptr) shapes.push_back(collider.desc.shape);
    });
    return host.make_room({.bodies = registry.body_ids().extent_after(0),
                           .colliders = registry.collider_ids().extent_after(0),
                           .pairs = u32(image.state.pairs.size()),
                           .contacts = u32(image.state.contacts.size()),
                           .joints = image.contents.joints->ids().extent_after(0),
                           .features = image.contents.features},
                          shapes);
}

}  // namespace

std::size_t WorldImage::memory_bytes() const {
    return sizeof *this + state.memory_bytes() +
           contents.registry->body_ids().extent_after(0) * sizeof(Registry::BodyEntry) +
           contents.registry->collider_ids().extent_after(0) * sizeof(Registry::ColliderEntry) +
           contents.joints->ids().extent_after(0) * sizeof(JointRegistry::Entry);
}

void describe(Archive& io, WorldImage& image) {
    io.whole(image, image.steps, image.hash, image.contents, unstored(image.state));
    (void)io.floats_were_finite();
    io(image.state);
    require(io.floats_were_finite(), "the world's state is not finite");
    if (!io.reading()) return;
    check_state(image.state, image.contents, image.steps);
    image.contents.shape_kinds = image.state.shape_kinds();
}

void describe(Archive& io, std::shared_ptr<const WorldImage>& image) {
    io.once(image, image.get(), [&] {
        if (!io.reading()) return io.write(*image);
        image = std::make_shared<const WorldImage>(io.read<WorldImage>());
    });
}

Registry without_leases(const Registry& registry) {
    Registry copy = registry;
    for_each_collider(copy, [](Registry::ColliderEntry& collider) { collider.geometry.reset(); });
    return copy;
}

std::shared_ptr<const WorldImage> capture(Simulation& world) {
    auto image = std::make_shared<WorldImage>();
    image->hash = read_hash(world);
    image->steps = world.steps();
    image->contents = world.contents();
    image->contents.registry = CopyOnWrite(without_leases(world.registry()));
    image->contents.joints = CopyOnWrite(world.joints());

    HostArrays arrays(world.host().storage());
    arrays.download(world.host().device(), world.number());
    image->state = gather_state(arrays.state(), image->contents);
    return image;
}

void restore(Simulation& world, const WorldImage& image) {
    Host& host = world.host();
    host.check_settings(image.contents.settings);
    host.drain();
    const std::vector<GeometryLease> new_geometry = make_room(host, image);

    // Worlds on other threads may use the same image, so this one takes copies.
    Contents contents = image.contents;
    contents.joints.own();
    for_each_collider(contents.registry.own(), [&](Registry::ColliderEntry& collider) {
        collider.geometry = host.geometry().lease_for_collider(collider.desc.shape);
    });

    const HostArrays arrays(host.storage());
    scatter_state(image.state, contents, image.steps, arrays.state());
    world.replace(std::move(contents), image.steps,
                  [&](const Arrays& /*on_device*/) { arrays.upload(host.device(), world.number()); });
}

}  // namespace cairn::core
