/// <reference lib="esnext.disposable" preserve="true" />
import { CairnError } from "../errors.js";
import { Mismatch, type Reader, type Writer } from "../wire/stream.js";
import type { Call } from "./call.js";
import type { Engine } from "./engine.js";
import { Family } from "./family.js";

/** @internal */
export type ObjectClass = new (tie: Tie) => EngineObject;

const heads = new Set(["World", "Ensemble", "Batch", "Scene", "Replay"]);
const dependents = new Set(["World", "Queries", "RayBatch", "RaySensor", "Checkpoint"]);

/** @internal What an instance stands for. It does not refer to the instance, so it can outlast it. */
export class Tie {
    isDestroyed = false;
    /** Whether its end is that of its whole family. */
    isHead = false;
    family: Family | undefined;

    constructor(
        readonly engine: Engine,
        readonly kind: ObjectClass,
        readonly name: string,
        /** 0 for the module itself. */
        readonly number: number,
    ) {}

    write(out: Writer): void {
        if (this.isDestroyed) throw new Mismatch("has been destroyed", "destroyed");
        if (this.number !== 0) out.number(this.number);
        if (this.family) out.families[out.familyCount++] = this.family;
    }

    release(): void {
        if (this.isDestroyed) return;
        this.isDestroyed = true;
        this.family?.members.delete(this);
        this.engine.forget(this.number);
    }
}

const unreachable = new FinalizationRegistry<Tie>((tie) => tie.release());

/** Something in WebAssembly's memory. The garbage collector frees it in the end, and `destroy` at once. */
export class EngineObject {
    readonly #tie: Tie;
    #properties: Map<Call, unknown> | undefined;

    /** @internal */
    constructor(tie: Tie) {
        if (!(tie instanceof Tie))
            throw new CairnError("invalidArgument", "use the methods of `await loadCairn()` to make this");
        this.#tie = tie;
    }

    get destroyed(): boolean {
        return this.#tie.isDestroyed || this.#tie.engine.isDestroyed;
    }

    /**
     * Frees it, and does nothing if called again. A world, ensemble, batch, scene or replay takes along the worlds,
     * queries, sensors and checkpoints that came from it. Worlds keep the geometry that their bodies use.
     */
    destroy(): void {
        const tie = this.#tie;
        for (const each of tie.isHead && tie.family ? [...tie.family.members] : [tie]) each.release();
    }

    [Symbol.dispose](): void {
        this.destroy();
    }

    /** @internal */
    static tieOf(value: unknown): Tie | undefined {
        return typeof value === "object" && value !== null && #tie in value ? value.#tie : undefined;
    }

    /** @internal */
    static wrap(kind: ObjectClass, name: string, number: number, from: Reader): EngineObject {
        const tie = new Tie(from.engine, kind, name, number);
        tie.isHead = !from.family && heads.has(name);
        tie.family = tie.isHead ? new Family() : dependents.has(name) ? from.family : undefined;
        tie.family?.members.add(tie);
        const object = new kind(tie);
        unreachable.register(object, tie);
        return object;
    }

    /** @internal */
    static propertiesOf(object: EngineObject): Map<Call, unknown> {
        return (object.#properties ??= new Map());
    }
}

function tieFor(self: unknown, call: Call): Tie {
    const tie = EngineObject.tieOf(self);
    if (tie && call.name.startsWith(tie.name) && call.name[tie.name.length] === ".") return tie;
    throw new CairnError("invalidArgument", `${call.name} was called without its object`, {
        call: call.name,
    });
}

/** @internal The arguments are spelt out, so that a call allocates no list of them. */
export function invoke(
    self: unknown,
    call: Call,
    into: unknown,
    a?: unknown,
    b?: unknown,
    c?: unknown,
    d?: unknown,
): unknown {
    const tie = tieFor(self, call);
    return tie.engine.call(tie, call, into, a, b, c, d);
}

/** @internal */
export async function invokeAsync(
    self: unknown,
    call: Call,
    into: unknown,
    ...values: unknown[]
): Promise<unknown> {
    const tie = tieFor(self, call);
    return tie.engine.callAsync(tie, call, into, values);
}

/** @internal */
export function property(self: EngineObject, call: Call): unknown {
    tieFor(self, call);
    const known = EngineObject.propertiesOf(self);
    const value = known.get(call);
    if (value === undefined || self.destroyed || (value instanceof EngineObject && value.destroyed))
        known.set(call, invoke(self, call, undefined));
    return known.get(call);
}
