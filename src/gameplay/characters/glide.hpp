/// Collide and slide: one leg of a character's move.
///
/// The shape that is swept is the character's own, grown by its skin. It is left a little more than a sweep's
/// tolerance clear of all that it meets, so that it passes over seams without a hit.
#pragma once

#include "gameplay/surroundings.hpp"
#include "state/characters.hpp"

namespace cairn::core {

enum class Leg : u32 {
    Ride,     ///< With its ground.
    Recover,  ///< Out of the static bodies that it overlaps.
    Shrink,   ///< Likewise of moving ones, which only finds the way for the next.
    Yield,    ///< That way, as far as static bodies let it.
    Walk,
    Lift,  ///< This and the next two try the same way over a step.
    Cross,
    Land,
    Snap,  ///< Down to ground that has fallen away.
    Fly,   ///< Up or down, through the air.
    Done,
};

CAIRN_INLINE Among met_in(Leg leg) {
    if (leg == Leg::Shrink) return Among::Moving;
    return leg == Leg::Recover || leg == Leg::Yield ? Among::Static : Among::All;
}

/// Where a leg has taken the character, from where its move began, and what it has met.
struct Glide {
    Vec3 at;
    Foothold foothold;
    Encounter ground;  ///< If it is firm, with the normal of the face, even at an edge.
    Encounter obstacle;
};

CAIRN_INLINE Glide glide_from(const Vec3& at) { return {at, Foothold::None, no_encounter(), no_encounter()}; }

CAIRN_INLINE Vec3 without_part_into(const Vec3& v, const Vec3& normal) {
    return v - min(dot(v, normal), 0.0f) * normal;
}

CAIRN_INLINE Shape grown(const Shape& shape, float skin) {
    const bool is_box = shape.kind == ShapeKind::Box;
    Shape larger = shape;
    larger.size += Vec3{skin, is_box ? skin : 0.0f, skin};
    larger.core_reach += is_box ? 2.0f * skin : 0.0f;
    larger.reach += 2.0f * skin;
    larger.inner_radius += skin;
    return larger;
}

struct Glider {
    Surroundings around;
    CharacterBuild build;
    Seeker seeker;
    Shape shape;
    Transform pose;  ///< Of the shape, where the move began.

    CAIRN_INLINE float tolerance() const { return 0.05f * build.skin; }
    CAIRN_INLINE float rise_of(const Vec3& v) const { return dot(v, build.up); }
    CAIRN_INLINE Vec3 level_part(const Vec3& v) const { return v - rise_of(v) * build.up; }
    CAIRN_INLINE bool is_walkable(const Vec3& normal) const { return rise_of(normal) >= build.least_rise; }
    CAIRN_INLINE float lacking_gap(const Encounter& met) const { return 1.5f * tolerance() - met.separation; }

    /// The ways of `Walk` and `Cross` are level, and follow the slope of `floor`. `ignored` is a body.
    CAIRN_INLINE Glide glide(Leg leg, const Vec3& from, const Vec3& way, const Vec3& floor,
                             u32 ignored) const {
        const bool walks = leg == Leg::Walk || leg == Leg::Cross;
        const bool unsticks = leg == Leg::Recover || leg == Leg::Shrink;
        const bool descends = !walks && leg != Leg::Ride && rise_of(way) < 0.0f;
        Glide result = glide_from(from);
        Vec3 rest = way;
        Vec3 slope = floor;
        Vec3 last_plane = splat(0.0f);
        for (u32 bounce = 0; bounce < max_character_bounces; ++bounce) {
            const Vec3 shift = walks ? rest - (dot(rest, slope) / rise_of(slope)) * build.up : rest;
            if (!unsticks && length_squared(shift) == 0.0f) break;
            const Transform start = {pose.rotation, pose.position + result.at};
            const Encounter met = around.first_in(seeker, {shape, start, shift, tolerance(), ignored,
                                                           unsticks ? 2.0f * build.skin : 0.0f, met_in(leg)});
            result.at += met.time * shift;
            if (met.collider == none) break;
            if (unsticks) {
                result.at += way_out(met, start);
                if (!is_walkable(met.normal)) result.obstacle = met;
                continue;
            }
            if (descends && lands(result, met)) break;

            result.at += clamp(lacking_gap(met), 0.0f, 3.0f * tolerance()) * met.normal;
            rest = (1.0f - met.time) * rest;
            if (walks && is_walkable(met.normal)) {
                slope = met.normal;
                continue;
            }
            if (!descends) result.obstacle = met;
            if (leg == Leg::Lift || leg == Leg::Land) break;

            // To a walker, all that is too steep is an upright wall.
            const Vec3 plane =
                walks ? normalize_or(level_part(met.normal), normalize_or(-rest, build.up)) : met.normal;
            const Vec3 onwards = slid(rest, plane, last_plane, way);
            if (descends && bounce != 0u && rise_of(onwards) > 0.01f * rise_of(rest)) {
                // It is wedged between steep faces, and might never get out if it could not jump.
                result.foothold = Foothold::Firm;
                result.ground.normal = build.up;
                break;
            }
            // In a corner it would go to and fro by the sweep's tolerance.
            if (walks && length_squared(onwards) == 0.0f &&
                dot(result.at - from, way) < tolerance() * length(way))
                result.at = from;
            rest = onwards;
            last_plane = plane;
        }
        return result;
    }

    /// Deep in a height field, the shortest way out of one triangle leads into the next, so it goes up.
    CAIRN_INLINE Vec3 way_out(const Encounter& met, const Transform& place) const {
        const Geometry geometry = around.colliders.geometry;
        const Shape other = around.colliders.records[met.collider].shape;
        if (met.separation < -2.0f * build.skin && other.kind == ShapeKind::Mesh &&
            mesh_layout(other, geometry).is_field()) {
            const Encounter surface = around.pierce(
                met.collider, seeker, place.position + shape.reach * build.up, -build.up, 2.0f * shape.reach);
            const Aabb box = shape_bounds(shape, {place.rotation, splat(0.0f)}, geometry);
            const float depth = rise_of(surface.point - place.position) + dot(box.high, abs(build.up));
            if (surface.collider != none && depth > build.skin) return depth * build.up;
        }
        return lacking_gap(met) * met.normal;
    }

    /// Along the plane, or along its crease with the last, but never back.
    CAIRN_INLINE Vec3 slid(const Vec3& rest, const Vec3& plane, const Vec3& last_plane,
                           const Vec3& way) const {
        Vec3 onwards = without_part_into(rest, plane);
        if (dot(onwards, last_plane) < 0.0f && dot(plane, last_plane) < 0.999f) {
            const Vec3 crease = normalize_or(cross(plane, last_plane), splat(0.0f));
            onwards = dot(rest, crease) * crease;
        }
        return dot(onwards, way) > 0.0f ? onwards : splat(0.0f);
    }

    /// Notes the ground, and returns whether it is firm.
    CAIRN_INLINE bool lands(Glide& result, const Encounter& met) const {
        const float rise = rise_of(met.normal);
        result.foothold = Foothold::Steep;
        result.ground = met;
        if (rise < least_foothold) return false;
        const Vec3 face = is_walkable(met.normal) ? met.normal : face_behind(met);
        if (!is_walkable(face)) return false;
        result.foothold = Foothold::Firm;
        result.ground.normal = face;
        // Straight up, or it would creep down a slope.
        result.at += (min(lacking_gap(met), build.skin) / rise) * build.up;
        return true;
    }

    /// A round foot on an edge has a steep normal. What counts is the face just beyond.
    CAIRN_INLINE Vec3 face_behind(const Encounter& met) const {
        const Vec3 inward = normalize_or(level_part(-met.normal), splat(0.0f));
        const Vec3 above = met.point + (0.25f * build.skin) * inward + build.skin * build.up;
        return around.pierce(met.collider, seeker, above, -build.up, 2.0f * build.skin).normal;
    }
};

}  // namespace cairn::core
