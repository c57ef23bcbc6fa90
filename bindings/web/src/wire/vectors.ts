/** Runs of numbers: vectors, matrices and typed arrays. */
import { float, whole } from "./scalars.js";
import { type Codec, expected, isList, Mismatch, within } from "./stream.js";

function numbers(size: number, names: readonly string[]): Codec {
    const what = `${size} numbers`;
    return {
        write(out, value) {
            const listed = isList(value);
            if (listed ? value.length !== size : typeof value !== "object" || value === null || !names.length)
                throw expected(what, value);
            for (let i = 0; i < size; i++) {
                const item = listed ? value[i] : (value as Record<string, unknown>)[names[i]];
                if (typeof item !== "number")
                    throw within(expected("a number", item), listed ? `[${i}]` : `.${names[i]}`);
                out.number(item);
            }
        },
        read(from, into) {
            const items: unknown[] = Array.isArray(into) && into.length === size ? into : [];
            for (let i = 0; i < size; i++) items[i] = from.number();
            return items;
        },
    };
}

export const vec3 = numbers(3, ["x", "y", "z"]);
export const vec3d = vec3;
export const quat = numbers(4, ["x", "y", "z", "w"]);
export const color = numbers(4, ["r", "g", "b", "a"]);

const sixteen = numbers(16, []);
export const matrix: Codec = {
    write: (out, value) => sixteen.write(out, (value as { elements?: unknown } | null)?.elements ?? value),
    read: (from, into) => sixteen.read(from, into),
};

type PackedClass = typeof Float32Array | typeof Uint32Array | typeof Uint8Array;
type View = new (
    buffer: ArrayBufferLike,
    offset: number,
    length: number,
) => Float32Array | Uint32Array | Uint8Array;

/** A typed array, with `width` numbers to an item. On the way in it may also be a list of numbers, or of items. */
export function packed(Packed: PackedClass, width: number): Codec {
    const size = Packed.BYTES_PER_ELEMENT;
    const item = width === 3 ? vec3 : width === 4 ? color : numbers(width, []);
    const check: Codec["write"] =
        Packed === Float32Array ? float.write : (out, value) => out.number(whole(value, 0, 256 ** size - 1));
    return {
        write(out, given) {
            const value = size === 1 && given instanceof ArrayBuffer ? new Uint8Array(given) : given;
            if (!isList(value)) throw expected(`a ${Packed.name} or a list`, value);
            const length = value.length;
            const nested = width > 1 && typeof value[0] === "object";
            if (!nested && length % width !== 0)
                throw new Mismatch(`must have ${width} numbers to an item, but has ${length}`);

            let source = value as ArrayLike<number>;
            if (!(value instanceof Packed)) {
                // Its checked numbers pass through the stream's own end.
                const start = out.length;
                for (let i = 0; i < length; i++) {
                    try {
                        if (nested) item.write(out, value[i]);
                        else check(out, value[i]);
                    } catch (error) {
                        throw within(error, `[${i}]`);
                    }
                }
                source = out.slots.slice(start, out.length);
                out.length = start;
            }
            const count = source.length;
            const offset = out.bytes(count * size);
            new (Packed as View)(out.slots.buffer, offset, count).set(source);
        },
        read(from, into) {
            const length = from.number() / size;
            const items = into instanceof Packed && into.length === length ? into : new Packed(length);
            const offset = from.skip(length * size);
            if (length > 0) items.set(new (Packed as View)(from.slots.buffer, offset, length));
            return items;
        },
    };
}
