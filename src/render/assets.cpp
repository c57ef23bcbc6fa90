#include "render/assets.hpp"

#include <bit>
#include <cairn/error.hpp>

#include "scene/record/identity.hpp"

namespace cairn::render {
namespace {

using core::scene::identity_of;
using core::scene::shape_identity;

WGPUAddressMode address_mode(Wrap wrap) {
    if (wrap == Wrap::Clamp) return WGPUAddressMode_ClampToEdge;
    return wrap == Wrap::Mirror ? WGPUAddressMode_MirrorRepeat : WGPUAddressMode_Repeat;
}

}  // namespace

Assets::Assets(const Graphics& graphics)
    : graphics_(graphics),
      texture_layout_(graphics.layout({Binding::Texture, Binding::Filter})),
      white_(upload({uvec2(1), {255, 255, 255, 255}})) {}

const Geometry& Assets::find_or_upload(const std::string& identity, const auto& source, const auto& make) {
    if (const auto known = geometries_.find(identity); known != geometries_.end()) {
        known->second.wanted = true;
        return known->second.geometry;
    }
    const Triangles triangles = make();
    Geometry geometry{.count = static_cast<u32>(triangles.indices.size())};
    graphics_.fill(geometry.vertices, WGPUBufferUsage_Vertex, triangles.vertices);
    graphics_.fill(geometry.indices, WGPUBufferUsage_Index, triangles.indices);
    for (const Vertex& vertex : triangles.vertices) geometry.bounds.add(vertex.position);
    return geometries_.emplace(identity, Entry{std::move(geometry), source}).first->second.geometry;
}

const Geometry& Assets::surface(const Shape& shape, Detail detail) {
    return find_or_upload('s' + identity_of(detail) + shape_identity(shape), shape,
                          [&] { return triangles_of(tessellate(shape, detail.segments, detail.reach)); });
}

const Geometry& Assets::outline(const Shape& shape, Detail detail) {
    return find_or_upload('o' + identity_of(detail) + shape_identity(shape), shape, [&] {
        return outline_of(shape, tessellate(shape, detail.segments, detail.reach));
    });
}

const Geometry& Assets::primitive(const std::shared_ptr<const SceneMesh>& mesh, std::size_t index,
                                  std::span<const float> morph_weights) {
    std::string identity = 'p' + identity_of(reinterpret_cast<std::uintptr_t>(mesh.get()), index);
    for (const float weight : morph_weights) identity += identity_of(weight);
    return find_or_upload(identity, mesh,
                          [&] { return triangles_of(mesh->primitives[index], morph_weights); });
}

void Assets::sweep() {
    for (auto entry = geometries_.begin(); entry != geometries_.end();)
        entry = std::exchange(entry->second.wanted, false) ? std::next(entry) : geometries_.erase(entry);
}

Image Assets::upload(Pixels pixels) const {
    const auto longer_side = [&] { return std::max(pixels.size.x, pixels.size.y); };
    while (longer_side() > graphics_.gpu().limits().maxTextureDimension2D) pixels = halved(pixels);
    const u32 levels = std::bit_width(longer_side());
    Image image = graphics_.image({.size = pixels.size,
                                   .format = WGPUTextureFormat_RGBA8UnormSrgb,
                                   .usage = WGPUTextureUsage_TextureBinding | WGPUTextureUsage_CopyDst,
                                   .levels = levels});
    for (u32 level = 0; level < levels; ++level) {
        if (level > 0) pixels = halved(pixels);
        graphics_.write(image, level, pixels);
    }
    return image;
}

const Image& Assets::image_of(const Appearance& appearance) {
    if (!appearance.texture || !appearance.texture->bytes) return white_;
    const auto [place, is_new] = images_.try_emplace(appearance.texture->bytes);
    try {
        if (is_new) place->second = upload(decode_image(*place->first));
    } catch (const Error& error) {
        if (error.code() != ErrorCode::InvalidArgument) throw;
        warnings_.push_back("the texture of material \"" + appearance.name +
                            "\" is not shown: " + error.what());
    }
    return place->second.view ? place->second : white_;
}

const BindGroup& Assets::texture(const Appearance& appearance) {
    const Image& image = image_of(appearance);
    const Texture use = appearance.texture.value_or(Texture{});
    BindGroup& group =
        textures_[identity_of(reinterpret_cast<std::uintptr_t>(&image), use.wrap_u, use.wrap_v, use.nearest)];
    if (group) return group;
    const Sampler sampler = graphics_.sampler([&](WGPUSamplerDescriptor& descriptor) {
        descriptor.addressModeU = address_mode(use.wrap_u);
        descriptor.addressModeV = address_mode(use.wrap_v);
        descriptor.magFilter = use.nearest ? WGPUFilterMode_Nearest : WGPUFilterMode_Linear;
        descriptor.maxAnisotropy = use.nearest || graphics_.gpu().info().software ? 1 : 8;
    });
    return group = graphics_.group(texture_layout_, {image, sampler});
}

}  // namespace cairn::render
