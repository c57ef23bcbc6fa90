/**
 * Makes the calls into one instance of the module. native/module.cpp is the other end.
 *
 * A call that waits for the GPU is suspended, with its frames on the module's one stack. Synchronous calls may
 * run on top of those, but a second suspended call may not, so calls that can be suspended take turns in a queue.
 */
import { CairnError, engineCodes, messageOf } from "../errors.js";
import { GpuBridge } from "../gpu/bridge.js";
import { gpuImports } from "../gpu/imports.js";
import { type HandleClass, Register, WeakValues } from "../handles.js";
import { nothing } from "../wire/scalars.js";
import { type Codec, largestKept, Reader } from "../wire/stream.js";
import { type Call, Request } from "./call.js";
import type { Heap } from "./heap.js";
import type { Imports, Instance, LatePart, Part } from "./instance.js";
import type { Tie } from "./objects.js";

export class Engine {
    readonly gpu: GpuBridge;
    /** Those that are ready. */
    readonly parts: Part[] = ["core"];
    isDestroyed = false;

    #instance!: Instance;
    /** Why it can no longer be entered, after a trap. */
    #fault: CairnError | undefined;
    readonly #loading: Partial<Record<LatePart, Promise<void>>> = {};

    /** The one that the module is working on, or that is suspended. */
    #current: Request | undefined;
    /** For each depth of synchronous calls. */
    readonly #requests: Request[] = [];
    #depth = 0;
    #queue: Promise<unknown> = Promise.resolve();
    #queued = 0;

    readonly #reader = new Reader(this);
    #inbox = { address: 0, slots: 0 };
    readonly #registers = new Map<HandleClass, WeakValues<number, Register>>();
    readonly #callbacks = new Map<number, { run: (argument: unknown) => void; argument: Codec }>();
    #lastCallback = 0;

    /** With shaders, it simulates on the GPU. */
    constructor(private readonly shaders: Record<string, string> | undefined) {
        this.gpu = new GpuBridge((device, reason) => this.#reportLoss(device, reason));
    }

    get heap(): Heap {
        return this.#instance.heap;
    }

    imports(): Imports {
        return {
            ...gpuImports(this.gpu, () => this.heap, this.shaders ?? {}),
            host_can_wait: () => this.#current?.maySuspend ?? false,
            host_has_gameplay: () => this.parts.includes("gameplay"),
            host_reply: (slots: number) => this.#takeReply(slots),
            host_fail: (code: number, message: number) =>
                this.#takeFailure(code, this.heap.readText(message)),
            host_run_callback: (number: number, slots: number) => this.#runCallback(number, slots),
            host_forget_callback: (number: number) => this.#callbacks.delete(number),
        };
    }

    start(instance: Instance, threads: number): void {
        this.#instance = instance;
        this.#enter(() => instance.exports.cairn_start(threads, this.shaders ? 1 : 0));
    }

    destroy(): void {
        if (this.isDestroyed) return;
        this.isDestroyed = true;
        // A suspended call and its threads must first come to their end.
        const stop = (): void => {
            this.#instance.stopThreads();
            this.#instance = undefined as never;
            this.#callbacks.clear();
            this.gpu.destroy();
        };
        if (this.#queued === 0 && this.#depth === 0) stop();
        else void this.#inTurn(stop);
    }

    call(self: Tie, call: Call, into: unknown, a: unknown, b: unknown, c: unknown, d: unknown): unknown {
        const request = (this.#requests[this.#depth++] ??= new Request(this));
        let isKept = false;
        try {
            this.#pack(request, self, call, into, a, b, c, d);
            if (call.isProperty || !request.isHeldUp()) return this.#run(request);
            if (call.result !== nothing || call.waits === "always") {
                const advice = call.waits === "never" ? "" : `, or use ${call.name}Async`;
                throw request.error(
                    "busy",
                    `a promise of this world has yet to settle: await it first${advice}`,
                );
            }
            isKept = true;
            this.#defer(request);
            return undefined;
        } finally {
            this.#depth--;
            if (isKept) this.#requests[this.#depth] = new Request(this);
            else request.clear();
        }
    }

    async callAsync(self: Tie, call: Call, into: unknown, [a, b, c, d]: unknown[]): Promise<unknown> {
        if (call.part !== "core" && !this.parts.includes(call.part)) await this.load(call.part);
        if (!this.shaders) return this.call(self, call, into, a, b, c, d);
        const request = new Request(this);
        this.#pack(request, self, call, into, a, b, c, d);
        return this.#enqueue(request);
    }

    /** After a failure it may be tried again. */
    async load(part: LatePart): Promise<void> {
        this.#checkUsable();
        try {
            await (this.#loading[part] ??= this.#startPart(part));
        } catch (error) {
            this.#loading[part] = undefined;
            throw error;
        }
    }

    /** Queued calls may name the object, so it waits for them. */
    forget(object: number): void {
        const forget = (): void => {
            if (!this.isDestroyed && !this.#fault)
                this.#enter(() => this.#instance.exports.cairn_forget(object));
        };
        if (this.#queued === 0) forget();
        else void this.#inTurn(forget);
    }

    register(kind: HandleClass, world: number): Register {
        let worlds = this.#registers.get(kind);
        if (!worlds) this.#registers.set(kind, (worlds = new WeakValues()));
        let register = worlds.get(world);
        if (!register) worlds.set(world, (register = new Register(this, kind, world)));
        return register;
    }

    keepCallback(run: (argument: unknown) => void, argument: Codec): number {
        this.#callbacks.set(++this.#lastCallback, { run, argument });
        return this.#lastCallback;
    }

    #checkUsable(call?: Call): void {
        if (this.#fault) throw this.#fault;
        if (this.isDestroyed)
            throw new CairnError("destroyed", "this instance of Cairn has been destroyed", {
                call: call?.name,
            });
    }

    #pack(
        to: Request,
        self: Tie,
        call: Call,
        into: unknown,
        a: unknown,
        b: unknown,
        c: unknown,
        d: unknown,
    ): void {
        this.#checkUsable(call);
        to.pack(self, call, into, a, b, c, d);
        if (call.part === "gameplay" && !this.parts.includes("gameplay"))
            throw to.error("deviceUnavailable", "it needs `await cairn.loadGameplay()` first");
        if (!call.isProperty) self.family?.throwLateFailure();
    }

    async #startPart(part: LatePart): Promise<void> {
        const before = part === "scenes" ? this.load("gameplay") : undefined;
        const [install] = await Promise.all([this.#instance.download(part), before]);
        await install();
        this.#checkUsable();
        this.#enter(() => this.#instance.exports[`cairn_start_${part}`]());
        this.parts.push(part);
    }

    /** Copies the arguments into the module's memory. */
    #deliver({ out, call }: Request): number {
        this.#checkUsable(call);
        const { heap } = this;
        if (this.#inbox.slots < out.length || this.#inbox.slots > largestKept) {
            const address = heap.allocate(out.slots.byteLength);
            heap.free(this.#inbox.address);
            this.#inbox = { address, slots: out.slots.length };
        }
        const slots = heap.slots;
        const first = this.#inbox.address / 8;
        for (let i = 0; i < out.length; i++) slots[first + i] = out.slots[i];
        return this.#inbox.address;
    }

    #run(request: Request): unknown {
        const address = this.#deliver(request);
        const outer = this.#current;
        this.#current = request;
        try {
            this.#instance.exports.cairn_call(request.call.number, address);
        } catch (trap) {
            throw this.#break(trap);
        } finally {
            this.#current = outer;
            this.gpu.leave();
        }
        return request.outcome();
    }

    async #runSuspendable(request: Request): Promise<unknown> {
        const address = this.#deliver(request);
        request.maySuspend = true;
        this.#current = request;
        try {
            await this.#instance.suspendableCall(request.call.number, address);
        } catch (trap) {
            throw this.#break(trap);
        } finally {
            this.#current = undefined;
            this.gpu.leave();
        }
        return request.outcome();
    }

    /** For the exports that are no calls. */
    #enter(action: () => void): void {
        const outer = this.#current;
        const request = (this.#current = new Request(this));
        request.call = { name: "Cairn" } as Call;
        try {
            action();
        } catch (trap) {
            throw this.#break(trap);
        } finally {
            this.#current = outer;
            this.gpu.leave();
        }
        request.outcome();
    }

    #break(trap: unknown): CairnError {
        const message = `Cairn has stopped after a fault of its own: ${messageOf(trap)}`;
        return (this.#fault ??= new CairnError("internal", message, {}, { cause: trap }));
    }

    /** A turn never starts within another call, since it starts from the microtask queue. */
    #inTurn<T>(action: () => T | Promise<T>): Promise<T> {
        this.#queued++;
        const turn = this.#queue.then(action).finally(() => this.#queued--);
        this.#queue = turn.catch(() => undefined);
        return turn;
    }

    #enqueue(request: Request): Promise<unknown> {
        request.hold(1);
        return this.#inTurn(async () => {
            try {
                return await this.#runSuspendable(request);
            } finally {
                request.hold(-1);
            }
        });
    }

    /** An edit waits its turn behind the promise that holds it up. */
    #defer(request: Request): void {
        const family = request.family;
        this.#enqueue(request).catch((error: unknown) => {
            if (family) family.lateFailure ??= { error };
        });
    }

    #read(codec: Codec, slots: number, into?: unknown): unknown {
        const reader = this.#reader;
        reader.slots = this.heap.slots;
        reader.at = (slots >>> 0) / 8;
        reader.family = this.#current?.family;
        return codec.read(reader, into);
    }

    // Nothing may be thrown through the module's frames, so these three keep their errors for `outcome`.

    #takeReply(slots: number): void {
        const request = this.#current as Request;
        try {
            request.result = this.#read(request.call.result, slots, request.into);
        } catch (error) {
            const code = error instanceof RangeError ? "outOfMemory" : "invalidArgument";
            request.failure = {
                error: request.error(code, `its result could not be stored: ${messageOf(error)}`),
            };
        }
    }

    #takeFailure(number: number, message: string): void {
        const request = this.#current as Request;
        const code = engineCodes[number];
        const advice =
            request.call.waits === "never" ? "await `wait` first" : `await ${request.call.name}Async`;
        request.failure ??= {
            error: request.error(code, code === "wouldBlock" ? `${message}: ${advice}` : message),
        };
    }

    #runCallback(number: number, slots: number): boolean {
        const request = this.#current as Request;
        const callback = this.#callbacks.get(number);
        const { family } = request;
        const wasCallingBack = family?.isCallingBack ?? false;
        this.gpu.leave();
        if (family) family.isCallingBack = true;
        try {
            callback?.run(this.#read(callback.argument, slots));
            return true;
        } catch (error) {
            request.failure ??= { error };
            return false;
        } finally {
            if (family) family.isCallingBack = wasCallingBack;
        }
    }

    #reportLoss(device: number, reason: string): void {
        if (this.#fault || !this.#instance) return;
        const room = 1024;
        const text = this.heap.allocate(room);
        this.heap.writeText(reason, text, room);
        this.#enter(() => this.#instance.exports.cairn_report_loss(device, text));
        this.heap.free(text);
    }
}
