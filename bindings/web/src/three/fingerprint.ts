import { isNear } from "./transforms.js";

/** Tells whether a run of values is the same as when it was last accepted. three.js reports no changes. */
export class Fingerprint {
    readonly #values: unknown[] = [];
    #at = 0;
    #differs = true;

    begin(): this {
        this.#at = 0;
        return this;
    }

    mark(value: unknown): this {
        if (!Object.is(this.#values[this.#at], value)) {
            this.#values[this.#at] = value;
            this.#differs = true;
        }
        this.#at++;
        return this;
    }

    markAll(values: readonly unknown[]): this {
        for (let i = 0; i < values.length; i++) this.mark(values[i]);
        return this;
    }

    /** For a number that rounding disturbs. */
    markNear(value: number): this {
        const old = this.#values[this.#at];
        return this.mark(typeof old === "number" && isNear(old, value) ? old : value);
    }

    /** It goes on saying so until `accept`, so that a change that was refused is tried again. */
    hasChanged(): boolean {
        if (this.#values.length !== this.#at) {
            this.#values.length = this.#at;
            this.#differs = true;
        }
        return this.#differs;
    }

    accept(): void {
        this.hasChanged();
        this.#differs = false;
    }
}
