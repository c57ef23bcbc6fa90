import type { FullNotice, NoticeKind } from "../../generated/api.js";
import type { Layer } from "./files.js";
import type { Samples } from "./layer.js";

export interface Property {
    type: string;
    value: unknown;
    samples: Samples | undefined;
    /** On the stage, and from its root. */
    targets: string[];
    metadata: Record<string, unknown>;
    /** That gave its value, and from which an asset is found. */
    layer: Layer;
}

/** All the prims that are defined and active, and what there is to say of them. */
export class Stage {
    /** By their paths, parents first. */
    readonly prims = new Map<string, Prim>();
    readonly notices: FullNotice[] = [];
    /** Of one of the stage's units. */
    readonly meters: number;
    readonly kilograms: number;
    readonly isZUp: boolean;
    /** The time code at which it is read. */
    readonly start: number;

    /** Only the root layer's metadata counts. */
    constructor(readonly metadata: Record<string, unknown>) {
        this.meters = this.#unit("metersPerUnit", 0.01);
        this.kilograms = this.#unit("kilogramsPerUnit", 1);
        this.isZUp = metadata.upAxis === "Z";
        this.start = Number(metadata.startTimeCode ?? 0);
    }

    note(kind: NoticeKind, subject: string, message: string): void {
        this.notices.push({ kind, subject, message });
    }

    #unit(name: string, usual: number): number {
        const unit = Number(this.metadata[name] ?? usual);
        if (unit > 0 && unit < Infinity) return unit;
        this.note("assumed", "", `${name} is ${unit}, so it is taken to be ${usual}`);
        return usual;
    }
}

/** With the opinions of all layers composed. Its readers give a fallback for what is missing or of a wrong type. */
export class Prim {
    type = "";
    displayName = "";
    schemas: string[] = [];
    readonly properties = new Map<string, Property>();
    readonly children: Prim[] = [];
    readonly #asked = new Set<string>();

    constructor(
        readonly stage: Stage,
        readonly path: string,
        readonly parent: Prim | undefined,
    ) {}

    get name(): string {
        return this.displayName || this.path.slice(this.path.lastIndexOf("/") + 1);
    }

    /** Itself and those above it, nearest first. */
    *lineage(): Generator<Prim> {
        yield this;
        for (let above = this.parent; above; above = above.parent) yield above;
    }

    has(schema: string): boolean {
        return this.schemas.includes(schema);
    }

    note(kind: NoticeKind, message: string): void {
        this.stage.note(kind, this.path, message);
    }

    number(name: string, fallback: number): number {
        return this.#read(name, fallback, (value) => typeof value === "number" && !Number.isNaN(value));
    }

    flag(name: string, fallback: boolean): boolean {
        return this.number(name, Number(fallback)) !== 0;
    }

    text(name: string, fallback: string): string {
        return this.#read(name, fallback, (value) => typeof value === "string");
    }

    tuple<const Tuple extends number[]>(name: string, fallback: Tuple): { [Place in keyof Tuple]: number } {
        const fits = (value: unknown): boolean =>
            isList(value) && value.length === fallback.length && !Array.from(value).some(isNaN);
        return Array.from(this.#read(name, fallback, fits)) as never;
    }

    list<Item = number>(name: string): Item[] {
        return Array.from(this.#read<ArrayLike<Item>>(name, [], isList));
    }

    /** Those that are on the stage. The others get a notice. */
    targets(name: string): Prim[] {
        return (this.properties.get(name)?.targets ?? []).flatMap((path) => {
            const prim = this.stage.prims.get(path);
            if (!prim) this.note("assumed", `${name} names ${path}, which is not there`);
            return prim ?? [];
        });
    }

    /** For the settings of other simulators, and those that do not suit the prim, once all has been read. */
    noteUnread(): void {
        const unread = [...this.properties.keys()].filter(
            (name) =>
                /^(physx[A-Z]\w*|newton|mjc|state|drive|limit|material:binding:collection):/.test(name) &&
                !this.#asked.has(name),
        );
        if (unread.length > 0) this.note("unsupported", `these are not read: ${unread.join(", ")}`);
    }

    #read<Value>(name: string, fallback: Value, fits: (value: unknown) => boolean): Value {
        this.#asked.add(name);
        const value = this.properties.get(name)?.value;
        if (value === undefined || value === null) return fallback;
        if (fits(value)) return value as Value;
        this.note("assumed", `${name} has a value of the wrong type, and is ignored`);
        return fallback;
    }
}

export function isList(value: unknown): value is ArrayLike<number> {
    return Array.isArray(value) || ArrayBuffer.isView(value);
}

/** Its path, or "" if there is none. A binding for that purpose comes before a general one. */
export function boundMaterial(prim: Prim, purpose: string): string {
    for (const name of [`material:binding:${purpose}`, "material:binding"]) {
        const bindings = [...prim.lineage()]
            .flatMap((each) => each.properties.get(name) ?? [])
            .filter(({ targets }) => targets.length > 0);
        const binding =
            bindings.findLast(({ metadata }) => metadata.bindMaterialAs === "strongerThanDescendants") ??
            bindings[0];
        if (binding) return binding.targets[0];
    }
    return "";
}
