import { type Codec, expected } from "./stream.js";

const word = 2 ** 32;

export const nothing: Codec = { write: () => undefined, read: () => undefined };

export const boolean: Codec = {
    write(out, value) {
        if (typeof value !== "boolean") throw expected("true or false", value);
        out.number(value ? 1 : 0);
    },
    read: (from) => from.number() !== 0,
};

/** The engine checks its range, since it knows where an infinity has a meaning. */
export const float: Codec = {
    write(out, value) {
        if (typeof value !== "number") throw expected("a number", value);
        out.number(value);
    },
    read: (from) => from.number(),
};

export function whole(value: unknown, low: number, high: number): number {
    if (typeof value === "number" && Number.isInteger(value) && value >= low && value <= high) return value;
    throw expected(`a whole number from ${low} to ${high}`, value);
}

function wholeCodec(low: number, high: number): Codec {
    return { write: (out, value) => out.number(whole(value, low, high)), read: (from) => from.number() };
}

export const index = wholeCodec(0, word - 1);
export const integer = wholeCodec(-word / 2, word / 2 - 1);

export const count: Codec = {
    write(out, value) {
        const number = whole(value, 0, Number.MAX_SAFE_INTEGER);
        out.number(number % word);
        out.number(Math.floor(number / word));
    },
    read: (from) => from.number() + from.number() * word,
};

/** A negative value stands for its two's complement, so that `~4` has all 64 bits but one. */
export const bits: Codec = {
    write(out, value) {
        const given = Number.isSafeInteger(value) ? BigInt(value as number) : value;
        if (typeof given !== "bigint" || given < -(2n ** 63n) || given >= 2n ** 64n)
            throw expected("a whole number of 64 bits", value);
        out.number(Number(BigInt.asUintN(32, given)));
        out.number(Number(BigInt.asUintN(32, given >> 32n)));
    },
    read: (from) => BigInt(from.number()) | (BigInt(from.number()) << 32n),
};

export const encoder = new TextEncoder();
export const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

export const text: Codec = {
    write(out, value) {
        if (typeof value !== "string") throw expected("a string", value);
        const bytes = encoder.encode(value);
        const offset = out.bytes(bytes.length);
        new Uint8Array(out.slots.buffer, offset).set(bytes);
    },
    read(from) {
        const size = from.number();
        // A decoder refuses shared memory, hence the copy.
        return decoder.decode(new Uint8Array(from.slots.buffer, from.skip(size), size).slice());
    },
};

export function oneOf(words: readonly string[]): string {
    return `one of ${words.map((each) => `"${each}"`).join(", ")}`;
}

export function choice(words: readonly string[]): Codec {
    return {
        write(out, value) {
            const number = words.indexOf(value as string);
            if (number < 0) throw expected(oneOf(words), value);
            out.number(number);
        },
        read: (from) => words[from.number()],
    };
}
