/** Loads USD with its physics, as objects of three.js. It is apart so that only its users load three.js's parsers. */
import { type AnimationClip, Group, Vector3 } from "three";

import type { Cairn } from "../../cairn.js";
import type { FullNotice } from "../../generated/api.js";
import type { FileSource } from "../../runtime/sources.js";
import * as is from "../checks.js";
import { Furnisher } from "../furnisher.js";
import type { Joint } from "../joint.js";
import type { RigidBody } from "../rigid-body.js";
import { markArticulations } from "./articulations.js";
import { BodyReader, isCollider } from "./bodies.js";
import { compose } from "./compose.js";
import { type FileOptions, Files } from "./files.js";
import { filtersOf } from "./filters.js";
import { JointReader } from "./joints.js";
import { buildLooks } from "./looks.js";
import type { Prim, Stage } from "./prim.js";

export interface UsdOptions extends FileOptions {
    /** The variant to take of each set: by `set` on any prim, or by `/path/of/prim:set`. */
    variants?: Readonly<Record<string, string>>;
}

export interface Usd {
    /** In metres, with Y up. Each prim's object has its path as `userData.usdPath`. */
    scene: Group;
    animations: AnimationClip[];
    bodies: RigidBody[];
    joints: Joint[];
    /** What was approximated, left out or assumed. */
    notices: FullNotice[];
    /** The file's own, turned as its scene is. */
    gravity: Vector3;
}

const rules: Record<keyof UsdOptions, is.Rule> = {
    base: ["a URL or a path", (value) => typeof value === "string" || value instanceof URL],
    allowOutsideFolder: is.truth,
    files: [
        "a list of Files",
        (value) => Array.isArray(value) && value.every((each) => each instanceof File),
    ],
    variants: [
        "an object of strings",
        (value) =>
            typeof value === "object" &&
            value !== null &&
            Object.values(value).every((each) => typeof each === "string"),
    ],
};

/** In the stage's axes. No direction means down, and a magnitude below zero the Earth's. */
function gravityOf(stage: Stage): Vector3 {
    const [scene, another] = [...stage.prims.values()].filter(({ type }) => type === "PhysicsScene");
    another?.note("unsupported", `all bodies are simulated in ${scene.path}`);
    const direction = new Vector3(...(scene?.tuple("physics:gravityDirection", [0, 0, 0]) ?? []));
    if (direction.lengthSq() === 0) direction.setComponent(stage.isZUp ? 2 : 1, -1);
    const magnitude = scene?.number("physics:gravityMagnitude", -1) ?? -1;
    return direction.setLength(magnitude < 0 ? 9.81 : magnitude * stage.meters);
}

/** One for each message, which names the first few prims that it concerns. */
function gathered(notices: readonly FullNotice[]): FullNotice[] {
    const alike = new Map<string, FullNotice & { subjects: Set<string> }>();
    for (const notice of notices) {
        if (!alike.has(notice.message)) alike.set(notice.message, { ...notice, subjects: new Set() });
        alike.get(notice.message)?.subjects.add(notice.subject);
    }
    return Array.from(alike.values(), ({ kind, message, subjects }) => {
        const more = subjects.size > 3 ? ` and ${subjects.size - 3} more` : "";
        return { kind, subject: [...subjects].slice(0, 3).join(", ") + more, message };
    });
}

/** Reads a .usda, .usdc or .usdz, and what it refers to. A body takes its prim's name and animation. */
export async function loadUsd(cairn: Cairn, source: FileSource, options: UsdOptions = {}): Promise<Usd> {
    const { variants = {}, ...fileOptions } = is.resolveOptions("loadUsd", options, rules, {});
    const files = new Files(source, fileOptions);
    const stage = await compose(files, variants);
    const { root, objects } = await buildLooks(stage, files);
    const scene = new Group().add(root);
    const animations = (scene.animations = root.animations.splice(0));

    const prims = [...stage.prims.values()];
    const pairs = new Map(
        prims
            .filter((prim) => prim.has("PhysicsFilteredPairsAPI"))
            .map((prim) => [prim, prim.targets("physics:filteredPairs")]),
    );
    const reader = new BodyReader(cairn, stage, root, objects);
    const resolved = await reader.resolve(filtersOf(stage, prims.filter(isCollider), pairs));
    const furnisher = new Furnisher(
        scene,
        new Map(reader.nodes.map(({ object }, i) => [i, object])),
        animations,
        { ...resolved, notices: stage.notices },
    );
    const bodies = new Map(
        furnisher.bodies.map((body, i) => [reader.nodes[resolved.bodyNodes[i]].prim as Prim, body]),
    );
    for (const [prim, body] of bodies) body.userData.usdPath = prim.path;
    const { joints } = new JointReader(furnisher, root, objects, bodies);
    markArticulations(prims, bodies, joints);

    const gravity = gravityOf(stage).applyQuaternion(root.quaternion);
    for (const prim of prims) prim.noteUnread();
    return {
        scene,
        animations,
        bodies: furnisher.bodies,
        joints: [...joints.values()],
        notices: gathered(stage.notices),
        gravity,
    };
}
