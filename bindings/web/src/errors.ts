/** What the engine itself reports, in the order of its own numbers. */
export const engineCodes = [
    "invalidArgument",
    "staleHandle",
    "deviceUnavailable",
    "deviceFailure",
    "outOfMemory",
    "invalidFile",
    "deviceLost",
    "wouldBlock",
    "internal",
] as const;

/**
 * - `invalidArgument`: a value has the wrong type, is out of range, or contradicts another.
 * - `staleHandle`: a handle is null, was removed, or belongs to another world.
 * - `destroyed`: an object was used after its `destroy`, or that of what it belongs to.
 * - `wouldBlock`: a synchronous call would have to wait for the GPU. Await its `Async` form.
 * - `busy`: a promise of this world has yet to settle.
 * - `deviceUnavailable`, `deviceFailure`, `deviceLost`: the device is absent, reported a fault, or is gone.
 * - `outOfMemory`: a buffer could not grow.
 * - `invalidFile`: a file is unreadable, truncated or inconsistent.
 * - `invalidAssets`: a file of the package is missing, or is from another build.
 * - `noVariant`: none of the variants that were asked for runs here. `details.reasons` says why.
 * - `internal`: a fault in Cairn.
 */
export type ErrorCode = (typeof engineCodes)[number] | "destroyed" | "busy" | "invalidAssets" | "noVariant";

export interface ErrorDetails {
    /** The method that failed, as in "World.addBody". */
    call?: string;
    /** The part of its arguments that was wrong, as in "desc.colliders[0].shape". */
    argument?: string;
    /** The file that could not be used. */
    url?: string;
    /** Why each variant was passed over. */
    reasons?: Record<string, string>;
}

/** What every failed call throws. The call has then changed nothing. */
export class CairnError extends Error {
    override readonly name = "CairnError";

    constructor(
        readonly code: ErrorCode,
        message: string,
        readonly details: ErrorDetails = {},
        options?: ErrorOptions,
    ) {
        super(message, options);
    }
}

export function messageOf(thrown: unknown): string {
    return thrown instanceof Error ? thrown.message : String(thrown);
}
