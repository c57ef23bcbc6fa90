/** Soft bodies, cloth and rope, through the engine's API and as three.js objects. */
import assert from "node:assert/strict";
import { test } from "node:test";

import { loadCairn } from "cairn-physics";
import {
    clone,
    ClothMesh,
    describeObjects,
    PhysicsWorld,
    PlaneCollider,
    RigidBody,
    RopeMesh,
    SoftBodyMesh,
    SphereCollider,
} from "cairn-physics/three";
import {
    Box3,
    BoxGeometry,
    ConeGeometry,
    Group,
    MeshBasicMaterial,
    PlaneGeometry,
    SphereGeometry,
    Vector3,
} from "three";

import { fails, near } from "./support/expect.js";
import { dt, ground } from "./support/rigs.js";

const cairn = await loadCairn({ variant: "simd" });
const paint = new MeshBasicMaterial();
const boundsOf = (object) => new Box3().setFromObject(object, true);

async function simulate(t, ...objects) {
    const root = new Group().add(new RigidBody({ type: "static" }).add(new PlaneCollider()), ...objects);
    const physics = await PhysicsWorld.create(root, { cairn });
    t.after(() => physics.dispose());
    const play = (seconds) => {
        for (let i = 0; i < seconds / dt; i++) physics.updateSync(dt);
    };
    return { physics, play, root };
}

test("a cloth is edited, published, and waits for its code in another instance", async (t) => {
    const other = await loadCairn({ variant: "simd" });
    t.after(() => other.destroy());
    await fails(() => other.createSheetMesh(1, 1, 4, 4), "deviceUnavailable", /loadGameplay/);
    await cairn.loadGameplay();
    const mesh = cairn.createSheetMesh(1, 1, 4, 4);
    assert.deepEqual([mesh.kind, mesh.vertices.length, mesh.indices.length], ["triangle", 75, 96]);

    const world = cairn.createWorld();
    world.addBody(ground);
    const cloth = world.addDeformable({ form: { kind: "cloth", mesh } }, { position: [0, 2, 0] });
    world.attach(cloth, [0, 4]);
    world.setVertexPositions(cloth, [-0.5, 2.01, -0.5], [0]);
    for (let i = 0; i < 30; i++) world.step(dt);
    const { positions, held, mass } = world.deformableState(cloth);
    near([positions[1], mass], [2.01, 0.2], 1e-5);
    assert.deepEqual(held, [
        { vertex: 0, body: null },
        { vertex: 4, body: null },
    ]);
    const { vertices } = world.readPoses();
    const at = 8 * (world.surfaceRange(cloth).firstVertex + 24);
    assert.deepEqual(vertices.slice(at, at + 3), positions.slice(72));
    await fails(() => world.attach(cloth, [25]), "invalidArgument", /25/);

    const resume = () => other.resumeWorld(other.readSnapshot(world.snapshot().bytes()));
    await fails(resume, "deviceUnavailable", /loadGameplay/);
    await other.loadGameplay();
    assert.equal(resume().hash(), world.hash());
    world.destroy();
});

test("soft meshes land on the ground, at their scale, and keep their creases", async (t) => {
    const shapes = [new BoxGeometry(1, 1, 1), new SphereGeometry(0.5, 12, 8), new ConeGeometry(0.5, 1, 8, 2)];
    const jellies = shapes.map((shape, i) => {
        const jelly = new SoftBodyMesh(shape, paint, { material: "rubber", resolution: 4 });
        jelly.position.set(i, 0.5, 0);
        jelly.scale.setScalar(0.4);
        return jelly;
    });
    const { play } = await simulate(t, ...jellies);
    play(1.5);
    for (const jelly of jellies) near([boundsOf(jelly).min.y, boundsOf(jelly).max.y], [0, 0.4], 0.04);
    near([...jellies[0].geometry.attributes.normal.array], [...shapes[0].attributes.normal.array], 0.05);
    assert.equal(shapes[0].attributes.position.getY(0), 0.5);
});

test("a flag follows its pole, streams in the wind, is let go, and is reset", async (t) => {
    const pole = new RigidBody({ type: "kinematic" }).add(new SphereCollider({ radius: 0.01 })).translateY(3);
    const flag = new ClothMesh(new PlaneGeometry(1, 0.5, 8, 4).translate(0.5, 1, 0), paint);
    pole.add(flag.hold(({ x }) => x === 0, pole).setWind([0, 0, 15]));
    const { physics, play } = await simulate(t, pole);
    for (let i = 0; i < 120; i++) {
        pole.position.x += dt;
        physics.updateSync(dt);
    }
    const hoist = flag.localToWorld(new Vector3().fromBufferAttribute(flag.geometry.attributes.position, 0));
    near(hoist.toArray(), [2, 4.25, 0], 0.02);
    assert.ok(boundsOf(flag).max.z > 0.8);
    assert.match((await describeObjects(cairn, pole)).notices()[0].message, /plain mesh/);

    flag.letGo().setWind([0, 0, 0]);
    play(6);
    assert.ok(boundsOf(flag).max.y < 0.3);
    physics.resetSync();
    near(boundsOf(flag).min.toArray(), [0, 3.75, 0], 1e-5);
    assert.equal(physics.world.deformableState(flag.handle).held.length, 5);
});

test("a rope and its copy each carry their own ball, until one is taken away", async (t) => {
    const ball = new RigidBody().add(new SphereCollider({ radius: 0.08 })).translateY(0.9);
    const points = [2, 1.75, 1.5, 1.25, 1].map((y) => [0, y, 0]);
    const rope = new RopeMesh(points, paint).hold(({ y }) => y === 2).hold(({ y }) => y === 1, ball);
    const lamp = new Group().add(rope, ball);
    const copy = clone(lamp).translateX(1);
    const { play } = await simulate(t, lamp, copy);
    play(0.5);
    near(boundsOf(rope).getCenter(new Vector3()).toArray(), [0, 1.5, 0], 0.01);
    lamp.remove(rope);
    play(1);
    near([ball.position.y, copy.children[1].position.y], [0.08, 0.9], 0.01);
    assert.equal(rope.handle, undefined);
});

test("a cloth that tears loses triangles", async (t) => {
    const net = new ClothMesh(new PlaneGeometry(1, 1, 8, 8).rotateX(Math.PI / 2), paint, { strength: 50 });
    net.translateY(1).hold(({ x }) => Math.abs(x) === 0.5);
    const { physics, play } = await simulate(
        t,
        net,
        new RigidBody().add(new SphereCollider({ radius: 0.2 })).translateY(1.5),
    );
    play(1);
    const { torn } = physics.world.deformableState(net.handle);
    const { array } = net.geometry.index;
    const lost = [...Array(128).keys()].filter((i) => array[3 * i] === array[3 * i + 1]);
    assert.ok(torn.length > 0);
    assert.deepEqual(lost, [...torn]);
});

test("mistakes name the object", async (t) => {
    const sheet = new PlaneGeometry();
    const named = (object) => Object.assign(object, { name: "it" });
    await fails(
        () => new ClothMesh(sheet, paint, { stiff: 1 }),
        "invalidArgument",
        /ClothMesh: "stiff" is not/,
    );
    const cases = [
        [new SoftBodyMesh(sheet, paint), /SoftBodyMesh "it": .*closed/],
        [new ClothMesh(sheet, paint, { density: -1 }), /ClothMesh "it": .*density/],
        [new ClothMesh(sheet, paint).hold(() => false), /has none/],
        [new ClothMesh(sheet, paint).hold(() => true, new RigidBody()), /not beneath/],
    ];
    for (const [object, complaint] of cases)
        await fails(() => simulate(t, named(object)), "invalidArgument", complaint);
});
