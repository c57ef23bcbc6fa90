/// What nodes show: a Mesh for each primitive, and a preview surface for each appearance.
#include <algorithm>

#include "io/usda/meshes.hpp"
#include "scene/deform.hpp"

namespace cairn::usda {
namespace {

class VisualWriter {
public:
    explicit VisualWriter(Draft& draft)
        : draft_(draft), scene_(draft.scene), shared_(draft), materials_(scene_.appearances.size()) {}

    void run() {
        for (const NodeDesc& node : scene_.nodes) {
            if (!node.mesh || is_deformed(node)) continue;
            for (const Primitive& primitive : scene_.meshes[*node.mesh]->primitives)
                shared_.count_use(&primitive);
        }
        for (const NodeIndex node : draft_.hierarchy.order()) {
            if (scene_.nodes[node].mesh) write_mesh(node);
        }
    }

private:
    [[nodiscard]] bool is_deformed(const NodeDesc& node) const {
        const auto morphs = [](const Primitive& primitive) { return !primitive.morph_targets.empty(); };
        return node.skin || std::ranges::any_of(scene_.meshes[*node.mesh]->primitives, morphs);
    }

    /// Into the node's own frame.
    [[nodiscard]] std::vector<Affine> palette_of(NodeIndex node) const {
        if (!scene_.nodes[node].skin) return {};
        const Skin& skin = scene_.skins[*scene_.nodes[node].skin];
        const Affine to_node = inverse(draft_.placements[node].affine()).value_or(Affine{});
        std::vector<Affine> palette(skin.joints.size());
        for (std::size_t i = 0; i < palette.size(); ++i)
            palette[i] =
                to_node * draft_.placements[skin.joints[i]].affine() * core::scene::inverse_bind(skin, i);
        return palette;
    }

    void write_mesh(NodeIndex index) {
        const NodeDesc& node = scene_.nodes[index];
        const SceneMesh& mesh = *scene_.meshes[*node.mesh];
        const bool deformed = is_deformed(node);
        if (deformed)
            draft_.note(NoticeKind::Approximated, index,
                        "its skin or morph targets are written as they stand now");
        const std::vector<Affine> palette = palette_of(index);
        for (const Primitive& primitive : mesh.primitives) {
            if (primitive.indices.empty()) continue;
            Prim& prim = draft_.nodes[index].prim->add("def Mesh", mesh.name, "mesh");
            add_scale(prim, draft_.left_over(index));
            if (Prim* home = deformed
                                 ? &prim
                                 : shared_.home_of(&primitive, prim, mesh.name.empty() ? "mesh" : mesh.name))
                write_vertices(*home, primitive,
                               deform(primitive, core::scene::morph_weights(scene_, node), palette));
            if (!primitive.appearance) continue;
            if (scene_.appearances[*primitive.appearance].double_sided)
                prim.set("uniform bool doubleSided", "true");
            prim.apply("MaterialBindingAPI");
            prim.set("rel material:binding", material(*primitive.appearance).path());
        }
    }

    void write_vertices(Prim& prim, const Primitive& primitive, const core::scene::Deformed& vertices) const {
        const auto set_by_vertex = [&](const char* declaration, const auto& values) {
            if (values.empty()) return;
            prim.set(declaration, values);
            prim.add_to_line(" (\n    interpolation = \"vertex\"\n)");
        };
        write_faces(prim, vertices.positions, primitive.indices);
        set_by_vertex("normal3f[] normals", vertices.normals);

        // USD's pictures have their origin at the bottom.
        std::vector<std::array<float, 2>> texcoords = primitive.texcoords;
        for (std::array<float, 2>& texcoord : texcoords) texcoord[1] = 1 - texcoord[1];
        set_by_vertex("texCoord2f[] primvars:st", texcoords);

        const Color tint = primitive.appearance ? scene_.appearances[*primitive.appearance].color : Color{};
        std::vector<Color> colors = primitive.colors;
        for (Color& color : colors) color = {color.r * tint.r, color.g * tint.g, color.b * tint.b};
        constexpr const char* display_color = "color3f[] primvars:displayColor";
        set_by_vertex(display_color, colors);
        if (colors.empty() && primitive.appearance) prim.set(display_color, std::vector{tint});
    }

    Prim& material(std::uint32_t index) {
        if (materials_[index]) return *materials_[index];
        const Appearance& look = scene_.appearances[index];
        Prim& material = draft_.scope(draft_.materials, "Materials").add("def Material", look.name, "look");
        Prim& shader = material.add("def Shader", "surface");
        material.set("token outputs:surface.connect", shader.path(".outputs:surface"));
        shader.set_token("uniform token info:id", "UsdPreviewSurface");
        shader.set("color3f inputs:diffuseColor", look.color);
        shader.set("float inputs:metallic", look.metallic);
        shader.set("float inputs:roughness", look.roughness);
        if (look.transparency != Transparency::Opaque) shader.set("float inputs:opacity", look.color.a);
        if (look.transparency == Transparency::Mask)
            shader.set("float inputs:opacityThreshold", look.alpha_cutoff);
        shader.add_line("token outputs:surface");
        if (look.texture) {
            draft_.notices.add(NoticeKind::Unsupported, core::scene::label("materials", index, look.name),
                               "a .usda cannot hold a picture, so its texture is left out");
        }
        materials_[index] = &material;
        return material;
    }

    Draft& draft_;
    const SceneDesc& scene_;
    SharedMeshes shared_;
    std::vector<Prim*> materials_;
};

}  // namespace

void write_visuals(Draft& draft) { VisualWriter(draft).run(); }

}  // namespace cairn::usda
