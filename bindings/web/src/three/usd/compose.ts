/** Makes one stage of a file and of what it takes in by sublayers, inherits, variants, references and payloads. */
import { CairnError, messageOf } from "../../errors.js";
import type { Files, Layer } from "./files.js";
import { applyEdits, type Arc, arcKinds, mapEdit, type PrimSpec, sampleAt } from "./layer.js";
import { Prim, Stage } from "./prim.js";

/** A few lines of references can make a stage of any size. */
const mostPrims = 500_000;

/** A layer and its sublayers, strongest first. */
type Stack = readonly Layer[];

/** One layer's say about a prim. */
interface Opinion {
    spec: PrimSpec;
    layer: Layer;
    stack: Stack;
    /** The prim's, in that stack. */
    path: string;
    /** Takes any path of that stack to the stage. */
    toStage: (path: string) => string;
    /** The prims whose arcs led here. Opinions that came by the same arc share this list. */
    via: readonly { stack: Stack; path: string }[];
}

function isWithin(path: string, top: string): boolean {
    return path.startsWith(top) && (path.length === top.length || "/.".includes(path[top.length]));
}

function fromRoot(target: string, owner: string): string {
    if (target.startsWith("/")) return target;
    const steps = owner.split("/");
    for (const step of target.split("/")) {
        if (step === "..") steps.pop();
        else if (step !== ".") steps.push(step);
    }
    return steps.join("/").replace("/.", ".");
}

function onRoot(stack: Stack, toStage: Opinion["toStage"], via: Opinion["via"]): Opinion[] {
    return stack.map((layer) => ({ spec: layer.root, layer, stack, path: "", toStage, via }));
}

function onChild(opinions: readonly Opinion[], name: string): Opinion[] {
    return opinions.flatMap((opinion) => {
        const spec = opinion.spec.children.get(name);
        return spec ? { ...opinion, spec, path: `${opinion.path}/${name}` } : [];
    });
}

class Composer {
    readonly stage: Stage;
    readonly #stacks = new Map<Layer, Stack>();
    /** The options' variants that no prim has taken yet, with the choices that there were. */
    readonly #untaken: Map<string, Set<string>>;

    constructor(
        private readonly files: Files,
        private readonly root: Layer,
        private readonly variants: Readonly<Record<string, string>>,
    ) {
        this.stage = new Stage(root.root.metadata);
        this.#untaken = new Map(Object.keys(variants).map((key) => [key, new Set()]));
    }

    async run(): Promise<Stage> {
        const stack = await this.#stackOf(this.root);
        await this.#addChildren(
            undefined,
            onRoot(stack, (path) => path, []),
        );
        for (const [set, choices] of this.#untaken) {
            const fault =
                choices.size === 0
                    ? `the stage has no variant set "${set}"`
                    : `the set "${set}" has no variant "${this.variants[set]}"; it has ${[...choices].join(", ")}`;
            throw new CairnError("invalidArgument", `loadUsd: ${fault}`);
        }
        return this.stage;
    }

    async #stackOf(top: Layer): Promise<Stack> {
        const known = this.#stacks.get(top);
        if (known) return known;
        const stack: Layer[] = [];
        const add = async (layer: Layer): Promise<void> => {
            if (stack.includes(layer)) return;
            stack.push(layer);
            for (const asset of (layer.root.metadata.subLayers as string[] | undefined) ?? []) {
                await this.files
                    .layer(asset, layer)
                    .then(add, (error) =>
                        this.stage.note("unsupported", asset, `a sublayer is left out: ${messageOf(error)}`),
                    );
            }
        };
        await add(top);
        this.#stacks.set(top, stack);
        return stack;
    }

    async #addChildren(parent: Prim | undefined, opinions: readonly Opinion[]): Promise<void> {
        for (const name of new Set(opinions.toReversed().flatMap(({ spec }) => [...spec.children.keys()]))) {
            const path = `${parent?.path ?? ""}/${name}`;
            const direct = onChild(opinions, name);
            const all = await this.#expand(direct, path, {});
            const metadata = (key: string): unknown =>
                all.find(({ spec }) => key in spec.metadata)?.spec.metadata[key];
            const isDefined = all.find(({ spec }) => spec.specifier !== "over")?.spec.specifier === "def";
            if (!isDefined || !(metadata("active") ?? true)) continue;
            if (this.stage.prims.size === mostPrims)
                throw new CairnError("invalidFile", `the stage has over ${mostPrims} prims`);

            const prim = new Prim(this.stage, path, parent);
            prim.type = all.find(({ spec }) => spec.type)?.spec.type ?? "";
            prim.displayName = String(metadata("displayName") ?? "");
            prim.schemas = applyEdits(all.map(({ spec }) => spec.schemas));
            this.#addProperties(prim, all);
            if (metadata("clips") || metadata("relocates"))
                prim.note("unsupported", "its clips or relocates are not read");
            this.stage.prims.set(path, prim);
            parent?.children.push(prim);
            // What lies below an instance comes from its arcs alone.
            const isInstance = metadata("instanceable") && all.length > direct.length;
            const below = isInstance ? all.filter((each) => !direct.includes(each)) : all;
            if (prim.type !== "PointInstancer") await this.#addChildren(prim, below);
            else prim.note("unsupported", "a point instancer is left out; `cairn convert` can spell it out");
        }
    }

    #addProperties(prim: Prim, opinions: readonly Opinion[]): void {
        for (const name of new Set(opinions.flatMap(({ spec }) => [...spec.properties.keys()]))) {
            const says = opinions.flatMap((opinion) => {
                const property = opinion.spec.properties.get(name);
                return property ? { ...opinion, ...property } : [];
            });
            const {
                type = "",
                value,
                samples,
                layer,
            } = says.find((each) => each.value !== undefined || each.samples) ?? says[0];
            const edits = says.map(({ targets = {}, toStage, path }) =>
                mapEdit(targets, (target) => toStage(fromRoot(target, path))),
            );
            const metadata = Object.assign({}, ...says.toReversed().map((each) => each.metadata));
            prim.properties.set(name, {
                type,
                value: samples?.times.length ? sampleAt(samples, this.stage.start) : value,
                samples,
                targets: applyEdits(edits),
                metadata,
                layer,
            });
        }
    }

    /** Puts after the opinions of each stack those that their arcs bring. `selected` comes from stronger ones. */
    async #expand(
        direct: readonly Opinion[],
        subject: string,
        selected: Record<string, string>,
    ): Promise<Opinion[]> {
        const selections = {
            ...Object.assign({}, ...direct.toReversed().map(({ spec }) => spec.selections)),
            ...selected,
        };
        const all: Opinion[] = [];
        for (const via of new Set(direct.map((opinion) => opinion.via))) {
            const local = direct.filter((opinion) => opinion.via === via);
            all.push(...local);
            for (const kind of arcKinds) {
                const edits = local.map((from) =>
                    mapEdit(from.spec.arcs[kind] ?? {}, (arc) => ({ arc, from })),
                );
                for (const { arc, from } of applyEdits(edits, ({ arc }) => `${arc.asset}<${arc.path}`))
                    all.push(...(await this.#follow(arc, from, subject, selections, kind === "inherits")));
                if (kind === "inherits") all.push(...(await this.#variantsOf(local, subject, selections)));
            }
        }
        return all;
    }

    /** Sets of one name may differ between prims, so one that lacks the options' variant keeps its own. */
    #askedFor(subject: string, set: string, offered: readonly string[]): string | undefined {
        const keys = [`${subject}:${set}`, set].filter((each) => Object.hasOwn(this.variants, each));
        for (const key of keys) {
            if (offered.includes(this.variants[key])) this.#untaken.delete(key);
            for (const name of offered) this.#untaken.get(key)?.add(name);
        }
        return offered.find((name) => name === this.variants[keys[0]]);
    }

    async #variantsOf(
        local: readonly Opinion[],
        subject: string,
        selections: Record<string, string>,
    ): Promise<Opinion[]> {
        const chosen: Opinion[] = [];
        for (const set of new Set(local.flatMap(({ spec }) => [...spec.variantSets.keys()]))) {
            const offered = local.flatMap(({ spec }) => [...(spec.variantSets.get(set)?.keys() ?? [])]);
            const choice = this.#askedFor(subject, set, offered) ?? selections[set];
            const via = [...local[0].via];
            const found = local.flatMap((opinion) => {
                const spec = opinion.spec.variantSets.get(set)?.get(choice);
                return spec ? { ...opinion, spec, via } : [];
            });
            if (choice && found.length === 0)
                this.stage.note("assumed", subject, `its set "${set}" has no variant "${choice}"`);
            chosen.push(...(await this.#expand(found, subject, selections)));
        }
        return chosen;
    }

    async #follow(
        arc: Arc,
        from: Opinion,
        subject: string,
        selections: Record<string, string>,
        mayBeAbsent: boolean,
    ): Promise<Opinion[]> {
        const leaveOut = (why: string): [] => {
            this.stage.note(
                "unsupported",
                subject,
                `${arc.asset && `@${arc.asset}@`}<${arc.path}> is left out: ${why}`,
            );
            return [];
        };
        let { stack } = from;
        try {
            if (arc.asset) stack = await this.#stackOf(await this.files.layer(arc.asset, from.layer));
        } catch (error) {
            return leaveOut(messageOf(error));
        }
        const target = arc.path
            ? fromRoot(arc.path, from.path)
            : `/${stack[0].root.metadata.defaultPrim ?? ""}`.replace("//", "/");
        const via = [...from.via, { stack: from.stack, path: from.path }];
        if (
            via.some(
                (each) =>
                    each.stack === stack && (isWithin(each.path, target) || isWithin(target, each.path)),
            )
        )
            return leaveOut("it would contain itself");

        // Another file's paths mean nothing here, unless they are within the prim that is taken from it.
        const toStage = (path: string): string =>
            isWithin(path, target)
                ? from.toStage(from.path + path.slice(target.length))
                : arc.asset
                  ? `@${arc.asset}@${path}`
                  : from.toStage(path);
        let opinions = onRoot(stack, toStage, via);
        const names = target.split("/").slice(1);
        for (const [depth, name] of names.entries())
            opinions = await this.#expand(
                onChild(opinions, name),
                subject,
                depth === names.length - 1 ? selections : {},
            );
        return opinions.length > 0 || mayBeAbsent ? opinions : leaveOut("there is no such prim");
    }
}

export async function compose(files: Files, variants: Readonly<Record<string, string>>): Promise<Stage> {
    return new Composer(files, await files.rootLayer(), variants).run();
}
