import { CairnError } from "./errors.js";

const permit = Symbol();

/**
 * Names something in a world until it is removed. Only the engine makes handles, and it gives one object for each
 * thing, so they can be compared with `===` and serve as keys.
 */
export abstract class Handle {
    readonly #register: Register;
    readonly #generation: number;

    /** @internal */
    constructor(
        token: symbol,
        register: Register,
        /** Its row in bulk arrays. Once it has been removed, another may get the same. */
        public readonly index: number,
        generation: number,
    ) {
        if (token !== permit) throw new CairnError("invalidArgument", "only the engine makes handles");
        this.#register = register;
        this.#generation = generation;
        Object.freeze(this);
    }

    /** @internal */
    static registerOf(value: unknown): Register | undefined {
        return typeof value === "object" && value !== null && #register in value
            ? value.#register
            : undefined;
    }

    /** @internal */
    static generationOf(handle: Handle): number {
        return handle.#generation;
    }
}

export class Body extends Handle {
    declare private readonly isBody: true;
}
export class Collider extends Handle {
    declare private readonly isCollider: true;
}
export class Joint extends Handle {
    declare private readonly isJoint: true;
}
export class Articulation extends Handle {
    declare private readonly isArticulation: true;
}
export class Vehicle extends Handle {
    declare private readonly isVehicle: true;
}
export class Character extends Handle {
    declare private readonly isCharacter: true;
}
export class Deformable extends Handle {
    declare private readonly isDeformable: true;
}
/** The particles of one call, or of one emitter. */
export class ParticleGroup extends Handle {
    declare private readonly isParticleGroup: true;
}
/** One tenancy of a batch's slot. */
export class Lease extends Handle {
    declare private readonly isLease: true;
}

/** @internal */
export type HandleClass = new (
    token: symbol,
    register: Register,
    index: number,
    generation: number,
) => Handle;

// One for all maps: in Node 20, a registry that is collected while it has work stops every other for good.
const sweeper = new FinalizationRegistry<{ entries: Map<unknown, WeakRef<object>>; key: unknown }>(
    ({ entries, key }) => {
        if (entries.get(key)?.deref() === undefined) entries.delete(key);
    },
);

/** @internal A map that holds a value only as long as something else does. */
export class WeakValues<Key, Value extends object> {
    readonly #entries = new Map<Key, WeakRef<Value>>();

    get(key: Key): Value | undefined {
        return this.#entries.get(key)?.deref();
    }

    set(key: Key, value: Value): void {
        if (this.get(key) === value) return;
        this.#entries.set(key, new WeakRef(value));
        sweeper.register(value, { entries: this.#entries, key });
    }
}

/** @internal The handles of one kind in one world. It lasts as long as any of them. */
export class Register {
    readonly #latest: Handle[] = [];
    /** Events and checkpoints can bring back a handle whose index has gone to another. */
    readonly #earlier = new WeakValues<string, Handle>();

    constructor(
        readonly module: object,
        readonly kind: HandleClass,
        readonly world: number,
    ) {}

    handle(index: number, generation: number): Handle {
        const latest = this.#latest[index] as Handle | undefined;
        if (latest !== undefined) {
            if (Handle.generationOf(latest) === generation) return latest;
            this.#earlier.set(`${index}/${Handle.generationOf(latest)}`, latest);
        }
        const known = latest && this.#earlier.get(`${index}/${generation}`);
        return (this.#latest[index] = known ?? new this.kind(permit, this, index, generation));
    }
}
