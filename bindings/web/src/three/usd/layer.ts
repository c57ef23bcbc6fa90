/** What one file says, whether it is text or a crate. */

/** Changes the list that weaker layers give, unless it is `explicit`. */
export interface ListEdit<Item> {
    explicit?: Item[];
    prepend?: Item[];
    append?: Item[];
    delete?: Item[];
}

/** With no `asset` it stays in its own file, and with no `path` it goes to the default prim. */
export interface Arc {
    asset: string;
    path: string;
}

export interface Samples {
    times: number[];
    values: unknown[];
}

/** The last one up to that time, or else the first. */
export function sampleAt({ times, values }: Samples, time: number): unknown {
    return values[
        Math.max(
            times.findLastIndex((each) => each <= time),
            0,
        )
    ];
}

/** Tuples and their lists are flat lists of numbers, and a quaternion has its real part last. */
export interface PropertySpec {
    type?: string;
    /** Null blocks the values of weaker layers. */
    value?: unknown;
    samples?: Samples;
    /** Of a relationship, or an attribute's connections. */
    targets?: ListEdit<string>;
    metadata: Record<string, unknown>;
}

export const arcKinds = ["inherits", "references", "payload", "specializes"] as const;

export class PrimSpec {
    specifier: "def" | "over" | "class" = "over";
    type = "";
    /** Such as `active` or, of the layer's root, `upAxis`. */
    metadata: Record<string, unknown> = {};
    schemas: ListEdit<string> = {};
    arcs: Partial<Record<(typeof arcKinds)[number], ListEdit<Arc>>> = {};
    selections: Record<string, string> = {};
    readonly properties = new Map<string, PropertySpec>();
    readonly children = new Map<string, PrimSpec>();
    readonly variantSets = new Map<string, Map<string, PrimSpec>>();
}

/** The edits come strongest first, and `key` tells items apart. */
export function applyEdits<Item>(
    edits: readonly ListEdit<Item>[],
    key: (item: Item) => unknown = (item) => item,
): Item[] {
    return edits.reduceRight<Item[]>((weaker, { explicit, prepend = [], append = [], delete: gone = [] }) => {
        const named = new Set([...prepend, ...append, ...gone].map(key));
        return explicit ?? [...prepend, ...weaker.filter((item) => !named.has(key(item))), ...append];
    }, []);
}

export function mapEdit<From, To>(edit: ListEdit<From>, change: (item: From) => To): ListEdit<To> {
    return Object.fromEntries(Object.entries(edit).map(([kind, items]) => [kind, items?.map(change)]));
}
