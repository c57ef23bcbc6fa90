import type { Object3D } from "three";

import type { Joint as JointHandle } from "../../handles.js";
import { blame, nameOf, refuse } from "../checks.js";
import { Collider } from "../colliders.js";
import { DeformableObject } from "../deformables.js";
import { InstancedBodies } from "../instanced-bodies.js";
import { Joint } from "../joint.js";
import { ParticleCloud } from "../particle-cloud.js";
import type { Carrier } from "../parts.js";
import { RigidBody } from "../rigid-body.js";
import { Trigger } from "../trigger.js";
import { Articulations } from "./articulations.js";
import { BodyLink } from "./body-link.js";
import { DeformableLink } from "./deformable-link.js";
import { InstanceLink } from "./instance-link.js";
import { JointLink } from "./joint-link.js";
import type { Context, Link } from "./link.js";

/** Those beneath the root, parents first. */
class Found {
    readonly carriers = new Set<Carrier>();
    readonly instanced = new Set<InstancedBodies>();
    readonly joints = new Set<Joint>();
    readonly deformables = new Set<DeformableObject>();
    readonly clouds = new Set<ParticleCloud>();

    visit(object: Object3D, isCarried: boolean): void {
        const isCarrier = object instanceof RigidBody || object instanceof Trigger;
        if (object instanceof RigidBody || (object instanceof Trigger && !isCarried)) {
            if (!object.disposed) this.carriers.add(object);
        } else if (object instanceof InstancedBodies) {
            if (!object.disposed) this.instanced.add(object);
        } else if (object instanceof Joint) {
            if (!object.disposed) this.joints.add(object);
        } else if (object instanceof DeformableObject) {
            if (!object.disposed) this.deformables.add(object);
        } else if (object instanceof ParticleCloud) {
            if (!object.disposed) this.clouds.add(object);
        } else if (object instanceof Collider && !isCarried) {
            refuse(object, "it must be beneath a RigidBody, which may be static, or a Trigger");
        }
        for (const child of object.children) this.visit(child, isCarried || isCarrier);
    }
}

function isBeneath(object: Object3D | null, root: Object3D): boolean {
    return object !== null && (object === root || isBeneath(object.parent, root));
}

/** The world that last linked each object. It keeps none alive, and finds none. */
const claims = new WeakMap<Object3D, Links>();

/** What lasts through a reset. */
export interface Linking {
    articulate: boolean;
    /** All that has been linked. A joint waits for these to come back, where any other missing body is a mistake. */
    known: WeakSet<Object3D>;
}

/** The links of all that is beneath a root. */
export class Links {
    /** Each parent comes before its children. */
    bodies = new Map<Carrier, BodyLink>();
    readonly instances = new Map<InstancedBodies, InstanceLink>();
    readonly joints = new Map<Joint, JointLink>();
    readonly deformables = new Map<DeformableObject, DeformableLink>();
    /** They only draw, and so need no links. */
    clouds: ReadonlySet<ParticleCloud> = new Set();
    readonly jointsByHandle = new Map<JointHandle, Joint>();
    readonly #known: WeakSet<Object3D>;
    readonly #articulations: Articulations;

    constructor(
        readonly root: Object3D,
        readonly context: Context,
        { articulate, known }: Linking,
    ) {
        this.#known = known;
        this.#articulations = new Articulations(context.world, articulate);
    }

    /** Brings the engine's world in line with the objects. */
    send(): void {
        this.root.updateWorldMatrix(true, false);
        this.root.updateMatrixWorld(true);
        const found = new Found();
        found.visit(this.root, false);
        this.clouds = found.clouds;

        this.#drop(this.deformables, (link) => found.deformables.has(link.object));
        this.#drop(this.instances, (link) => found.instanced.has(link.object));
        this.#drop(this.bodies, (link) => found.carriers.has(link.object));
        this.#addBodies(found.carriers);
        this.#drop(this.joints, (link) => found.joints.has(link.object) && !link.isOutdated());
        for (const object of found.instanced) {
            if (!this.instances.has(object))
                this.instances.set(this.#claim(object), new InstanceLink(this.context, object));
        }
        for (const object of found.joints) if (!this.joints.has(object)) this.#addJoint(object);
        for (const object of found.deformables) {
            if (this.deformables.has(object)) continue;
            const isKnown = (body: RigidBody): boolean => this.#known.has(body);
            this.deformables.set(this.#claim(object), new DeformableLink(this.context, object, isKnown));
        }

        this.#articulations.loosen(found.carriers);
        for (const link of this.bodies.values()) link.send();
        for (const link of this.instances.values()) link.send();
        for (const link of this.joints.values()) link.send();
        this.#articulations.tighten(found.carriers);
        for (const link of this.deformables.values()) link.send();
    }

    /** The engine's world is going, so nothing is taken out of it. */
    releaseAll(goHome: boolean): void {
        const all = [this.bodies, this.instances, this.joints, this.deformables];
        for (const link of all.flatMap((links): Link[] => [...links.values()])) {
            if (goHome && isBeneath(link.object, this.root)) link.goHome();
            this.#release(link);
        }
    }

    #claim<T extends Object3D>(object: T): T {
        const other = claims.get(object);
        if (other && other !== this && isBeneath(object, other.root))
            refuse(object, "it is in another PhysicsWorld");
        claims.set(object, this);
        this.#known.add(object);
        return object;
    }

    #release(link: Link): void {
        link.release();
        if (claims.get(link.object) === this) claims.delete(link.object);
    }

    #drop<Key, Kind extends Link>(links: Map<Key, Kind>, stays: (link: Kind) => boolean): void {
        for (const [key, link] of links) {
            if (stays(link)) continue;
            link.remove();
            this.#release(link);
            links.delete(key);
            if (link instanceof JointLink) this.jointsByHandle.delete(link.handle);
        }
    }

    #addBodies(carriers: Set<Carrier>): void {
        const { world } = this.context;
        const fresh: BodyLink[] = [];
        let isInOrder = true;
        const order = this.bodies.keys();
        for (const object of carriers) {
            if (!this.bodies.has(object)) fresh.push(new BodyLink(this.context, object));
            isInOrder &&= order.next().value === object;
        }
        if (fresh.length > 0) {
            const descs = fresh.map((link) => link.describe());
            for (const { object } of fresh) this.#claim(object);
            try {
                world.addBodies(descs).forEach((body, i) => fresh[i].adopt(body));
            } catch (error) {
                // The engine names only a place in the batch.
                fresh.forEach(({ object }, i) =>
                    blame(object, () => world.removeBody(world.addBody(descs[i]))),
                );
                throw error;
            }
            for (const link of fresh) this.bodies.set(link.object, link);
        }
        if (!isInOrder)
            this.bodies = new Map(
                [...carriers].map((object) => [object, this.bodies.get(object) as BodyLink]),
            );
    }

    #addJoint(joint: Joint): void {
        const missing = [joint.body0, joint.body1].filter(
            (body) => body && !this.bodies.has(body),
        ) as RigidBody[];
        const stranger = missing.find((body) => !this.#known.has(body));
        if (stranger) refuse(joint, `its ${nameOf(stranger)} is not beneath the world's root`);
        if (missing.length > 0) return;
        const link = new JointLink(this.context, this.#claim(joint));
        this.joints.set(joint, link);
        this.jointsByHandle.set(link.handle, joint);
    }
}
