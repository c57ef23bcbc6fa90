import { type Object3D, Vector3 } from "three";

import { CairnError } from "../errors.js";
import type { Vec3Like } from "../values.js";

/** As in `RigidBody "door"`, or `Mesh in RigidBody "door"`. */
export function nameOf(object: Object3D): string {
    if (object.name) return `${object.type} ${JSON.stringify(object.name)}`;
    let named = object.parent;
    while (named && !named.name) named = named.parent;
    return named ? `${object.type} in ${nameOf(named)}` : object.type;
}

export function refuse(subject: Object3D | string, problem: string): never {
    throw new CairnError(
        "invalidArgument",
        `${typeof subject === "string" ? subject : nameOf(subject)}: ${problem}`,
    );
}

/** Puts the object's name before what the engine says of it. */
export function blame<T>(object: Object3D, action: () => T): T {
    try {
        return action();
    } catch (cause) {
        if (!(cause instanceof CairnError)) throw cause;
        throw new CairnError(cause.code, `${nameOf(object)}: ${cause.message}`, cause.details, { cause });
    }
}

export type Rule = readonly [wanted: string, holds: (value: unknown) => boolean];

const isNumber = (value: unknown): value is number => typeof value === "number" && !Number.isNaN(value);

export const finite: Rule = ["a finite number", Number.isFinite];
export const positive: Rule = [
    "a finite number above 0",
    (value) => Number.isFinite(value) && Number(value) > 0,
];
export const notNegative: Rule = [
    "a finite number from 0",
    (value) => Number.isFinite(value) && Number(value) >= 0,
];
export const positiveOrInfinite: Rule = ["a number above 0", (value) => isNumber(value) && value > 0];
export const notNegativeOrInfinite: Rule = ["a number from 0", (value) => isNumber(value) && value >= 0];
export const truth: Rule = ["true or false", (value) => typeof value === "boolean"];
/** The engine checks it. */
export const anything: Rule = ["anything", () => true];
export const range: Rule = [
    "[low, high], in that order",
    (value) => Array.isArray(value) && value.length === 2 && value.every(isNumber) && value[0] <= value[1],
];

export function oneOf(...words: readonly unknown[]): Rule {
    return [
        `one of ${words.map((each) => JSON.stringify(each)).join(", ")}`,
        (value) => words.includes(value),
    ];
}

export function listOf(length: number, [wanted, holds]: Rule): Rule {
    return [
        `a list of ${length}, each ${wanted}`,
        (value) => Array.isArray(value) && value.length === length && value.every(holds),
    ];
}

export function either(a: Rule, b: Rule): Rule {
    return [`${a[0]}, or ${b[0]}`, (value) => a[1](value) || b[1](value)];
}

export function check<T>(subject: Object3D | string, name: string, value: T, [wanted, holds]: Rule): T {
    if (holds(value)) return value;
    return refuse(
        subject,
        `${name} must be ${wanted}, not ${Array.isArray(value) ? `[${value}]` : String(value)}`,
    );
}

function frozenCopy<T>(value: T): T {
    if (Array.isArray(value)) return Object.freeze(value.map(frozenCopy)) as T;
    if (typeof value !== "object" || value === null || Object.getPrototypeOf(value) !== Object.prototype)
        return value;
    return Object.freeze(
        Object.fromEntries(Object.entries(value).map(([key, item]) => [key, frozenCopy(item)])),
    ) as T;
}

/** A frozen copy of the options over the defaults. Each option has a rule. */
export function resolveOptions<Given extends object, const Defaults extends Given | Partial<Given>>(
    subject: Object3D | string,
    given: Given,
    rules: Record<keyof Given, Rule>,
    defaults: Defaults,
): Readonly<Given & { [Name in keyof Defaults & keyof Given]-?: Exclude<Given[Name], undefined> }> {
    if (typeof given !== "object" || given === null) refuse(subject, "the options must be an object");
    const resolved: Record<string, unknown> = { ...defaults };
    for (const [name, value] of Object.entries(given)) {
        if (!Object.hasOwn(rules, name))
            refuse(
                subject,
                `"${name}" is not an option; there are ${Object.keys(rules).join(", ") || "none"}`,
            );
        if (value !== undefined) resolved[name] = check(subject, name, value, rules[name as keyof Given]);
    }
    return frozenCopy(resolved) as never;
}

/** Options are fixed, so a copy is only possible between objects that agree on them. */
export function checkCopy(
    to: Object3D & { options: object },
    from: Object3D,
    ignored: readonly string[] = [],
): void {
    const text = (options: unknown): string =>
        JSON.stringify(
            Object.entries(options ?? {})
                .filter(([name]) => !ignored.includes(name))
                .sort(([a], [b]) => a.localeCompare(b)),
            (_, value) => (typeof value === "bigint" || typeof value === "number" ? String(value) : value),
        );
    if (from.type !== to.type || text(to.options) !== text((from as typeof to).options))
        refuse(to, `it can copy only another ${to.type} with the same options`);
}

export function vectorOf(subject: Object3D | string, name: string, value: Vec3Like): Vector3 {
    const numbers =
        typeof value !== "object" || value === null
            ? value
            : "x" in value
              ? [value.x, value.y, value.z]
              : Array.from(value);
    return new Vector3().fromArray(check(subject, name, numbers, listOf(3, finite)));
}
