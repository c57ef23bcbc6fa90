/** Other people's USD files. Counts are OpenUSD's, and the rest follows from mechanics. */
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { loadUsd } from "cairn-physics/three/usd";
import { Vector3 } from "three";

import { near } from "./support/expect.js";
import { cairn, massOf, placeOf, simulate, textOf } from "./support/stages.js";

const data =
    process.env.CAIRN_TEST_DATA ?? fileURLToPath(new URL("../../../../shared/data", import.meta.url));
const skip = !existsSync(join(data, "usd")) && "no USD samples; set CAIRN_TEST_DATA";
const degree = Math.PI / 180;

const movers = ({ bodies }) => bodies.filter(({ options }) => options.type !== "static");
/** In a stage's own axes, which have Z up. */
const zUp = ({ x, y, z }) => [x, -z, y];
const restAt =
    (height, seconds = 4) =>
    async (usd) => {
        await simulate(usd, seconds);
        for (const body of movers(usd)) near(body.getWorldPosition(new Vector3()).y, height, 0.01, body.name);
    };
const weigh =
    (...masses) =>
    async (usd) => {
        const physics = await simulate(usd, 0);
        movers(usd).forEach((body, i) => near(massOf(physics, body) / masses[i], 1, 1e-4, body.name));
        physics.dispose();
    };
const say = (pattern) => (usd) => assert.match(textOf(usd), pattern);

const articulate = (dofs, floating) => async (usd) => {
    const physics = await simulate(usd, 0);
    const layouts = physics.world.articulations().map((each) => physics.world.layout(each));
    assert.deepEqual(
        layouts.map((each) => [each.dofs.length, each.floating]),
        [[dofs, floating]],
    );
    physics.dispose();
};

const boxOnBox = [
    [1, 2, 0],
    weigh(15.625),
    (usd) => near(movers(usd)[0].getVelocity().angular.length(), degree, 1e-6),
    restAt(0.225),
];
const turntable = [
    [1, 2, 1],
    async (usd) => {
        await simulate(usd, 3);
        const [body] = movers(usd);
        near(Math.abs(body.getVelocity().angular.y), 10 * degree, 0.3 * degree);
        near(body.getWorldPosition(new Vector3()).distanceTo(new Vector3(0, 10, -0.6)), 0.6, 0.01);
    },
];
const slider = [
    [2, 2, 2],
    async (usd) => {
        await simulate(usd, 3);
        near(zUp(movers(usd)[1].getWorldPosition(new Vector3())), [-0.094, -0.161, -0.041], 0.005);
    },
];
const cartPole = [
    [3, 3, 3],
    articulate(2, false),
    (usd) => assert.deepEqual(usd.joints[0].options.limits, [-4, 4]),
];
const ant = [
    [9, 13, 8],
    articulate(8, true),
    (usd) => near(usd.gravity, [0, -10, 0], 1e-6),
    (usd) => assert.ok(usd.joints.every((joint) => joint.getDrive())),
];

const samples = {
    "openusd/usdPhysicsBoxOnBox.usda": boxOnBox,
    "binary/usdPhysicsBoxOnBox.usdz": boxOnBox,
    "openusd/usdPhysicsBoxOnQuad.usda": [
        [1, 2, 0],
        weigh(10),
        // With nothing to damp it, it would rock about its corner for ever.
        (usd) => movers(usd)[0].setAngularDamping(2),
        restAt(0.2165, 15),
    ],
    "openusd/usdPhysicsDistanceJoint.usda": [[1, 2, 0], say(/DistancePhysicsJoint/)],
    "openusd/usdPhysicsGroupFiltering.usda": [[2, 3, 0], restAt(0.225)],
    "openusd/usdPhysicsPairFiltering.usda": [[2, 3, 0], restAt(0.225)],
    "openusd/usdPhysicsJoints.usda": turntable,
    "binary/usdPhysicsJoints.usdc": turntable,
    "openusd/usdPhysicsSpheresWithMaterial.usda": [[2, 3, 0], weigh(654498, 654498), restAt(0.25, 15)],
    "openusd/usdPhysicsNestedArticulation.usda": [
        [2, 2, 2],
        weigh(1.5, 0.75),
        articulate(1, false),
        async (usd) => {
            await simulate(usd, 3);
            near(
                [...zUp(placeOf(usd, "Body1")), ...zUp(placeOf(usd, "Body2"))],
                [0, 0, 1, 0, 0.6, 1.1],
                0.02,
            );
        },
    ],
    "newton/box_pendulum.usda": [
        [1, 2, 1],
        say(/material .* is not there/),
        async (usd) => {
            let peak = 0;
            await simulate(
                usd,
                1,
                () => (peak = Math.max(peak, Math.abs(usd.joints[0].getState().velocity))),
            );
            near(peak, 7.63, 0.23);
        },
    ],
    "newton/cartpole_single_pendulum.usda": cartPole,
    "binary/cartpole_single_pendulum.usdc": cartPole,
    "newton/test_prismatic/test_prismatic.usda": slider,
    "binary/test_prismatic.usdz": slider,
    "newton/ant.usda": ant,
    "binary/ant.usdc": ant,
    "newton/cube_cylinder.usda": [[1, 2, 0], say(/no collider/)],
    "newton/negative_scale_mesh_pair.usda": [
        [2, 2, 0],
        async (usd) => {
            const physics = await simulate(usd, 0);
            near(massOf(physics, usd.bodies[0]) / massOf(physics, usd.bodies[1]), 1, 1e-4);
        },
    ],
    "newton/test_geom_cone.usda": [[1, 1, 0], weigh(1)],
    // They land on the mirrored box BigBase.
    "ovphysx/boxes_falling_on_groundplane.usda": [[11, 13, 0], restAt(4.075 + 7.793 / 2 + 0.5)],
    "bevy_openusd/physics_units.usda": [
        [2, 2, 1],
        (usd) => near([usd.gravity.length(), ...usd.joints[0].options.limits], [9.81, -0.5, 0.5], 1e-6),
    ],
    "bevy_openusd/physics_drives_limits.usda": [
        [3, 3, 3],
        (usd) => {
            const { stiffness, damping } = usd.joints[0].getDrive("rotZ").options;
            near([stiffness, damping], [5729.6, 572.96], 0.05);
        },
    ],
    "openusd-rs/usdPhysics_scene.usda": [
        [2, 2, 6],
        async (usd) => near(massOf(await simulate(usd, 0), usd.scene.getObjectByName("Arm")), 137.5, 0.05),
    ],
};

for (const [name, [counts, ...checks]] of Object.entries(samples)) {
    test(name, { skip }, async () => {
        const usd = await loadUsd(cairn, join(data, "usd", name));
        assert.deepEqual(
            [movers(usd).length, usd.bodies.flatMap((body) => body.getColliders()).length, usd.joints.length],
            counts,
            textOf(usd),
        );
        for (const check of checks) await check(usd);
    });
}
