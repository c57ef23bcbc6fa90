/** The collider that a mesh gets when its body names none. */
import {
    BoxGeometry,
    type BufferGeometry,
    CapsuleGeometry,
    ConeGeometry,
    CylinderGeometry,
    type Mesh,
    SphereGeometry,
    type Vector3,
} from "three";

import { refuse } from "./checks.js";
import { BoxCollider, CapsuleCollider, type Collider, CylinderCollider } from "./colliders.js";
import { MeshCollider, SphereCollider } from "./colliders.js";
import { GeometryCache } from "./cookery.js";

/** With fewer sides, a round primitive is meant as a prism or a pyramid. */
const fewestRoundSides = 8;
const makers = { BoxGeometry, CapsuleGeometry, ConeGeometry, CylinderGeometry, SphereGeometry };

/** `translate`, `rotateX` and their like move the vertices, and leave the parameters as they were. */
function isAsMade(geometry: BufferGeometry): boolean {
    const { type, parameters } = geometry as BoxGeometry;
    if (!Object.hasOwn(makers, type)) return false;
    const Maker = makers[type as keyof typeof makers] as new (...parameters: unknown[]) => BufferGeometry;
    const made = new Maker(...Object.values(parameters)).getAttribute("position").array;
    const present = geometry.getAttribute("position")?.array;
    const isWhole = geometry.drawRange.start === 0 && geometry.drawRange.count === Infinity;
    return isWhole && present?.length === made.length && made.every((value, i) => value === present[i]);
}

function primitiveOf(geometry: BufferGeometry): Collider | undefined {
    if (!isAsMade(geometry)) return undefined;
    const p = (geometry as unknown as { parameters: Record<string, number> }).parameters;
    if (geometry instanceof BoxGeometry) {
        const size = [p.width, p.height, p.depth] as const;
        return size.every((each) => each > 0) ? new BoxCollider({ size }) : undefined;
    }
    if ((p.radialSegments ?? p.widthSegments) < fewestRoundSides) return undefined;
    if (geometry instanceof CapsuleGeometry)
        return new CapsuleCollider({ radius: p.radius, height: p.height });
    if (geometry instanceof SphereGeometry) {
        const isBall = p.phiLength >= 2 * Math.PI && p.thetaStart === 0 && p.thetaLength >= Math.PI;
        return isBall ? new SphereCollider({ radius: p.radius }) : undefined;
    }
    if (p.openEnded || p.thetaLength < 2 * Math.PI) return undefined;
    const [radius, top] = [p.radiusBottom ?? p.radius, p.radiusTop ?? 0];
    return new CylinderCollider({ radius, height: p.height, topRadius: top === radius ? undefined : top });
}

const made = new GeometryCache<Collider | undefined>();

/** It is shared by all meshes of that geometry, and so has no place of its own. */
export function automaticCollider(mesh: Mesh, scale: Vector3, isDynamic: boolean): Collider {
    const { geometry } = mesh;
    if ("isSkinnedMesh" in mesh || geometry.morphAttributes.position)
        refuse(mesh, "a skinned or morphing mesh gets no automatic collider: give its body explicit ones");
    const primitive = made.get(geometry, "primitive", () => primitiveOf(geometry));
    if (primitive && !primitive.faultOfScale(scale)) return primitive;
    // A stretched sphere is still a solid, where triangles would make it hollow.
    const approximation = isDynamic || primitive ? "convexHull" : "trimesh";
    return made.get(geometry, approximation, () => new MeshCollider({ geometry, approximation })) as Collider;
}
