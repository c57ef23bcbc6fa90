/** What the objects of cairn-physics/three do before there is a world, and what they refuse. */
import assert from "node:assert/strict";
import { test } from "node:test";

import { loadCairn } from "cairn-physics";
import * as physical from "cairn-physics/three";
import {
    BoxCollider,
    JointDrive,
    PhysicsWorld,
    RevoluteJoint,
    RigidBody,
    Trigger,
} from "cairn-physics/three";
import * as three from "three";
import { BoxGeometry, Group, Matrix4, Mesh, SphereGeometry, Vector3 } from "three";

import { fails, near } from "./support/expect.js";
import { dt } from "./support/rigs.js";

const cairn = await loadCairn({ variant: "simd" });
const cube = (options) => new RigidBody(options).add(new Mesh(new BoxGeometry()));
const scaled = (object, ...scale) => (object.scale.set(...scale), object);

test("a mesh keeps its primitive's shape only while it is that primitive", () => {
    const kindOf = (geometry, type, scale = [1, 1, 1]) => {
        const [collider] = new RigidBody({ type }).add(scaled(new Mesh(geometry), ...scale)).getColliders();
        return collider.options.approximation ?? collider.type;
    };
    const cases = [
        [new BoxGeometry(1, 2, 3), "dynamic", [1, 2, 3], "BoxCollider"],
        [new SphereGeometry(), "static", [2, 2, 2], "SphereCollider"],
        [new SphereGeometry(), "static", [1, 2, 1], "convexHull"],
        [new SphereGeometry(1, 32, 16, 0, Math.PI), "dynamic", undefined, "convexHull"],
        [new three.CapsuleGeometry(), "dynamic", undefined, "CapsuleCollider"],
        [new three.ConeGeometry(), "dynamic", [2, 1, 2], "CylinderCollider"],
        [new three.CylinderGeometry(1, 1, 1, 6), "dynamic", undefined, "convexHull"],
        [new BoxGeometry().translate(0, 1, 0).clone(), "dynamic", undefined, "convexHull"],
        [new three.TorusGeometry(), "static", undefined, "trimesh"],
    ];
    assert.deepEqual(
        cases.map((each) => kindOf(...each.slice(0, 3))),
        cases.map((each) => each[3]),
    );

    const body = cube();
    const explicit = new physical.SphereCollider();
    assert.deepEqual(body.add(explicit).getColliders(), [explicit]);
    assert.equal(body.remove(explicit).getColliders()[0].type, "BoxCollider");
    assert.deepEqual(cube({ colliders: false }).getColliders(), []);
});

test("scale goes into the shapes, and changes to them are found", async () => {
    const collider = scaled(new physical.CylinderCollider({ radius: 1, height: 1 }), 0.5, 3, 0.5);
    const body = new RigidBody().add(collider).setMaterial({ density: 10, friction: 0.2 });
    const physics = await PhysicsWorld.create(scaled(new Group().add(body), 2, 2, 2), { cairn });
    const massAfterUpdate = () => (physics.updateSync(0), physics.world.massProperties(body.handle).mass);
    near(massAfterUpdate(), 60 * Math.PI, 1e-3);
    collider.setMaterial({ density: 1 });
    near(massAfterUpdate(), 6 * Math.PI, 1e-3);
    assert.deepEqual(body.getMaterial(collider), { density: 1, friction: 0.2 });
    body.scale.y = 0.5;
    near(massAfterUpdate(), 3 * Math.PI, 1e-3);

    const geometry = new BoxGeometry();
    body.remove(collider).add(new Mesh(geometry));
    near(massAfterUpdate(), 40, 1e-3);
    geometry.scale(3, 1, 1);
    near(massAfterUpdate(), 120, 1e-3);

    // Turning must not pass for a change.
    const before = physics.world.colliders(body.handle);
    body.setVelocity({ angular: [1, 2, 3] });
    for (let i = 0; i < 200; i++) physics.updateSync(dt);
    assert.deepEqual(
        physics.world.colliders(body.handle).map((each, i) => each === before[i]),
        [true],
    );
});

test("what cannot be simulated is refused by name", async () => {
    const turned = Object.assign(new BoxCollider(), { name: "lid" }).rotateZ(0.5);
    const partial = new three.TorusGeometry();
    partial.setDrawRange(0, 6);
    const cases = [
        [new RigidBody().add(scaled(new physical.SphereCollider(), 1, 2, 1)), /same scale on all axes/],
        [new RigidBody().add(scaled(new physical.CylinderCollider(), 1, 1, 2)), /same scale on X and Z/],
        [scaled(new RigidBody().add(turned), 1, 2, 1), /BoxCollider "lid".*sheared/],
        [scaled(cube(), -1, 1, 1), /above 0 on every axis/],
        [scaled(new Group().add(cube()), 1, 2, 1), /uniform scale above it/],
        [new RigidBody(), /needs a collider or a mass/],
        [new BoxCollider(), /beneath a RigidBody/],
        [new RigidBody().add(new Mesh(partial)), /only a part of itself/],
        [new RigidBody().add(new three.SkinnedMesh(new BoxGeometry())), /skinned/],
        [new RigidBody().add(new three.InstancedMesh(new BoxGeometry(), undefined, 1)), /InstancedBodies/],
        [new Trigger().add(cube()), /beneath a Trigger/],
        [new Trigger().add(new BoxCollider().setMaterial({})), /no material/],
        [new RevoluteJoint({ body0: null, body1: cube() }), /not beneath the world's root/],
        [Object.assign(cube(), { name: "far" }).translateX(1e30), /RigidBody "far".*position/],
    ];
    for (const [object, pattern] of cases)
        await fails(
            () => PhysicsWorld.create(new Group().add(cube(), object), { cairn }),
            "invalidArgument",
            pattern,
        );
});

test("bad options and values are refused at once", async () => {
    const body = cube();
    const drive = new JointDrive({ damping: 1 });
    const hinge = new RevoluteJoint({ body0: null, body1: body }).setDrive(drive);
    const cases = [
        [() => new RigidBody({ mas: 1 }), /"mas" is not an option/],
        [() => new RigidBody({ mass: -1 }), /mass must be a number above 0, not -1/],
        [() => new BoxCollider({ size: [1, 1] }), /size must be a list of 3/],
        [() => new RevoluteJoint({ body0: body, body1: body }), /must differ/],
        [() => new RevoluteJoint({ body0: null, body1: body, limits: [1, 0] }), /in that order/],
        [
            () => new RevoluteJoint({ body0: null, body1: body, frame0: new Matrix4() }),
            /both frame0 and frame1/,
        ],
        [
            () => new physical.GenericJoint({ body0: null, body1: body, dofs: { x: "free" } }),
            /"x" is not an option/,
        ],
        [() => new RevoluteJoint({ body0: null, body1: body }).setDrive(drive), /in use/],
        [() => drive.setTarget({ position: 1 }), /needs a stiffness/],
        [() => new JointDrive({ maxVelocity: 1 }), /needs a maxForce/],
        [() => body.applyImpulse([0, NaN, 0]), /impulse must be/],
        [() => body.setMaterial({ restitution: 2 }), /from 0 to 1/],
        [() => body.teleport(new Vector3()), /a placement is/],
        [() => body.setKinematicTarget({}), /only a kinematic/],
        [() => cube({ type: "static" }).applyForce([0, 1, 0]), /only a dynamic/],
        [() => cube({ mass: 2 }).copy(body), /same options/],
        [() => PhysicsWorld.create(body, { timeStep: 0 }), /timeStep/],
    ];
    for (const [action, pattern] of cases) await fails(action, "invalidArgument", pattern);
    body.dispose();
    assert.ok(hinge.disposed && drive.joint === undefined);
    await fails(() => body.setGravityScale(1), "destroyed");
});

test("an assembly can be read, moved and cloned before there is a world", async () => {
    class Servo extends JointDrive {}
    const [post, arm, hand] = [cube({ type: "static" }), cube().translateX(2), cube().translateX(4)];
    const shoulder = new RevoluteJoint({ body0: post, body1: arm, axis: "Z" }).translateX(1);
    const wrist = new physical.FixedJoint({ body0: arm, body1: hand }).translateX(3);
    const root = new Group().add(
        arm,
        hand,
        shoulder.setDrive(new Servo({ stiffness: 5 }).setTarget({ position: 1 })),
        wrist,
    );
    near(new Vector3().setFromMatrixPosition(shoulder.getFrame(1)), [-1, 0, 0], 1e-9);

    arm.teleport(new Matrix4().makeRotationZ(Math.PI / 2).setPosition(1, 1, 0)).setVelocity({
        angular: [0, 0, 3],
    });
    near([...hand.position, ...post.position], [1, 3, 0, 0, 0, 0], 1e-9);
    near(Object.values(shoulder.getState()), [Math.PI / 2, 3], 1e-9);

    const copy = physical.clone(root);
    const [newArm, newHand, newShoulder, newWrist] = copy.children;
    assert.ok(newShoulder.body0 === post && newShoulder.body1 === newArm && newWrist.body1 === newHand);
    assert.ok(newShoulder.getDrive() instanceof Servo && newShoulder.getDrive().joint === newShoulder);
    assert.equal(newShoulder.getDrive().getTarget().position, 1);
    assert.equal(newArm.children[0].geometry, arm.children[0].geometry);
    assert.equal(shoulder.clone().body1, arm);
    arm.dispose();
    assert.ok(wrist.disposed && !newWrist.disposed);

    const physics = await PhysicsWorld.create(new Group().add(post, copy), { cairn });
    near(Object.values(newShoulder.getState()), [Math.PI / 2, 3], 1e-5);
    physics.dispose();
});

test("a listener may edit the scene, and its error ends the update but not the world", async () => {
    const [floor, crate] = [cube({ type: "static" }), cube().translateY(1)];
    const physics = await PhysicsWorld.create(new Group().add(floor, crate), { cairn });
    const mine = new Error("mine");
    let nested;
    crate.addEventListener("contactbegin", () => {
        assert.throws(() => physics.updateSync(dt), { code: "busy" });
        assert.equal(physics.raycastSync([0, 5, 0], [0, -1, 0]).body, crate);
        nested = physics.update(dt);
        crate.teleport({ position: [0, 9, 0] });
        throw mine;
    });
    assert.throws(() => physics.updateSync(dt), mine);
    await nested;
    near([crate.position.y, physics.time], [9, 2 * dt], 0.01);
});

test("triggers are right again after events were lost", async () => {
    const crates = [0, 1, 2, 3].map((i) =>
        cube()
            .translateX(2 * i)
            .setGravityScale(0),
    );
    const zone = new Trigger().add(new BoxCollider({ size: [20, 2, 2] }));
    const heard = [];
    for (const type of ["enter", "exit"]) zone.addEventListener(type, () => heard.push(type));
    const physics = await PhysicsWorld.create(new Group().add(zone, ...crates), {
        cairn,
        memory: { events: 2 },
    });
    assert.deepEqual(physics.updateSync(dt).lostEvents, { first: 1, last: 1 });
    for (const crate of crates.slice(1)) crate.position.y = 9;
    physics.updateSync(dt);
    assert.deepEqual(heard, [...Array(4).fill("enter"), ...Array(3).fill("exit")]);
    assert.deepEqual(zone.getOverlappingBodies(), [crates[0]]);
});
