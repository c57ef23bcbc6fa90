#include "io/robots/parts.hpp"

#include <algorithm>

namespace cairn::robots {
namespace {

template <class Item>
std::uint32_t appended(std::vector<Item>& list, Item item) {
    list.push_back(std::move(item));
    return static_cast<std::uint32_t>(list.size() - 1);
}

template <class Item, class Key>
std::uint32_t shared_in(std::vector<Item>& list, const Item& item, const Key& key) {
    const auto found = std::ranges::find(list, key(item), key);
    return found == list.end() ? appended(list, item) : static_cast<std::uint32_t>(found - list.begin());
}

/// A plane's size is for show.
Shape solid_of(const Shape& shape) { return std::holds_alternative<Plane>(shape) ? Plane{} : shape; }

}  // namespace

void PartWriter::write(const Part& part, std::uint32_t filter, NodeIndex node) {
    if (part.appearance) scene_.nodes[node].mesh = mesh_of(part);
    if (!part.collides) return;

    const auto* shape = std::get_if<Shape>(&part.geometry);
    const auto key = [](const Material& m) {
        return std::tuple(m.friction, m.rolling_resistance, m.friction_combine);
    };
    scene_.nodes[node].colliders.push_back(
        {.geometry = shape ? ColliderGeometry{SharedShape{appended(scene_.shapes, solid_of(*shape))}}
                           : FromMesh{mesh_of(part), Fit::Hull},
         .material = shared_in(scene_.materials, part.material, key),
         .filter = filter,
         .surface_velocity = part.surface_velocity});
}

std::uint32_t PartWriter::mesh_of(const Part& part) {
    std::optional<std::uint32_t> appearance;
    if (part.appearance) appearance = index_of(*part.appearance);
    const auto add = [&](SceneMesh mesh) {
        return appended(scene_.meshes, std::make_shared<const SceneMesh>(std::move(mesh)));
    };

    if (const auto* shape = std::get_if<Shape>(&part.geometry)) {
        constexpr std::uint32_t segments = 24;
        Primitive primitive = tessellate(*shape, segments);
        primitive.appearance = appearance;
        return add({.name = part.name, .primitives = {std::move(primitive)}});
    }

    const Surface& surface = *std::get<std::shared_ptr<const Surface>>(part.geometry);
    const auto [place, is_new] = meshes_.try_emplace({&surface, appearance});
    if (is_new) {
        SceneMesh mesh = surface.mesh;
        for (std::size_t i = 0; appearance && i < mesh.primitives.size(); ++i) {
            const std::optional<Appearance>& own = surface.appearances[i];
            mesh.primitives[i].appearance = own ? index_of(*own) : appearance;
        }
        place->second = add(std::move(mesh));
    }
    return place->second;
}

std::uint32_t PartWriter::index_of(const Appearance& appearance) {
    return shared_in(scene_.appearances, appearance, [](const Appearance& a) {
        return std::tuple(a.name, a.color, a.texture ? a.texture->bytes : nullptr);
    });
}

}  // namespace cairn::robots
