import type { Joint } from "cairn-physics";
import { Plane, Quaternion, Raycaster, Vector2, Vector3 } from "three/webgpu";

import type { Pick, Run } from "./exhibit.js";
import type { Studio } from "./studio.js";

const hertz = 4;
/** The most that it pulls, in m/s², so that walls still stop what it holds. */
const strength = 150;

/** Drags a body by a spring. Pointer events only take note, and `update` acts on them between two steps. */
export class Grip {
    readonly #pointer = new Vector2();
    readonly #raycaster = new Raycaster();
    #pressedAt: Vector2 | undefined;
    #isDown = false;
    #held: (Pick & { joint: Joint; plane: Plane }) | undefined;

    constructor(private readonly studio: Studio) {
        const canvas = studio.renderer.domElement;
        const track = ({ offsetX, offsetY }: PointerEvent): Vector2 =>
            this.#pointer.set(
                (2 * offsetX) / canvas.clientWidth - 1,
                1 - (2 * offsetY) / canvas.clientHeight,
            );
        canvas.addEventListener("pointermove", track);
        const press = (event: PointerEvent): void => {
            if (event.button !== 0 || !event.isPrimary) return;
            this.#isDown = true;
            this.#pressedAt = track(event).clone();
            // Until a ray has said that it missed, the camera must not turn.
            studio.controls.rotateSpeed = 0;
        };
        canvas.addEventListener("pointerdown", press);
        for (const type of ["pointerup", "pointercancel"])
            addEventListener(type, () => (this.#isDown = false));
    }

    /** For when the world that it holds something in has gone. */
    forget(): void {
        this.#held = undefined;
    }

    async update(run: Run): Promise<void> {
        const pressedAt = this.#pressedAt;
        this.#pressedAt = undefined;
        if (this.#held && (pressedAt || !this.#isDown || !this.#held.world.hasJoint(this.#held.joint)))
            this.#release();
        if (pressedAt) {
            this.#raycaster.setFromCamera(pressedAt, this.studio.camera);
            const pick = await run.pick(this.#raycaster.ray);
            if (pick) await this.#seize(pick);
        }
        this.studio.controls.rotateSpeed = this.#held || this.#pressedAt ? 0 : 1;
        this.studio.renderer.domElement.style.cursor = this.#held ? "grabbing" : "";
        this.#pull();
    }

    async #seize(pick: Pick): Promise<void> {
        const { world, body, point, offset } = pick;
        const { position, rotation } = await world.poseAsync(body);
        const inBody = point
            .clone()
            .sub(new Vector3(...position))
            .applyQuaternion(new Quaternion(...rotation).invert());
        const joint = await world.addJointAsync({
            type: { kind: "sixAxis" },
            b: body,
            frameB: { position: inBody },
        });
        const facing = this.studio.camera.getWorldDirection(new Vector3());
        this.#held = {
            ...pick,
            joint,
            plane: new Plane().setFromNormalAndCoplanarPoint(facing, point.clone().add(offset)),
        };
    }

    #pull(): void {
        if (!this.#held) return;
        const { world, body, joint, plane, offset } = this.#held;
        this.#raycaster.setFromCamera(this.#pointer, this.studio.camera);
        const target = this.#raycaster.ray.intersectPlane(plane, new Vector3())?.sub(offset);
        if (!target) return;
        const { mass } = world.massProperties(body);
        const omega = 2 * Math.PI * hertz;
        const spring = {
            stiffness: omega ** 2,
            damping: 2 * omega,
            perMass: true,
            maxForce: strength * Math.max(mass, 1),
        };
        for (const axis of ["x", "y", "z"] as const)
            world.setDrive(joint, { ...spring, position: target[axis] }, axis);
    }

    #release(): void {
        const held = this.#held;
        this.#held = undefined;
        if (held?.world.hasJoint(held.joint)) held.world.removeJoint(held.joint);
    }
}
