/** Turns the engine's events into those of objects. */
import { type Object3D, Vector3 } from "three";

import type { ContactEvent, Events, Overlap } from "../../generated/api.js";
import { RigidBody } from "../rigid-body.js";
import { Trigger } from "../trigger.js";
import type { Owner } from "./link.js";
import type { Links } from "./links.js";

export interface Notification {
    step: number;
    target: Object3D & { disposed: boolean };
    event: { type: string } & Record<string, unknown>;
}

function contactNotifications({ context }: Links, contact: ContactEvent): Notification[] {
    const [a, b] = [context.owners.get(contact.bodyA), context.owners.get(contact.bodyB)];
    if (!a || !b || contact.phase === "persist") return [];
    const toOne = (own: Owner, other: Owner, sign: number): Notification => {
        const who = {
            otherBody: other.object,
            otherInstanceId: other.instanceId,
            instanceId: own.instanceId,
        };
        const { step, impulse, speed } = contact;
        if (contact.phase === "end")
            return { step, target: own.object, event: { type: "contactend", ...who } };
        const where = {
            point: new Vector3(...contact.point),
            normal: new Vector3(...contact.normal).multiplyScalar(sign),
        };
        return {
            step,
            target: own.object,
            event: { type: "contactbegin", ...who, ...where, impulse, speed },
        };
    };
    return [toOne(a, b, 1), toOne(b, a, -1)];
}

/** Notes that a body is inside or outside, and says so if that is news. */
function noteOverlap(links: Links, overlap: Overlap, isInside: boolean, step: number): Notification[] {
    const trigger = links.context.parts.get(overlap.trigger)?.trigger;
    const { object: body, instanceId } = links.context.owners.get(overlap.body) ?? {};
    if (!trigger || trigger.disposed || !body || body instanceof Trigger) return [];
    const instances = trigger.inside.get(body) ?? new Set();
    if (instances.has(instanceId ?? 0) === isInside) return [];
    instances[isInside ? "add" : "delete"](instanceId ?? 0);
    if (instances.size > 0) trigger.inside.set(body, instances);
    else trigger.inside.delete(body);
    return [{ step, target: trigger, event: { type: isInside ? "enter" : "exit", body, instanceId } }];
}

/** Brings triggers and joints up to date, and returns what to tell, in the order of the steps. */
export function noteEvents(links: Links, events: Events): Notification[] {
    const all = events.bodyContacts.flatMap((contact) => contactNotifications(links, contact));
    for (const { step, phase, overlap } of events.bodyTriggers)
        all.push(...noteOverlap(links, overlap, phase !== "end", step));
    for (const { step, body, awake } of events.sleeps) {
        const target = links.context.owners.get(body)?.object;
        if (target instanceof RigidBody)
            all.push({ step, target, event: { type: awake ? "wake" : "sleep" } });
    }
    for (const { step, joint, force, torque } of events.breaks) {
        const target = links.jointsByHandle.get(joint);
        if (!target) continue;
        target.isBroken = true;
        all.push({
            step,
            target,
            event: { type: "break", force: new Vector3(...force), torque: new Vector3(...torque) },
        });
    }
    return all.sort((a, b) => a.step - b.step);
}

/** After events were lost: makes each trigger hold just what overlaps it now. */
export function mendOverlaps(links: Links, overlaps: readonly Overlap[]): Notification[] {
    const triggers = new Set([...links.context.parts.values()].flatMap((part) => part.trigger ?? []));
    const before = new Map([...triggers].map((trigger) => [trigger, new Map(trigger.inside)]));
    for (const trigger of triggers) trigger.inside.clear();
    const entries = overlaps
        .flatMap((overlap) => noteOverlap(links, overlap, true, 0))
        .filter(({ target, event }) => {
            const known = before.get(target as Trigger)?.get(event.body as RigidBody);
            return !known?.delete((event.instanceId as number | undefined) ?? 0);
        });
    const exits = [...before].flatMap(([target, bodies]) =>
        [...bodies].flatMap(([body, instances]) =>
            [...instances].map((id) => ({
                step: 0,
                target,
                event: { type: "exit", body, instanceId: body instanceof RigidBody ? undefined : id },
            })),
        ),
    );
    return [...exits, ...entries];
}

export function notify(notifications: readonly Notification[]): void {
    for (const { target, event } of notifications) if (!target.disposed) target.dispatchEvent(event as never);
}
