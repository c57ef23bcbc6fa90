import {
    AdditiveBlending,
    Color,
    type ColorRepresentation,
    Group,
    MeshBasicMaterial,
    MeshStandardMaterial,
    Object3D,
    SphereGeometry,
} from "three";

import type { FullMedium, FullParticleState } from "../generated/api.js";
import * as is from "./checks.js";
import { ParticleLayer } from "./particle-layer.js";
import { colorOf, glowAt } from "./particle-looks.js";

export interface ParticleCloudOptions {
    /** By place in the medium's `substances`. One with none looks like the preset that is most like it. */
    colors?: readonly (ColorRepresentation | undefined)[];
    /** A factor on the size of the balls, by default 1. */
    size?: number;
}

const isColor = (value: unknown): boolean =>
    value === undefined || value instanceof Color || typeof value === "string" || Number.isInteger(value);
const rules: Record<keyof ParticleCloudOptions, is.Rule> = {
    colors: ["a list of colours", (value) => Array.isArray(value) && value.every(isColor)],
    size: is.positive,
};

/** In cells. Particles are half a cell apart, so their balls overlap. A glow lies just outside its ball. */
const radii = { matter: 0.36, glow: 0.37, gas: 0.6 };

/**
 * Draws all of a world's particles as balls, where they are in the world, whatever its own transform. Beneath the
 * root of a `PhysicsWorld`, each update fills it.
 */
export class ParticleCloud extends Object3D {
    override readonly type: string = "ParticleCloud";
    readonly options: Readonly<Required<ParticleCloudOptions>>;
    /** Each particle's own colour multiplies theirs. */
    readonly materials = {
        matter: new MeshStandardMaterial({ roughness: 0.6 }),
        // No standard material has an emission for each instance, so a second ball adds it.
        glow: new MeshBasicMaterial({ blending: AdditiveBlending, transparent: true, fog: false }),
        gas: new MeshBasicMaterial({ transparent: true, opacity: 0.15, depthWrite: false }),
    };
    readonly #ball = new SphereGeometry(1, 6, 4);
    readonly #matter = new ParticleLayer("matter", this.#ball, this.materials.matter);
    readonly #glow = new ParticleLayer("glow", this.#ball, this.materials.glow);
    readonly #gas = new ParticleLayer("gas", this.#ball, this.materials.gas);
    readonly #layers = [this.#matter, this.#glow, this.#gas];
    readonly #inWorld = new Group().add(...this.#layers);
    #isDisposed = false;

    constructor(options: ParticleCloudOptions = {}) {
        super();
        this.options = is.resolveOptions(this, options, rules, { colors: [], size: 1 });
        this.#inWorld.matrixWorldAutoUpdate = false;
        this.#gas.renderOrder = 1;
        this.add(this.#inWorld);
    }

    get disposed(): boolean {
        return this.#isDisposed;
    }

    /** For a `World` with no `PhysicsWorld`: takes its `medium()`, and the `particleState` of each group to draw. */
    show(medium: FullMedium, states: readonly FullParticleState[]): this {
        const { substances, cellSize } = medium;
        const colors = substances.map((each, i) => new Color(this.options.colors[i] ?? colorOf(each)));
        if (states.some((state) => state.substances.some((substance) => substance >= colors.length)))
            is.refuse(this, `a particle's substance is not among the medium's ${colors.length}`);

        const cell = cellSize * this.options.size;
        const [color, glow] = [new Color(), new Color()];
        for (const layer of this.#layers) layer.begin();
        for (const state of states) {
            state.substances.forEach((substance, i) => {
                glowAt(state.temperatures[i], glow);
                // A glow outshines the light that is reflected.
                color.copy(colors[substance]).multiplyScalar(1 - 0.9 * glow.r);
                if (substances[substance].kind === "gas") {
                    this.#gas.put(state.positions, 3 * i, radii.gas * cell, color.add(glow));
                    return;
                }
                this.#matter.put(state.positions, 3 * i, radii.matter * cell, color);
                if (glow.r > 0) this.#glow.put(state.positions, 3 * i, radii.glow * cell, glow);
            });
        }
        for (const layer of this.#layers) layer.finish();
        this.#matter.castShadow = this.castShadow;
        this.#matter.receiveShadow = this.receiveShadow;
        return this;
    }

    /** Frees its geometry and materials. It shows nothing from then on, and the particles stay in their world. */
    override dispose(): void {
        this.#isDisposed = true;
        this.#inWorld.visible = false;
        for (const each of [...this.#layers, this.#ball, ...Object.values(this.materials)]) each.dispose();
        super.dispose();
    }

    /** The copy is empty until it is next filled. */
    override clone(recursive?: boolean): this {
        const Same = this.constructor as new (options: ParticleCloudOptions) => this;
        return new Same(this.options).copy(this, recursive);
    }

    override copy(source: Object3D, recursive = true): this {
        is.checkCopy(this, source);
        const other = source as this;
        super.copy(other, false);
        for (const name of ["matter", "glow", "gas"] as const)
            this.materials[name].copy(other.materials[name]);
        if (recursive)
            for (const child of other.children) if (child !== other.#inWorld) this.add(child.clone());
        return this;
    }
}
