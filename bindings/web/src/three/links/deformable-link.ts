import { Matrix4, Vector3 } from "three";

import type { DeformableDesc, DeformableMesh, DeformableSurface } from "../../generated/api.js";
import type { Body, Deformable } from "../../handles.js";
import { blame, nameOf, refuse } from "../checks.js";
import type { DeformableObject, Hold } from "../deformables.js";
import type { RigidBody } from "../rigid-body.js";
import { Frame } from "../transforms.js";
import { waitFor, type Work } from "../waiting.js";
import type { Context, Link } from "./link.js";

export class DeformableLink implements Link {
    readonly handle: Deformable;
    readonly #desc: DeformableDesc;
    readonly #mesh: DeformableMesh;
    /** Of the engine's vertices, in the object's own frame. */
    readonly #rest: Vector3[] = [];
    readonly #home: Matrix4;
    /** For each vertex, what should hold it and what does. */
    readonly #holders: (RigidBody | null | undefined)[] = [];
    readonly #sent: (Body | null | undefined)[] = [];
    readonly #firstHolds: Hold[];
    readonly #holdsAtStart: number;
    #surface: DeformableSurface | undefined;

    /** `isKnown` tells a body that has left, and may come back, from one that was never in the world. */
    constructor(
        private readonly context: Context,
        readonly object: DeformableObject,
        private readonly isKnown: (body: RigidBody) => boolean,
    ) {
        const frame = Frame.of(object);
        this.#firstHolds = [...object.holds];
        this.#holdsAtStart = object.holds.length;
        this.#home = object.matrix.clone();
        this.#desc = blame(object, () => object.describe(context.cookery.cairn, frame.scale));
        this.#mesh = this.#desc.form?.mesh as DeformableMesh;
        this.handle = object.deformable = blame(object, () => context.world.addDeformable(this.#desc, frame));
        const { vertices } = this.#mesh;
        for (let i = 0; i < vertices.length; i += 3)
            this.#rest.push(new Vector3().fromArray(vertices, i).divide(frame.scale));
    }

    send(): void {
        const { object, handle } = this;
        if (this.#desc.wind !== object.wind) {
            this.context.world.setDeformableDescription(handle, { ...this.#desc, wind: object.wind });
            this.#desc.wind = object.wind;
        }
        // Those that it joined with stay with the object, for a reset.
        for (let hold; (hold = this.#firstHolds.shift() ?? object.holds.splice(this.#holdsAtStart, 1)[0]); ) {
            const [choose, holder] = hold;
            const chosen = this.#rest.flatMap((position, vertex) =>
                choose(position.clone()) ? [vertex] : [],
            );
            if (chosen.length === 0) refuse(object, "a choice of its vertices has none");
            for (const vertex of chosen) this.#holders[vertex] = holder;
        }
        this.#sendHolds();
    }

    /** Brings the object's geometry up to date. */
    *show(): Work<void> {
        const { world } = this.context;
        this.#surface = yield* waitFor(
            () => world.surface(this.handle, this.#surface),
            () => world.surfaceAsync(this.handle, this.#surface),
        );
        this.object.updateWorldMatrix(true, false);
        this.object.skin.show(this.#surface, new Matrix4().copy(this.object.matrixWorld).invert());
    }

    remove(): void {
        this.context.world.removeDeformable(this.handle);
    }

    release(): void {
        if (this.object.deformable === this.handle) this.object.deformable = undefined;
        this.#mesh.destroy();
    }

    goHome(): void {
        const { position, quaternion, scale, matrix } = this.object;
        this.object.holds.length = this.#holdsAtStart;
        matrix.copy(this.#home).decompose(position, quaternion, scale);
    }

    #sendHolds(): void {
        const changes = new Map<Body | null | undefined, number[]>();
        this.#holders.forEach((holder, vertex) => {
            if (holder && !this.isKnown(holder))
                refuse(this.object, `its ${nameOf(holder)} is not beneath the world's root`);
            const body = holder && holder.handle;
            if (body === this.#sent[vertex]) return;
            if (!changes.has(body)) changes.set(body, []);
            changes.get(body)?.push(vertex);
        });
        const { world } = this.context;
        for (const [body, vertices] of changes) {
            if (body === undefined) world.detach(this.handle, vertices);
            else blame(this.object, () => world.attach(this.handle, vertices, body ?? undefined));
            for (const vertex of vertices) this.#sent[vertex] = body;
        }
    }
}
