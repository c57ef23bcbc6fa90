#include "io/robots/masses.hpp"

#include <algorithm>

namespace cairn::robots {
namespace {

using core::cooking::PrincipalAxes;

/// Of a unit mass at a point, about the origin: |r|² 1 - r rᵀ
Tensor inertia_of_point(Vector r) { return dot(r, r) * Tensor{{1, 1, 1}} + -1 * outer(r); }

/// Moments are sums of second moments, A = ∫y² + ∫z² and so on, of which none can be negative. So no moment
/// is, and none exceeds the sum of the others.
std::optional<Vector> mended(Vector moments) {
    const double half_sum = (moments.x + moments.y + moments.z) / 2;
    const Vector spread = Vector{half_sum, half_sum, half_sum} - moments;
    // A plate or a rod is on the border, and files round their figures.
    if (std::min({spread.x, spread.y, spread.z}) >= -1e-3 * std::abs(half_sum) &&
        std::min({moments.x, moments.y, moments.z}) >= 0)
        return std::nullopt;
    const double x = std::max(spread.x, 0.0), y = std::max(spread.y, 0.0), z = std::max(spread.z, 0.0);
    return Vector{y + z, z + x, x + y};
}

MassDesc mass_of(const Inertia& inertia, const Link& head, Notices& notices) {
    const auto [moments, rotation] = principal_axes(inertia.tensor);
    const auto at_least = [&](double moment) {
        if (moment > 0) return moment;
        notices.add(NoticeKind::Assumed, head.label,
                    "a moment of inertia is zero, so the mass is spread 1 mm from that axis");
        return 1e-6 * inertia.mass;
    };
    return {.mass = static_cast<float>(inertia.mass),
            .center_of_mass = narrow(inertia.center),
            .inertia = narrow(Vector{at_least(moments.x), at_least(moments.y), at_least(moments.z)}),
            .inertia_rotation = narrow(rotation)};
}

/// For a body without mass that nothing else steadies, which any force would accelerate without bound.
MassDesc stand_in_mass(const Link& head, bool collides, Notices& notices) {
    notices.add(NoticeKind::Assumed, head.label,
                collides ? "it moves but has no mass, so it weighs as its colliders do at 1,000 kg/m³"
                         : "it moves but has no mass, so it weighs 1 g");
    return collides ? MassDesc{} : MassDesc{1e-3f, Vec3{}, Vec3{1e-6f, 1e-6f, 1e-6f}};
}

}  // namespace

Inertia operator*(const Frame& frame, const Inertia& inertia) {
    return {inertia.mass, frame * inertia.center, rotate(frame.rotation, inertia.tensor)};
}

Inertia operator+(const Inertia& a, const Inertia& b) {
    if (a.mass == 0 || b.mass == 0) return a.mass == 0 ? b : a;
    const double mass = a.mass + b.mass;
    return {mass, (a.mass * a.center + b.mass * b.center) / mass,
            a.tensor + b.tensor + a.mass * b.mass / mass * inertia_of_point(a.center - b.center)};
}

void mend_inertias(Robot& robot) {
    for (Link& link : robot.links) {
        auto& [mass, center, tensor] = link.inertia;
        const double size = mass + length(center) + length(tensor.diagonal) + length(tensor.products);
        if (mass < 0 || !std::isfinite(static_cast<float>(size))) {
            throw Error(ErrorCode::InvalidFile,
                        link.label + (mass < 0 ? ": the mass is negative" : ": the inertia is not finite"));
        }
        if (mass == 0) continue;
        const PrincipalAxes axes = principal_axes(tensor);
        if (const std::optional<Vector> moments = mended(axes.values)) {
            tensor = rotate(axes.rotation, Tensor{*moments});
            robot.notices.add(NoticeKind::Assumed, link.label,
                              "the inertia is impossible, with a principal moment that is negative or more "
                              "than the sum of the others, so the smaller ones are raised");
        }
    }
}

std::vector<NodeBody> weigh_bodies(const Robot& robot, const std::vector<Weld>& welds, Notices& notices) {
    struct Sum {
        Inertia inertia{};
        double weight = 0;  ///< The mass that gravity pulls.
        bool collides = false;
    };
    std::vector<Sum> sums(welds.size());
    for (std::size_t i = 0; i < welds.size(); ++i) {
        const Link& link = robot.links[i];
        Sum& sum = sums[welds[i].head];
        sum.inertia = sum.inertia + welds[i].in_head * link.inertia;
        sum.weight += link.gravity_scale * link.inertia.mass;
        if (!welds[i].is_static && link.inertia.mass > 0 &&
            link.gravity_scale != robot.links[welds[i].head].gravity_scale) {
            notices.add(NoticeKind::Approximated, link.label,
                        "welded bodies share the mean of their gravity compensation");
        }
    }
    for (const Part& part : robot.parts) sums[welds[part.link].head].collides |= part.collides;

    const std::vector<bool> bears = find_bearers(robot);
    std::vector<NodeBody> bodies(welds.size());
    for (std::size_t i = 0; i < welds.size(); ++i) {
        const Link& link = robot.links[i];
        const Sum& sum = sums[i];
        if (link.attachment == Attachment::Welded || link.attachment == Attachment::Kinematic) {
            bodies[i].motion = welds[i].is_static ? Motion::Static : Motion::Kinematic;
        } else if (sum.inertia.mass > 0) {
            bodies[i].mass = mass_of(sum.inertia, link, notices);
            bodies[i].gravity_scale = static_cast<float>(sum.weight / sum.inertia.mass);
        } else {
            const bool is_carried = link.attachment == Attachment::Jointed && bears[i];
            bodies[i].mass = is_carried ? massless : stand_in_mass(link, sum.collides, notices);
        }
    }
    return bodies;
}

}  // namespace cairn::robots
