/** A game. A query finds the barge to tow, triggers know the berths, and contact events count the dents. */
import { BoxCollider, DistanceJoint, type PhysicsWorld, RigidBody, Trigger } from "cairn-physics/three";
import { BoxGeometry, CylinderGeometry, Matrix4, type Mesh, Vector3 } from "three/webgpu";

import { type Exhibit, runObjects, type Setting } from "../exhibit.js";
import { arrows } from "../keys.js";
import { at, backdrop, colorAt, fixture, mesh, paint, type Triple } from "../props.js";

const stern = new Vector3(0, 0.5, 1.3);
const [reach, ropeLength] = [3.5, 3];
/** A barge is moored once it has lain this slowly, in m/s, in its berth for a second. */
const mooringSpeed = 0.5;
const dentingSpeed = 1.5;

function vessel(position: Triple, mass: number): RigidBody {
    const afloat = { lockTranslation: [false, true, false], lockRotation: [true, false, true] } as const;
    const body = new RigidBody({ mass, ...afloat }).setMaterial({ friction: 0.1, restitution: 0.2 });
    return at(position, body.setLinearDamping(0.7).setAngularDamping(1.8));
}

function makeTug(): RigidBody {
    return vessel([-6, 0.2, 9], 900).add(
        mesh(new BoxGeometry(1.4, 0.8, 2), paint(0xc4504a)).translateZ(0.3),
        mesh(new CylinderGeometry(0.7, 0.7, 0.8), paint(0xc4504a)).translateZ(-0.7),
        at([0, 0.75, -0.3], mesh(new BoxGeometry(0.9, 0.7, 1), paint(0xf7f4ec))),
        at([0, 1.1, 0.45], mesh(new CylinderGeometry(0.16, 0.2, 1), paint(0x20262e))),
    );
}

class Delivery {
    readonly barge: RigidBody;
    readonly berth = new Trigger();
    isDone = false;
    #stillFor = 0;

    constructor(start: Triple, berthX: number, color: number) {
        this.barge = vessel(start, 1200).add(
            mesh(new BoxGeometry(2.2, 0.7, 4), paint(0x2c3642)),
            at([0, 0.75, 0], mesh(new BoxGeometry(1.6, 0.8, 3), paint(color))),
        );
        const glow = Object.assign(paint(color), { transparent: true, opacity: 0.55 });
        const mark = Object.assign(mesh(new BoxGeometry(6, 0.04, 5.5), glow), { castShadow: false });
        at([berthX, 0.02, -9.5], this.berth).add(mark, new BoxCollider({ size: [2.5, 2, 2] }));
    }

    /** Returns whether it has just been moored. */
    watch(dt: number): boolean {
        const isStill =
            this.berth.overlaps(this.barge) && this.barge.getVelocity().linear.length() < mooringSpeed;
        this.#stillFor = isStill ? this.#stillFor + dt : 0;
        if (this.isDone || this.#stillFor < 1) return false;
        this.barge.setLinearDamping(30).setAngularDamping(30);
        this.berth.visible = false;
        return (this.isDone = true);
    }
}

class Game {
    readonly #tug = makeTug();
    readonly #deliveries = [
        new Delivery([-6, 0.2, 14], -11, colorAt(1)),
        new Delivery([5, 0.2, 11], 0, colorAt(0)),
        new Delivery([14, 0.2, 5], 11, colorAt(4)),
    ];
    readonly #rope: Mesh = mesh(new CylinderGeometry(0.05, 0.05, 1, 6).rotateX(Math.PI / 2), paint(0xeee4d2));
    #tow: { joint: DistanceJoint; barge: RigidBody; cleat: Vector3 } | undefined;
    #dents = 0;
    #seconds = 0;
    #hint = "";

    constructor(private readonly setting: Setting) {
        const { root } = setting;
        root.add(backdrop(0x3f86a8), this.#tug, Object.assign(this.#rope, { visible: false }));
        for (const side of [-1, 1]) {
            root.add(
                fixture([46, 1.6, 3], [0, 0, 1 + side * 19], 0xc9c2b4),
                fixture([3, 1.6, 35], [side * 21.5, 0, 1], 0xc9c2b4),
            );
            const rock = at([side * 6.5, 0, -1], new RigidBody({ type: "static" }));
            root.add(rock.add(mesh(new CylinderGeometry(0.9, 1.5, 1.8, 7), paint(0x5b6b7c))));
        }
        for (const { barge, berth } of this.#deliveries) {
            root.add(barge, berth);
            barge.addEventListener("contactbegin", ({ speed, otherBody }) => {
                if (speed > dentingSpeed && otherBody.options.type === "static") this.#dents++;
            });
        }
    }

    step(dt: number, physics: PhysicsWorld): void {
        const { keys, say } = this.setting;
        const tug = this.#tug;
        tug.applyForce(
            tug.getWorldDirection(new Vector3()).multiplyScalar(4500 * keys.axis("ArrowDown", "ArrowUp")),
        );
        tug.applyTorque([0, 2200 * keys.axis("ArrowLeft", "ArrowRight"), 0]);
        if (keys.wasStruck("Space")) {
            if (this.#tow) this.#castOff();
            else this.#hitch(physics).catch(() => (this.#hint = "The line fouled."));
        }
        for (const delivery of this.#deliveries) {
            if (delivery.watch(dt) && this.#tow?.barge === delivery.barge) this.#castOff();
        }

        const done = this.#deliveries.filter(({ isDone }) => isDone).length;
        if (done < this.#deliveries.length) this.#seconds += dt;
        const state = done === this.#deliveries.length ? "All moored!" : this.#tow ? "Towing." : this.#hint;
        say(`${done} of 3 moored · dents: ${this.#dents} · ${Math.floor(this.#seconds)} s\n${state}`);
    }

    drawRope(): void {
        this.#rope.visible = this.#tow !== undefined;
        if (!this.#tow) return;
        const [from, to] = [
            this.#tug.localToWorld(stern.clone()),
            this.#tow.barge.localToWorld(this.#tow.cleat.clone()),
        ];
        this.#rope.position.lerpVectors(from, to, 0.5);
        this.#rope.scale.z = from.distanceTo(to);
        this.#rope.lookAt(to);
    }

    async #hitch(physics: PhysicsWorld): Promise<void> {
        const point = this.#tug.localToWorld(stern.clone());
        const hits = await physics.query(
            { kind: "pointQuery", point, maxDistance: reach },
            { excludeBodies: [this.#tug] },
        );
        const free = this.#deliveries.filter(({ isDone }) => !isDone).map(({ barge }) => barge);
        const hit = hits.find((each) => each.kind === "body" && free.includes(each.body as RigidBody));
        this.#hint = hit ? "" : "No barge is near the stern.";
        if (hit?.kind !== "body" || this.#tow) return;

        const barge = hit.body as RigidBody;
        const cleat = barge.worldToLocal(hit.point);
        const [frame0, frame1] = [stern, cleat].map((place) => new Matrix4().setPosition(place));
        const limits = [0, Math.max(ropeLength, hit.distance)] as const;
        const joint = new DistanceJoint({ body0: this.#tug, body1: barge, frame0, frame1, limits });
        this.setting.root.add(joint.setCollideConnected(true));
        this.#tow = { joint, barge, cleat };
    }

    #castOff(): void {
        this.#tow?.joint.removeFromParent().dispose();
        this.#tow = undefined;
    }
}

export const harbor: Exhibit = {
    id: "harbor",
    title: "Tugboat",
    summary: "Tow each barge to the berth of its colour, and let it come to rest there. Mind the rocks.",
    icon: "M26 17h19l-4 7H28zM31 17v-6h7v6M34 11V7M3 19h14v5H4zM6 19v-4h8v4M17 20q5 3 9-1M3 29q5-3 10 0t11 0 10 0 11 0",
    keys: { ...arrows, Space: "Space: hitch or cast off" },
    async start(setting) {
        const game = new Game(setting);
        const run = await runObjects(setting, { eye: [-3, 52, 42], target: [-3, 0, -1] });
        run.physics.onBeforeStep((dt) => game.step(dt, run.physics));
        return { ...run, update: (elapsed) => run.update(elapsed).finally(() => game.drawRope()) };
    },
};
