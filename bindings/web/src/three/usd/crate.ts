/** Reads binary USD with three.js's parser, which is taught the few types that only physics and composition need. */
import { type Specs, USDCParser } from "three/addons/loaders/usd/USDCParser.js";

import {
    type Arc,
    arcKinds,
    type ListEdit,
    mapEdit,
    PrimSpec,
    type PropertySpec,
    type Samples,
} from "./layer.js";

/** The crate format's numbers for them. */
const types = {
    quath: 18,
    vec3h: 25,
    dictionary: 31,
    tokenEdit: 32,
    pathEdit: 34,
    referenceEdit: 35,
    payload: 47,
    layerOffsets: 49,
    strings: 50,
    payloadEdit: 55,
};
/** The lists of an edit, in their order in the file, with the bit that says if each is there. */
const lists = [
    ["explicit", 2],
    ["append", 4],
    ["prepend", 32],
    ["append", 64],
    ["delete", 8],
] as const;

class CrateParser extends USDCParser {
    /** The section starts with two counts, which the parser takes for equal. The first has the empty path too. */
    protected override _readPaths(): void {
        const { start } = this.sections.PATHS;
        if (this.version.minor >= 4) new Uint8Array(this.buffer).copyWithin(start, start + 8, start + 16);
        super._readPaths();
    }

    protected override _readScalarValue(type: number): unknown {
        switch (type) {
            case types.quath:
            case types.vec3h:
                return Array.from({ length: type === types.quath ? 4 : 3 }, () => this._readHalf());
            case types.dictionary:
            case types.layerOffsets:
                return {};
            case types.strings:
                return this.#list(() => this.#string());
            case types.tokenEdit:
                return this.#edit(() => this.tokens[this.reader.readUint32()]);
            case types.pathEdit:
                return this.#edit(() => this.paths[this.reader.readUint32()]);
            case types.payload:
                return { explicit: [this.#arc(false)] };
            case types.referenceEdit:
            case types.payloadEdit:
                return this.#edit(() => this.#arc(type === types.referenceEdit));
            default:
                return super._readScalarValue(type);
        }
    }

    #string(): string {
        return this.tokens[this.strings[this.reader.readUint32()]];
    }

    #list<Item>(read: () => Item): Item[] {
        const items: Item[] = [];
        for (let left = this.reader.readUint64(); left > 0; left--) items.push(read());
        return items;
    }

    #edit<Item>(read: () => Item): ListEdit<Item> {
        const bits = this.reader.readUint8();
        const edit: ListEdit<Item> = bits & 1 ? { explicit: [] } : {};
        for (const [name, bit] of lists)
            if (bits & bit) edit[name] = [...(edit[name] ?? []), ...this.#list(read)];
        return edit;
    }

    #arc(isReference: boolean): Arc {
        const arc = { asset: this.#string(), path: this.paths[this.reader.readUint32()] ?? "" };
        // An offset and a scale of time follow, and for a reference a dictionary.
        for (let i = 0; i < 2 && (isReference || this.version.minor >= 8); i++) this.reader.readFloat64();
        if (isReference && this.reader.readUint64() > 0) throw new Error("a reference has custom data");
        return arc;
    }
}

function propertyOf({
    typeName,
    default: value,
    timeSamples,
    targetPaths,
    connectionPaths,
    ...metadata
}: Record<string, unknown>): PropertySpec {
    return {
        type: (typeName as string | undefined) ?? "rel",
        value: typeof value === "boolean" ? Number(value) : value,
        samples: timeSamples as Samples | undefined,
        targets: (targetPaths ?? connectionPaths) as ListEdit<string> | undefined,
        metadata,
    };
}

function primAt(specs: Specs, path: string): PrimSpec {
    const { fields } = specs[path];
    const namesIn = (list: unknown): string[] => (list as string[] | undefined) ?? [];
    const below = (name: string): string => `${path === "/" ? "" : path}/${name}`;
    const spec = new PrimSpec();
    spec.specifier = (["def", "over", "class"] as const)[Number(fields.specifier ?? 1)];
    spec.type = String(fields.typeName ?? "");
    spec.metadata = fields;
    spec.schemas = fields.apiSchemas ?? {};
    spec.selections = { ...(fields.variantSelection as object) };
    const asArcs = (edit: unknown): ListEdit<Arc> =>
        mapEdit((edit ?? {}) as ListEdit<Arc | string>, (item) =>
            typeof item === "string" ? { asset: "", path: item } : item,
        );
    for (const kind of arcKinds)
        spec.arcs[kind] = asArcs(fields[kind === "inherits" ? "inheritPaths" : kind]);

    for (const name of namesIn(fields.properties))
        spec.properties.set(name, propertyOf(specs[`${path}.${name}`].fields));
    for (const name of namesIn(fields.primChildren)) spec.children.set(name, primAt(specs, below(name)));
    for (const set of namesIn(fields.variantSetChildren)) {
        const names = namesIn(specs[below(`{${set}=}`)].fields.variantChildren);
        spec.variantSets.set(
            set,
            new Map(names.map((name) => [name, primAt(specs, below(`{${set}=${name}}`))])),
        );
    }
    return spec;
}

export function readCrate(bytes: Uint8Array): PrimSpec {
    return primAt(new CrateParser().parseData(new Uint8Array(bytes).buffer).specsByPath, "/");
}
