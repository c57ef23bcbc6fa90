/** Adds a built-in scene's particles, wind and heat to its world, and draws them. */
import type { Deformable, FullParticleState, HostPoses, PlacedContinuum, World } from "cairn-physics";
import { ParticleCloud } from "cairn-physics/three";
import {
    BufferAttribute,
    Color,
    type Group,
    Mesh,
    MeshBasicMaterial,
    type MeshStandardMaterial,
    SphereGeometry,
} from "three/webgpu";

import { at } from "./props.js";

const ember = new Color(2, 0.3, 0.01);
/** In kelvins. */
const [scorching, blazing] = [450, 900];

export function addContinuum(
    world: World,
    { medium, wind, heat, particles, emitters }: PlacedContinuum,
): void {
    if (medium) world.setMedium(medium);
    if (wind) world.setWind(wind);
    if (heat) world.setHeat(heat);
    for (const desc of particles) world.addParticles(desc);
    for (const desc of emitters) world.addEmitter(desc);
}

/** Returns what brings the drawing up to date. */
export function drawParticles(world: World, root: Group): () => Promise<void> {
    const cloud = Object.assign(new ParticleCloud(), { castShadow: true, receiveShadow: true });
    root.add(cloud);
    const [medium, groups] = [world.medium(), world.particleGroups()];
    const states: FullParticleState[] = [];
    return async () => {
        for (const [i, group] of groups.entries())
            states[i] = await world.particleStateAsync(group, states[i]);
        cloud.show(medium, states);
    };
}

/** The hot sources that are above the ground. */
export function flamesOf({ heat }: PlacedContinuum): Mesh[] {
    const fire = { color: 0xff7a1a, transparent: true, opacity: 0.35, depthWrite: false };
    return (heat?.sources ?? [])
        .filter(({ temperature, position }) => temperature > blazing && position[1] > 0)
        .map(({ position, radius }) =>
            at(position, new Mesh(new SphereGeometry(radius), new MeshBasicMaterial(fire))),
        );
}

/** Returns what colours the mesh of a rope or a cloth by its published temperatures. */
export function drawEmbers(world: World, deformable: Deformable, mesh: Mesh): (poses: HostPoses) => void {
    const { firstVertex, vertexCount } = world.surfaceRange(deformable);
    const colors = new BufferAttribute(new Float32Array(3 * vertexCount), 3);
    const material = mesh.material as MeshStandardMaterial;
    const cold = material.color.clone();
    mesh.geometry.setAttribute("color", colors);
    material.setValues({ color: 0xffffff, vertexColors: true });
    const color = new Color();
    return ({ vertices }) => {
        for (let i = 0; i < vertexCount; i++) {
            const share = (vertices[8 * (firstVertex + i) + 7] - scorching) / (blazing - scorching);
            color.lerpColors(cold, ember, Math.min(Math.max(share, 0), 1)).toArray(colors.array, 3 * i);
        }
        colors.needsUpdate = true;
    };
}
