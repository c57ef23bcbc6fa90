/** Runs one of the engine's built-in scenes through its own API, and draws the colliders. */
import type { Body, BuiltInScene, Character, Vehicle, World } from "cairn-physics";
import {
    BoxGeometry,
    type BufferGeometry,
    CapsuleGeometry,
    Color,
    CylinderGeometry,
    InstancedMesh,
    Object3D,
    PlaneGeometry,
    Quaternion,
    Vector3,
} from "three/webgpu";

import type { Run, Setting, View } from "./exhibit.js";
import { paint } from "./props.js";

type Placed = BuiltInScene["bodies"][number]["colliders"][number];

export interface BuiltInRun extends Run {
    world: World;
    vehicles: Vehicle[];
    characters: Character[];
    /** An object that stays where that body is. */
    track(body: Body): Object3D;
}

function geometryOf(shape: Placed["shape"]): BufferGeometry {
    switch (shape.kind) {
        case "box":
            return new BoxGeometry(...shape.halfExtents).scale(2, 2, 2);
        case "capsule":
            return new CapsuleGeometry(shape.radius, shape.height, 4, 12);
        case "cylinder":
            return new CylinderGeometry(shape.radius, shape.radius, shape.height, 20);
        case "terrain": {
            const { columns, rows, heights } = shape.field.desc;
            const sheet = new PlaneGeometry(columns - 1, rows - 1, columns - 1, rows - 1).rotateX(
                -Math.PI / 2,
            );
            heights.forEach((height, i) => sheet.attributes.position.setY(i, height));
            sheet.scale(shape.scale[0], shape.scale[1], shape.scale[2]).computeVertexNormals();
            return sheet;
        }
        default:
            throw new Error(`the lab cannot draw a ${shape.kind}`);
    }
}

/** One mesh for each different collider, with the places of the bodies that have it. */
function meshesOf(
    scene: BuiltInScene,
    colorOf: (body: number, collider: number) => number,
): [InstancedMesh, number[]][] {
    const groups = new Map<string, { collider: Placed; bodies: number[]; colors: number[] }>();
    scene.bodies.forEach(({ colliders }, body) =>
        colliders.forEach((collider, i) => {
            const key = JSON.stringify([collider.shape, collider.position, collider.rotation]);
            const group = groups.get(key) ?? { collider, bodies: [], colors: [] };
            groups.set(key, group);
            group.bodies.push(body);
            group.colors.push(colorOf(body, i));
        }),
    );
    return [...groups.values()].map(({ collider: { shape, position, rotation }, bodies, colors }) => {
        const geometry = geometryOf(shape)
            .applyQuaternion(new Quaternion(...rotation))
            .translate(...position);
        const mesh = new InstancedMesh(geometry, paint(0xffffff), bodies.length);
        colors.forEach((color, i) => mesh.setColorAt(i, new Color(color)));
        return [Object.assign(mesh, { castShadow: true, receiveShadow: true, frustumCulled: false }), bodies];
    });
}

export async function runBuiltIn(
    { cairn, root }: Setting,
    scene: BuiltInScene,
    view: View,
    colorOf: (body: number, collider: number) => number,
): Promise<BuiltInRun> {
    const world = cairn.createWorld({ settings: scene.settings });
    const bodies = world.addBodies(scene.bodies);
    const vehicles = scene.vehicles.map(({ chassis, desc, wheels, controls }) => {
        const vehicle = world.addVehicle(
            bodies[chassis],
            desc,
            Array.from(wheels, (wheel) => bodies[wheel]),
        );
        world.drive(vehicle, controls);
        return vehicle;
    });
    const characters = scene.characters.map(({ body, desc }) => world.addCharacter(bodies[body], desc));
    world.walkAll(
        characters,
        scene.characters.map(({ velocity }) => velocity),
    );
    world.setVisuals(bodies.map((body) => ({ body })));

    const meshes = meshesOf(scene, colorOf);
    root.add(...meshes.map(([mesh]) => mesh));
    const trackers: [Object3D, number][] = [];
    let matrices: Float32Array | undefined;
    const show = async (alpha: number): Promise<void> => {
        const all = (matrices = await world.readMatricesAsync(alpha, matrices));
        for (const [{ instanceMatrix }, places] of meshes) {
            places.forEach((body, i) => instanceMatrix.set(all.subarray(16 * body, 16 * body + 16), 16 * i));
            instanceMatrix.needsUpdate = true;
        }
        for (const [object, body] of trackers) {
            object.matrix
                .fromArray(all, 16 * body)
                .decompose(object.position, object.quaternion, object.scale);
        }
    };
    await show(1);

    let owed = 0;
    return {
        view,
        engine: world,
        world,
        vehicles,
        characters,
        track(body) {
            const object = new Object3D();
            object.position.fromArray(scene.bodies[bodies.indexOf(body)].position);
            trackers.push([object, bodies.indexOf(body)]);
            root.add(object);
            return object;
        },
        async update(elapsed) {
            let steps = 0;
            for (owed += elapsed; owed >= scene.dt; owed -= scene.dt, steps++)
                await world.stepAsync(scene.dt);
            await show(owed / scene.dt);
            return steps;
        },
        async pick({ origin, direction }) {
            const hit = await world.queries.closestAsync({ kind: "ray", origin, direction });
            if (!hit || scene.bodies[bodies.indexOf(hit.body)].motion !== "dynamic") return undefined;
            return { world, body: hit.body, point: new Vector3(...hit.point), offset: new Vector3() };
        },
        dispose: () => world.destroy(),
    };
}
