/// Time samples, as the tracks of one animation.
#include <pxr/usd/usdGeom/xformable.h>

#include "io/usd/nodes.hpp"

namespace cairn::usd {
namespace {

/// Between keys a track takes the shorter way round, where USD's angles may make any number of turns.
constexpr double degrees_per_key = 5;
constexpr double most_keys_between_samples = 10'000;

/// The start, and the samples after it.
std::vector<double> from_start(const Reading& in, std::vector<double> times) {
    std::erase_if(times, [&](double time) { return time <= in.start.GetValue(); });
    times.insert(times.begin(), in.start.GetValue());
    return times;
}

/// The most that any of the prim's Euler angles changes, in degrees.
double largest_turn(const std::vector<UsdGeomXformOp>& ops, double from, double to) {
    double largest = 0;
    for (const UsdGeomXformOp& op : ops) {
        if (op.GetOpType() < UsdGeomXformOp::TypeRotateX || op.GetOpType() > UsdGeomXformOp::TypeRotateZYX)
            continue;
        const auto angles = [&](double time) {
            const double one = value_of<double>(op.GetAttr(), time).value_or(0);
            return value_of<GfVec3d>(op.GetAttr(), time).value_or(GfVec3d(one, 0, 0));
        };
        largest = std::max(largest, (angles(to) - angles(from)).GetLength());
    }
    return largest;
}

std::vector<double> key_times(const Reading& in, const UsdGeomXformable& xformable) {
    bool resets = false;
    const std::vector<UsdGeomXformOp> ops = xformable.GetOrderedXformOps(&resets);
    std::vector<double> samples, times;
    xformable.GetTimeSamples(&samples);
    for (const double time : from_start(in, samples)) {
        const double last = times.empty() ? time : times.back();
        const int pieces = int(
            std::min(std::ceil(largest_turn(ops, last, time) / degrees_per_key), most_keys_between_samples));
        for (int piece = 1; piece < pieces; ++piece)
            times.push_back(std::lerp(last, time, double(piece) / pieces));
        times.push_back(time);
    }
    return times;
}

/// Returns whether the values change, without which there is no track.
bool add_track(Reading& in, NodeIndex node, const char* property, Interpolation interpolation,
               const std::vector<double>& codes, std::vector<float> values) {
    const std::size_t width = values.size() / codes.size();
    if (std::equal(values.begin() + std::ptrdiff_t(width), values.end(), values.begin())) return false;
    if (!std::ranges::all_of(values, [](float value) { return std::isfinite(value); }))
        throw Error(ErrorCode::InvalidFile, "a time sample is not finite");
    const double rate = in.stage->GetTimeCodesPerSecond();
    if (!(rate > 0))
        throw Error(ErrorCode::InvalidFile, "its time samples need timeCodesPerSecond above zero");

    Track track{"/nodes/" + std::to_string(node) + '/' + property, interpolation, {}, std::move(values)};
    for (const double code : codes) track.times.push_back(narrow((code - in.start.GetValue()) / rate));
    if (in.scene.animations.empty()) in.scene.animations.push_back({.name = "timeline", .autoplay = true});
    in.scene.animations[0].tracks.push_back(std::move(track));
    return true;
}

/// Decomposing leaves rounding noise in a scale, and each change of it would refit the node's colliders.
bool is_same_scale(Vec3 a, Vec3 b) { return length(widen(a) - widen(b)) <= 1e-6 * length(widen(a)); }

}  // namespace

bool animate_transform(Reading& in, const UsdPrim& prim, NodeIndex node) {
    const UsdGeomXformable xformable(prim);
    const std::vector<double> times = key_times(in, xformable);
    const Vec3 first_scale = in.scene.nodes[node].transform.scale;
    std::vector<float> translations, rotations, scales;
    for (const double time : times) {
        GfMatrix4d matrix(1);
        bool resets = false;
        xformable.GetLocalTransformation(&matrix, &resets, time);
        const auto [transform, exact] = decompose(in.to_affine(matrix));
        if (!exact) {
            in.note(NoticeKind::Unsupported, prim.GetPath(),
                    "a sheared transform cannot be animated, so it stays still");
            return false;
        }
        const Vec3 t = transform.translation,
                   s = is_same_scale(first_scale, transform.scale) ? first_scale : transform.scale;
        const Quat q = transform.rotation;
        translations.insert(translations.end(), {t.x, t.y, t.z});
        rotations.insert(rotations.end(), {q.x, q.y, q.z, q.w});
        scales.insert(scales.end(), {s.x, s.y, s.z});
    }
    const bool shifts =
        add_track(in, node, "translation", Interpolation::Linear, times, std::move(translations));
    const bool turns = add_track(in, node, "rotation", Interpolation::Linear, times, std::move(rotations));
    const bool grows = add_track(in, node, "scale", Interpolation::Linear, times, std::move(scales));
    return shifts || turns || grows;
}

void animate_visibility(Reading& in, const UsdPrim& prim, NodeIndex node) {
    const UsdAttribute visibility = UsdGeomImageable(prim).GetVisibilityAttr();
    std::vector<double> times;
    visibility.GetTimeSamples(&times);
    times = from_start(in, times);
    std::vector<float> shown;
    shown.reserve(times.size());
    for (const double time : times)
        shown.push_back(value_of<TfToken>(visibility, time) == UsdGeomTokens->invisible ? 0 : 1);
    add_track(in, node, "visible", Interpolation::Step, times, std::move(shown));
}

}  // namespace cairn::usd
