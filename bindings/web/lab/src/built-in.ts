/** Runs one of the engine's built-in scenes through its own API, and draws the colliders. */
import type {
    Body,
    BuiltInScene,
    Character,
    Deformable,
    DeformableSurface,
    HostPoses,
    Vehicle,
    World,
} from "cairn-physics";
import { type InstancedMesh, type Mesh, Object3D, Vector3 } from "three/webgpu";

import { addContinuum, drawEmbers, drawParticles, flamesOf } from "./continuum.js";
import { type ColorOf, fragmentMesh, meshesOf, surfaceMesh } from "./drawings.js";
import type { Run, Setting, View } from "./exhibit.js";
import { backdrop, colorAt, paint, slate } from "./props.js";

export interface BuiltInRun extends Run {
    world: World;
    /** In the scene's order. */
    bodies: Body[];
    vehicles: Vehicle[];
    characters: Character[];
    deformables: Deformable[];
    /** An object that stays where that body is. */
    track(body: Body): Object3D;
    /** What draws the first collider of the body at this place in the scene. */
    meshOf(body: number): InstancedMesh;
}

/** With the ground, which is its first body, in slate, and all others paler. */
export async function runNamed(setting: Setting, name: string, view: View): Promise<BuiltInRun> {
    const scene = await setting.cairn.builtInScene(name);
    setting.root.add(backdrop().translateY(-1));
    return runBuiltIn(setting, scene, view, (body) =>
        body === 0 ? slate : scene.bodies[body].motion === "static" ? 0x93a1b0 : 0xd9d4c7,
    );
}

export async function runBuiltIn(
    { cairn, root }: Setting,
    scene: BuiltInScene,
    view: View,
    colorOf: ColorOf,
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

    const deformables = scene.deformables.map(({ desc, pose, velocity, holds }) => {
        const deformable = world.addDeformable(desc, pose, velocity);
        for (const { vertices, body } of holds)
            world.attach(deformable, vertices, body === null ? undefined : bodies[body]);
        return deformable;
    });
    addContinuum(world, scene.continuum);
    const surfaces: { deformable: Deformable; surface: DeformableSurface; mesh: Mesh }[] = [];
    for (const [i, deformable] of deformables.entries()) {
        const surface = await world.surfaceAsync(deformable);
        surfaces.push({ deformable, surface, mesh: surfaceMesh(surface, paint(colorAt(i))) });
        root.add(surfaces[i].mesh);
    }
    const embers = surfaces.flatMap(({ deformable, mesh }, i) => {
        const { form } = scene.deformables[i].desc;
        return "fibers" in form && form.fibers ? [drawEmbers(world, deformable, mesh)] : [];
    });
    const showParticles = scene.continuum.medium && drawParticles(world, root);
    for (const flame of flamesOf(scene.continuum)) root.add(flame);

    const meshes = await meshesOf(cairn, scene, colorOf);
    root.add(...meshes.map(([mesh]) => mesh));
    const drawn = [...bodies];
    const trackers: [Object3D, number][] = [];
    const inside = paint(0xd9d4c7, 0.9);
    const rubble = new Map<number, Object3D[]>();
    for (const { body, desc } of scene.breakables) {
        const outside = paint(colorOf(body, 0));
        const fragments = world.makeBreakable(bodies[body], desc).map((fragment) => {
            const mesh = fragmentMesh(fragment, outside, inside);
            trackers.push([mesh, drawn.push(fragment.body) - 1]);
            return mesh;
        });
        rubble.set(body, fragments);
    }
    world.setVisuals(drawn.map((body) => ({ body })));

    const broken: number[] = [];
    const swapInFragments = async (): Promise<void> => {
        for (const { body } of (await world.takeEventsAsync()).fractures) {
            broken.push(bodies.indexOf(body));
            root.add(...(rubble.get(bodies.indexOf(body)) ?? []));
        }
    };
    let matrices: Float32Array | undefined;
    let poses: HostPoses | undefined;
    const show = async (alpha: number): Promise<void> => {
        const all = (matrices = await world.readMatricesAsync(alpha, matrices));
        for (const body of broken) all.fill(0, 16 * body, 16 * body + 15);
        for (const [{ instanceMatrix }, places] of meshes) {
            places.forEach((body, i) => instanceMatrix.set(all.subarray(16 * body, 16 * body + 16), 16 * i));
            instanceMatrix.needsUpdate = true;
        }
        for (const { deformable, surface, mesh } of surfaces) {
            // The mesh draws the very arrays that this fills.
            await world.surfaceAsync(deformable, surface);
            const { index, attributes } = mesh.geometry;
            for (const each of [index, attributes.position, attributes.normal])
                if (each) each.needsUpdate = true;
        }
        if (embers.length > 0) {
            poses = await world.readPosesAsync({ matrices: true, alpha }, poses);
            for (const showEmbers of embers) showEmbers(poses);
        }
        await showParticles?.();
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
        bodies,
        vehicles,
        characters,
        deformables,
        track(body) {
            const object = new Object3D();
            object.position.fromArray(scene.bodies[bodies.indexOf(body)].position);
            trackers.push([object, bodies.indexOf(body)]);
            root.add(object);
            return object;
        },
        meshOf: (body) => meshes.filter(([, places]) => places.includes(body))[0][0],
        async update(elapsed) {
            let steps = 0;
            for (owed += elapsed; owed >= scene.dt; owed -= scene.dt, steps++)
                await world.stepAsync(scene.dt);
            if (broken.length < rubble.size) await swapInFragments();
            await show(owed / scene.dt);
            return steps;
        },
        async pick({ origin, direction }) {
            const hit = await world.queries.closestAsync({ kind: "ray", origin, direction });
            // Fragments, which the scene does not list, are all dynamic.
            if (!hit || (scene.bodies[bodies.indexOf(hit.body)]?.motion ?? "dynamic") !== "dynamic")
                return undefined;
            return { world, body: hit.body, point: new Vector3(...hit.point), offset: new Vector3() };
        },
        dispose: () => world.destroy(),
    };
}
