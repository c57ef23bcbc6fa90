/** Jointed objects that ask to be articulations. */
import assert from "node:assert/strict";
import { test } from "node:test";

import * as objects from "cairn-physics/three";
import { loadUsd } from "cairn-physics/three/usd";
import { Group, Vector3 } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

import { fails, near } from "./support/expect.js";
import { dt } from "./support/rigs.js";
import { cairn } from "./support/stages.js";

const { PhysicsWorld, RevoluteJoint, RigidBody, SphereCollider } = objects;

function ball(x, options = {}, radius = 0.1) {
    const body = new RigidBody({ mass: 1, ...options }).add(new SphereCollider({ radius }));
    body.position.x = x;
    return body;
}

function hinge(body0, body1, x, options) {
    const joint = new RevoluteJoint({ body0, body1, axis: "Z", ...options });
    joint.position.x = x;
    return joint;
}

/** Level, from the world at the origin, with links half a metre long. */
function chain(masses, options, radius) {
    const links = masses.map((mass, i) => ball(0.5 * (i + 1), { mass }, radius));
    const joints = links.map((link, i) => hinge(links[i - 1] ?? null, link, 0.5 * i, options));
    return { root: new Group().add(...links, ...joints), links, joints };
}

function run(physics, seconds, each) {
    for (let step = 0; step < Math.round(seconds / dt); step++) {
        physics.updateSync(dt);
        each?.();
    }
}

/** How many links each articulation has. */
function treesOf(physics) {
    physics.updateSync(0);
    const { world } = physics;
    return world
        .articulations()
        .map((each) => world.layout(each).links.length)
        .sort();
}

test("a light chain under a heavy load stretches only without one", async () => {
    const stretch = async (options, ask) => {
        const { root, links } = chain([1, 1, 1, 1, 1000]);
        if (ask) links[2].setArticulation({});
        const physics = await PhysicsWorld.create(root, { cairn, ...options });
        let most = 0;
        run(physics, 1.5, () => (most = Math.max(most, Math.abs(links[0].position.length() - 0.5))));
        assert.ok(links[4].position.x < 0);
        return most;
    };
    assert.ok((await stretch({ articulate: true })) < 1e-5);
    assert.ok((await stretch({}, true)) < 1e-5);
    assert.ok((await stretch({})) > 1e-3);
});

test("a joint's armature and spring give the period of mechanics", async () => {
    const inertia = 0.5 ** 2 + 0.4 * 0.1 ** 2 + 0.746;
    const { root, joints } = chain([1], {
        passive: { armature: 0.746, stiffness: Math.PI ** 2 * inertia, rest: 0.25 },
    });
    const physics = await PhysicsWorld.create(root, { cairn, gravity: [0, 0, 0], articulate: true });
    for (const angle of [0.25, 0.5, 0.25, 0]) {
        run(physics, 0.5);
        near(joints[0].getState().position, angle, 0.015);
    }
});

test("a tree follows objects as they come and go", async () => {
    const { root, links, joints } = chain([1, 1, 1, 1]);
    links[0].setArticulation({ ignoredPairs: [[links[0], links[3]]] });
    const physics = await PhysicsWorld.create(root, { cairn, gravity: [0, 0, 0] });
    const extra = ball(2.5);
    const changes = [
        [() => root.add(extra, hinge(links[3], extra, 2)), [5]],
        [() => links[3].removeFromParent(), [3]],
        [() => root.add(links[3]), [5]],
        [() => joints[2].setEnabled(false), [2]],
        [() => joints[2].setEnabled(true), [5]],
        [() => links[1].setEnabled(false), [1]],
        [() => links[1].setEnabled(true), [5]],
        [() => root.add(hinge(extra, null, 2.5, { closesLoop: true })), [5]],
        [() => joints[1].dispose(), [1]],
        [() => links[2].setArticulation({}), [1, 4]],
        [() => links[0].removeFromParent(), [4]],
        [() => physics.resetSync(), [4]],
        [() => links[2].setArticulation(undefined), []],
    ];
    for (const [change, trees] of changes) {
        change();
        assert.deepEqual(treesOf(physics), trees, String(change));
        run(physics, 0.05);
        near(links[2].position, [1.5, 0, 0], 1e-4);
    }
});

test("making a tree again keeps its motion, and leaves the others alone", async () => {
    const [steady, remade] = [chain([1, 2]), chain([1, 2])];
    remade.root.position.z = 5;
    const physics = await PhysicsWorld.create(new Group().add(steady.root, remade.root), {
        cairn,
        articulate: true,
    });
    const first = physics.world.articulationOf(steady.links[0].handle);
    run(physics, 0.6, () => remade.links[1].setArticulation({}));
    assert.ok(steady.links[1].position.y < -0.5);
    near(remade.links[1].position, steady.links[1].position, 1e-3);
    assert.equal(physics.world.articulationOf(steady.links[0].handle), first);
});

test("a floating one is pushed, teleported and cloned, with its pairs", async () => {
    const { root, links, joints } = chain([1, 1, 1], {}, 0.6);
    joints[0].removeFromParent();
    links[0].setArticulation({ ignoredPairs: [[links[0], links[2]]] });
    const copy = objects.clone(root);
    copy.position.z = 5;
    const physics = await PhysicsWorld.create(new Group().add(root, copy), { cairn, gravity: [0, 0, 0] });
    assert.deepEqual(treesOf(physics), [3, 3]);
    links[1].teleport({ position: [1, 10, 0] });
    links[2].applyImpulse([3, 0, 0]);
    run(physics, 1);
    near(links[0].position, [1.5, 10, 0], 1e-3);
    const ends = physics.world.articulationDescription(
        physics.world.articulationOf(copy.children[0].handle),
    ).ignoredPairs;
    assert.deepEqual(
        ends.map(({ a, b }) => [a, b].map(({ index }) => index)),
        [[copy.children[0], copy.children[2]].map(({ handle }) => handle.index)],
    );
});

test("articulations and what their joints do pass through USD and glTF", async () => {
    const { root, links } = chain([1, 2, 3], { passive: { damping: 0.5, armature: 0.1 } });
    links[1].setArticulation({ selfCollision: false });
    const desc = await objects.describeObjects(cairn, root);
    const gltf = await new GLTFLoader().parseAsync(desc.toGlb().bytes.buffer, "");
    const copies = [
        await loadUsd(cairn, new Blob([desc.toUsda().text])),
        { ...gltf, ...(await objects.addGltfPhysics(cairn, gltf)) },
    ];
    run(await PhysicsWorld.create(root, { cairn }), 1);
    for (const { scene, bodies } of copies) {
        const physics = await PhysicsWorld.create(scene, { cairn });
        assert.deepEqual(treesOf(physics), [3]);
        assert.equal(
            physics.world.articulationDescription(physics.world.articulations()[0]).selfCollision,
            false,
        );
        run(physics, 1);
        near(bodies[2].getWorldPosition(new Vector3()), links[2].position, 1e-3);
    }
});

test("what cannot be is refused", async () => {
    await fails(
        () => ball(0, { type: "kinematic" }).setArticulation({}),
        "invalidArgument",
        /cannot be kinematic/,
    );
    await fails(
        () => ball(0, { lockRotation: [true, false, false] }).setArticulation({}),
        "invalidArgument",
        /locked/,
    );
    await fails(() => ball(0).setArticulation(true), "invalidArgument", /object/);
    await fails(() => ball(0).setArticulation({ ignoredPairs: [[ball(0)]] }), "invalidArgument", /pairs/);
    await fails(() => hinge(null, ball(0), 0, { passive: { damping: -1 } }), "invalidArgument", /damping/);
});
