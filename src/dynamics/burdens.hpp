/// Finds the constraints to brace: those through which a body bears one that is far heavier.
///
/// A sweep corrects a constraint with the mass of its lighter body, so under a force F it gives by about
/// F (1 / m_a + 1 / m_b) / ω². Only shorter substeps make it stiffer, and they go where they are needed.
///
/// A body's burden is the greatest mass that it bears, if that is above `brace_ratio` times its own. It
/// passes through a joint, or through a contact that gives too much, at one constraint a step.
///
/// A spring that has given, and is then stiffened at once, would throw its load. So a constraint's brace
/// rises and falls by one in a step, and the stiffness with it: see `firmness_of`.
#pragma once

#include "dynamics/solver_arrays.hpp"
#include "state/joints.hpp"

namespace cairn::core {

struct Burdens {
    Span<StepParameters> parameters;
    Bodies bodies;
    Span<Atomic> offers;  ///< Per body, the bits of its next burden. Zero between steps.
    List braced;

    /// Zero if it cannot be moved.
    CAIRN_INLINE float mass_of(u32 body) const {
        return inverse_or_zero(bodies.properties[body].inverse_mass);
    }
    CAIRN_INLINE float weight_of(u32 body) const {
        return max(mass_of(body), float_of(bodies.burdens[body]));
    }

    CAIRN_INLINE bool overbears(float weight, u32 body) const {
        return weight * bodies.properties[body].inverse_mass > parameters[0u].brace_ratio;
    }

    CAIRN_INLINE bool is_lopsided(const ConstraintEnds& ends) const {
        const float weight = max(weight_of(ends.a), weight_of(ends.b));
        return (overbears(weight, ends.a) || overbears(weight, ends.b)) && !holds_link(bodies, ends);
    }

    /// As a multiple of what is allowed. `give` is what bracing takes off F / ω².
    CAIRN_INLINE float sag_of(const ConstraintEnds& ends, float give) const {
        return give * (bodies.properties[ends.a].inverse_mass + bodies.properties[ends.b].inverse_mass) /
               parameters[0u].allowed_sag;
    }

    CAIRN_INLINE void pass_on(u32 from, u32 to, float decay) const {
        const float weight = max(mass_of(from), decay * float_of(bodies.burdens[from]));
        if (overbears(weight, to) && bodies.is_awake(to)) atomic_max(offers[to], bits_of(weight));
    }

    CAIRN_INLINE void brace(u32 body) const {
        if (bodies.is_awake(body) && !has(bodies.raise(body, body_flag::braced), body_flag::braced))
            braced.push(body);
    }

    /// Returns the constraint's new status. If there is no `compliance` to take off, its brace ends at once.
    CAIRN_INLINE u32 decide(const ConstraintEnds& ends, u32 status, bool wanted, float compliance) const {
        const u32 old = brace_in(status);
        if (compliance <= 0.0f || (!wanted && old <= 1u)) return with_brace(status, 0u);
        brace(ends.a);
        brace(ends.b);
        return with_brace(status, wanted ? min(old + 1u, firmest_brace) : old - 1u);
    }

    CAIRN_INLINE void exchange(const ConstraintEnds& ends, float decay) const {
        pass_on(ends.a, ends.b, decay);
        pass_on(ends.b, ends.a, decay);
    }
};

struct WeighContacts {
    Burdens burdens;
    Contacts contacts;

    static constexpr u32 cpu_grain = 512;

    CAIRN_KERNEL u32 size() const { return contacts.pool.active.size(); }

    CAIRN_KERNEL void operator()(u32 i) const {
        const u32 slot = contacts.pool.active.at(i);
        const u32 status = contacts.status[slot];
        if (!has(status, constraint_status::solved)) return;
        const ConstraintEnds ends = contacts.ends[slot];
        const bool lopsided = burdens.is_lopsided(ends);
        if (!lopsided && brace_in(status) == 0u) return;
        const float compliance = compliance_of(ends);
        const float sag = burdens.sag_of(ends, compliance * contacts.records[slot].mean_normal_force);
        // What is braced stays so down to half the force.
        const bool wanted = lopsided && sag > (brace_in(status) != 0u ? 0.5f : 1.0f);
        contacts.status[slot] = burdens.decide(ends, status, wanted, compliance);
        if (wanted) burdens.exchange(ends, burden_through_contact);
    }

    /// Against what is fixed, ω is twice as high.
    CAIRN_INLINE float compliance_of(const ConstraintEnds& ends) const {
        const bool loose = burdens.bodies.is_dynamic(ends.a) && burdens.bodies.is_dynamic(ends.b);
        return (loose ? 1.0f : 0.25f) * (burdens.parameters[pace::usual].contact_compliance -
                                         burdens.parameters[pace::braced].contact_compliance);
    }
};

/// A slack chain knows its burden too. Once it has been taut it stays braced, ready for the next jerk.
struct WeighJoints {
    Burdens burdens;
    Joints joints;

    static constexpr u32 cpu_grain = 512;

    CAIRN_KERNEL u32 size() const { return joints.all.active.size(); }

    CAIRN_KERNEL void operator()(u32 i) const {
        const u32 joint = joints.all.active.at(i);
        const u32 status = joints.all.status[joint];
        if (!has(status, constraint_status::solved)) return;
        const ConstraintEnds ends = joints.all.ends[joint];
        const bool lopsided = burdens.is_lopsided(ends);
        const float compliance = burdens.parameters[pace::usual].joint_compliance -
                                 burdens.parameters[pace::braced].joint_compliance;
        const bool wanted =
            lopsided &&
            (brace_in(status) != 0u ||
             burdens.sag_of(ends, compliance * length(joints.memory[joint].force)) > joint_sag_share);
        if (wanted || brace_in(status) != 0u)
            joints.all.status[joint] = burdens.decide(ends, status, wanted, compliance);
        if (lopsided) burdens.exchange(ends, burden_through_joint);
    }
};

struct TakeBurdens {
    Burdens burdens;

    static constexpr u32 cpu_grain = 2048;

    CAIRN_KERNEL u32 size() const { return burdens.bodies.active.size(); }

    CAIRN_KERNEL void operator()(u32 i) const {
        const u32 body = burdens.bodies.active.at(i);
        if (!burdens.bodies.is_awake(body)) return;
        burdens.bodies.burdens[body] = settled(burdens.offers[body]);
        atomic_store(burdens.offers[body], 0u);
    }
};

}  // namespace cairn::core
