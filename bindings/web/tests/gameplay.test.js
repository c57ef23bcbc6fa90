/** The part of the module that vehicles and characters need. */
import assert from "node:assert/strict";
import { test } from "node:test";

import { loadCairn } from "cairn-physics";

import { fails, near } from "./support/expect.js";
import { dt, g, ground } from "./support/rigs.js";

for (const variant of ["simd", "threads"]) {
    test(`on ${variant}, nothing uses it before it is loaded`, async (t) => {
        const [first, second] = await Promise.all([0, 1].map(() => loadCairn({ variant, threads: 2 })));
        t.after(() => [first, second].forEach((cairn) => cairn.destroy()));
        await fails(() => first.vehiclePreset("sedan"), "deviceUnavailable", /loadGameplay/);
        await Promise.all([first.loadGameplay(), first.loadGameplay()]);
        assert.deepEqual(first.diagnostics().parts, ["core", "gameplay"]);

        const world = first.createWorld();
        const { chassis, desc } = first.vehiclePreset("truck");
        const truck = world.addVehicle(world.addBodies([ground, chassis])[1], desc);
        for (let i = 0; i < 60; i++) world.step(dt);
        const weight = world.vehicleState(truck).wheels.reduce((sum, { load }) => sum + load, 0);
        near(weight / (9000 * g), 1, 0.01);

        const resume = () => second.resumeWorld(second.readSnapshot(world.snapshot().bytes()));
        await fails(resume, "deviceUnavailable", /loadGameplay/);
        await second.loadGameplay();
        assert.equal(resume().hash(), world.hash());
    });
}
