/** cairn-physics/three. Each scenario runs unchanged on every variant. */
import * as physical from "cairn-physics/three";
import {
    BoxCollider,
    InstancedBodies,
    JointDrive,
    PhysicsWorld,
    RigidBody,
    Trigger,
} from "cairn-physics/three";
import * as three from "three";
import { BoxGeometry, Group, Matrix4, Mesh, SphereGeometry, Vector3 } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

import { equal, fails, near, ok, same } from "../support/expect.js";
import { dt, g, glbOf, yardGltf } from "../support/rigs.js";

const weightless = { gravity: [0, 0, 0], settings: { sleep: false } };

function body(geometry, position, options) {
    const made = new RigidBody(options).add(new Mesh(geometry));
    made.position.fromArray(position);
    return made;
}

const cube = (position, options) => body(new BoxGeometry(), position, options);
const floor = () => body(new BoxGeometry(40, 1, 40), [0, -0.5, 0], { type: "static" });

async function start(cairn, objects, options) {
    const root = new Group().add(...objects);
    return [await PhysicsWorld.create(root, { cairn, ...options }), root];
}

async function run(physics, steps) {
    for (let left = steps; left > 0; left -= 4) await physics.update(Math.min(left, 4) * dt);
}

function log(object, ...types) {
    const heard = [];
    for (const type of types) object.addEventListener(type, (event) => heard.push(event));
    return heard;
}

export default {
    async "bodies rest on their meshes, whatever is above them"(cairn) {
        const crate = cube([0, 1, 0]);
        crate.scale.set(1, 0.5, 1);
        const shelf = new Group().add(crate);
        shelf.position.set(3, 0, 0);
        shelf.rotation.y = 1;
        shelf.scale.setScalar(2);
        const [physics] = await start(cairn, [floor(), shelf]);
        same(physics.time, 0);
        const heard = log(crate, "sleep");
        await run(physics, 100);
        near(new Vector3().setFromMatrixPosition(crate.matrixWorld), [3, 0.5, 0], 3e-3);
        near([...crate.position, ...crate.scale], [0, 0.25, 0, 1, 0.5, 1], 2e-3);
        near(physics.world.massProperties(crate.handle).mass, 4000, 0.1);
        equal([crate.sleeping, heard.length], [true, 1]);
        near(physics.time, 100 * dt, 1e-9);
    },

    async "a force in every frame does the same at any frame rate"(cairn) {
        for (const rate of [25, 144]) {
            const crate = cube([0, 0, 0], { mass: 4 });
            const [physics] = await start(cairn, [crate], weightless);
            for (let frame = 0; frame < Math.round(0.2 * rate); frame++) {
                crate.applyForce([20, 0, 0]);
                await physics.update(1 / rate);
            }
            await physics.update(dt);
            near(
                crate.getVelocity().linear,
                [(5 * Math.round(0.2 * rate)) / rate, 0, 0],
                1e-4,
                `the speed at ${rate} Hz`,
            );
        }
    },

    async "step callbacks see and steer each step"(cairn) {
        const crate = cube([0, 0, 0], { mass: 2 });
        const [physics] = await start(cairn, [crate], weightless);
        const speeds = [];
        physics.onBeforeStep(() => crate.applyForce([120, 0, 0]));
        const stop = physics.onAfterStep(() => speeds.push(crate.getVelocity().linear.x));
        equal(
            await physics.update(10.5 * dt).then(({ steps, dropped }) => [steps, Math.round(dropped / dt)]),
            [4, 6],
        );
        stop();
        await physics.update(dt);
        near(speeds, [1, 2, 3, 4], 1e-4);
    },

    async "interpolation draws between the last two steps"(cairn) {
        const crate = cube([0, 0, 0]).setVelocity({ linear: [60, 0, 0] });
        const [physics] = await start(cairn, [crate], { ...weightless, interpolate: true });
        for (const [frame, x] of [
            [2.5, 1.5],
            [0.25, 1.75],
            [0.5, 2.25],
        ]) {
            await physics.update(frame * dt);
            near(crate.position.x, x, 1e-4);
        }
    },

    async "a kinematic body follows its transform, and carries its load"(cairn) {
        const [lift, load] = [cube([0, 0, 0], { type: "kinematic" }), cube([0, 1, 0])];
        const [physics] = await start(cairn, [lift, load]);
        for (let frame = 1; frame <= 20; frame++) {
            lift.position.y = 3 * dt * frame;
            await physics.update(3 * dt);
        }
        near([load.position.y, load.getVelocity().linear.y, lift.getVelocity().linear.y], [2, 1, 1], 0.02);
    },

    async "a door turns on its hinge, as far as its limit and its drive let it"(cairn) {
        const [frame, door] = [cube([-1, 0, 0], { type: "static" }), cube([1, 0, 0], { mass: 20 })];
        const hinge = new physical.RevoluteJoint({ body0: frame, body1: door, limits: [0, 1] });
        const drive = new JointDrive({ stiffness: 400, damping: 40, model: "acceleration" });
        const [physics] = await start(cairn, [frame, door, hinge.setDrive(drive)]);
        drive.setTarget({ position: 0.5 });
        await run(physics, 40);
        near(hinge.getState().position, 0.5, 5e-3);
        near(door.position, [Math.cos(0.5), 0, -Math.sin(0.5)], 0.01);
        near(hinge.getLoad().force.y / (20 * g), 1, 0.02);
        drive.setTarget({ position: 2 });
        await run(physics, 20);
        near(hinge.getState().position, 1, 0.01);
    },

    async "each kind of joint leaves free what it should"(cairn) {
        const kinds = [
            [physical.FixedJoint, {}, [0, 0, 0]],
            [physical.PrismaticJoint, { axis: "Z", limits: [-1, 0.25] }, [0, 0, 0.25]],
            [physical.SphericalJoint, {}, [0, 0, 0]],
            [physical.DistanceJoint, { limits: [0, 0.3] }, [0.1, 0.2, 0.2]],
            [physical.GenericJoint, { dofs: { transX: [0, 0.1], transY: [-1, 0.15] } }, [0.1, 0.15, 0]],
        ];
        const crates = kinds.map((_, i) => cube([5 * i, 0, 0]).setLinearDamping(3));
        const joints = kinds.map(
            ([Kind, options], i) => new Kind({ body0: null, body1: crates[i], ...options }),
        );
        joints.forEach((joint, i) => joint.position.copy(crates[i].position));
        crates[2].setVelocity({ angular: [0, 0, 1] });
        const [physics] = await start(cairn, [...crates, ...joints], { ...weightless, gravity: [2, 4, 4] });
        await run(physics, 60);
        kinds.forEach(([Kind, , [x, y, z]], i) =>
            near(crates[i].position, [5 * i + x, y, z], 5e-3, Kind.name),
        );
        near(joints[1].getState().position, 0.25, 5e-3);
        near(joints[2].getState().rotation, [0, 0, Math.sin(0.5), Math.cos(0.5)], 5e-3);
        near(joints[3].getState().distance, 0.3, 5e-3);
        near(joints[4].getState("transY").position, 0.15, 5e-3);
    },

    async "a joint breaks under its load, and can be mended"(cairn) {
        const crate = cube([0, 0, 0], { mass: 10 });
        const joint = new physical.FixedJoint({ body0: null, body1: crate, breakForce: 50 });
        const heard = log(joint, "break");
        const [physics] = await start(cairn, [crate, joint]);
        await run(physics, 12);
        ok(joint.broken && heard.length === 1 && heard[0].force.y > 50 && crate.position.y < -0.1, "a break");
        crate
            .setGravityScale(0.1)
            .setVelocity({ linear: [0, 0, 0] })
            .teleport({ position: [0, 0, 0] });
        joint.setEnabled(true);
        await run(physics, 20);
        ok(!joint.broken, "a mended joint");
        near(crate.position.y, 0, 1e-3);
    },

    async "contacts and triggers are told once for each pair of bodies"(cairn) {
        const ground = floor();
        const dumbbell = new RigidBody().add(
            new Mesh(new SphereGeometry(0.25)),
            new Mesh(new SphereGeometry(0.25)),
        );
        dumbbell.children.forEach((mesh, i) => (mesh.position.x = i - 0.5));
        dumbbell.position.y = 1.25;
        const zone = new Trigger().add(new BoxCollider({ size: [4, 0.4, 4] }));
        zone.position.y = 0.3;
        const [touches, visits] = [log(dumbbell, "contactbegin", "contactend"), log(zone, "enter", "exit")];
        const [physics] = await start(cairn, [ground, dumbbell, zone]);
        await run(physics, 40);
        ok(touches.length === 1 && touches[0].otherBody === ground, "one touch of the floor");
        near([...touches[0].normal, touches[0].speed], [0, -1, 0, Math.sqrt(2 * g)], 0.2);
        ok(zone.overlaps(dumbbell) && !zone.overlaps(ground), "the dumbbell alone in the zone");

        dumbbell.setMaterial({ friction: 0.1 });
        await run(physics, 2);
        dumbbell.dispose();
        await run(physics, 2);
        equal(
            visits.map((event) => [event.type, event.body === dumbbell]),
            [
                ["enter", true],
                ["exit", true],
            ],
        );
        equal([touches.length, zone.getOverlappingBodies().length, dumbbell.handle], [1, 0, undefined]);
    },

    async "rays see the scene as it stands"(cairn) {
        const [ground, crate] = [floor(), cube([0, 2, 0]).setCollisionGroups({ membership: 2 })];
        const aura = new Trigger().add(new physical.SphereCollider({ radius: 2 }));
        const [physics] = await start(cairn, [ground, crate.add(aura)]);
        crate.position.y = 4;
        const cast = (options) => physics.raycast([0, 10, 0], new Vector3(0, -1, 0), 100, options);
        const hit = await cast();
        ok(hit.kind === "body" && hit.body === crate && hit.source === crate.children[0], "the crate's mesh");
        near([hit.distance, ...hit.point, ...hit.normal], [5.5, 0, 4.5, 0, 0, 1, 0], 1e-5);
        same((await cast({ excludeBodies: [crate] })).body, ground);
        same((await cast({ collisionGroups: { mask: 1 } })).body, ground);
        same((await cast({ includeTriggers: true, excludeBodies: [crate] })).trigger, aura);
        same(await physics.raycast([0, 10, 0], [0, 1, 0]), null);
        same((await physics.query({ kind: "ray", origin: [0, 10, 0], direction: [0, -1, 0] })).length, 2);
    },

    async "objects join and leave with the tree, and a reset takes them home"(cairn) {
        const [post, crate] = [cube([0, 2, 0], { type: "static" }), cube([0, 0, 0])];
        const rope = new physical.DistanceJoint({ body0: post, body1: crate, limits: [0, 0.2] });
        const [physics, root] = await start(cairn, [post, crate, rope]);
        await run(physics, 20);
        near(crate.position.y, -0.2, 0.01);
        root.remove(post);
        await run(physics, 12);
        ok(crate.position.y < -0.35 && !rope.handle && !rope.disposed, "a rope that waits for its post");
        root.add(post);
        await physics.reset();
        equal([physics.time, ...crate.position, ...crate.getVelocity().linear], [0, 0, 0, 0, 0, 0, 0]);
        await run(physics, 20);
        near(crate.position.y, -0.2, 0.01);

        physics.dispose();
        physics.dispose();
        await fails(() => physics.update(dt), "destroyed");
        const next = await PhysicsWorld.create(root, { cairn });
        await run(next, 8);
        near(crate.position.y, -0.2, 0.01);
        await fails(() => PhysicsWorld.create(root, { cairn }), "invalidArgument", /another PhysicsWorld/);
    },

    async "what is changed while an update is on its way is kept"(cairn) {
        const crate = cube([0, 0, 0]).setVelocity({ linear: [1, 0, 0] });
        const [physics] = await start(cairn, [crate], weightless);
        const first = physics.update(dt);
        await new Promise((resolve) => setTimeout(resolve));
        crate.teleport({ position: [0, 5, 0] }).setVelocity({ linear: [0, 0, 60] });
        await Promise.all([first, physics.update(dt)]);
        near(crate.position, [0, 5, 1], 1e-5);
    },

    async "a bad object is named, and the world goes on once it is mended"(cairn) {
        const crate = cube([0, 0, 0]);
        const [physics, root] = await start(cairn, [crate]);
        const flat = Object.assign(body(new three.PlaneGeometry(), [3, 0, 0]), { name: "leaf" });
        root.add(flat);
        await fails(() => physics.update(dt), "invalidArgument", /Mesh in RigidBody "leaf".*volume|plane/);
        same(physics.time, 0);
        flat.add(new BoxCollider());
        await physics.update(dt);
        ok(flat.position.y < 0 && flat.position.y === crate.position.y, "both to fall");
    },

    async "instanced bodies fall, tell of contacts, and change in number"(cairn) {
        const balls = new InstancedBodies(new SphereGeometry(0.5), undefined, 3);
        balls.position.x = 10;
        for (let i = 0; i < 3; i++)
            balls.setMatrixAt(i, new Matrix4().makeScale(i + 1, i + 1, i + 1).setPosition(-5 * i, 2, 0));
        balls.count = 2;
        const heard = log(balls, "contactbegin");
        const [physics] = await start(cairn, [floor(), balls]);
        await run(physics, 20);
        balls.count = 3;
        await run(physics, 40);
        const matrix = new Matrix4();
        for (let i = 0; i < 3; i++) {
            balls.getMatrixAt(i, matrix);
            near(
                [...matrix.elements.slice(12, 15), matrix.getMaxScaleOnAxis()],
                [-5 * i, (i + 1) / 2, 0, i + 1],
                5e-3,
            );
        }
        equal(
            heard.map((event) => event.instanceId),
            [1, 0, 2],
        );
        balls.teleportAt(0, { position: [0, 9, 7] }).setVelocityAt(0, { linear: [0, 1, 0] });
        const hit = await physics.raycast([0, 20, 7], [0, -1, 0]);
        equal([hit.body === balls, hit.instanceId, Math.round(10 * hit.distance)], [true, 0, 105]);
    },

    async "a file from GLTFLoader gets its bodies, joints and triggers"(cairn) {
        const gltf = await new GLTFLoader().parseAsync(glbOf(yardGltf()).buffer, "");
        const { bodies, joints, triggers, notices } = await physical.addGltfPhysics(cairn, gltf);
        equal([bodies.length, joints.length, triggers.length, notices], [6, 1, 1, []]);
        const copy = physical.clone(gltf.scene);
        copy.position.z = 30;
        const visits = log(triggers[0], "enter", "exit");
        const mixer = new three.AnimationMixer(gltf.scene);
        mixer.clipAction(gltf.animations[0]).play();

        const [physics] = await start(cairn, [gltf.scene, copy]);
        for (let frame = 0; frame < 20; frame++) {
            mixer.update(3 * dt);
            await physics.update(3 * dt);
        }
        equal(
            visits.map((event) => [event.type, event.body.name]),
            [
                ["enter", "crate"],
                ["exit", "crate"],
            ],
        );
        near(gltf.scene.getObjectByName("load").position, [-4, 1.7, 0], 0.01);
        for (const scene of [gltf.scene, copy]) {
            const mesh = scene.getObjectByName("crate_visual");
            near(mesh.getWorldPosition(new Vector3()), [3, 0.25, scene.position.z], 5e-3);
            near(scene.getObjectByName("bob").position.distanceTo(new Vector3(0, 3, 0)), 1, 2e-3);
        }
    },
};
