/** What crosses as a number that stands for it. */
import { Handle, type HandleClass } from "../handles.js";
import { EngineObject, type ObjectClass } from "../runtime/objects.js";
import { count } from "./scalars.js";
import { type Codec, expected, Mismatch } from "./stream.js";

export function handle(kind: HandleClass, name: string): Codec {
    return {
        write(out, value) {
            const register = Handle.registerOf(value);
            if (value !== null && register?.kind !== kind) throw expected(`a ${name} from the engine`, value);
            if (register && register.module !== out.engine)
                throw new Mismatch("belongs to another instance of Cairn", "staleHandle");
            out.number(register ? (value as Handle).index : 0);
            out.number(register ? Handle.generationOf(value as Handle) : 0);
            count.write(out, register?.world ?? 0);
        },
        read(from) {
            const index = from.number();
            const generation = from.number();
            const world = count.read(from) as number;
            return world === 0 ? null : from.engine.register(kind, world).handle(index, generation);
        },
    };
}

/** The class is named late, since its methods' codecs name it too. */
export function object(classOf: () => ObjectClass, name: string): Codec {
    return {
        write(out, value) {
            if (value === null && name === "SourceFile") return out.number(0);
            const tie = EngineObject.tieOf(value);
            if (tie?.kind !== classOf()) throw expected(`a ${name}`, value);
            if (tie.engine !== out.engine) throw new Mismatch("belongs to another instance of Cairn");
            tie.write(out);
        },
        read(from) {
            const number = from.number();
            return number === 0 ? null : EngineObject.wrap(classOf(), name, number, from);
        },
    };
}

export function callback(argument: Codec): Codec {
    return {
        write(out, value) {
            if (typeof value !== "function") throw expected("a function", value);
            out.number(out.engine.keepCallback(value as (argument: unknown) => void, argument));
        },
        read: () => null,
    };
}

export function isGpuDevice(value: unknown): value is GPUDevice {
    return typeof GPUDevice !== "undefined" && value instanceof GPUDevice;
}

export const gpuDevice: Codec = {
    write(out, value) {
        if (!isGpuDevice(value)) throw expected("a GPUDevice", value);
        out.number(out.engine.gpu.handleOf(value));
    },
    read: () => null,
};

export const gpuBuffer: Codec = {
    write: (out) => out.number(0),
    read: (from) => from.engine.gpu.lend(from.number()),
};
