import { CairnError, type ErrorCode } from "../errors.js";
import { type Codec, Mismatch, within, Writer } from "../wire/stream.js";
import type { Engine } from "./engine.js";
import type { Family } from "./family.js";
import type { Part } from "./instance.js";
import type { Tie } from "./objects.js";

/** One of the calls in bindings/web/native. */
export interface Call {
    number: number;
    name: string;
    part: Part;
    waits: "never" | "sometimes" | "always";
    isProperty: boolean;
    parameters: readonly (readonly [name: string, codec: Codec])[];
    result: Codec;
}

/** A call on its way: its arguments, and then its outcome. Synchronous calls use theirs again. */
export class Request {
    call!: Call;
    readonly out: Writer;
    /** That of the object whose method it is. */
    family: Family | undefined;
    into: unknown;
    result: unknown;
    failure: { error: unknown } | undefined;
    maySuspend = false;

    constructor(engine: Engine) {
        this.out = new Writer(engine);
    }

    pack(self: Tie, call: Call, into: unknown, a: unknown, b: unknown, c: unknown, d: unknown): void {
        this.call = call;
        this.family = self.family;
        this.into = into;
        try {
            try {
                self.write(this.out);
            } catch (error) {
                throw within(error, `this ${self.name}`);
            }
            for (let i = 0; i < call.parameters.length; i++) {
                const parameter = call.parameters[i];
                try {
                    parameter[1].write(this.out, i === 0 ? a : i === 1 ? b : i === 2 ? c : d);
                } catch (error) {
                    throw within(error, parameter[0]);
                }
            }
        } catch (error) {
            if (!(error instanceof Mismatch)) throw error;
            throw this.error(error.code, `${error.path} ${error.message}`, error.path);
        }
    }

    /** Whether a promise has yet to settle that concerns one of its objects. */
    isHeldUp(): boolean {
        for (let i = 0; i < this.out.familyCount; i++) {
            if (this.out.families[i]?.isBusy()) return true;
        }
        return false;
    }

    hold(change: 1 | -1): void {
        for (const family of this.out.families) {
            if (family) family.waiting += change;
        }
    }

    error(code: ErrorCode, problem: string, argument?: string): CairnError {
        const call = this.call.name;
        return new CairnError(code, `${call}: ${problem}`, argument ? { call, argument } : { call });
    }

    outcome(): unknown {
        if (this.failure) throw this.failure.error;
        return this.result;
    }

    clear(): void {
        this.out.clear();
        this.family = this.into = this.result = this.failure = undefined;
    }
}
