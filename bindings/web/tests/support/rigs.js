export const dt = 1 / 60;
export const g = 9.81;

export const ground = { motion: "static", colliders: [{ shape: { kind: "plane" } }] };

export function ball(position, collider = {}, rest = {}) {
    return { position, colliders: [{ shape: { kind: "sphere", radius: 0.5 }, ...collider }], ...rest };
}

export async function run(world, steps) {
    for (let i = 0; i < steps; i++) await world.stepAsync(dt);
}

/** A ball of 2 kg that hangs 1 m below a hinge at y = 3, a crate that falls through a trigger, and a floor. */
export function yardGltf() {
    const physics = (value) => ({ extensions: { KHR_physics_rigid_bodies: value } });
    const cube = [-1, 1].flatMap((x) => [-1, 1].flatMap((y) => [-1, 1].flatMap((z) => [x, y, z])));
    const indices = [
        0, 1, 3, 0, 3, 2, 4, 6, 7, 4, 7, 5, 0, 4, 5, 0, 5, 1, 2, 3, 7, 2, 7, 6, 0, 2, 6, 0, 6, 4, 1, 5, 7, 1,
        7, 3,
    ];
    const binary = new Uint8Array(96 + 72 + 32);
    new Float32Array(binary.buffer, 0, 24).set(cube);
    new Uint16Array(binary.buffer, 96, 36).set(indices);
    new Float32Array(binary.buffer, 168, 8).set([0, 2, -4, 0.5, 0, -4, 2.5, 0]);
    const json = {
        asset: { version: "2.0" },
        extensionsUsed: ["KHR_implicit_shapes", "KHR_physics_rigid_bodies"],
        scene: 0,
        scenes: [{ nodes: [0, 1, 2, 3, 5, 6, 7] }],
        nodes: [
            {
                name: "floor",
                translation: [0, -0.5, 0],
                ...physics({ collider: { geometry: { shape: 0 } } }),
            },
            {
                name: "crate",
                mesh: 0,
                translation: [3, 3, 0],
                scale: [0.5, 0.25, 0.5],
                ...physics({ motion: { mass: 5 }, collider: { geometry: { mesh: 0, convexHull: true } } }),
            },
            { name: "gate", translation: [3, 1.5, 0], ...physics({ trigger: { geometry: { shape: 1 } } }) },
            {
                name: "bob",
                translation: [0, 2, 0],
                children: [4],
                ...physics({
                    motion: { mass: 2, linearVelocity: [1, 0, 0] },
                    collider: { geometry: { shape: 1 } },
                }),
            },
            { name: "eye", translation: [0, 1, 0] },
            { name: "hook", translation: [0, 3, 0], ...physics({ joint: { connectedNode: 4, joint: 0 } }) },
            {
                name: "lift",
                translation: [-4, 0.5, 0],
                ...physics({ motion: { isKinematic: true }, collider: { geometry: { shape: 2 } } }),
            },
            {
                name: "load",
                translation: [-4, 0.7, 0],
                ...physics({ motion: {}, collider: { geometry: { shape: 1 } } }),
            },
        ],
        meshes: [{ primitives: [{ attributes: { POSITION: 0 }, indices: 1 }] }],
        animations: [
            {
                channels: [{ sampler: 0, target: { node: 6, path: "translation" } }],
                samplers: [{ input: 2, output: 3 }],
            },
        ],
        accessors: [
            { bufferView: 0, componentType: 5126, type: "VEC3", count: 8, min: [-1, -1, -1], max: [1, 1, 1] },
            { bufferView: 1, componentType: 5123, type: "SCALAR", count: 36 },
            { bufferView: 2, componentType: 5126, type: "SCALAR", count: 2, min: [0], max: [2] },
            { bufferView: 2, byteOffset: 8, componentType: 5126, type: "VEC3", count: 2 },
        ],
        bufferViews: [
            { buffer: 0, byteLength: 96 },
            { buffer: 0, byteOffset: 96, byteLength: 72 },
            { buffer: 0, byteOffset: 168, byteLength: 32 },
        ],
        buffers: [{ byteLength: binary.length }],
        extensions: {
            KHR_implicit_shapes: {
                shapes: [
                    { type: "box", box: { size: [20, 1, 20] } },
                    { type: "sphere", sphere: { radius: 0.1 } },
                    { type: "box", box: { size: [1, 0.2, 1] } },
                ],
            },
            KHR_physics_rigid_bodies: {
                physicsJoints: [{ limits: [{ linearAxes: [0, 1, 2], min: 0, max: 0 }] }],
            },
        },
    };
    return { json, binary };
}

/** The yard's cube, as `draco_encoder` packs it. */
export function withDraco({ json, binary }) {
    const cube =
        "RFJBQ08CAgEBAAAACAwACwEAA68+CgEBEAH/AAABAAkDAAACAQEBAAMDASgBGAMAhLAHJSAEAAAAAAD/BwAAAACAvwAAgL8AAIC/AAAAQAs=";
    const packed = Uint8Array.from(atob(cube), (letter) => letter.charCodeAt(0));
    const name = "KHR_draco_mesh_compression";
    const bufferView =
        json.bufferViews.push({ buffer: 0, byteOffset: binary.length, byteLength: packed.length }) - 1;
    json.meshes[0].primitives[0].extensions = { [name]: { bufferView, attributes: { POSITION: 0 } } };
    for (const accessor of json.accessors.slice(0, 2)) delete accessor.bufferView;
    json.extensionsUsed.push(...(json.extensionsRequired = [name]));
    json.buffers[0].byteLength += packed.length;
    return { json, binary: Uint8Array.of(...binary, ...packed) };
}

export function glbOf({ json, binary }) {
    const text = JSON.stringify(json);
    const padded = new TextEncoder().encode(text.padEnd(4 * Math.ceil(text.length / 4)));
    const file = new Uint8Array(28 + padded.length + binary.length);
    const words = new Uint32Array(file.buffer);
    words.set([0x46546c67, 2, file.length, padded.length, 0x4e4f534a]);
    words.set([binary.length, 0x004e4942], 5 + padded.length / 4);
    file.set(padded, 20);
    file.set(binary, 28 + padded.length);
    return file;
}
