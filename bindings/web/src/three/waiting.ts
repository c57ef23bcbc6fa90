/**
 * Work that waits for the engine is written once, as a generator that yields each wait. One driver makes those calls
 * at once, and the other awaits their promise forms.
 */

export interface Wait<T = unknown> {
    now(): T;
    later(): Promise<T>;
}

export type Work<T> = Generator<Wait, T, unknown>;

export function* waitFor<T>(now: () => T, later: () => Promise<T>): Work<T> {
    return (yield { now, later }) as T;
}

// A failed wait is thrown into the work, so that its `finally` blocks run.

export function finishNow<T>(work: Work<T>): T {
    let next = work.next();
    while (!next.done) {
        let answer: unknown;
        try {
            answer = next.value.now();
        } catch (error) {
            next = work.throw(error);
            continue;
        }
        next = work.next(answer);
    }
    return next.value;
}

export async function finishLater<T>(work: Work<T>): Promise<T> {
    let next = work.next();
    while (!next.done) {
        next = await next.value.later().then(
            (answer) => work.next(answer),
            (error: unknown) => work.throw(error),
        );
    }
    return next.value;
}
