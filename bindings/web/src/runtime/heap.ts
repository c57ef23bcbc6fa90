import { CairnError } from "../errors.js";
import { decoder, encoder } from "../wire/scalars.js";

export interface Allocator {
    malloc(size: number): number;
    free(address: number): void;
}

/** The module's memory. Its views are made again whenever it has grown. Addresses arrive as signed numbers. */
export class Heap {
    #buffer: ArrayBufferLike | undefined;
    #bytes = new Uint8Array(0) as Uint8Array;
    #slots = new Float64Array(0) as Float64Array;

    constructor(
        private readonly memory: WebAssembly.Memory,
        private readonly allocator: Allocator,
    ) {}

    get bytes(): Uint8Array {
        this.#refresh();
        return this.#bytes;
    }

    get slots(): Float64Array {
        this.#refresh();
        return this.#slots;
    }

    allocate(size: number): number {
        const address = this.allocator.malloc(size) >>> 0;
        if (address === 0)
            throw new CairnError("outOfMemory", `WebAssembly has no room for ${size} more bytes`);
        return address;
    }

    free(address: number): void {
        this.allocator.free(address);
    }

    readText(address: number): string {
        const first = address >>> 0;
        return decoder.decode(this.bytes.slice(first, this.bytes.indexOf(0, first)));
    }

    /** Cuts it short if need be. */
    writeText(text: string, address: number, room: number): void {
        const bytes = new Uint8Array(room);
        encoder.encodeInto(text, bytes.subarray(0, room - 1));
        this.bytes.set(bytes, address >>> 0);
    }

    #refresh(): void {
        const buffer = this.memory.buffer;
        if (buffer === this.#buffer) return;
        this.#buffer = buffer;
        this.#bytes = new Uint8Array(buffer);
        this.#slots = new Float64Array(buffer);
    }
}
