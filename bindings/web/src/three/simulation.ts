import type { Object3D } from "three";

import type { Cairn } from "../cairn.js";
import type { Frame, Query, StepRange, World, WorldOptions } from "../generated/api.js";
import type { Body, Joint as JointHandle } from "../handles.js";
import { Cookery } from "./cookery.js";
import { type ObjectHit, type QueryOptions, Selection } from "./hits.js";
import type { InstanceDisplay } from "./instance-display.js";
import { type BodyLink, stateSize } from "./links/body-link.js";
import { Context } from "./links/link.js";
import { type Linking, Links } from "./links/links.js";
import { mendOverlaps, noteEvents, notify } from "./links/notify.js";
import { ParticleDisplay } from "./particle-display.js";
import { waitFor, type Work } from "./waiting.js";

export interface Update {
    steps: number;
    /** How far the time has got from the last step towards the next, from 0 to 1. */
    alpha: number;
    /** Seconds that `maxSteps` left unsimulated. */
    dropped: number;
    /** The steps whose events did not fit under `memory.events`. Triggers are right again, but contacts are not told. */
    lostEvents: StepRange | null;
}

export interface Schedule {
    timeStep: number;
    maxSteps: number;
    interpolate: boolean;
    beforeStep: Set<(dt: number) => void>;
    afterStep: Set<(dt: number) => void>;
}

/** @internal One run of a `PhysicsWorld`, from its start or a reset. */
export class Simulation {
    readonly world: World;
    steps = 0;
    readonly #links: Links;
    readonly #particles = new ParticleDisplay();
    /** Time that has passed, and is not yet a whole step. */
    #owed = 0;
    #frame: Frame | undefined;
    #stepsUnread = 0;
    /** Between the last two reads that had any. */
    #stepsRead = 1;
    #lostEvents: StepRange | null = null;

    constructor(
        cairn: Cairn,
        desc: WorldOptions,
        root: Object3D,
        linking: Linking,
        private readonly schedule: Schedule,
        private readonly display: InstanceDisplay,
    ) {
        this.world = cairn.createWorld(desc);
        this.#links = new Links(root, new Context(this.world, new Cookery(cairn)), linking);
    }

    end(goHome: boolean): void {
        this.display.hide();
        this.#links.releaseAll(goHome);
        this.world.destroy();
    }

    *update(elapsed: number): Work<Update> {
        const { timeStep, maxSteps, interpolate, beforeStep, afterStep } = this.schedule;
        const { world } = this;
        const links = this.#links;
        if (interpolate && beforeStep.size > 0) this.#showBodies(1);
        links.send();

        // A frame of just one step's length must not lose that step to rounding.
        const due = Math.floor((this.#owed + elapsed) / timeStep + 1e-6);
        const steps = Math.min(due, maxSteps);
        const dropped = (due - steps) * timeStep;
        this.#owed = Math.max(0, this.#owed + elapsed - due * timeStep);
        this.#lostEvents = null;
        for (const { state } of links.bodies.values()) state.pushes.last(elapsed - dropped);
        for (const { object } of links.instances.values()) object.pushes.last(elapsed - dropped);

        for (let left = steps; left > 0; left--) {
            if (beforeStep.size > 0) for (const callback of [...beforeStep]) callback(timeStep);
            if (beforeStep.size > 0 || (afterStep.size > 0 && left < steps)) links.send();
            for (const link of links.bodies.values())
                link.prepareStep(timeStep, beforeStep.size > 0 ? 1 : left, left);
            for (const { object, bodies } of links.instances.values())
                object.pushes.sendForces(world, bodies, timeStep, left);
            yield* waitFor(
                () => world.step(timeStep),
                () => world.stepAsync(timeStep),
            );
            this.steps++;
            this.#stepsUnread++;
            if (left === 1 || beforeStep.size + afterStep.size > 0) yield* this.#read();
            if (afterStep.size > 0) for (const callback of [...afterStep]) callback(timeStep);
        }
        if (steps === 0) yield* this.#read();

        const alpha = Math.min(1, this.#owed / timeStep);
        if (interpolate) this.#showBodies((this.#stepsRead - 1 + alpha) / this.#stepsRead);
        for (const link of links.deformables.values()) yield* link.show();
        yield* this.#particles.show(world, links.clouds);
        yield* this.display.show(world, links.instances, interpolate ? alpha : 1);
        return { steps, alpha, dropped, lostEvents: this.#lostEvents };
    }

    *find(query: Query, options: QueryOptions, onlyFirst: boolean): Work<ObjectHit[]> {
        const { queries } = this.world;
        this.#links.send();
        const selection = new Selection(this.#links, options);
        const { filter } = selection;
        if (onlyFirst && !selection.sifts) {
            const hit = yield* waitFor(
                () => queries.closest(query, filter),
                () => queries.closestAsync(query, filter),
            );
            const hits = selection.objectHitsOf(hit ? [hit] : []);
            if (!hit || hits.length > 0) return hits;
        }
        return selection.objectHitsOf(
            yield* waitFor(
                () => queries.all(query, filter),
                () => queries.allAsync(query, filter),
            ),
        );
    }

    #showBodies(share: number): void {
        for (const link of this.#links.bodies.values()) if (link.isLed) link.show(share);
    }

    /** Brings objects up to date in one trip to the device, or in none if nothing needs one. Then tells them. */
    *#read(): Work<void> {
        const { world } = this;
        const links = this.#links;
        const hasStepped = this.#stepsUnread > 0;
        if (hasStepped) this.#stepsRead = this.#stepsUnread;
        this.#stepsUnread = 0;
        const forgetRetired = hasStepped ? links.context.closeRetirements() : undefined;

        const led: BodyLink[] = [];
        let hasEvents = false;
        for (const link of links.bodies.values()) {
            if (link.isLed) led.push(link);
            else hasEvents ||= link.hasEvents;
        }
        for (const link of links.instances.values()) hasEvents ||= link.hasEvents;
        const bodies = led.map((link): Body => link.bodies[0]);
        const joints = [...links.joints.values()];
        const handles = joints.map((link): JointHandle => link.handle);
        if (led.length + joints.length === 0 && !hasEvents) return forgetRetired?.();

        const frame = (this.#frame = yield* waitFor(
            () => world.readFrame(bodies, handles, this.#frame),
            () => world.readFrameAsync(bodies, handles, this.#frame),
        ));
        led.forEach((link, i) => link.receive(frame.bodies, i * stateSize, hasStepped));
        joints.forEach((link, i) => (link.object.reading = frame.joints[i]));

        const notifications = noteEvents(links, frame.events);
        const { lost } = frame.events;
        if (lost) {
            this.#lostEvents = { first: this.#lostEvents?.first ?? lost.first, last: lost.last };
            const overlaps = yield* waitFor(
                () => world.overlaps(),
                () => world.overlapsAsync(),
            );
            for (const notification of mendOverlaps(links, overlaps)) notifications.push(notification);
        }
        forgetRetired?.();
        notify(notifications);
    }
}
