/** Reads USD text. three.js's parser finds its blocks and assignments, of which its own loader keeps only the looks. */
import { type Block, USDAParser } from "three/addons/loaders/usd/USDAParser.js";

import { type Arc, arcKinds, type ListEdit, PrimSpec, type PropertySpec } from "./layer.js";
import { Lines } from "./lines.js";

const primHeading = /^(def|over|class)\s*(\w*)\s*"(\d+)"$/;
const edits = /^(?:(prepend|append|add|delete|reorder)\s+)?(.*)$/;
const declaration = /^(?:(?:custom|uniform|varying)\s+)*(\w+(?:\s*\[\s*\]|(?=\s)))\s*([^\s.]+)(?:\.(\w+))?$/;
const words: Record<string, number> = { inf: Infinity, "-inf": -Infinity, true: 1, false: 0 };

function edit<Item>(list: ListEdit<Item>, how: string | undefined, items: Item[]): void {
    if (how !== "reorder")
        list[how === "add" ? "append" : ((how ?? "explicit") as keyof ListEdit<Item>)] = items;
}

/** The parser keeps the metadata of a block's properties under a symbol. */
function metadataIn(block: Block, left: string): Block {
    const [symbol] = Object.getOwnPropertySymbols(block);
    return (symbol && Reflect.get(block, symbol)[left]) ?? {};
}

class TextReader {
    constructor(private readonly literals: readonly string[]) {}

    /** A prim's metadata and its body come as one block. */
    prim(block: Block): PrimSpec {
        const spec = new PrimSpec();
        for (const [left, right] of Object.entries(block)) {
            const heading = primHeading.exec(left);
            const [, how, name] = edits.exec(left) as string[];
            const arcKind = arcKinds.find((kind) => kind === name);
            if (heading && typeof right === "object") {
                const child = Object.assign(this.prim(right), { specifier: heading[1], type: heading[2] });
                spec.children.set(this.literals[Number(heading[3])], child);
            } else if (/^variantSet\s*"/.test(left)) {
                const variants = Object.entries(right).map(
                    ([key, body]) => [this.#texts(key)[0], this.prim(body as Block)] as const,
                );
                spec.variantSets.set(this.#texts(left)[0], new Map(variants));
            } else if (left === "variants") {
                for (const [key, choice] of Object.entries(right))
                    spec.selections[this.#texts(key)[0] ?? key.replace(/^string\s+/, "")] =
                        this.#texts(choice)[0];
            } else if (name === "apiSchemas") {
                edit(spec.schemas, how, this.#texts(right));
            } else if (arcKind) {
                edit((spec.arcs[arcKind] ??= {}), how, this.#arcs(right as string));
            } else if (declaration.test(name)) {
                this.#addProperty(spec, how, name, right, metadataIn(block, left));
            } else {
                spec.metadata[left] = typeof right === "string" ? this.#value(right, "") : right;
            }
        }
        return spec;
    }

    #addProperty(
        spec: PrimSpec,
        how: string | undefined,
        left: string,
        right: string | Block,
        metadata: Block,
    ): void {
        const [, type, name, part] = declaration.exec(left) as string[];
        const property: PropertySpec = spec.properties.get(name) ?? { type, metadata: {} };
        spec.properties.set(name, property);
        for (const [key, value] of Object.entries(metadata))
            if (typeof value === "string") property.metadata[key] = this.#value(value, "");

        if (right === "") return;
        if (type === "rel" || part === "connect") {
            edit((property.targets ??= {}), how, this.#texts(right));
        } else if (part === "timeSamples") {
            const samples = Object.entries(right).sort(([a], [b]) => Number(a) - Number(b));
            property.samples = {
                times: samples.map(([time]) => Number(time)),
                values: samples.map(([, value]) => this.#value(value as string, type)),
            };
        } else if (!part && typeof right === "string") {
            property.value = this.#value(right, type);
        }
    }

    #texts(text: string | Block): string[] {
        return typeof text === "string"
            ? Array.from(text.matchAll(/(["@<])(\d+)\1/g), (found) => this.literals[Number(found[2])])
            : [];
    }

    #arcs(text: string): Arc[] {
        return Array.from(text.matchAll(/@(\d+)@(?:\s*<(\d+)<)?|<(\d+)</g), ([, asset, path, own]) => ({
            asset: this.literals[Number(asset)] ?? "",
            path: this.literals[Number(path ?? own)] ?? "",
        }));
    }

    #value(text: string, type: string): unknown {
        if (text === "None") return null;
        if (/["@<]/.test(text)) return text[0] === "[" ? this.#texts(text) : this.#texts(text)[0];
        const numbers = (text.match(/[-+\w.]+/g) ?? []).map(
            (word) => words[word.toLowerCase()] ?? Number(word),
        );
        for (let i = 0; type.startsWith("quat") && i + 3 < numbers.length; i += 4)
            [numbers[i + 3], numbers[i], numbers[i + 1], numbers[i + 2]] = numbers.slice(i, i + 4);
        return /^[[(]/.test(text) ? numbers : numbers[0];
    }
}

export function readText(text: string): PrimSpec {
    if (!text.startsWith("#usda")) throw new Error("it is neither USD text, a crate nor a .usdz");
    const lines = new Lines(text);
    const { layer = {}, ...prims } = new USDAParser().parseText(String(lines));
    return new TextReader(lines.literals).prim({ ...(layer as Block), ...prims });
}
