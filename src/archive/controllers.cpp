/// How the descriptions of vehicles and characters are stored.
#include "archive/descriptions.hpp"

namespace cairn::core {

void describe(Archive& io, TireCurve& c) { io.whole(c, c.stiffness, c.shape, c.peak, c.curvature); }
void describe(Archive& io, Tire& tire) { io.whole(tire, tire.along, tire.across, tire.rolling_resistance); }
void describe(Archive& io, Suspension& s) { io.whole(s, s.stiffness, s.damping, s.preload, s.bump, s.droop); }

void describe(Archive& io, WheelDesc& w) {
    io.whole(w, w.position, w.radius, w.width, w.inertia, w.suspension, w.tire, w.steering, w.brake,
             w.handbrake, w.drive);
}

void describe(Archive& io, Axle& a) { io.whole(a, a.left, a.right, a.anti_roll, a.locking); }
void describe(Archive& io, TorquePoint& point) { io.whole(point, point.speed, point.torque); }
void describe(Archive& io, EngineDesc& e) { io.whole(e, e.curve, e.inertia, e.braking, e.clutch_speed); }

void describe(Archive& io, GearboxDesc& g) {
    io.whole(g, g.ratios, g.reverse, g.final_drive, g.efficiency, g.shift_time, g.automatic, g.shift_up,
             g.shift_down);
}

void describe(Archive& io, WheelCast& cast) { io.choice(cast, WheelCast::Cylinder); }

void describe(Archive& io, VehicleDesc& d) {
    io.whole(d, d.wheels, d.axles, d.engine, d.gearbox, d.center_locking, d.forward, d.up, d.ackermann,
             d.steering_time, d.drag, d.downforce, d.cast, d.filter);
}

void describe(Archive& io, VehicleControls& c) {
    io.whole(c, c.throttle, c.brake, c.handbrake, c.steering, c.gear);
}

void describe(Archive& io, CharacterDesc& d) {
    io.whole(d, d.up, d.skin, d.step_height, d.slope_limit, d.snap_distance, d.gravity_scale, d.mass,
             d.strength);
}

}  // namespace cairn::core
