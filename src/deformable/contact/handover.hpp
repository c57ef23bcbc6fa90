/// Makes the proxies of bodies and links at the start of a substep, and passes on what they get.
///
/// The solver starts each substep with the impulses of the last, so a proxy begins without the particles'
/// part of them. A loose body is handed the difference at the end. Links move each other, and so are handed
/// theirs after each part.
#pragma once

#include "deformable/contact/proxies.hpp"
#include "dynamics/articulations/scratch.hpp"

namespace cairn::core {

struct Movers {
    Bodies bodies;
    Workspace work;
    Proxies proxies;

    CAIRN_INLINE bool is_awake_link(u32 body) const {
        return has(bodies.flags(body), body_flag::awake | body_flag::link);
    }
    CAIRN_INLINE Skeleton skeleton_of(u32 link) const {
        return work.skeletons.at(bodies.links.skeleton(link));
    }
    CAIRN_INLINE u32 slot_of(u32 link) const {
        return skeleton_of(link).first_slot + bodies.links.index(link);
    }
    CAIRN_INLINE Reach reach_of_link(u32 link) const {
        return reach_of(work.skeletons.link(bodies.links.skeleton(link), bodies.links.index(link)));
    }
};

struct MeasureBodies {
    PartClock clock;
    Movers movers;
    Span<StepParameters> parameters;

    static constexpr u32 cpu_grain = 1024;

    CAIRN_KERNEL u32 size() const { return movers.bodies.active.size(); }

    CAIRN_KERNEL void operator()(u32 i) const {
        const Bodies& bodies = movers.bodies;
        const u32 body = bodies.active.at(i);
        if (!bodies.is_awake(body)) return;
        const Twist v = bodies.velocity(body);
        const float speed = length(v.linear) + bodies.properties[body].reach * length(v.angular);
        const u32 travel = bits_of(travel_at(speed, timing_of(parameters[0u], 1u)));
        atomic_store(movers.proxies.word(body, body_word::travel), travel);
        Atomic& top = clock.tallies.words[tally::top_travel];
        if (travel > atomic_load(top)) atomic_max(top, travel);
    }
};

/// Has the articulations stop between substeps, and work out how these links answer an impulse.
struct EnlistLinks {
    Movers movers;

    CAIRN_KERNEL u32 size() const { return movers.proxies.listed.size(); }

    CAIRN_KERNEL void operator()(u32 i) const {
        const u32 body = movers.proxies.listed.at(i);
        if (!movers.is_awake_link(body)) return;
        const Skeleton skeleton = movers.skeleton_of(body);
        movers.work.touch(skeleton, movers.bodies.links.index(body));
        atomic_store(movers.work.tally(skeleton.id, tally_word::shared), 1u);
        atomic_or(movers.bodies.counters.words[counter::shared_colors], 1u);
        atomic_add(movers.proxies.word(movers.bodies.links.leader(body), body_word::links), 1u);
    }
};

struct PlaceProxies {
    PartClock clock;
    Movers movers;
    Span<Forcing> forcings;
    u32 substep;

    CAIRN_KERNEL u32 size() const { return movers.proxies.listed.size(); }

    CAIRN_KERNEL void operator()(u32 i) const {
        const Bodies& bodies = movers.bodies;
        const u32 body = movers.proxies.listed.at(i);
        const u32 flags = bodies.flags(body);
        const BodyPose pose = bodies.poses[body];

        Proxy proxy = {};
        proxy.center = pose.center + pose.residual;
        proxy.rotation = pose.rotation;
        proxy.local_center = bodies.properties[body].local_center;
        proxy.reach = clamp(bodies.properties[body].reach, 1e-2f, 1e3f);
        proxy.is_static = u32((flags & (body_flag::dynamic | body_flag::kinematic)) == 0u);
        if (substep != 0u) proxy.last = movers.proxies.of[body].given;
        if (movers.is_awake_link(body)) {
            follow_link(proxy, body);
        } else if (has(flags, body_flag::awake)) {
            follow_body(proxy, body, flags);
        }
        proxy.mobility =
            trace(proxy.response.linear) + proxy.reach * proxy.reach * trace(proxy.response.angular);
        proxy.gain = (1.0f / float(clock.parts())) * (proxy.gain - proxy.response * proxy.last);
        proxy.velocity = proxy.velocity + proxy.gain;
        movers.proxies.of[body] = proxy;

        movers.proxies.drop_claims(body, body_word::claim);
    }

    CAIRN_INLINE void follow_body(Proxy& proxy, u32 body, u32 flags) const {
        const Bodies& bodies = movers.bodies;
        const Twist moved = bodies.displacement(body);
        proxy.center += moved.linear;
        if (!turns_in_substeps(flags)) proxy.rotation = rotation_by(moved.angular) * proxy.rotation;
        proxy.velocity = bodies.velocity(body);
        if (!has(flags, body_flag::dynamic)) return;

        const Forcing forcing = forcings[body];
        const Twist start =
            spatial((1.0f / forcing.linear_keep) * forcing.unconstrained.linear - forcing.linear_gain,
                    (1.0f / forcing.angular_keep) * forcing.unconstrained.angular - forcing.angular_gain);
        proxy.gain = proxy.velocity - start;
        proxy.velocity = start;
        const Response<float> response = response_of(bodies, body);
        const Vec3 w = response.inverse_mass;
        proxy.response = {{w.x, w.y, w.z, 0.0f, 0.0f, 0.0f}, {}, response.inverse_inertia};
    }

    /// For the claims of particles, the listed links of an articulation share its mass.
    CAIRN_INLINE void follow_link(Proxy& proxy, u32 body) const {
        const Workspace& work = movers.work;
        const u32 slot = movers.slot_of(body);
        const Reach reach = movers.reach_of_link(body);
        proxy.center += work.links[slot].moved.linear;
        proxy.rotation = work.links[slot].pose.rotation;
        proxy.velocity = work.links[slot].velocity;
        proxy.gain = work.velocity_of(slot, reach) - proxy.velocity;

        const auto links =
            float(settled(movers.proxies.word(movers.bodies.links.leader(body), body_word::links)));
        for (u32 k = 0; k < reach.depth; ++k) {
            const Twist column = work.column(reach, k);
            proxy.response = proxy.response + outer(links * column, column);
        }
    }
};

/// The first of an articulation's listed links gives to them all.
struct PushLinks {
    PartClock clock;
    Movers movers;
    u32 part;  ///< `none` takes back what they got in the last substep.

    CAIRN_KERNEL u32 size() const {
        return clock.in_part(part == none ? 0u : part, movers.proxies.listed.size());
    }

    CAIRN_KERNEL void operator()(u32 i) const {
        const Proxies& proxies = movers.proxies;
        const u32 body = proxies.listed.at(i);
        if (!movers.is_awake_link(body)) return;
        const Skeleton skeleton = movers.skeleton_of(body);
        for (u32 index = 0; index < skeleton.link_count; ++index) {
            const Link link = movers.work.skeletons.link(skeleton.address, index);
            if (!proxies.is_listed(link.body) || !movers.is_awake_link(link.body)) continue;
            if (index < movers.bodies.links.index(body)) return;
            if (!proxies.is_mobile(link.body)) continue;
            const Wrench given = proxies.of[link.body].given;
            const Wrench impulse = part == none ? -1.0f * given : proxies.take_impulse(link.body);
            proxies.of[link.body].given = given + impulse;
            movers.work.give(skeleton.first_slot + index, reach_of(link), impulse);
        }
    }
};

/// Ends a part.
struct AdvanceProxies {
    PartClock clock;
    Movers movers;
    u32 part;

    CAIRN_KERNEL u32 size() const { return clock.in_part(part, movers.proxies.listed.size()); }

    CAIRN_KERNEL void operator()(u32 i) const {
        const u32 body = movers.proxies.listed.at(i);
        Proxy& proxy = movers.proxies.of[body];
        const u32 parts_left = clock.parts() - 1u - part;
        Twist velocity = proxy.velocity;
        if (movers.is_awake_link(body)) {
            velocity = movers.work.velocity_of(movers.slot_of(body), movers.reach_of_link(body)) -
                       float(parts_left) * proxy.gain;
        } else if (movers.proxies.is_mobile(body)) {
            const Wrench impulse = movers.proxies.take_impulse(body);
            velocity = velocity + proxy.response * impulse;
            proxy.given = proxy.given + impulse;
            if (parts_left == 0u)
                movers.bodies.velocity(body) =
                    movers.bodies.velocity(body) + proxy.response * (proxy.given - proxy.last);
        }
        proxy.moved = proxy.moved + clock.part_length() * velocity;
        proxy.velocity = velocity + proxy.gain;
        movers.proxies.drop_claims(body, body_word::part_claim);
    }
};

/// After the last substep.
struct ForgetBodies {
    Movers movers;

    CAIRN_KERNEL u32 size() const { return movers.proxies.listed.size(); }

    CAIRN_KERNEL void operator()(u32 i) const {
        const u32 body = movers.proxies.listed.at(i);
        atomic_store(movers.proxies.word(body, body_word::listed), 0u);
        if (movers.bodies.is_link(body))
            atomic_store(movers.proxies.word(movers.bodies.links.leader(body), body_word::links), 0u);
    }
};

}  // namespace cairn::core
