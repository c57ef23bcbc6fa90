/** Arguments and results as a run of doubles. native/wire.hpp has the format. */
import type { ErrorCode } from "../errors.js";
import type { Engine } from "../runtime/engine.js";
import type { Family } from "../runtime/family.js";

export interface Codec {
    /** Throws `Mismatch`. */
    write(out: Writer, value: unknown): void;
    /** Fills `into` if that is an earlier result of the same size. */
    read(from: Reader, into?: unknown): unknown;
}

/** A value that cannot be sent. Each codec on the way out adds its step to the path. */
export class Mismatch extends Error {
    path = "";

    constructor(
        problem: string,
        readonly code: ErrorCode = "invalidArgument",
    ) {
        super(problem);
    }
}

export function within(error: unknown, step: string): unknown {
    if (error instanceof Mismatch) error.path = step + error.path;
    return error;
}

function describe(value: unknown): string {
    if (typeof value === "string")
        return JSON.stringify(value.length > 40 ? `${value.slice(0, 40)}…` : value);
    if (typeof value === "function") return "a function";
    if (typeof value !== "object" || value === null) return String(value);
    return isList(value) ? `a list of ${value.length}` : "an object";
}

export function expected(what: string, value: unknown): Mismatch {
    return new Mismatch(`must be ${what}, not ${describe(value)}`);
}

export function isList(value: unknown): value is ArrayLike<unknown> {
    return Array.isArray(value) || (ArrayBuffer.isView(value) && !(value instanceof DataView));
}

const smallest = 1024;
/** A buffer that has grown beyond so many slots is let go after its call. */
export const largestKept = 1 << 20;
const largest = 2 ** 28;

export class Writer {
    slots = new Float64Array(smallest);
    length = 0;
    /** Those of the objects among the arguments. */
    readonly families: (Family | undefined)[] = [];
    familyCount = 0;

    constructor(readonly engine: Engine) {}

    clear(): void {
        if (this.slots.length > largestKept) this.slots = new Float64Array(smallest);
        this.length = 0;
        while (this.familyCount > 0) this.families[--this.familyCount] = undefined;
    }

    number(value: number): void {
        if (this.length === this.slots.length) this.#grow(1);
        this.slots[this.length++] = value;
    }

    /** Makes room for bytes, and returns their offset in `slots.buffer`. */
    bytes(size: number): number {
        this.number(size);
        const count = Math.ceil(size / 8);
        if (this.length + count > this.slots.length) this.#grow(count);
        this.length += count;
        return 8 * (this.length - count);
    }

    #grow(more: number): void {
        if (this.length + more >= largest) throw new Mismatch("is too large for WebAssembly", "outOfMemory");
        const grown = new Float64Array(
            Math.min(largest, Math.max(2 * this.slots.length, this.length + more)),
        );
        grown.set(this.slots);
        this.slots = grown;
    }
}

export class Reader {
    slots: Float64Array = new Float64Array(0);
    at = 0;
    /** What the objects in the result belong to. */
    family: Family | undefined;

    constructor(readonly engine: Engine) {}

    number(): number {
        return this.slots[this.at++];
    }

    /** Passes over so many bytes, and returns their offset in `slots.buffer`. */
    skip(size: number): number {
        const offset = 8 * this.at;
        this.at += Math.ceil(size / 8);
        return offset;
    }
}
