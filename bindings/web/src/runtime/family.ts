import type { Tie } from "./objects.js";

/** A world, ensemble, batch, scene or replay, with the objects that share its state, such as its checkpoints. */
export class Family {
    readonly members = new Set<Tie>();
    /** Its calls that are queued or suspended. The engine cannot serve another in the middle of one. */
    waiting = 0;
    /** But a callback that such a call makes finds it between two operations. */
    isCallingBack = false;
    /** Of an edit that was queued behind a promise. Its next call throws it. */
    lateFailure: { error: unknown } | undefined;

    isBusy(): boolean {
        return this.waiting > 0 && !this.isCallingBack;
    }

    throwLateFailure(): void {
        const failure = this.lateFailure;
        this.lateFailure = undefined;
        if (failure) throw failure.error;
    }
}
