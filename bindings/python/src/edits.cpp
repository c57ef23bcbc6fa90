/// Changing what a world holds.
#include "bindings.hpp"

namespace cairn::python {

namespace {

using WorldSelf = Guarded<World>;

void bind_bodies(WorldClass& world) {
    world
        .def("add_body", guarded(&World::add_body), "desc"_a,
             "Takes a `BodyDesc`, or its fields as keywords.")
        .def(
            "add_body",
            [](WorldSelf& self, const nb::kwargs& fields) {
                return guarded(&World::add_body)(self, from_keywords<BodyDesc>(fields));
            },
            nb::sig("def add_body(self, **fields: typing.Any) -> cairn.Body"))
        .def("add_bodies", guarded(&World::add_bodies), "descs"_a, "Adds all or, if one is invalid, none.")
        .def("remove_body", guarded(&World::remove_body), "body"_a, "Its joints are removed with it.")
        .def("remove_bodies", guarded(&World::remove_bodies), "bodies"_a,
             "Removes all or, if a handle is stale or repeated, none.")
        .def("set_motion", guarded(&World::set_motion), "body"_a, "motion"_a,
             "Makes the body static, kinematic or dynamic.")
        .def("set_mass", guarded(&World::set_mass), "body"_a, "mass"_a,
             "What the `MassDesc` leaves out follows from the colliders.")
        .def("set_damping", guarded(&World::set_damping), "body"_a, "linear"_a, "angular"_a, "Rates, in 1/s.")
        .def("set_gravity_scale", guarded(&World::set_gravity_scale), "body"_a, "scale"_a,
             "A factor on the gravity that the body feels.")
        .def("set_locks", guarded(&World::set_locks), "body"_a, "translation"_a, "rotation"_a,
             "Each is three flags, for the world's axes.")
        .def("set_continuous", guarded(&World::set_continuous), "body"_a, "continuous"_a,
             "Keeps it from passing through moving bodies, as well as static ones.")
        .def("set_sleep", guarded(&World::set_sleep), "body"_a, "may_sleep"_a, "threshold"_a = nb::none(),
             "The threshold is the speed of its fastest point below which it may sleep.")
        .def("set_report_sleep", guarded(&World::set_report_sleep), "body"_a, "report"_a,
             "Asks for an event whenever it falls asleep or wakes.")
        .def("set_enabled", overload<Body, bool>(&World::set_enabled), "body"_a, "enabled"_a,
             "A disabled body neither moves nor collides.");
}

void bind_motion(WorldClass& world) {
    world
        .def(
            "apply_impulse",
            [](WorldSelf& self, Body body, Vec3 impulse, std::optional<Vec3> point) {
                self.edit([&](World& it) {
                    point ? it.apply_impulse(body, impulse, *point) : it.apply_impulse(body, impulse);
                });
            },
            "body"_a, "impulse"_a, "point"_a = nb::none(),
            "In world space; by default at the centre of mass.")
        .def("apply_angular_impulse", guarded(&World::apply_angular_impulse), "body"_a, "impulse"_a,
             "In world axes.")
        .def(
            "apply_force",
            [](WorldSelf& self, Body body, Vec3 force, std::optional<Vec3> point) {
                self.edit([&](World& it) {
                    point ? it.apply_force(body, force, *point) : it.apply_force(body, force);
                });
            },
            "body"_a, "force"_a, "point"_a = nb::none(),
            "Acts during the next step. In world space; by default at the centre of mass.")
        .def("apply_torque", guarded(&World::apply_torque), "body"_a, "torque"_a,
             "Acts during the next step. In world axes.")
        .def("set_pose", guarded(&World::set_pose), "body"_a, "pose"_a, "Moves the body there at once.")
        .def("set_assembly_pose", guarded(&World::set_assembly_pose), "body"_a, "pose"_a,
             "Also carries along the dynamic bodies that joints connect it to.")
        .def("set_velocity", guarded(&World::set_velocity), "body"_a, "velocity"_a,
             "At the centre of mass, in world axes.")
        .def("move_to", guarded(&World::move_to), "body"_a, "target"_a,
             "Gives a kinematic body the velocity that takes it to the pose during the next step.")
        .def("wake", overload<Body>(&World::wake), "body"_a, "Wakes the body and its island.")
        .def("put_to_sleep", guarded(&World::put_to_sleep), "body"_a,
             "Stops a dynamic body. It sleeps if all that it touches or is jointed to is at rest too.");
}

void bind_colliders(WorldClass& world) {
    world
        .def("add_collider", guarded(&World::add_collider), "body"_a, "desc"_a,
             "The body's mass follows its colliders, as far as it was not given.")
        .def("remove_collider", guarded(&World::remove_collider), "collider"_a, "Wakes what touches it.")
        .def("set_shape", guarded(&World::set_shape), "collider"_a, "shape"_a, "It may be of another kind.")
        .def("set_local_pose", guarded(&World::set_local_pose), "collider"_a, "in_body"_a,
             "Places the collider in its body's frame.")
        .def("set_density", guarded(&World::set_density), "collider"_a, "density"_a,
             "In kg/m^3; 0 adds no mass.")
        .def("set_material", guarded(&World::set_material), "collider"_a, "material"_a,
             "Its friction and restitution.")
        .def("set_filter", guarded(&World::set_filter), "collider"_a, "filter"_a, "What it collides with.")
        .def("set_surface_velocity", guarded(&World::set_surface_velocity), "collider"_a, "velocity"_a,
             "Friction carries things along at this velocity, in the collider's axes.")
        .def("set_reports", guarded(&World::set_reports), "collider"_a, "reports"_a,
             "The events that it asks for.")
        .def("set_voxels", guarded(&World::set_voxels), "collider"_a, "edits"_a,
             "For a collider of `Voxels`, whose grid becomes the edited one.");
}

void bind_joints(WorldClass& world) {
    world
        .def("add_joint", guarded(&World::add_joint), "desc"_a,
             "Takes a `JointDesc`, or its fields as keywords.")
        .def(
            "add_joint",
            [](WorldSelf& self, const nb::kwargs& fields) {
                return guarded(&World::add_joint)(self, from_keywords<JointDesc>(fields));
            },
            nb::sig("def add_joint(self, **fields: typing.Any) -> cairn.Joint"))
        .def("add_joints", overload<std::span<const JointDesc>>(&World::add_joints), "descs"_a,
             "Adds all or, if one is invalid, none. An `IndexedJoint` names places in `bodies`.")
        .def("add_joints", overload<std::span<const IndexedJoint>, std::span<const Body>>(&World::add_joints),
             "joints"_a, "bodies"_a)
        .def("remove_joint", guarded(&World::remove_joint), "joint"_a, "Wakes its bodies.")
        .def("set_drive", guarded(&World::set_drive), "joint"_a, "drive"_a, "coordinate"_a = nb::none(),
             "By default, of the joint's main coordinate.")
        .def("set_limit", guarded(&World::set_limit), "joint"_a, "limit"_a, "coordinate"_a = nb::none(),
             "By default, of the joint's main coordinate.")
        .def("set_collide_connected", guarded(&World::set_collide_connected), "joint"_a, "collide"_a,
             "Whether its two bodies collide with each other.")
        .def("set_enabled", overload<Joint, bool>(&World::set_enabled), "joint"_a, "enabled"_a,
             "Enabling also mends a broken joint.");
}

}  // namespace

void bind_edits(WorldClass& world) {
    bind_bodies(world);
    bind_motion(world);
    bind_colliders(world);
    bind_joints(world);
}

}  // namespace cairn::python
