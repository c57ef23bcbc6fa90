#pragma once

#include <array>
#include <map>
#include <mutex>
#include <optional>

#include "scene/hulls.hpp"
#include "scene/soup.hpp"

namespace cairn::core::scene {

/// What can be made of some geometry. Each hull or mesh is cooked when it is first wanted, and is shared by
/// all nodes that scale and mirror it alike but for the factors. Any thread may use it.
class MeshShape {
public:
    /// Throws if it has no points.
    explicit MeshShape(Soup soup);

    /// These two take any linear map, be it mirrored, sheared or flattening.
    [[nodiscard]] FittedShape hull(const Matrix& map) const;
    [[nodiscard]] FittedShape triangles(const Matrix& map) const;

    [[nodiscard]] const Soup& soup() const { return soup_; }
    [[nodiscard]] const Extents& extents() const { return extents_; }
    /// Of the sphere around the centre of the extents that holds all points.
    [[nodiscard]] double radius() const { return radius_; }
    /// `Box` or `Sphere` if the triangles bound one, and otherwise `Auto`.
    [[nodiscard]] Fit likeness() const { return likeness_; }

private:
    using Variants = std::map<std::array<double, 9>, FittedShape>;

    [[nodiscard]] Fit recognize() const;
    template <class Make>
    static const FittedShape& variant(Variants& variants, const Matrix& map, const Make& make);
    const FittedShape& mapped_hull(const Matrix& map) const;

    Soup soup_;
    Extents extents_;
    double radius_ = 0;
    Fit likeness_ = Fit::Auto;

    mutable std::mutex mutex_;
    mutable std::optional<Wrapping> wrapping_;
    mutable Variants hulls_, surfaces_;
};

}  // namespace cairn::core::scene
