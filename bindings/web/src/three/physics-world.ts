import { Object3D } from "three";

import { Cairn } from "../cairn.js";
import { CairnError } from "../errors.js";
import type { MemoryOptions, Query, Settings, World, WorldOptions } from "../generated/api.js";
import { loadCairn, type LoadOptions } from "../load.js";
import type { Vec3Like } from "../values.js";
import * as is from "./checks.js";
import { needsGameplay } from "./gameplay.js";
import type { ObjectHit, QueryOptions } from "./hits.js";
import { deviceOf, InstanceDisplay, type Renderer } from "./instance-display.js";
import { type Schedule, Simulation, type Update } from "./simulation.js";
import { finishLater, finishNow, type Work } from "./waiting.js";

export interface PhysicsWorldOptions {
    gravity?: Vec3Like;
    /** In seconds, by default 1/60. */
    timeStep?: number;
    /** In one update, by default 4. Time beyond them is dropped. */
    maxSteps?: number;
    /** Draws bodies between their last two steps, which is smoother, and up to a step behind. */
    interpolate?: boolean;
    /** Simulates every tree of joints as an articulation, as if its first body had called `setArticulation`. */
    articulate?: boolean;
    /** With a `WebGPURenderer`, `InstancedBodies` are drawn from the engine's buffer, on the renderer's device. */
    renderer?: Renderer;
    /** An instance to share, or else how to load one for this world alone. */
    cairn?: Cairn | LoadOptions;
    settings?: Settings;
    memory?: MemoryOptions;
}

const subject = "PhysicsWorld";
const anObject: is.Rule = ["an object", (value) => typeof value === "object" && value !== null];
const aFunction: is.Rule = ["a function", (value) => typeof value === "function"];
const rules: Record<keyof PhysicsWorldOptions, is.Rule> = {
    gravity: anObject,
    timeStep: is.positive,
    maxSteps: ["a whole number from 1", (value) => Number.isInteger(value) && Number(value) >= 1],
    interpolate: is.truth,
    articulate: is.truth,
    renderer: anObject,
    cairn: anObject,
    settings: anObject,
    memory: anObject,
};

/**
 * Simulates the bodies, joints and triggers beneath a root. Adding one there, or taking it away, is all that it
 * takes. Calls that return promises run in the order in which they were made.
 */
export class PhysicsWorld {
    #simulation: Simulation;
    readonly #restart: () => Simulation;
    #queue: Promise<unknown> = Promise.resolve();
    #queued = 0;
    #isUpdating = false;
    #isDisposed = false;

    private constructor(
        readonly root: Object3D,
        readonly cairn: Cairn,
        private readonly ownsCairn: boolean,
        private readonly schedule: Schedule,
        desc: WorldOptions,
        display: InstanceDisplay,
        articulate: boolean,
    ) {
        const linking = { articulate, known: new WeakSet<Object3D>() };
        this.#restart = () => new Simulation(cairn, desc, root, linking, schedule, display);
        this.#simulation = this.#restart();
    }

    /** It takes in what is beneath the root, and no time passes. */
    static async create(root: Object3D, options: PhysicsWorldOptions = {}): Promise<PhysicsWorld> {
        is.check(subject, "root", root, ["an Object3D", (value) => value instanceof Object3D]);
        const given = is.resolveOptions(subject, options, rules, {
            timeStep: 1 / 60,
            maxSteps: 4,
            interpolate: false,
            articulate: false,
        });
        const { timeStep, maxSteps, interpolate, articulate, renderer, settings, memory } = given;
        const desc = { settings: { ...settings, gravity: given.gravity ?? settings?.gravity }, memory };
        const schedule = {
            timeStep,
            maxSteps,
            interpolate,
            beforeStep: new Set(),
            afterStep: new Set(),
        } as Schedule;

        const display = await InstanceDisplay.for(renderer);
        const choice = given.cairn;
        const cairn =
            choice instanceof Cairn
                ? choice
                : await loadCairn({ device: await deviceOf(renderer), ...choice });
        let physics: PhysicsWorld | undefined;
        try {
            if (needsGameplay(root)) await cairn.loadGameplay();
            physics = new PhysicsWorld(root, cairn, cairn !== choice, schedule, desc, display, articulate);
            await physics.update(0);
            return physics;
        } catch (error) {
            physics?.dispose();
            if (cairn !== choice) cairn.destroy();
            throw error;
        }
    }

    /** The engine's own, for all that the objects do not offer. A reset replaces it. */
    get world(): World {
        return this.#simulation.world;
    }

    /** The seconds that have been simulated. */
    get time(): number {
        return this.#simulation.steps * this.schedule.timeStep;
    }

    get disposed(): boolean {
        return this.#isDisposed;
    }

    /**
     * Sends the objects' changes, and takes as many steps as the seconds since the last call pay for. Once it has
     * settled, poses, velocities and readings are current, and the events have been dispatched.
     */
    update(elapsed: number): Promise<Update> {
        return this.#later(() => this.#update(elapsed));
    }

    /** Not for the variant `webgpu`. */
    updateSync(elapsed: number): Update {
        this.#checkIdle("updateSync");
        return this.#now("update", this.#update(elapsed));
    }

    /** The closest hit in the scene as it stands, or null. From inside a shape, that is where the ray leaves it. */
    async raycast(
        origin: Vec3Like,
        direction: Vec3Like,
        maxDistance?: number,
        options?: QueryOptions,
    ): Promise<ObjectHit | null> {
        const ray = rayOf(origin, direction, maxDistance);
        return this.#later(() => this.#first(ray, options));
    }

    /** Not for the variant `webgpu`. */
    raycastSync(
        origin: Vec3Like,
        direction: Vec3Like,
        maxDistance?: number,
        options?: QueryOptions,
    ): ObjectHit | null {
        return this.#now("raycast", this.#first(rayOf(origin, direction, maxDistance), options));
    }

    /** Each collider that a ray, shape cast, overlap or point query of the engine finds, nearest first. */
    query(query: Query, options: QueryOptions = {}): Promise<ObjectHit[]> {
        return this.#later(() => this.#simulation.find(query, options, false));
    }

    /** Not for the variant `webgpu`. */
    querySync(query: Query, options: QueryOptions = {}): ObjectHit[] {
        return this.#now("query", this.#simulation.find(query, options, false));
    }

    /** Returns a function that ends the calls. While there is any such callback, each step is read back. */
    onBeforeStep(callback: (dt: number) => void): () => void {
        return subscribe(this.schedule.beforeStep, callback);
    }

    /** The same, after the step's events. */
    onAfterStep(callback: (dt: number) => void): () => void {
        return subscribe(this.schedule.afterStep, callback);
    }

    /** Puts each object back as it was when it joined, and the time to 0. No event says so. */
    reset(): Promise<Update> {
        return this.#later(() => this.#reset());
    }

    /** Not for the variant `webgpu`. */
    resetSync(): Update {
        this.#checkIdle("resetSync");
        return this.#now("reset", this.#reset());
    }

    /** Frees the engine's world. The objects stay as they are, and can join another. */
    dispose(): void {
        if (this.#isDisposed) return;
        this.#isDisposed = true;
        const end = (): void => {
            this.#simulation.end(false);
            if (this.ownsCairn) this.cairn.destroy();
        };
        if (this.#queued > 0 || this.#isUpdating) void this.#queue.then(end);
        else end();
    }

    [Symbol.dispose](): void {
        this.dispose();
    }

    *#update(elapsed: number): Work<Update> {
        is.check(subject, "elapsed", elapsed, is.notNegative);
        this.#isUpdating = true;
        try {
            return yield* this.#simulation.update(elapsed);
        } finally {
            this.#isUpdating = false;
        }
    }

    *#reset(): Work<Update> {
        const next = this.#restart();
        this.#simulation.end(true);
        this.#simulation = next;
        return yield* this.#update(0);
    }

    *#first(ray: Query, options: QueryOptions = {}): Work<ObjectHit | null> {
        return (yield* this.#simulation.find(ray, options, true))[0] ?? null;
    }

    #checkLive(): void {
        if (this.#isDisposed) throw new CairnError("destroyed", "the PhysicsWorld has been disposed of");
    }

    #checkIdle(name: string): void {
        if (this.#isUpdating)
            throw new CairnError("busy", `PhysicsWorld.${name} was called during an update`);
    }

    #now<T>(name: string, work: Work<T>): T {
        this.#checkLive();
        if (this.cairn.variant === "webgpu") {
            const call = `PhysicsWorld.${name}Sync`;
            throw new CairnError("wouldBlock", `${call} cannot wait for the GPU: await ${name}`, { call });
        }
        return finishNow(work);
    }

    /** In WebAssembly, work that nothing is ahead of is done before this returns. */
    async #later<T>(start: () => Work<T>): Promise<T> {
        const run = (): T | Promise<T> => {
            this.#checkLive();
            return this.cairn.variant === "webgpu" ? finishLater(start()) : finishNow(start());
        };
        if (this.#queued === 0 && !this.#isUpdating && this.cairn.variant !== "webgpu") return run();
        this.#queued++;
        const turn = this.#queue.then(run).finally(() => this.#queued--);
        this.#queue = turn.catch(() => undefined);
        return turn;
    }
}

/** Of copies, since the caller may use its vectors again before the ray's turn. */
function rayOf(origin: Vec3Like, direction: Vec3Like, maxDistance: number | undefined): Query {
    const [from, along] = [
        is.vectorOf(subject, "origin", origin),
        is.vectorOf(subject, "direction", direction),
    ];
    return { kind: "ray", origin: from, direction: along, maxDistance };
}

function subscribe<T>(callbacks: Set<T>, callback: T): () => void {
    callbacks.add(is.check(subject, "callback", callback, aFunction));
    return () => void callbacks.delete(callback);
}
