/// Geometry, worlds, and what saves them.
#include "bindings/web/native/calls.hpp"

namespace cairn::web {
namespace {

template <class Binder>
void bind_geometry(Binder& calls) {
    calls.add(
        "Cairn.createHull(points, options?)",
        [](std::span<const Vec3> points, const HullOptions& options) { return Hull(points, options); },
        "The convex hull of the points, with coplanar faces merged. Throws if they span no volume.");
    calls.add("Hull.vertices", &Hull::vertices);
    calls.add("Hull.faces",
              [](const Hull& hull) { return std::vector(hull.faces().begin(), hull.faces().end()); });

    calls.add(
        "Cairn.createTriangleMesh(vertices, indices, options?)",
        [](std::span<const Vec3> vertices, std::span<const std::uint32_t> indices,
           const MeshOptions& options) { return TriangleMesh(vertices, indices, options); },
        "Three indices make a triangle. Vertices need not be shared. Throws if no triangle has an area.");
    calls.add("TriangleMesh.vertices", &TriangleMesh::vertices);
    calls.add("TriangleMesh.indices", &TriangleMesh::indices);
    calls.add("TriangleMesh.options", &TriangleMesh::options);
    calls.add("TriangleMesh.isClosed", &TriangleMesh::is_closed);

    calls.add("Cairn.createHeightField(desc)", [](const HeightFieldDesc& desc) { return HeightField(desc); });
    calls.add("HeightField.description", &HeightField::description);
}

template <void (World::*at_center)(Body, Vec3), void (World::*at_point)(Body, Vec3, Vec3)>
void push(World& world, Body body, Vec3 vector, std::optional<Vec3> point) {
    point ? (world.*at_point)(body, vector, *point) : (world.*at_center)(body, vector);
}

template <class Binder>
void bind_bodies(Binder& calls) {
    calls.add("World.addBody(desc)", &World::add_body, sometimes);
    calls.add("World.addBodies(descs)", &World::add_bodies, sometimes);
    calls.add("World.removeBody(body)", &World::remove_body);
    calls.add("World.removeBodies(bodies)", &World::remove_bodies);
    calls.add("World.hasBody(body)", overload<Body>(&World::contains));
    calls.add("World.bodies()", &World::bodies);

    calls.add("World.setMotion(body, motion)", &World::set_motion);
    calls.add("World.setMass(body, mass)", &World::set_mass);
    calls.add("World.setDamping(body, linear, angular)", &World::set_damping);
    calls.add("World.setGravityScale(body, scale)", &World::set_gravity_scale);
    calls.add("World.setLocks(body, translation, rotation)", &World::set_locks);
    calls.add("World.setContinuous(body, continuous)", &World::set_continuous);
    calls.add("World.setSleep(body, maySleep, threshold?)", &World::set_sleep);
    calls.add("World.setReportSleep(body, report)", &World::set_report_sleep);

    calls.add("World.applyImpulse(body, impulse, point?)",
              &push<&World::apply_impulse, &World::apply_impulse>);
    calls.add("World.applyAngularImpulse(body, impulse)", &World::apply_angular_impulse);
    calls.add("World.applyForce(body, force, point?)", &push<&World::apply_force, &World::apply_force>);
    calls.add("World.applyTorque(body, torque)", &World::apply_torque);
    calls.add("World.setPose(body, pose)", &World::set_pose);
    calls.add("World.setAssemblyPose(body, pose)", &World::set_assembly_pose, always);
    calls.add("World.setVelocity(body, velocity)", &World::set_velocity);
    calls.add("World.setEnabled(body, enabled)", overload<Body, bool>(&World::set_enabled));
    calls.add("World.wake(body)", overload<Body>(&World::wake));
    calls.add("World.moveTo(body, target)", &World::move_to);
    calls.add("World.putToSleep(body)", &World::put_to_sleep);

    calls.add("World.pose(body, into?)", &World::pose, always);
    calls.add("World.velocity(body, into?)", &World::velocity, always);
    calls.add("World.state(body, into?)", overload<Body>(&World::state), always);
    calls.add("World.states(bodies)", overload<std::span<const Body>>(&World::states), always);
    calls.add("World.massProperties(body)", &World::mass_properties);
    calls.add("World.description(body)", overload<Body>(&World::description), always);
    calls.add("World.descriptions(bodies)", &World::descriptions, always);
}

template <class Binder>
void bind_colliders(Binder& calls) {
    calls.add("World.colliders(body)", &World::colliders);
    calls.add("World.hasCollider(collider)", overload<Collider>(&World::contains));
    calls.add("World.bodyOf(collider)", overload<Collider>(&World::body_of));
    calls.add("World.colliderDescription(collider)", overload<Collider>(&World::description));
    calls.add("World.addCollider(body, desc)", &World::add_collider, sometimes);
    calls.add("World.removeCollider(collider)", &World::remove_collider);
    calls.add("World.setShape(collider, shape)", &World::set_shape);
    calls.add("World.setLocalPose(collider, inBody)", &World::set_local_pose);
    calls.add("World.setDensity(collider, density)", &World::set_density);
    calls.add("World.setMaterial(collider, material)", &World::set_material);
    calls.add("World.setFilter(collider, filter)", &World::set_filter);
    calls.add("World.setSurfaceVelocity(collider, velocity)", &World::set_surface_velocity);
    calls.add("World.setReports(collider, reports)", &World::set_reports);
}

template <class Binder>
void bind_joints(Binder& calls) {
    calls.add("World.addJoint(desc)", &World::add_joint, sometimes);
    calls.add("World.addJoints(descs)", overload<std::span<const JointDesc>>(&World::add_joints), sometimes);
    calls.add("World.addIndexedJoints(joints, bodies)",
              overload<std::span<const IndexedJoint>, std::span<const Body>>(&World::add_joints), sometimes,
              "Adds joints whose `a` and `b` are places in `bodies`.");
    calls.add("World.removeJoint(joint)", &World::remove_joint);
    calls.add("World.hasJoint(joint)", overload<Joint>(&World::contains));
    calls.add("World.joints()", &World::joints);
    calls.add("World.jointDescription(joint)", overload<Joint>(&World::description),
              "The six-axis joint that it amounts to, with its frames.");
    calls.add("World.setDrive(joint, drive, coordinate?)", &World::set_drive);
    calls.add("World.setLimit(joint, limit, coordinate?)", &World::set_limit);
    calls.add("World.setCollideConnected(joint, collide)", &World::set_collide_connected);
    calls.add("World.setJointEnabled(joint, enabled)", overload<Joint, bool>(&World::set_enabled),
              "Enabling also mends a broken joint.");
    calls.add("World.jointState(joint, into?)", overload<Joint>(&World::state), always);
    calls.add("World.jointStates(joints)", overload<std::span<const Joint>>(&World::states), always);
}

template <class Binder>
void bind_articulations(Binder& calls) {
    calls.add("World.addArticulation(desc)", &World::add_articulation,
              "Simulates all that hinge, slider, ball and fixed joints reach from the root in reduced "
              "coordinates.");
    calls.add("World.addIndexedArticulations(descs, bodies)", &World::add_articulations);
    calls.add("World.removeArticulation(articulation)", &World::remove_articulation);
    calls.add("World.hasArticulation(articulation)", overload<Articulation>(&World::contains));
    calls.add("World.articulations()", &World::articulations);
    calls.add("World.articulationOf(body)", &World::articulation_of);
    calls.add("World.articulationDescription(articulation)", overload<Articulation>(&World::description));
    calls.add("World.layout(articulation)", &World::layout);
    calls.add("World.setPassive(joint, passive)", &World::set_passive);
    calls.add("World.setDofPositions(articulation, positions)", &World::set_dof_positions, always);
    calls.add("World.setDofVelocities(articulation, velocities)", &World::set_dof_velocities, always);
    calls.add("World.setDofTargets(articulation, control, targets)", &World::set_dof_targets);
    calls.add("World.dofStates(articulation)", overload<Articulation>(&World::state), always);
    calls.add("World.massMatrix(articulation)", &World::mass_matrix, always);
    calls.add("World.jacobian(link)", &World::jacobian, always);
}

void step_world(World& world, float dt, std::optional<std::uint32_t> substeps) {
    // A recording reads the hash once the step has been taken.
    if (world.is_recording()) check_can_block(world);
    world.step(dt, substeps ? *substeps : world.settings().substeps);
}

template <class Binder>
void bind_stepping(Binder& calls) {
    calls.add(
        "Cairn.createWorld(options?)",
        [](const WorldOptions& options) { return World(with_variant(options)); },
        "An empty world, by default on the device of the variant that was loaded.");
    calls.add("World.device", &World::device);
    calls.add("World.settings()", &World::settings);
    calls.add(
        "World.setSettings(changes)",
        [](World& world, const Changes<Settings>& changes) {
            world.set_settings(changes.applied_to(world.settings()));
        },
        sometimes, "The settings that are left out stay as they are.");
    calls.add(
        "World.step(dt, substeps?)", &step_world, sometimes,
        "Simulates `dt` seconds. On the GPU it only queues them, and has to wait if 8 steps are unfinished.");
    calls.add("World.wait()", &World::wait, always);

    calls.add("World.shiftOrigin(newOrigin)", &World::shift_origin);
    calls.add("World.origin()", &World::origin);
    calls.add("World.setOrigin(origin)", &World::set_origin);
    calls.add("World.translationFrom(camera, into?)", &World::translation_from);

    calls.add(
        "World.contacts(body?)",
        [](const World& world, std::optional<Body> body) {
            return body ? world.contacts(*body) : world.contacts();
        },
        always);
    calls.add("World.overlaps()", &World::overlaps, always);
    calls.add("World.takeEvents()", &World::take_events, always);

    calls.add(
        "World.hash()", [](const World& world) { return Bits{world.hash()}; }, always);
    calls.add("World.stats()", &World::stats, always);
    calls.add(
        "World.setProfiling(on)",
        [](World& world, bool on) {
            if (on) check_can_profile(world.webgpu());
            world.set_profiling(on);
        },
        always);
    calls.add("World.validate()", &World::validate, always);
}

template <class Binder>
void bind_snapshots(Binder& calls) {
    calls.add("World.checkpoint()", &World::checkpoint, always);
    calls.add("World.checkpointInto(checkpoint)", &World::checkpoint_into, always);
    calls.add("World.restore(checkpoint)", overload<const Checkpoint&>(&World::restore), always);
    calls.add("Checkpoint.steps()", &Checkpoint::steps);
    calls.add("Checkpoint.memoryBytes()", &Checkpoint::memory_bytes);

    calls.add("World.snapshot()", &World::snapshot, always);
    calls.add("World.restoreSnapshot(snapshot)", overload<const Snapshot&>(&World::restore), always,
              "Becomes the snapshot's world, with its handles. The device stays.");
    calls.add(
        "Cairn.resumeWorld(snapshot, device?, memory?)",
        [](const Snapshot& snapshot, const DeviceOptions& device, const MemoryOptions& memory) {
            return World(snapshot, on_variant(device), memory);
        },
        sometimes,
        "Resumes a snapshot of one world. If this module made it, that world's handles work here too.");
    calls.add("Cairn.readSnapshot(bytes)", &Snapshot::from_bytes,
              "From `Snapshot.bytes`, or a file that any build of Cairn saved.");
    calls.add("Snapshot.bytes()", &Snapshot::bytes, "Equal states give equal bytes, on any device.");
    calls.add("Snapshot.memoryBytes",
              [](const Snapshot& snapshot) { return std::uint64_t{snapshot.memory_bytes()}; });
    calls.add("Snapshot.isEnsemble", &Snapshot::is_ensemble);
    calls.add("Snapshot.worldCount", &Snapshot::world_count);
    calls.add("Snapshot.world(index)", &Snapshot::world);
    calls.add("Snapshot.steps", &Snapshot::steps);
    calls.add("Snapshot.hash", [](const Snapshot& snapshot) { return Bits{snapshot.hash()}; });
    calls.add("Snapshot.notes", &Snapshot::notes);
    calls.add("Snapshot.withNotes(notes)", &Snapshot::with_notes);
}

template <class Binder>
void bind_recordings(Binder& calls) {
    calls.add("World.startRecording(options?)", &World::start_recording, always);
    calls.add("World.stopRecording()", &World::stop_recording, always);
    calls.add("World.isRecording()", &World::is_recording);
    calls.add("Cairn.readRecording(bytes)", &Recording::from_bytes);
    calls.add("Recording.bytes()", &Recording::bytes);
    calls.add("Recording.start()", &Recording::start);
    calls.add("Recording.steps", &Recording::steps);
    calls.add("Recording.device", &Recording::device);

    calls.add(
        "Cairn.createReplay(recording, device?, memory?)",
        [](const Recording& recording, const DeviceOptions& device, const MemoryOptions& memory) {
            return Replay(recording, on_variant(device), memory);
        },
        sometimes);
    calls.add("Replay.step()", &Replay::step, always);
    calls.add("Replay.run()", &Replay::run, always);
    calls.add(
        "Replay.world",
        [](const Shared<Replay>& replay) {
            return Shared<World>{{replay.object, const_cast<World*>(&replay.object->world())}};
        },
        "To read, query or draw between steps. An edit makes the replay diverge.");
    calls.add("Replay.divergence()", &Replay::divergence);
    calls.add("Replay.stepsReplayed()", &Replay::steps_replayed);
    calls.add("Replay.hashesChecked()", &Replay::hashes_checked);
    calls.add("Replay.isComparable", &Replay::is_comparable);
}

}  // namespace

template <class Binder>
void bind_worlds(Binder& calls) {
    bind_geometry(calls);
    bind_stepping(calls);
    bind_bodies(calls);
    bind_colliders(calls);
    bind_joints(calls);
    bind_articulations(calls);
    bind_snapshots(calls);
    bind_recordings(calls);
}

CAIRN_FOR_BOTH_BINDERS(bind_worlds);

}  // namespace cairn::web
