/** Objects that are saved and loaded again move as they did. */
import assert from "node:assert/strict";
import { test } from "node:test";

import * as objects from "cairn-physics/three";
import { loadUsd } from "cairn-physics/three/usd";
import * as three from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

import { fails, near } from "./support/expect.js";
import { cairn, placeOf, simulate, textOf } from "./support/stages.js";

const { describeObjects, JointDrive, RigidBody } = objects;
const gravity = new three.Vector3(0, -9.81, 0);
const cube = new three.BoxGeometry(0.4, 0.4, 0.4);
const red = new three.MeshStandardMaterial({ color: new three.Color(1, 0.25, 0) });

function body(name, place, options, part = new three.Mesh(cube, red)) {
    const made = Object.assign(new RigidBody(options).add(part), { name });
    made.position.set(...place);
    return made;
}

function workshop() {
    const floor = body("floor", [0, -1, 0], { type: "static" }, new objects.PlaneCollider()).setMaterial({
        restitution: 0.5,
    });
    const thrown = body("thrown", [3, 0, 0], { centerOfMass: [0.1, 0, 0] }).setVelocity({
        linear: [1, 2, 0],
        angular: [0, 1, 2],
    });
    thrown.scale.set(1, 2, 3);
    thrown.rotation.set(0.3, 0.2, 0.1);
    const ghost = body("ghost", [6, 0, 0])
        .setCollisionGroups({ membership: 2, mask: 2 })
        .setLinearDamping(0.5);
    const rock = body("rock", [9, 0, 0], {}, new three.Mesh(new three.IcosahedronGeometry(0.3), red));
    const [door, drawer] = [body("door", [0.5, 1, 0]), body("drawer", [1.5, 1, 0])];
    door.scale.set(2, 1, 0.5);
    const hinge = new objects.RevoluteJoint({ body0: null, body1: door, axis: [0, 1, 1], limits: [-2, 0.6] });
    hinge.position.set(0, 1, 0);
    hinge.setDrive(new JointDrive({ stiffness: 4000, damping: 500 }).setTarget({ position: 1 }));
    const rail = new objects.GenericJoint({ body0: door, body1: drawer, dofs: { transX: [0, 0.3] } });
    rail.setDrive("transX", new JointDrive({ damping: 1000 }).setTarget({ velocity: 0.2 }));
    const all = new three.Group().add(floor, thrown, ghost, rock, door, drawer, hinge, rail);
    all.scale.setScalar(1.5);
    all.rotation.y = 1;
    return new three.Scene().add(all);
}

const formats = {
    USD: (desc) => loadUsd(cairn, new Blob([desc.toUsda().text])),
    async glTF(desc) {
        const gltf = await new GLTFLoader().parseAsync(desc.toGlb().bytes.buffer, "");
        return { ...(await objects.addGltfPhysics(cairn, gltf)), ...gltf };
    },
};

for (const [format, reload] of Object.entries(formats)) {
    test(`through ${format}, before a step and in full motion`, async () => {
        for (const head of [0, 0.25]) {
            const original = { scene: workshop(), gravity };
            (await simulate(original, head)).dispose();
            const desc = await describeObjects(cairn, original.scene);
            assert.deepEqual(desc.notices(), []);
            const copy = await reload(desc);
            for (const each of [original, copy]) await simulate(each, 0.6);
            for (const name of ["thrown", "ghost", "rock", "door", "drawer"])
                near(placeOf(copy, name), placeOf(original, name), 2e-3, name);
            assert.ok(placeOf(copy, "ghost").y < -1.4);
            const [mesh] = copy.scene
                .getObjectByName("thrown")
                .getObjectsByProperty("isMesh", true)
                .filter(({ visible }) => visible);
            assert.equal(copy.scene.getObjectsByProperty("geometry", mesh.geometry).length, 4);
            near(mesh.material.color, [1, 0.25, 0], 1e-6);
            near(mesh.getWorldScale(new three.Vector3()), [1.5, 3, 4.5], 1e-5);
        }
    });

    test(`instances and clips pass through ${format}`, async () => {
        const balls = new objects.InstancedBodies(new three.SphereGeometry(0.5), red, 3, {
            material: { density: 3 },
        });
        for (let i = 0; i < 3; i++)
            balls.setMatrixAt(i, new three.Matrix4().makeScale(i + 1, i + 1, i + 1).setPosition(5 * i, 0, 0));
        const lift = body("lift", [0, 9, 0], { type: "kinematic" });
        const clip = new three.AnimationClip("rise", -1, [
            new three.VectorKeyframeTrack("lift.position", [0, 2], [0, 9, 0, 0, 11, 0]),
        ]);
        const copy = await reload(
            await describeObjects(cairn, new three.Group().add(balls, lift), { animations: [clip] }),
        );
        const mixer = new three.AnimationMixer(copy.scene);
        mixer.clipAction(copy.animations[0]).play();
        const { world } = await simulate(copy, 1, (dt) => mixer.update(dt));
        near(
            copy.bodies.slice(0, 3).map(({ handle }) => world.massProperties(handle).mass / (Math.PI / 2)),
            [1, 8, 27],
            1e-4,
        );
        near(world.pose(copy.bodies[3].handle).position, [0, 10, 0], 1e-4);
    });
}

test("what a description cannot hold is named", async () => {
    const inside = body(
        "inside",
        [0, 0, 0],
        {},
        new three.Mesh(new three.BoxGeometry(), new three.MeshBasicMaterial({ map: new three.Texture() })),
    );
    const strap = Object.assign(
        new objects.FixedJoint({ body0: body("outside", [0, 0, 0]), body1: inside }),
        { name: "strap" },
    );
    const goal = Object.assign(new objects.Trigger().add(new objects.BoxCollider()), { name: "goal" });
    const desc = await describeObjects(
        cairn,
        new three.Group().add(inside, strap, goal, new three.PointLight()),
    );
    const said = textOf({ notices: [...desc.notices(), ...desc.toUsda().notices] });
    for (const pattern of [/"inside".*textures/, /"strap".*not beneath/, /PointLight/, /"goal".*triggers/])
        assert.match(said, pattern);
    await fails(() => describeObjects(cairn, {}), "invalidArgument", /Object3D/);
});
