/** The colours of substances, and of their glow. */
import { Color } from "three";

import type { FullSubstance, SubstanceKind } from "../generated/api.js";

/** The densities and colours of the presets. */
const likenesses: Record<SubstanceKind, Record<string, readonly [density: number, color: number]>> = {
    elastic: {
        ice: [917, 0xb5e3f5],
        jelly: [1030, 0xd6457a],
        clay: [1800, 0xb5653f],
        stone: [2800, 0x55545a],
    },
    snow: { snow: [400, 0xf7faff] },
    sand: { sand: [1600, 0xd9ae62] },
    liquid: {
        water: [1000, 0x2f7fd1],
        acid: [1200, 0x8fd12f],
        honey: [1400, 0xe09a16],
        lava: [2700, 0x3a1710],
    },
    gas: { steam: [0.75, 0xffffff], smoke: [1.2, 0xbfc1c4] },
};

/** @internal That of the preset of its kind that is nearest to it in density. */
export function colorOf({ kind, density }: FullSubstance): Color {
    const [[, color]] = Object.values(likenesses[kind]).sort(
        ([a], [b]) => Math.abs(a - density) - Math.abs(b - density),
    );
    return new Color(color);
}

/** Draper's point, in kelvins: nothing colder is seen to glow. */
const firstGlow = 798;

function ramp(value: number, from: number, to: number): number {
    return Math.min(Math.max((value - from) / (to - from), 0), 1);
}

/** @internal From black through dull red, orange and yellow to white, at 2,500 K. */
export function glowAt(kelvins: number, target: Color): Color {
    return target.setRGB(
        ramp(kelvins, firstGlow, 1200),
        ramp(kelvins, 1000, 1900) ** 2,
        ramp(kelvins, 1500, 2500) ** 2,
    );
}
