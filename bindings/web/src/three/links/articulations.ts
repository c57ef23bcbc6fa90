import type { World } from "../../generated/api.js";
import type { Articulation, Body } from "../../handles.js";
import type { ArticulationOptions } from "../articulation.js";
import { blame } from "../checks.js";
import { Fingerprint } from "../fingerprint.js";
import type { Carrier } from "../parts.js";
import { RigidBody } from "../rigid-body.js";

/**
 * Keeps the engine's articulations in line with the objects that ask for them. The engine does not let a tree
 * change, so one is taken apart before anything about it does, and made again of what there is afterwards.
 */
export class Articulations {
    /** By the bodies that they were made from. */
    readonly #made = new Map<RigidBody, Articulation>();
    /** Of all about a jointed body that decides which tree it is in. */
    readonly #prints = new WeakMap<RigidBody, Fingerprint>();
    #isOutdated = false;

    /** With `takesAll`, every jointed body asks. */
    constructor(
        private readonly world: World,
        private readonly takesAll: boolean,
    ) {}

    /** Once bodies and joints have their handles, and before their settings are sent. */
    loosen(carriers: ReadonlySet<Carrier>): void {
        const jointed = jointedAmong(carriers);
        if (!this.takesAll && this.#made.size === 0 && !jointed.some((body) => body.state.articulation))
            return;
        for (const body of jointed) {
            const print = this.#mark(body);
            if (!print.hasChanged()) continue;
            print.accept();
            this.#isOutdated = true;
            this.#remove(this.#made.get(body));
            this.#remove(this.world.articulationOf(body.handle as Body));
        }
    }

    /** After their settings are sent. Those that ask come before those that the world's option takes. */
    tighten(carriers: ReadonlySet<Carrier>): void {
        if (!this.#isOutdated) return;
        for (const [root, made] of this.#made) if (!this.world.hasArticulation(made)) this.#made.delete(root);
        const jointed = jointedAmong(carriers);
        for (const body of jointed) if (body.state.articulation) this.#add(body, body.state.articulation);
        for (const body of jointed) if (this.takesAll && body.options.type === "dynamic") this.#add(body, {});
        this.#isOutdated = false;
    }

    #mark(body: RigidBody): Fingerprint {
        const print = this.#prints.get(body) ?? new Fingerprint();
        this.#prints.set(body, print);
        print.begin().mark(body.handle).mark(body.enabled).mark(body.state.articulation);
        for (const { handle, enabled, body0, body1 } of body.state.joints) {
            if (handle) print.mark(handle).mark(enabled).mark(body0?.enabled).mark(body1?.enabled);
        }
        return print;
    }

    #remove(articulation: Articulation | null | undefined): void {
        if (articulation && this.world.hasArticulation(articulation))
            this.world.removeArticulation(articulation);
    }

    /** A root from which no tree grows waits for one. */
    #add(root: RigidBody, { selfCollision, ignoredPairs = [] }: ArticulationOptions): void {
        if (this.#made.has(root)) return;
        const pairs = ignoredPairs.filter((pair) =>
            pair.every(({ handle }) => handle && this.world.hasBody(handle)),
        );
        const bodies = [root, ...pairs.flat()].map(({ handle }) => handle as Body);
        const desc = {
            roots: [0],
            selfCollision,
            ignoredPairs: pairs.map((_, i) => ({ a: 2 * i + 1, b: 2 * i + 2 })),
        };
        for (const made of blame(root, () => this.world.addIndexedArticulations([desc], bodies)))
            this.#made.set(root, made);
    }
}

function jointedAmong(carriers: ReadonlySet<Carrier>): RigidBody[] {
    const jointed: RigidBody[] = [];
    for (const each of carriers)
        if (each instanceof RigidBody && each.state.joints.size > 0) jointed.push(each);
    return jointed;
}
