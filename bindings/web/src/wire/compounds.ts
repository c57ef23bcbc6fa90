/** Codecs that are made of others. */
import { oneOf, text } from "./scalars.js";
import { type Codec, expected, isList, Mismatch, type Reader, within, type Writer } from "./stream.js";

type Fields = Record<string, unknown>;

function isRecord(value: unknown): value is Fields {
    return typeof value === "object" && value !== null && !isList(value);
}

export function optional(codec: Codec): Codec {
    return {
        write(out, value) {
            const given = value !== undefined && value !== null;
            out.number(given ? 1 : 0);
            if (given) codec.write(out, value);
        },
        read: (from, into) => (from.number() === 0 ? null : codec.read(from, into)),
    };
}

/** For a struct that may be left out whole. */
export function orDefault(codec: Codec): Codec {
    return {
        ...codec,
        write: (out, value) => (value === undefined ? out.number(0) : codec.write(out, value)),
    };
}

export function list(codec: Codec, fixedLength?: number): Codec {
    return {
        write(out, value) {
            if (!isList(value)) throw expected("a list", value);
            const length = value.length;
            if (fixedLength === undefined) out.number(length);
            else if (length !== fixedLength) throw expected(`a list of ${fixedLength}`, value);
            for (let i = 0; i < length; i++) {
                try {
                    codec.write(out, value[i]);
                } catch (error) {
                    throw within(error, `[${i}]`);
                }
            }
        },
        read(from, into) {
            const length = fixedLength ?? from.number();
            const items: unknown[] = Array.isArray(into) ? into : [];
            for (let i = 0; i < length; i++) items[i] = codec.read(from, items[i]);
            if (items.length !== length) items.length = length;
            return items;
        },
    };
}

export function record(codec: Codec): Codec {
    return {
        write(out, value) {
            if (!isRecord(value)) throw expected("an object", value);
            const entries = Object.entries(value);
            out.number(entries.length);
            for (const [key, item] of entries) {
                text.write(out, key);
                try {
                    codec.write(out, item);
                } catch (error) {
                    throw within(error, `.${key}`);
                }
            }
        },
        read: (from) =>
            Object.fromEntries(
                Array.from({ length: from.number() }, () => [text.read(from) as string, codec.read(from)]),
            ),
    };
}

class Struct implements Codec {
    readonly #names: string[];
    readonly #codecs: Codec[];
    readonly #known: Set<string>;

    constructor(fields: Record<string, Codec>) {
        this.#names = Object.keys(fields);
        this.#codecs = Object.values(fields);
        this.#known = new Set(this.#names);
    }

    write(out: Writer, value: unknown, isAlternative = false): void {
        if (!isRecord(value)) throw expected("an object", value);
        for (const key in value) {
            if (this.#known.has(key) || (isAlternative && key === "kind")) continue;
            throw new Mismatch(`has no field "${key}": it takes ${this.#names.join(", ") || "none"}`);
        }
        const place = out.length;
        let given = 0;
        out.number(0);
        for (let i = 0; i < this.#names.length; i++) {
            const field = value[this.#names[i]];
            if (field === undefined) continue;
            given |= 1 << i;
            try {
                this.#codecs[i].write(out, field);
            } catch (error) {
                throw within(error, `.${this.#names[i]}`);
            }
        }
        out.slots[place] = given >>> 0;
    }

    read(from: Reader, into?: unknown): Fields {
        const value = isRecord(into) ? into : {};
        for (let i = 0; i < this.#names.length; i++)
            value[this.#names[i]] = this.#codecs[i].read(from, value[this.#names[i]]);
        return value;
    }
}

export function struct(fields: Record<string, Codec>): Struct {
    return new Struct(fields);
}

/** Structs that are told apart by their `kind`. The kinds of a variant within a variant count as its own. */
class Variant implements Codec {
    readonly #numbers = new Map<unknown, number>();

    constructor(private readonly alternatives: readonly (readonly [string, Struct | Variant])[]) {
        alternatives.forEach(([kind, codec], number) => {
            for (const each of codec instanceof Variant ? codec.#numbers.keys() : [kind])
                this.#numbers.set(each, number);
        });
    }

    write(out: Writer, value: unknown): void {
        if (!isRecord(value)) throw expected("an object with a kind", value);
        const number = this.#numbers.get(value.kind);
        if (number === undefined)
            throw within(expected(oneOf([...this.#numbers.keys()] as string[]), value.kind), ".kind");
        out.number(number);
        this.alternatives[number][1].write(out, value, true);
    }

    read(from: Reader): Fields {
        const [kind, codec] = this.alternatives[from.number()];
        return codec.read(from, { kind });
    }
}

export function variant(alternatives: readonly (readonly [string, Struct | Variant])[]): Variant {
    return new Variant(alternatives);
}
