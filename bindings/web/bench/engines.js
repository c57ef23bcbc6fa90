/** Each engine builds a built-in scene of boxes, spheres and capsules, at its own defaults but with no sleep or damping. */
import { loadCairn } from "cairn-physics";

const still = { linear: [0, 0, 0], angular: [0, 0, 0] };

function onlyColliderOf({ colliders }) {
    if (colliders.length !== 1 || !["box", "sphere", "capsule"].includes(colliders[0].shape.kind))
        throw new Error("the peers run only scenes whose bodies are each one box, sphere or capsule");
    return colliders[0];
}

function cairnOn(variant) {
    return async (scene) => {
        const cairn = await loadCairn({ variant });
        const world = cairn.createWorld({ settings: scene.settings });
        const bodies = world.addBodies(scene.bodies);
        world.addIndexedJoints(scene.joints, bodies);
        return {
            device: world.device.description,
            step:
                variant === "webgpu"
                    ? () => world.stepAsync(scene.dt).then(() => world.waitAsync())
                    : () => world.step(scene.dt),
            states: () => world.statesAsync(bodies),
            free: () => cairn.destroy(),
        };
    };
}

async function rapier(scene) {
    const R = (await import("@dimforge/rapier3d-simd-compat")).default;
    await R.init();
    const [x, y, z] = scene.settings.gravity;
    const world = new R.World({ x, y, z });
    world.timestep = scene.dt;
    const bodies = scene.bodies.map((desc) => {
        const { shape, material, density } = onlyColliderOf(desc);
        const [x, y, z, w] = desc.rotation;
        const kind = desc.motion === "static" ? R.RigidBodyDesc.fixed() : R.RigidBodyDesc.dynamic();
        const body = world.createRigidBody(
            kind
                .setTranslation(...desc.position)
                .setRotation({ x, y, z, w })
                .setCanSleep(false),
        );
        const collider = {
            box: () => R.ColliderDesc.cuboid(...shape.halfExtents),
            sphere: () => R.ColliderDesc.ball(shape.radius),
            capsule: () => R.ColliderDesc.capsule(shape.height / 2, shape.radius),
        }[shape.kind]();
        world.createCollider(collider.setFriction(material.friction).setDensity(density), body);
        return body;
    });
    return {
        step: () => world.step(),
        states: () =>
            bodies.map((body) => ({
                pose: { position: body.translation(), rotation: body.rotation() },
                velocity: { linear: body.linvel(), angular: body.angvel() },
            })),
        free: () => world.free(),
    };
}

function joltSettings(Jolt, count) {
    const [fixed, moving] = [0, 1];
    const pairs = new Jolt.ObjectLayerPairFilterTable(2);
    pairs.EnableCollision(fixed, moving);
    pairs.EnableCollision(moving, moving);
    const layers = new Jolt.BroadPhaseLayerInterfaceTable(2, 2);
    for (const layer of [fixed, moving])
        layers.MapObjectToBroadPhaseLayer(layer, new Jolt.BroadPhaseLayer(layer));
    return Object.assign(new Jolt.JoltSettings(), {
        mMaxBodies: count,
        mMaxBodyPairs: 10 * count,
        mMaxContactConstraints: 6 * count,
        mMaxWorkerThreads: 0,
        mObjectLayerPairFilter: pairs,
        mBroadPhaseLayerInterface: layers,
        mObjectVsBroadPhaseLayerFilter: new Jolt.ObjectVsBroadPhaseLayerFilterTable(layers, 2, pairs, 2),
    });
}

/**
 * The package gives Jolt 10 MiB of scratch memory and no way to ask for more. That holds about 20,000 contacts, and
 * these scenes have more, so this writes a larger block into the allocator: { vtable, base, size, top }.
 */
function enlargeScratch(Jolt, jolt) {
    const size = 40 * 2 ** 20;
    const block = Jolt._webidl_malloc(size + 64);
    const words = Jolt.HEAPU32.subarray(Jolt.getPointer(jolt.GetTempAllocator()) / 4);
    if (words[2] !== 10 * 2 ** 20 || block === 0) throw new Error("Jolt's scratch memory is not as expected");
    words.set([64 * Math.ceil(block / 64), size], 1);
}

function joltFrom(load) {
    return async (scene) => {
        const Jolt = await (await load()).default();
        const jolt = new Jolt.JoltInterface(joltSettings(Jolt, scene.bodies.length));
        enlargeScratch(Jolt, jolt);
        const system = jolt.GetPhysicsSystem();
        system.SetGravity(new Jolt.Vec3(...scene.settings.gravity));
        const shapes = new Map();
        const bodies = scene.bodies.map((desc) => {
            const { shape, material } = onlyColliderOf(desc);
            const key = JSON.stringify(shape);
            const make = {
                box: () => new Jolt.BoxShape(new Jolt.Vec3(...shape.halfExtents)),
                sphere: () => new Jolt.SphereShape(shape.radius),
                capsule: () => new Jolt.CapsuleShape(shape.height / 2, shape.radius),
            }[shape.kind];
            if (!shapes.has(key)) shapes.set(key, make());
            const moves = desc.motion !== "static";
            const motion = moves ? Jolt.EMotionType_Dynamic : Jolt.EMotionType_Static;
            const place = [new Jolt.RVec3(...desc.position), new Jolt.Quat(...desc.rotation)];
            const settings = new Jolt.BodyCreationSettings(shapes.get(key), ...place, motion, Number(moves));
            Object.assign(settings, {
                mFriction: material.friction,
                mAllowSleeping: false,
                mLinearDamping: 0,
                mAngularDamping: 0,
            });
            const body = system.GetBodyInterface().CreateBody(settings);
            system.GetBodyInterface().AddBody(body.GetID(), Jolt.EActivation_Activate);
            for (const each of [settings, ...place]) Jolt.destroy(each);
            return body;
        });
        system.OptimizeBroadPhase();
        const listed = (v) => [v.GetX(), v.GetY(), v.GetZ(), ...(v.GetW ? [v.GetW()] : [])];
        return {
            step: () => jolt.Step(scene.dt, 1),
            states: () =>
                bodies.map((body) => ({
                    pose: { position: listed(body.GetPosition()), rotation: listed(body.GetRotation()) },
                    velocity: body.IsStatic()
                        ? still
                        : {
                              linear: listed(body.GetLinearVelocity()),
                              angular: listed(body.GetAngularVelocity()),
                          },
                })),
        };
    };
}

export const engines = {
    simd: cairnOn("simd"),
    threads: cairnOn("threads"),
    webgpu: cairnOn("webgpu"),
    rapier,
    jolt: joltFrom(() => import("jolt-physics")),
    // Only its build for threads has SIMD. It gets no workers here.
    "jolt-simd": joltFrom(() => import("jolt-physics/wasm-compat-multithread")),
};

/** The mean leaves out the first step. */
export async function measure(engineName, sceneName) {
    const judge = await loadCairn({ variant: "simd" });
    const scene = await judge.builtInScene(sceneName);
    if (scene.worlds > 0 || (scene.joints.length > 0 && !["simd", "threads", "webgpu"].includes(engineName)))
        throw new Error("it runs no ensembles, and the peers no joints");
    const engine = await engines[engineName](scene);
    const times = [];
    for (let i = 0; i < scene.steps; i++) {
        const start = performance.now();
        await engine.step();
        times.push(performance.now() - start);
    }
    const measures = await judge.judgeBuiltInScene(sceneName, await engine.states());
    engine.free?.();
    judge.destroy();
    const [firstMs, ...later] = times;
    const meanMs = later.reduce((sum, each) => sum + each) / later.length;
    return { engine: engineName, scene: sceneName, device: engine.device, firstMs, meanMs, measures };
}
