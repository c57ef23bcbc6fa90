/** The WebGPU objects that the module holds, and the news that it waits for. */

interface Connection {
    handle: number;
    device: GPUDevice;
    /** Settles when the errors of the calls so far are known. */
    checked: Promise<unknown>;
}

export const outcome = { pending: 0, done: 1, failed: 2 };

const errorFilters: GPUErrorFilter[] = ["validation", "out-of-memory", "internal"];
/** A read fails a moment before its device says that it was lost. */
const lossGraceMs = 200;

export class GpuBridge {
    /** For worlds and renderers that name none. */
    defaultDevice: GPUDevice | undefined;

    /** By handle, with the device that each came from. 0 is null. */
    readonly #objects: unknown[] = [undefined];
    readonly #owners: (Connection | undefined)[] = [undefined];
    readonly #freeHandles: number[] = [];
    readonly #connections = new Map<GPUDevice, Connection>();
    /** A renderer may have these bound, so they are left to the garbage collector. */
    readonly #lent = new WeakSet<GPUBuffer>();
    /** Those whose error scopes are open. */
    readonly #watched = new Set<Connection>();

    readonly #tickets = new Map<number, number>();
    #lastTicket = 0;
    #wake: (() => void) | undefined;

    constructor(private onLoss: ((device: number, reason: string) => void) | undefined) {}

    handleOf(device: GPUDevice): number {
        const known = this.#connections.get(device);
        if (known) return known.handle;
        const connection = { handle: this.add(device, 0), device, checked: Promise.resolve() };
        this.#owners[connection.handle] = connection;
        this.#connections.set(device, connection);
        void device.lost.then(({ message }) => this.#lose(connection, message || "it was destroyed"));
        return connection.handle;
    }

    add(object: unknown, parent: number): number {
        const handle = this.#freeHandles.pop() ?? this.#objects.length;
        this.#objects[handle] = object;
        this.#owners[handle] = this.#owners[parent];
        return handle;
    }

    get<T>(handle: number): T {
        return this.#objects[handle] as T;
    }

    /** The device of an object, whose errors are Cairn's own until `leave`. */
    enter(handle: number): GPUDevice {
        const connection = this.#owners[handle] as Connection;
        if (!this.#watched.has(connection)) {
            for (const filter of errorFilters) connection.device.pushErrorScope(filter);
            this.#watched.add(connection);
        }
        return connection.device;
    }

    /** An error comes too late to undo its call, and what is on the device is then unknown: that is a loss. */
    leave(): void {
        if (this.#watched.size === 0) return;
        for (const connection of this.#watched) {
            const scopes = errorFilters.map(async () => {
                const error = await connection.device.popErrorScope().catch(() => null);
                if (error) this.#lose(connection, `it reported an error: ${error.message}`);
            });
            connection.checked = Promise.all([connection.checked, ...scopes]).then(() => undefined);
        }
        this.#watched.clear();
    }

    release(handle: number): void {
        this.#objects[handle] = this.#owners[handle] = undefined;
        this.#freeHandles.push(handle);
    }

    releaseBuffer(handle: number): void {
        const buffer = this.get<GPUBuffer>(handle);
        if (!this.#lent.has(buffer)) buffer.destroy();
        this.release(handle);
    }

    lend(handle: number): GPUBuffer | null {
        const buffer = this.get<GPUBuffer | undefined>(handle);
        if (buffer) this.#lent.add(buffer);
        return buffer ?? null;
    }

    /** A ticket for work on the device of that object. */
    expect(handle: number, work: Promise<unknown>): number {
        const connection = this.#owners[handle] as Connection;
        const ticket = ++this.#lastTicket;
        const settle = async (result: number, after: Promise<unknown>): Promise<void> => {
            await after;
            this.#tickets.set(ticket, result);
            this.wake();
        };
        const grace = (): Promise<unknown> =>
            Promise.race([
                connection.device.lost,
                new Promise((resolve) => setTimeout(resolve, lossGraceMs)),
            ]);
        void work.then(
            () => settle(outcome.done, connection.checked),
            () => settle(outcome.failed, grace()),
        );
        return ticket;
    }

    /** Only once, unless it is pending. */
    outcomeOf(ticket: number): number {
        const result = this.#tickets.get(ticket) ?? outcome.pending;
        this.#tickets.delete(ticket);
        return result;
    }

    news(): Promise<void> {
        this.leave();
        return new Promise((resolve) => (this.#wake = resolve));
    }

    /** Resumes the suspended call, which looks for itself whether it can go on. */
    wake(): void {
        this.#wake?.();
    }

    destroy(): void {
        this.onLoss = undefined;
        this.#objects.forEach((object, handle) => {
            if (object && object instanceof GPUBuffer) this.releaseBuffer(handle);
        });
        this.#objects.length = 1;
    }

    #lose(connection: Connection, reason: string): void {
        this.onLoss?.(connection.handle, reason);
        this.wake();
    }
}
