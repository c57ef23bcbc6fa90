/** Collision groups and filtered pairs as masks. */
import type { Filter } from "../../generated/api.js";
import type { Prim, Stage } from "./prim.js";

const maskBits = 64;

/** Those that are merged are one. */
interface Group {
    prims: Prim[];
    listed: Set<Group>;
    /** It collides only with those that it lists. */
    isInverted: boolean;
}

/** Colliders that no filter tells apart. */
interface Kind {
    groups: Group[];
    /** Those at or above them that are in filtered pairs. */
    paired: Prim[];
    filter: { membership: bigint; mask: bigint };
}

function groupsOf(stage: Stage): Group[] {
    const prims = [...stage.prims.values()].filter(({ type }) => type === "PhysicsCollisionGroup");
    const keyOf = (prim: Prim): string => `${prim.text("physics:mergeGroup", "") || prim.path}`;
    const groups = new Map(
        prims.map((prim): [string, Group] => [
            keyOf(prim),
            { prims: [], listed: new Set(), isInverted: false },
        ]),
    );
    for (const prim of prims) {
        const group = groups.get(keyOf(prim)) as Group;
        group.prims.push(prim);
        group.isInverted ||= prim.flag("physics:invertFilteredGroups", false);
        for (const other of prim
            .targets("physics:filteredGroups")
            .flatMap((each) => groups.get(keyOf(each)) ?? []))
            group.listed.add(other);
    }
    return [...groups.values()];
}

/** The nearest prim that a collection names decides. */
function membershipIn(group: Prim): (collider: Prim) => boolean {
    const [included, excluded] = ["includes", "excludes"].map(
        (list) => new Set(group.targets(`collection:colliders:${list}`)),
    );
    const takesAllBelow = group.text("collection:colliders:expansionRule", "") !== "explicitOnly";
    return (collider) => {
        const named = (takesAllBelow ? [...collider.lineage()] : [collider]).find(
            (prim) => included.has(prim) || excluded.has(prim),
        );
        return named
            ? !excluded.has(named)
            : takesAllBelow && group.flag("collection:colliders:includeRoot", false);
    };
}

/** `pairs` has, for each prim, those that it does not collide with. Colliders that meet all get no filter. */
export function filtersOf(
    stage: Stage,
    colliders: readonly Prim[],
    pairs: ReadonlyMap<Prim, readonly Prim[]>,
): Map<Prim, Filter> {
    const groups = groupsOf(stage).map((group) => ({ group, tests: group.prims.map(membershipIn) }));
    const inPairs = new Set(
        [...pairs].flatMap(([prim, others]) => (others.length > 0 ? [prim, ...others] : [])),
    );
    const kindOf = (own: Group[], paired: Prim[]): Kind => ({
        groups: own,
        paired,
        filter: { membership: 0n, mask: (1n << 64n) - 1n },
    });
    // The first bit is that of all other objects in the world too.
    const kinds = new Map([["", kindOf([], [])]]);
    const filters = new Map<Prim, Filter>();
    for (const collider of colliders) {
        const own = groups
            .filter(({ tests }) => tests.some((holds) => holds(collider)))
            .map(({ group }) => group);
        // A filter on a body does not reach into the bodies that are nested in it.
        const lineage = [...collider.lineage()];
        const body = lineage.find((prim) => prim.has("PhysicsRigidBodyAPI"));
        const paired = lineage.filter(
            (prim) => inPairs.has(prim) && (prim === body || !prim.has("PhysicsRigidBodyAPI")),
        );
        const key = [...own.map(({ prims }) => prims[0]), ...paired].map(({ path }) => path).join();
        if (!kinds.has(key) && kinds.size === maskBits) {
            collider.note(
                "unsupported",
                `the stage's filters tell over ${maskBits} kinds of collider apart, so its own is left out`,
            );
            continue;
        }
        if (!kinds.has(key)) kinds.set(key, kindOf(own, paired));
        if (key) filters.set(collider, (kinds.get(key) as Kind).filter);
    }

    const avoids = (a: Kind, b: Kind): boolean =>
        a.groups.some(
            ({ listed, isInverted }) => b.groups.some((other) => listed.has(other)) !== isInverted,
        ) || a.paired.some((prim) => pairs.get(prim)?.some((other) => b.paired.includes(other)));
    [...kinds.values()].forEach((kind, bit) => {
        kind.filter.membership = 1n << BigInt(bit);
        for (const other of kinds.values())
            if (avoids(other, kind)) other.filter.mask &= ~kind.filter.membership;
    });
    return filters;
}
