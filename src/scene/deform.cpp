#include "scene/deform.hpp"

#include <algorithm>

namespace cairn::core::scene {
namespace {

Affine weighted_sum(const Affine& sum, double weight, const Affine& map) {
    const Matrix &a = sum.linear, &b = map.linear;
    return {{a.x + weight * b.x, a.y + weight * b.y, a.z + weight * b.z},
            sum.translation + weight * map.translation};
}

/// Quantised weights rarely add up to one, so they are normalised. With none, the vertex stays.
Affine blend_joints(std::span<const Influence> influences, std::span<const Affine> palette) {
    double total = 0;
    for (const Influence& influence : influences) total += influence.weight;
    if (total == 0) return {};
    Affine sum{.linear = scaling({})};
    for (const auto [joint, weight] : influences) {
        if (weight != 0) sum = weighted_sum(sum, weight / total, palette[joint]);
    }
    return sum;
}

Vec3 mapped_normal(const Matrix& map, Vec3 normal) {
    const Vector turned = cofactors(map) * widen(normal);
    if (!(length(turned) > 0)) return normal;
    return narrow((determinant(map) < 0 ? -1 : 1) * normalize(turned));
}

}  // namespace

std::span<const float> morph_weights(const SceneDesc& desc, const NodeDesc& node) {
    return node.weights.empty() && node.mesh ? desc.meshes[*node.mesh]->weights : node.weights;
}

Deformed deform(const Primitive& primitive, std::span<const float> weights, std::span<const Affine> palette) {
    Deformed result{primitive.positions, primitive.normals};
    for (std::size_t target = 0; target < std::min(weights.size(), primitive.morph_targets.size());
         ++target) {
        if (weights[target] == 0) continue;
        const std::vector<Vec3>& shifts = primitive.morph_targets[target];
        for (std::size_t i = 0; i < shifts.size(); ++i)
            result.positions[i] = narrow(widen(result.positions[i]) + weights[target] * widen(shifts[i]));
    }
    if (palette.empty() || primitive.influences.empty()) return result;

    const std::size_t each = primitive.influences.size() / primitive.positions.size();
    for (std::size_t i = 0; i < result.positions.size(); ++i) {
        const Affine map = blend_joints(std::span(primitive.influences).subspan(i * each, each), palette);
        result.positions[i] = narrow(map * widen(result.positions[i]));
        if (!result.normals.empty()) result.normals[i] = mapped_normal(map.linear, result.normals[i]);
    }
    return result;
}

Affine inverse_bind(const Skin& skin, std::size_t joint) {
    return skin.inverse_binds.empty() ? Affine{} : to_affine(skin.inverse_binds[joint]);
}

}  // namespace cairn::core::scene
