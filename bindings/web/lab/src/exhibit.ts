/** What a scene of the gallery is made of. */
import type { Body, Cairn, Ensemble, World } from "cairn-physics";
import { PhysicsWorld, type PhysicsWorldOptions } from "cairn-physics/three";
import type { Group, Object3D, Ray, Vector3, WebGPURenderer } from "three/webgpu";

import type { Keys } from "./keys.js";

export interface Setting {
    cairn: Cairn;
    renderer: WebGPURenderer;
    root: Group;
    keys: Keys;
    /** For the scenes that come in sizes. */
    count: number;
    say(score: string): void;
}

export interface View {
    eye: [number, number, number];
    target: [number, number, number];
    follow?: Object3D;
}

/** A dynamic body under the pointer. */
export interface Pick {
    world: World;
    body: Body;
    /** In that world, which is drawn at `offset`. */
    point: Vector3;
    offset: Vector3;
}

export interface Run {
    view: View;
    engine: World | Ensemble;
    /** Returns the number of steps that it took. */
    update(elapsed: number): Promise<number>;
    pick(ray: Ray): Promise<Pick | undefined>;
    dispose(): void;
}

export interface Exhibit {
    id: string;
    title: string;
    summary: string;
    /** An SVG path in a box of 48 by 32. */
    icon: string;
    /** The codes of the keys that it heeds, with their captions. */
    keys?: Record<string, string>;
    hasSizes?: boolean;
    start(setting: Setting): Promise<Run>;
}

/** Simulates what has been put beneath the root. */
export async function runObjects(
    { cairn, renderer, root }: Setting,
    view: View,
    options: PhysicsWorldOptions = {},
): Promise<Run & { physics: PhysicsWorld }> {
    const physics = await PhysicsWorld.create(root, {
        cairn,
        renderer,
        interpolate: true,
        maxSteps: 2,
        ...options,
    });
    return {
        view,
        physics,
        engine: physics.world,
        update: async (elapsed) => (await physics.update(elapsed)).steps,
        async pick({ origin, direction }) {
            const hit = await physics.raycast(origin, direction);
            if (hit?.kind !== "body" || hit.body.options.type !== "dynamic") return undefined;
            const body = hit.instanceId === undefined ? hit.body.handle : hit.body.handles[hit.instanceId];
            return (
                body && {
                    world: physics.world,
                    body,
                    point: hit.point,
                    offset: hit.point.clone().setScalar(0),
                }
            );
        },
        dispose: () => physics.dispose(),
    };
}

/** For an icon. */
export function circle(x: number, y: number, radius: number): string {
    return `M${x - radius} ${y}a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0`;
}
