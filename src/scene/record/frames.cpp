#include "scene/record/frames.hpp"

#include "geometry/cooking/tensor.hpp"

namespace cairn::core::scene {

bool moves_nothing(const Affine& map) {
    const Matrix identity, &m = map.linear;
    return length(map.translation) + length(m.x - identity.x) + length(m.y - identity.y) +
               length(m.z - identity.z) <
           1e-6;
}

NodeIndex add_frame(SceneDesc& desc, std::optional<NodeIndex> parent, const Affine& map) {
    const Decomposed whole = decompose(map);
    if (whole.exact || !inverse(map)) return desc.add_node({.parent = parent, .transform = whole.transform});

    // M = U S Vᵀ, where M Mᵀ = U S² Uᵀ. The upper node takes U S, and the lower Vᵀ, which only turns.
    const Matrix& m = map.linear;
    const auto [squares, axes] =
        cooking::principal_axes(cooking::outer(m.x) + cooking::outer(m.y) + cooking::outer(m.z));
    const Vector scale{std::sqrt(squares.x), std::sqrt(squares.y), std::sqrt(squares.z)};
    const Transform upper{narrow(map.translation), cooking::narrow(axes), narrow(scale)};
    const Matrix turn = inverse(to_affine(upper)).value_or(Affine{}).linear * m;
    const NodeIndex spacer = desc.add_node({.parent = parent, .transform = upper});
    return desc.add_node({.parent = spacer, .transform = decompose({.linear = turn}).transform});
}

}  // namespace cairn::core::scene
